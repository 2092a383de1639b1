package space_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/space"
)

const earth = 398600.4418

func near(t *testing.T, name string, got, want geom.Vec3, tolerance float64) {
	t.Helper()
	if !(got.Distance(want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", name, got, want, tolerance)
	}
}

func state(x, y, z, vx, vy, vz float64) space.State {
	return space.State{Position: geom.V(x, y, z), Velocity: geom.V(vx, vy, vz)}
}

func TestPropagateGivesTheTextbookAnswers(t *testing.T) {
	vallado := space.Propagate(state(1131.340, -2282.343, 6672.423, -5.64305, 4.30333, 2.42879), earth, 2400)
	near(t, "Vallado's position", vallado.Position, geom.V(-4219.7527, 4363.0292, -3958.7666), 1e-3)
	near(t, "Vallado's velocity", vallado.Velocity, geom.V(3.689866, -1.916735, -6.112511), 2e-6)

	escape := space.Propagate(state(6678.1366, 0, 0, 0, 15, 0), earth, 14941)
	if radius, speed := escape.Position.Length(), escape.Velocity.Length(); math.Abs(radius-163180) > 16 || math.Abs(speed-10.51) > 0.01 {
		t.Errorf("Curtis's hyperbola reaches %v km at %v km/s", radius, speed)
	}

	curtis := space.Propagate(state(7000, -12124, 0, 2.6679, 4.6210, 0), 398600, 3600)
	near(t, "Curtis's position", curtis.Position, geom.V(-3297.77, 7413.40, 0), 0.05)
	near(t, "Curtis's velocity", curtis.Velocity, geom.V(-8.2976, -0.964045, 0), 1e-4)
}

func TestEveryConicGoesForwardAndComesBack(t *testing.T) {
	const mu, periapsis = 1e6, 400.0
	for _, eccentricity := range []float64{0, 0.5, 0.99, 1 - 1e-9, 1, 1 + 1e-9, 1.5, 3000} {
		start := state(periapsis, 0, 0, 0, 0, math.Sqrt(mu*(1+eccentricity)/periapsis))
		for _, seconds := range []float64{1e-9, 1, -77, 1e4, -1e6} {
			there := space.Propagate(start, mu, seconds)
			scale := there.Position.Length() + start.Velocity.Length()*math.Abs(seconds)
			back := space.Propagate(there, mu, -seconds)
			if miss := back.Position.Distance(start.Position); !(miss <= 1e-9*scale) || there == start {
				t.Errorf("with e = %v, %v s and back misses by %v m", eccentricity, seconds, miss)
			}
			if kept := space.ConicOf(there, mu).Periapsis; !(math.Abs(kept-periapsis) < 1e-5) {
				t.Errorf("with e = %v, the periapsis after %v s is %v", eccentricity, seconds, kept)
			}
		}
	}
}

func TestAStraightFallTakesTheKnownTimeAndRebounds(t *testing.T) {
	const mu, height = 1e6, 1000.0
	start, whole := state(0, height, 0, 0, 0, 0), math.Pi/2*math.Sqrt(height*height*height/(2*mu))
	near(t, "half-way down", space.Propagate(start, mu, whole*(0.5+1/math.Pi)).Position, geom.V(0, height/2, 0), 1e-9)
	near(t, "the centre", space.Propagate(start, mu, whole).Position, geom.Vec3{}, 1e-6)
	near(t, "back at the top", space.Propagate(start, mu, 2*whole).Position, start.Position, 1e-9)
	fast := state(0, height, 0, 0, -500, 0)
	near(t, "a fast fall and back", space.Propagate(space.Propagate(fast, mu, 10), mu, -10).Position, fast.Position, 1e-8)
}

func TestPropagateAgreesWithIntegration(t *testing.T) {
	const mu, seconds, steps = 1e6, 20.0, 20000
	random := rand.New(rand.NewPCG(1, 2))
	pull := func(at geom.Vec3) geom.Vec3 { return at.Scale(-mu / math.Pow(at.Length(), 3) * seconds / steps / 2) }
	for range 100 {
		start := state(500, 0, 0, 120*random.NormFloat64(), 30+60*random.Float64(), 30*random.NormFloat64())
		stepped := start
		for range steps {
			stepped.Velocity = stepped.Velocity.Add(pull(stepped.Position))
			stepped.Position = stepped.Position.Add(stepped.Velocity.Scale(seconds / steps))
			stepped.Velocity = stepped.Velocity.Add(pull(stepped.Position))
		}
		exact := space.Propagate(start, mu, seconds)
		near(t, "the position", exact.Position, stepped.Position, 0.01)
		near(t, "the velocity", exact.Velocity, stepped.Velocity, 0.001)
	}
}

func TestWildStatesGiveFiniteAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	wild := func() float64 {
		return []float64{0, 1e-300, 1, -1}[random.IntN(4)] * math.Pow(10, 36*random.Float64()-18)
	}
	for range 20000 {
		start, mu, seconds := state(wild(), wild(), wild(), wild(), wild(), wild()), wild(), wild()
		end := space.Propagate(start, mu, seconds)
		if sum := end.Position.Add(end.Velocity).Dot(geom.V(1, 1, 1)); math.IsNaN(sum) || math.IsInf(sum, 0) || mu <= 0 && end != start {
			t.Fatalf("%v about %v for %v s gives %v", start, mu, seconds, end)
		}
	}
}

func BenchmarkPropagate(b *testing.B) {
	for b.Loop() {
		space.Propagate(state(1131.340, -2282.343, 6672.423, -5.64305, 4.30333, 2.42879), earth, 2400)
	}
}
