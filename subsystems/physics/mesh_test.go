package physics

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// farAway is 100,000 km out along each axis.
var farAway = geom.V(1e8, -1e8, 1e8)

// landscape returns a square of cells by cells, each a side long, about the origin.
func (b *bench) landscape(cells int, side float64, height func(x, z float64) float64) Shape {
	var positions []geom.Vec3
	var indices []uint32
	for row := range cells + 1 {
		for column := range cells + 1 {
			x, z := (float64(column)-float64(cells)/2)*side, (float64(row)-float64(cells)/2)*side
			positions = append(positions, geom.V(x, height(x, z), z))
			if here, next := uint32(len(positions)-1), uint32(len(positions)+cells); row < cells && column < cells {
				indices = append(indices, here, next, here+1, here+1, next, next+1)
			}
		}
	}
	return b.made(Mesh(positions, indices))
}

func (b *bench) made(form Shape, err error) Shape {
	b.test.Helper()
	b.must(err)
	return form
}

func levelGround(_, _ float64) float64 { return 0 }

func rollingHills(x, z float64) float64 { return math.Sin(x/2) * math.Cos(z/3) }

// drum returns a prism of many sides along Y.
func (b *bench) drum(radius, half float64) Shape {
	var points []geom.Vec3
	for side := range 12 {
		sin, cos := math.Sincos(float64(side) * math.Pi / 6)
		points = append(points, geom.V(radius*cos, half, radius*sin), geom.V(radius*cos, -half, radius*sin))
	}
	return b.made(Hull(points))
}

func (b *bench) rock(random *rand.Rand, size float64) Shape {
	points := make([]geom.Vec3, 8+random.IntN(40))
	for index := range points {
		points[index] = randomVector(random, size)
	}
	return b.made(Hull(points))
}

// everyShape returns shapes that reach half a metre below their centres.
func (b *bench) everyShape() map[string]Shape {
	return map[string]Shape{"box": Box(geom.V(0.6, 0.5, 0.7)), "sphere": Sphere(0.5), "capsule": Capsule(0.25, 1), "hull": b.drum(0.7, 0.5)}
}

// slabs returns a floor of long strips whose corners lie part-way along their neighbours' edges.
func (b *bench) slabs() Shape {
	var positions []geom.Vec3
	var indices []uint32
	for strip := range 60 {
		x, z, first := float64(strip-30), 30+float64(strip%7), uint32(len(positions))
		positions = append(positions, geom.V(x, 0, -z), geom.V(x, 0, z), geom.V(x+1, 0, z), geom.V(x+1, 0, -z))
		indices = append(indices, first, first+1, first+2, first, first+2, first+3)
	}
	return b.made(Mesh(positions, indices))
}

func TestNothingSnagsOnTheInnerEdgesOfAFloor(t *testing.T) {
	maker := newBench(t, Options{Threads: 1})
	floors := map[string]Shape{"coarse": maker.landscape(12, 5, levelGround), "fine": maker.landscape(200, 0.3, levelGround), "unjoined": maker.slabs()}
	for floorName, floor := range floors {
		for name, form := range maker.everyShape() {
			for _, speed := range []float64{0.5, 6, 25} {
				b := newBench(t, Options{Threads: 1})
				b.add(solid(Static, floor), Pose{Position: farAway})
				definition := solid(Dynamic, form)
				definition.Parts[0].Friction, definition.Upright = 0, name == "capsule"
				slider := b.add(definition, Pose{farAway.Add(geom.V(-20.3, 0.5, -9)), geom.Angles{Yaw: speed - 6}.Quat()})
				b.run(10)
				velocity, worst := geom.V(0.8, 0, 0.6).Scale(speed), 0.0
				b.must(slider.SetVelocity(velocity, geom.Vec3{}))
				for range 80 {
					b.run(1)
					worst = max(worst, slider.Velocity().Distance(velocity), slider.Spin().Length())
				}
				gone := slider.Pose().Position.Sub(farAway).Sub(geom.V(-20.3, 0.5, -9))
				if worst > 0.02 || gone.Distance(velocity.Scale(80*tick)) > 0.01 {
					t.Errorf("a %s at %v m/s on the %s floor was knocked by %v m/s, and went %v", name, speed, floorName, worst, gone)
				}
			}
		}
	}
}

