package water

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

func TestAPlankOfAnyDensityComesToRestFlatAtItsDraught(t *testing.T) {
	for _, density := range []float64{0.5, 5, 50, 500, 900} {
		k := newTank(density, box(1, 0.1, 0.5))
		k.body.Center.Y, k.rotation = 1.5, geom.AxisAngle(geom.V(0.6, 0, 0.8), 1.3)
		k.run(2400)
		name := fmt.Sprint("at a density of ", density)
		near(t, name+", its height", k.body.Center.Y, 0.1-0.2*density/1000, 1e-5)
		near(t, name+", its flatness", math.Abs(k.rotation.Rotate(geom.Vec3{Y: 1}).Y), 1, 1e-8)
		near(t, name+", its acceleration", k.push().Force.Scale(1/k.body.Mass).Add(k.body.Gravity).Length(), 0, 2e-4)
	}
}

func TestABallastedHullRightsItself(t *testing.T) {
	hull := box(0.5, 0.4, 2)
	hull.Offset.Y = 0.35
	k := newTank(500, hull)
	k.rotation = geom.AxisAngle(geom.Vec3{Z: 1}, 3)
	k.run(3600)
	near(t, "the height of its up", k.rotation.Rotate(geom.Vec3{Y: 1}).Y, 1, 1e-6)
}

func TestBallsSinkAndRiseAtTheirTerminalSpeeds(t *testing.T) {
	for _, density := range []float64{1, 300, 2000, 11340} {
		k := newTank(density, capsule(0.5, 0))
		k.body.Center.Y = -500
		k.run(1200)
		speed := math.Sqrt(8.0 / 3 * 0.5 * gravity * math.Abs(density-1000) / 1000)
		near(t, fmt.Sprint("the speed at a density of ", density), k.body.Velocity.Y, math.Copysign(speed, 1000-density), 1e-3)
	}
}

func TestCoastingFollowsTheCurveOfQuadraticDrag(t *testing.T) {
	k := newTank(1000, capsule(0.5, 0))
	k.body.Center.Y, k.body.Velocity.X = -50, 60
	k.run(30)
	near(t, "the speed", k.body.Velocity.X, 60/(1+3/(8*0.5)*60*0.5), 0.02)
}

func TestDragNeverReversesAMotion(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		k := newTank(geom.Pow(10, 6*random.Float64()-2), box(0.1+random.Float64(), 0.1+random.Float64(), 0.1+random.Float64()))
		k.volumes[0].Drag, k.volumes[0].AngularDrag = 100*random.Float64(), 100*random.Float64()
		k.body.Gravity, k.body.Center.Y = geom.Vec3{}, -100
		k.body.Velocity, k.body.AngularVelocity = direction(random).Scale(300*random.Float64()), direction(random).Scale(30*random.Float64())
		before := k.body
		k.run(1)
		for _, pair := range [][2]geom.Vec3{{before.Velocity, k.body.Velocity}, {before.AngularVelocity, k.body.AngularVelocity}} {
			if kept := pair[1].Dot(pair[0]) / pair[0].LengthSquared(); kept < 0 || pair[1].Length() > pair[0].Length() {
				t.Fatalf("a body of %v kg went from %v to %v", k.body.Mass, pair[0], pair[1])
			}
		}
	}
}

func TestNoBodyGainsEnergy(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	hull, _ := octahedron()
	for trial := range 160 {
		size := 0.1 + random.Float64()
		density := geom.Pow(10, 4.4*random.Float64()-0.3)
		k := newTank(density, []sdk.Solid{box(size, 0.2, 0.5), capsule(size, 0), capsule(0.3, size), hull}[trial%4])
		if trial%8 >= 4 {
			k.volumes[0].Drag, k.volumes[0].AngularDrag = 0, 0
		}
		k.body.Center.Y, k.rotation = 3*random.Float64(), geom.AxisAngle(direction(random), 3*random.Float64())
		k.body.Velocity, k.body.AngularVelocity = direction(random).Scale(5), direction(random).Scale(3)
		start := k.energy()
		for step := range 300 {
			if k.run(1); !(k.energy() <= start+1e-6*k.body.Mass) {
				t.Fatalf("trial %d, density %v: at tick %d it has %v J, from %v", trial, density, step, k.energy(), start)
			}
		}
	}
}

