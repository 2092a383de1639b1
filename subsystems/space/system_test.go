package space_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/space"
)

const tick = 1.0 / 60

func withMoon(t *testing.T, orbit space.Orbit) *space.System {
	system, faults := space.NewSystem([]space.Body{
		{Name: "Moon", Parent: "Planet", Mu: 1e4, Radius: 10, Orbit: orbit},
		{Name: "Planet", Mu: 1e6, Radius: 100, Position: geom.V(0, 0, 0)},
	})
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	return system
}

func TestARailIsTheTextbookOrbitWithYUp(t *testing.T) {
	// Curtis's example 4.7: h = 80,000 km²/s, e = 1.4, i = 30°, Ω = 40°, ω = 60° and θ = 30°.
	const degree, e, mu = math.Pi / 180, 1.4, 398600.0
	anomaly := 2 * math.Atanh(math.Sqrt((e-1)/(e+1))*math.Tan(15*degree))
	orbit := space.Orbit{
		Axis: 80000 * 80000 / mu / (1 - e*e), Eccentricity: e, Inclination: 30 * degree, Ascending: 40 * degree, Argument: 60 * degree,
		Anomaly: e*math.Sinh(anomaly) - anomaly,
	}
	system, _ := space.NewSystem([]space.Body{{Name: "Earth", Mu: mu}, {Name: "Probe", Parent: "Earth", Orbit: orbit}})
	probe := system.States(nil, 0)[1]
	near(t, "the position", probe.Position, geom.V(-4040, 3629, 4815), 1)
	near(t, "the velocity", probe.Velocity, geom.V(-10.39, 1.744, -4.772), 0.01)
}

func TestARailDoesNotDriftInAMillionOrbits(t *testing.T) {
	system := withMoon(t, space.Orbit{Axis: 1000, Eccentricity: 0.6, Inclination: 1, Anomaly: 2})
	period := 2 * math.Pi * math.Sqrt(1e9/1e6)
	near(t, "the moon", system.States(nil, 1e6*period)[1].Position, system.States(nil, 0)[1].Position, 1e-4)
}

func TestTheSmallestSphereOfInfluenceDominates(t *testing.T) {
	system := withMoon(t, space.Orbit{Axis: 1000})
	states, laplace := system.States(nil, 0), 1000*math.Pow(0.01, 0.4)
	for height, want := range map[float64]string{laplace - 1e-6: "Moon", laplace + 1e-6: "Planet", 1e12: "Planet"} {
		if got := system.Members[system.Dominant(states, geom.V(1000, height, 0))].Name; got != want {
			t.Errorf("%v m above the moon, %s dominates", height, got)
		}
	}
	near(t, "gravity outside", system.Members[0].Gravity(geom.V(0, 200, 0)), geom.V(0, -25, 0), 1e-12)
	near(t, "gravity inside", system.Members[0].Gravity(geom.V(0, 50, 0)), geom.V(0, -50, 0), 1e-12)
}

func TestBadBodiesAreRefusedByNameAndTheRestStay(t *testing.T) {
	system, faults := space.NewSystem([]space.Body{
		{Name: "Hanger", Parent: "A"}, {Name: "A", Parent: "B"}, {Name: "B", Parent: "A"}, {Name: "Self", Parent: "Self"},
		{Name: "Lost", Parent: "Nowhere"}, {Name: "Sun", Mu: 1}, {Name: "Dust"},
		{Name: "Open", Parent: "Sun", Orbit: space.Orbit{Axis: 5, Eccentricity: 1}},
		{Name: "Closed", Parent: "Sun", Orbit: space.Orbit{Axis: -5}},
		{Name: "Mote", Parent: "Dust", Orbit: space.Orbit{Axis: 5}},
	})
	if len(system.Members) != 2 || len(faults) != 6 {
		t.Fatalf("%d bodies stayed, with the faults %v", len(system.Members), faults)
	}
	for _, want := range []string{`"A" orbits "B" orbits "A"`, `"Self" orbits "Self"`, `"Lost": its parent is "Nowhere"`, `"Open"`, `"Closed"`, `"Mote"`} {
		if all := errors.Join(faults...).Error(); !strings.Contains(all, want) {
			t.Errorf("the faults lack %s:\n%s", want, all)
		}
	}
}

// transfer leaves a low orbit to pass the moon's rail half an ellipse later, just ahead of the moon.
func transfer(t *testing.T) (*space.System, space.Craft) {
	crossing := math.Pi * math.Sqrt(600*600*600/1e6)
	system := withMoon(t, space.Orbit{Axis: 1000, Anomaly: math.Pi - crossing*math.Sqrt(1e6/1e9) - 0.16})
	return system, space.Craft{State: state(200, 0, 0, 0, 0, math.Sqrt(1e6*(2.0/200-1.0/600)))}
}

func TestACoastFindsAMoonThatOneTickWouldSkip(t *testing.T) {
	system, craft := transfer(t)
	craft.StopsAtBoundary = true
	leg := system.Coast(craft, 0, 100_000*tick, tick)
	if depth := system.Members[1].Influence - leg.Craft.Position.Length(); !leg.Stopped || leg.Craft.Around != 1 || depth < 0 || depth > 1 {
		t.Fatalf("the coast ended as %+v", leg)
	}
	arrived, undisturbed := leg.Craft.Add(system.States(nil, leg.Seconds)[1]), space.Propagate(craft.State, 1e6, leg.Seconds)
	near(t, "the position in the world", arrived.Position, undisturbed.Position, 1e-6)
	near(t, "the velocity in the world", arrived.Velocity, undisturbed.Velocity, 1e-6)
}

func TestOneLongCoastPastAMoonIsManyShortOnes(t *testing.T) {
	system, craft := transfer(t)
	const ticks = 4500
	whole, visited := system.Coast(craft, 0, ticks*tick, tick), false
	for count := range ticks {
		craft = system.Coast(craft, float64(count)*tick, tick, tick).Craft
		visited = visited || craft.Around == 1
	}
	if !visited || whole.Stopped || whole.Craft.Around != 0 || craft.Around != 0 {
		t.Fatalf("the long coast ended as %+v, and the short ones as %+v", whole, craft)
	}
	near(t, "the position", whole.Craft.Position, craft.Position, 1)
}

func TestACoastStopsAboveItsFloor(t *testing.T) {
	system := withMoon(t, space.Orbit{Axis: 1000})
	leg := system.Coast(space.Craft{State: state(-500, 0, 0, 30, 0, 5), Floor: 40}, 0, 100_000*tick, tick)
	if height := leg.Craft.Position.Length() - 140; !leg.Stopped || height < 0 || height > 3 {
		t.Errorf("the coast ended %v m above its floor, as %+v", height, leg)
	}
}