func TestSlidingOverAGentleRidgeOrIntoACreaseKeepsItsSpeed(t *testing.T) {
	for name, form := range newBench(t, Options{Threads: 1}).everyShape() {
		for _, slope := range []float64{-0.05, 0.05} {
			b := newBench(t, Options{Threads: 1})
			b.add(solid(Static, b.landscape(20, 2, func(x, _ float64) float64 { return max(x, 0) * slope })), Pose{})
			definition := solid(Dynamic, form)
			definition.Parts[0].Friction = 0
			slider := b.add(definition, at(-5, 0.5, 0.3))
			if name == "capsule" {
				b.must(slider.Teleport(Pose{geom.V(-5, 0.25, 0.3), geom.Angles{Roll: math.Pi / 2}.Quat()}))
			}
			b.run(10)
			level := slider.Pose().Position.Y
			b.must(slider.SetVelocity(geom.Vec3{X: 6}, geom.Vec3{}))
			b.run(120)
			want := math.Sqrt(36 - 2*gravity*(slider.Pose().Position.Y-level))
			b.near(name+"'s speed", slider.Velocity().Length(), want, 0.06)
			b.near(name+"'s sideways speed", slider.Velocity().Z, 0, 0.02)
		}
	}
}

func TestABoxOnAMeshSlopeHoldsBelowTheFrictionAngleAndSlidesAbove(t *testing.T) {
	for _, slope := range []float64{0.25, 0.4} {
		b := newBench(t, Options{Threads: 1})
		tilt := geom.Angles{Roll: math.Atan(slope)}.Quat()
		b.add(solid(Static, b.landscape(40, 0.7, levelGround)), Pose{Rotation: tilt})
		box := b.add(crate(), Pose{tilt.Rotate(geom.V(5, 0.5, 0.1)), tilt})
		b.run(120)
		b.near("speed", box.Velocity().Length(), 2*gravity*max(slope-0.3, 0)/math.Hypot(1, slope), 0.02)
	}
}

func TestATallBoxPushedAgainstAMeshStepStaysBelowIt(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	var positions []geom.Vec3
	var indices []uint32
	profile := [][2]float64{{-5, 0}, {0, 0}, {0, 0.2}, {5, 0.2}}
	for strip := range 20 {
		for index := range 3 {
			from, to, z, first := profile[index], profile[index+1], float64(strip-10)*0.4, uint32(len(positions))
			positions = append(positions, geom.V(from[0], from[1], z), geom.V(from[0], from[1], z+0.4), geom.V(to[0], to[1], z+0.4), geom.V(to[0], to[1], z))
			indices = append(indices, first, first+1, first+2, first, first+2, first+3)
		}
	}
	b.add(solid(Static, b.made(Mesh(positions, indices))), Pose{})
	definition := crate()
	definition.Upright, definition.Parts[0].Friction = true, 0
	box := b.add(definition, Pose{geom.V(-1, 0.5, -2), geom.Angles{Yaw: 0.5}.Quat()})
	for range 120 {
		b.must(box.SetVelocity(geom.V(3, box.Velocity().Y, 2), geom.Vec3{}))
		b.run(1)
	}
	b.near("x", box.Pose().Position.X, -(math.Cos(0.5)+math.Sin(0.5))/2, 0.01)
	b.near("y", box.Pose().Position.Y, 0.5, 0.005)
	b.near("z", box.Pose().Position.Z, 2, 0.02)
}

func TestAJumbleOnHillsStaysAboveThemAtAnyThreadCount(t *testing.T) {
	var twins [2][]*Body
	for twin, threads := range []int{1, 3} {
		b, random := newBench(t, Options{Threads: threads}), rand.New(rand.NewPCG(4, 0))
		b.add(solid(Static, b.landscape(80, 0.75, rollingHills)), Pose{})
		for index := range 100 {
			definition := solid(Dynamic, randomShape(random))
			if index%2 == 0 {
				definition = solid(Dynamic, b.rock(random, 0.5))
			}
			definition.LinearDamping, definition.AngularDamping = 1, 3
			body := b.add(definition, Pose{geom.V(float64(index%5)*1.3, 3+float64(index/25)*1.3, float64(index/5%5)*1.3), randomRotation(random)})
			b.must(body.SetVelocity(geom.Vec3{Y: -float64(index%3) * 40}, geom.Vec3{}))
			twins[twin] = append(twins[twin], body)
		}
		b.run(150)
	}
	for index, body := range twins[0] {
		center := body.Center()
		if height := center.Y - rollingHills(center.X, center.Z); height < 0.03 {
			t.Errorf("body %d ended %v m above the ground at %v", index, height, body.Velocity())
		}
		if body.Pose() != twins[1][index].Pose() {
			t.Fatalf("body %d differs between thread counts", index)
		}
	}
}