func TestALightRaftCarriesAllThatItDisplaces(t *testing.T) {
	k := newTank(2, box(1, 0.25, 1))
	k.cargo, k.body.Center.Y, k.body.Flags = 1196, 0.25, sdk.BodyHeld
	k.run(1200)
	near(t, "its height", k.body.Center.Y, 0.25-0.3, 1e-3)
}

func TestEachPartOfASolidFloatsInTheInnermostWaterThere(t *testing.T) {
	brine := pool(geom.V(5, 5, 5), 3000)
	brine.Place(geom.Vec3{Y: -15}, geom.NoRotation(), 0)
	k := newTank(1500, box(1, 0.2, 1))
	k.volumes = []*Volume{brine, lake()}
	k.run(3000)
	near(t, "its height on the brine", k.body.Center.Y, -10+0.1, 1e-3)

	brine.Frozen, k.body.Center.Y = true, -15
	near(t, "the push in ice", k.push().Force.Length(), 0, 0)
}

func TestAPoolLiftsOnlyWhatIsWithinItsWalls(t *testing.T) {
	for _, solid := range []sdk.Solid{box(0.5, 0.5, 0.5), capsule(0.5, 0)} {
		k := newTank(1e6, solid)
		k.volumes[0] = pool(geom.V(5, 5, 5), 1000)
		k.volumes[0].Drag = 0
		whole := k.body.Mass / 1000 * gravity
		for place, share := range map[geom.Vec3]float64{{X: 5, Y: -3}: 0.5, {X: 5, Y: -3, Z: -5}: 0.25, {X: 5.6, Y: -3}: 0, {Y: -11}: 0} {
			k.body.Center = place
			near(t, fmt.Sprint("the share of the lift at ", place), k.push().Force.Y/whole, share, 1e-3)
		}
	}
}

func TestASeaFloatsThingsOnEverySideOfItFarFromTheOrigin(t *testing.T) {
	random, middle := rand.New(rand.NewPCG(9, 10)), geom.V(1e8, 0, -3e7)
	sea := &Volume{Water: item.Water{Radius: 200}, Density: 1000, Drag: 1, AngularDrag: 1}
	sea.Place(middle, geom.AxisAngle(direction(random), 1), 0)
	for range 8 {
		k, up := newTank(500, capsule(0.5, 0)), direction(random)
		k.volumes[0], k.body.Center, k.body.Gravity = sea, middle.Add(up.Scale(202)), up.Scale(-3)
		k.run(1200)
		near(t, "its distance from the centre", k.body.Center.Distance(middle), 200, 1e-3)
	}
}

func TestACorkRidesTheWavesThatQueriesFind(t *testing.T) {
	k := newTank(500, capsule(0.1, 0))
	waves := k.volumes[0]
	waves.Waves = item.Waves{Height: 1, Length: 20, TickSeconds: tick}
	var lowest, highest float64
	for step := range 1200 {
		waves.Place(waves.position, waves.rotation, float64(step+1))
		k.run(1)
		depth, _ := waves.DepthAt(k.body.Center.Sub(geom.Vec3{Y: 2}))
		if step > 240 {
			near(t, "its height over the surface", 2-depth, 0, 0.03)
			lowest, highest = min(lowest, k.body.Center.Y), max(highest, k.body.Center.Y)
		}
	}
	near(t, "its rise and fall", highest-lowest, 0.85, 0.2)
}

func TestFloatingAllocatesNothing(t *testing.T) {
	hull, _ := octahedron()
	k := newTank(1, box(1, 0.2, 1), capsule(0.3, 1), hull)
	k.volumes = []*Volume{pool(geom.V(1, 1, 1), 2000), lake()}
	if count := testing.AllocsPerRun(10, func() { k.push() }); count > 0 {
		t.Errorf("a push allocates %v times", count)
	}
}

func BenchmarkFloat(b *testing.B) {
	for name, k := range map[string]*tank{"crate": newTank(500, box(1, 0.2, 1)), "foam": newTank(1, box(1, 0.2, 1)), "log": newTank(500, capsule(0.3, 1))} {
		b.Run(name, func(b *testing.B) {
			k.rotation, k.body.Velocity.X = geom.AxisAngle(geom.Vec3{Z: 1}, 0.2), 1
			for b.Loop() {
				k.push()
			}
		})
	}
}