func TestRocksAndCratesComeToRestOnHills(t *testing.T) {
	b, random := newBench(t, Options{Threads: 1}), rand.New(rand.NewPCG(8, 0))
	b.add(solid(Static, b.landscape(80, 0.6, rollingHills)), Pose{Position: farAway})
	var bodies []*Body
	for index := range 64 {
		definition := crate()
		if index%2 == 0 {
			definition = solid(Dynamic, b.rock(random, 0.5))
		}
		definition.Parts[0].Friction = 2
		place := geom.V(float64(index%8)*4-14, 2, float64(index/8)*4-14)
		bodies = append(bodies, b.add(definition, Pose{farAway.Add(place), randomRotation(random)}))
	}
	b.run(900)
	// A rock with many small faces can find a pose in which it rocks for ever, very slightly.
	if len(b.awake) > 2 {
		t.Errorf("%d bodies are awake", len(b.awake))
	}
	for index, body := range bodies {
		center := body.Center().Sub(farAway)
		if body.Velocity().Length() > 0.1 || center.Y < rollingHills(center.X, center.Z) {
			t.Errorf("body %d is at %v, with a velocity of %v", index, center, body.Velocity())
		}
	}
}

func TestNothingSnagsAlongARailOrAGutter(t *testing.T) {
	for name, form := range newBench(t, Options{Threads: 1}).everyShape() {
		for _, slope := range []float64{-1, -0.2, 1} {
			if slope < 0 && (name == "sphere" || name == "capsule") {
				continue // They would not balance.
			}
			b := newBench(t, Options{Threads: 1})
			b.add(solid(Static, b.landscape(60, 0.5, func(_, z float64) float64 { return math.Abs(z) * slope })), Pose{})
			definition := solid(Dynamic, form)
			definition.Parts[0].Friction, definition.Upright = 0, slope < 0
			slider := b.add(definition, at(-12, 0.5+0.7*max(slope, 0), 0))
			if name == "capsule" {
				b.must(slider.Teleport(Pose{geom.V(-12, 0.4, 0), geom.Angles{Roll: math.Pi / 2}.Quat()}))
			}
			b.run(25)
			b.must(slider.SetVelocity(geom.Vec3{X: 8}, geom.Vec3{}))
			b.run(150)
			b.near(name+"'s way", slider.Center().X, 8, 0.02)
		}
	}
}

func BenchmarkAJumbleOnHills(benchmark *testing.B) {
	b, random := newBench(benchmark, Options{Threads: 1}), rand.New(rand.NewPCG(9, 0))
	b.add(solid(Static, b.landscape(100, 1, rollingHills)), Pose{})
	for index := range 400 {
		definition := solid(Dynamic, randomShape(random))
		if index%4 == 0 {
			definition = solid(Dynamic, b.rock(random, 0.5))
		}
		definition.NeverSleeps = true
		b.add(definition, Pose{geom.V(float64(index%20)*2-20, 3, float64(index/20)*2-20), randomRotation(random)})
	}
	b.run(60)
	for benchmark.Loop() {
		b.run(1)
	}
}

func BenchmarkBuildingAMeshOfHalfAMillionTriangles(benchmark *testing.B) {
	b := newBench(benchmark, Options{Threads: 1})
	for benchmark.Loop() {
		b.landscape(500, 1, rollingHills)
	}
}

func TestAStackOfHullsSleepsWhereItWasPut(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	b.add(solid(Static, b.landscape(10, 0.9, levelGround)), Pose{Position: farAway})
	var top *Body
	for level := range 8 {
		form := b.drum(0.7, 0.5)
		if level%3 == 2 {
			form = Box(geom.V(0.5, 0.5, 0.5))
		}
		top = b.add(solid(Dynamic, form), Pose{farAway.Add(geom.Vec3{Y: 0.5 + float64(level)}), geom.Angles{Yaw: 0.2 * float64(level/2)}.Quat()})
	}
	b.run(300)
	if drift := top.Pose().Position.Sub(farAway).Sub(geom.Vec3{Y: 7.5}); !b.Idle() || math.Hypot(drift.X, drift.Z) > 0.01 || math.Abs(drift.Y) > 0.02 {
		t.Errorf("the top drifted by %v; idle = %v", drift, b.Idle())
	}
}

func TestAHullSlidesFromOneBoxTileToTheNext(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	for tile := range 12 {
		b.add(solid(Static, Box(geom.V(1, 1, 5))), at(2*float64(tile), -1, 0))
	}
	definition := solid(Dynamic, b.drum(0.7, 0.5))
	definition.Parts[0].Friction = 0
	slider := b.add(definition, at(0, 0.5, 0))
	b.run(10)
	b.must(slider.SetVelocity(geom.Vec3{X: 5}, geom.Vec3{}))
	b.run(180)
	b.near("x", slider.Pose().Position.X, 15, 0.02)
}

func TestRaysAndSweepsMeetAScaledMeshFarOut(t *testing.T) {
	b, random := newBench(t, Options{Threads: 1}), rand.New(rand.NewPCG(5, 0))
	// Mirrored and stretched, this is the plane y = -x/4.
	ramp := b.made(b.landscape(30, 1, func(x, _ float64) float64 { return x }).Scaled(geom.V(-2, 0.5, 3)))
	b.add(solid(Static, ramp), Pose{Position: farAway})
	normal, down := geom.V(1, 4, 0).Normalized(), geom.Vec3{Y: -1}
	for trial := range 300 {
		start := randomVector(random, 12).Add(geom.Vec3{Y: 20})
		if trial%2 == 0 {
			start.X, start.Z = math.Round(start.X), math.Round(start.Z) // onto edges and corners
		}
		drop := start.Y + start.X/4
		hit, err := b.Raycast(Ray{farAway.Add(start), down, 100}, nil)
		b.must(err)
		b.near("the ray's distance", hit.Distance, drop, 1e-6)
		b.near("its normal's error", hit.Normal.Distance(normal), 0, 1e-9)
		for _, form := range b.everyShape() {
			hit, err = b.Sweep(Cast{Shape: form, Pose: Pose{Position: farAway.Add(start)}, Direction: down, Reach: 100}, nil)
			b.must(err)
			core := form.solid.Convex()
			b.near("the sweep's distance", hit.Distance, drop+(core.Support(normal.Neg()).Dot(normal)-core.Radius)/normal.Y, 1e-5)
			b.near("its normal's error", hit.Normal.Distance(normal), 0, 5e-3)
		}
	}
	if hit, _ := b.Raycast(Ray{farAway.Add(geom.Vec3{Y: -5}), down.Neg(), 100}, nil); hit.Collider != nil {
		t.Errorf("a ray met the back of the mesh: %+v", hit)
	}
}

func TestBadGeometryIsRefusedWithItsCause(t *testing.T) {
	refusal := func(_ Shape, err error) error { return err }
	square := []geom.Vec3{{}, {X: 1}, {X: 1, Y: 1, Z: 1}, {Y: 1, Z: 1}}
	for _, bad := range []struct {
		err  error
		want string
	}{
		{refusal(Hull(nil)), "one plane"},
		{refusal(Hull(square)), "one plane"},
		{refusal(Hull([]geom.Vec3{{}, {X: math.NaN()}})), "point 1"},
		{refusal(Mesh(square, []uint32{0, 1})), "three for each"},
		{refusal(Mesh(square, []uint32{0, 1, 4})), "uses point 4"},
		{refusal(Mesh(square, []uint32{0, 1, 1})), "no triangle has any area"},
		{refusal(Mesh(square, make([]uint32, 3*MaxTriangles+3))), "the limit is 4194304"},
		{refusal(Sphere(1).Scaled(geom.V(1, 2, 1))), "only a hull or a mesh"},
		{refusal(newBench(t, Options{}).drum(1, 1).Scaled(geom.V(1, 0, 1))), "scale along y"},
	} {
		if bad.err == nil || !strings.Contains(bad.err.Error(), bad.want) {
			t.Errorf("got %v, want an error with %q", bad.err, bad.want)
		}
	}
}
