package particles_test

import (
	"math"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/particles"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// exact leaves nothing to chance.
const exact = `"variation": 0, "spread": 0, `

// rig is a running system on a world of its own.
type rig struct {
	*particles.System
	t testing.TB
}

func newRig(t testing.TB) rig {
	nodes, err := world.New()
	r := rig{particles.New(particles.Setup{World: nodes, Meter: timing.NewMeter(), Seed: 1}), t}
	r.check(err)
	t.Cleanup(nodes.Close)
	r.Start()
	return r
}

func (r rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) parse(text string) (parsed value.Value) {
	r.t.Helper()
	r.check(parsed.UnmarshalJSON([]byte(text)))
	return parsed
}

// add makes an emitter, whose fields are JSON without the braces.
func (r rig) add(fields string) world.Node {
	r.t.Helper()
	node, err := r.World.Create(&world.Blueprint{Scale: geom.V(1, 1, 1), Record: table.Record{Name: "Emitter"}})
	r.check(err)
	checked, err := component.NewCatalog().Check(component.ParticlesName, r.parse("{"+fields+"}"))
	r.check(err)
	r.check(r.World.SetComponent(node, component.ParticlesName, checked.Given()))
	return node
}

// call calls a method, with arguments in JSON.
func (r rig) call(node world.Node, method, arguments string) {
	r.t.Helper()
	functions := r.Table().Functions
	function := functions[slices.IndexFunc(functions, func(each service.Function) bool { return each.Name == "node:"+method })]
	checked, err := function.Bind(append([]value.Value{value.NodeRef(node)}, r.parse("["+arguments+"]").Items()...))
	r.check(err)
	_, err = function.Run(&service.Call{Arguments: checked, MayChange: func(value.Node) error { return nil }})
	r.check(err)
}

func (r rig) play(frames int, seconds float64) {
	for range frames {
		r.Advance(seconds / float64(frames))
	}
}

// places returns where each particle is drawn, and checks that its swarm's ball holds it.
func (r rig) places() (places []geom.Vec3) {
	r.t.Helper()
	for _, swarm := range r.AppendSwarms(nil) {
		for _, sprite := range swarm.Sprites {
			offset := geom.V(float64(sprite.Position[0]), float64(sprite.Position[1]), float64(sprite.Position[2]))
			if !(offset.Length()+float64(sprite.Size)/math.Sqrt2 <= swarm.Radius) {
				r.t.Fatalf("%+v is outside a radius of %v", sprite, swarm.Radius)
			}
			places = append(places, swarm.Centre.Add(offset))
		}
	}
	return places
}

func (r rig) wantPlaces(want ...geom.Vec3) {
	r.t.Helper()
	if got := r.places(); !slices.EqualFunc(got, want, func(a, b geom.Vec3) bool { return a.Sub(b).Length() < 1e-5 }) {
		r.t.Errorf("the particles are at %v, want %v", got, want)
	}
}

func TestPathsAndBirthsDoNotDependOnTheFrameRate(t *testing.T) {
	height := func(age float64) geom.Vec3 { return geom.Vec3{Y: 5*(1-math.Exp(-2*age)) - 5*age} }
	for _, frames := range []int{1, 7, 60, 1000} {
		r := newRig(t)
		r.add(exact + `"rate": 4, "speed": 5, "gravity": [0, -10, 0], "drag": 2, "lifetime": 0.7`)
		r.play(frames, 1.1)
		r.wantPlaces(height(0.6), height(0.35), height(0.1))
	}
}

func TestAMovingEmitterLeavesAnEvenTrailUnlessItLeaps(t *testing.T) {
	r := newRig(t)
	node := r.add(exact + `"rate": 30, "speed": 0`)
	r.play(1, 0)
	r.World.SetPosition(node, geom.Vec3{X: 3})
	r.play(1, 0.1)
	r.wantPlaces(geom.Vec3{X: 1}, geom.Vec3{X: 2}, geom.Vec3{X: 3})
	r.call(node, "clearParticles", "")
	far := geom.Vec3{X: 1e7}
	r.World.SetPosition(node, far)
	r.play(1, 0.1)
	r.wantPlaces(far, far, far)
}

func TestOnlyLocalParticlesRideTheirNodeAndHideWithIt(t *testing.T) {
	r := newRig(t)
	const fields = exact + `"rate": 0, "burst": 1, "speed": 2, "offset": [1, 0, 0], "space": `
	nodes := []world.Node{r.add(fields + `"world"`), r.add(fields + `"local"`)}
	r.play(1, 0)
	for _, node := range nodes {
		r.World.SetPosition(node, geom.Vec3{Z: 5})
		r.World.SetAngles(node, geom.Angles{Yaw: math.Pi})
	}
	r.play(3, 0.5)
	r.wantPlaces(geom.V(1, 1, 0), geom.V(-1, 1, 5))
	for _, node := range nodes {
		r.World.SetFlag(node, table.FlagVisible, false)
	}
	r.play(1, 0)
	r.wantPlaces(geom.V(1, 1, 0))
}

func TestParticlesOutliveTheirNodeButNotTheScene(t *testing.T) {
	r := newRig(t)
	node := r.add(exact + `"rate": 2, "speed": 1`)
	r.play(1, 0.5)
	r.World.Destroy(node)
	r.play(1, 0.75)
	r.wantPlaces(geom.Vec3{Y: 0.75})
	r.World.BeginScene()
	r.play(1, 0)
	r.wantPlaces()
}

func TestABurstStartsWhereItIsToldEvenIfItsNodeGoesInThatFrame(t *testing.T) {
	r := newRig(t)
	node := r.add(exact + `"rate": 0, "speed": 2`)
	r.call(node, "emitParticles", `[0, 0, 0], 1, {"at": [5, 0, 0], "direction": [0, 0, -9], "tint": [1, 0, 0]}`)
	r.World.Destroy(node)
	r.play(1, 0.1)
	r.play(1, 0.5)
	r.wantPlaces(geom.V(5, 0, -1))
	if color := r.AppendSwarms(nil)[0].Sprites[0].Color; color != [4]float32{1, 0, 0, 0.5} {
		t.Errorf("its colour is %v", color)
	}
}

func TestABurstStartsFromWhereItsNodeWasLastPutBeforeItWent(t *testing.T) {
	r := newRig(t)
	node := r.add(exact + `"rate": 0, "speed": 0`)
	r.play(1, 0.1)
	r.call(node, "emitParticles", "[4, 0, 0], 1")
	r.World.Destroy(node)
	r.play(1, 0.1)
	r.wantPlaces(geom.Vec3{X: 4})
}

func TestLooksChangeOverALife(t *testing.T) {
	r := newRig(t)
	r.add(exact + `"rate": 0, "burst": 1, "size": 1, "endSize": 5, "color": [1, 0, 0], "midColor": [0, 1, 0], "endColor": [0, 0, 1], "fadeIn": 0.5`)
	r.play(1, 0)
	for _, want := range [][5]float32{{2, 0.5, 0.5, 0, 0.375}, {3, 0, 1, 0, 0.5}, {4, 0, 0.5, 0.5, 0.25}} {
		r.play(1, 0.25)
		if got := r.AppendSwarms(nil)[0].Sprites[0]; got.Size != want[0] || got.Color != [4]float32(want[1:]) {
			t.Errorf("got %+v, want %v", got, want)
		}
	}
}

func TestBirthsFillTheirShapeAndHeadingsTheirCone(t *testing.T) {
	// Each measure is spread evenly from 0 to 1.
	for fields, measure := range map[string]func(geom.Vec3) float64{
		`"speed": 0, "shape": "sphere", "radius": 2`:                       func(at geom.Vec3) float64 { return math.Pow(at.Length()/2, 3) },
		`"speed": 0, "shape": "disc", "radius": 2, "direction": [1, 0, 0]`: func(at geom.Vec3) float64 { return at.LengthSquared()/4 + 100*math.Abs(at.X) },
		`"speed": 0, "shape": "box", "extents": [1, 2, 3]`:                 func(at geom.Vec3) float64 { return at.Z/6 + 0.5 },
		`"speed": 1, "spread": 60, "direction": [0, -1, 0]`:                func(at geom.Vec3) float64 { return 2 * (1 + at.Y) },
	} {
		r := newRig(t)
		r.add(`"rate": 0, "burst": 1000, "variation": 0, "lifetime": 2, ` + fields)
		r.play(2, 2)
		var measures []float64
		for _, at := range r.places() {
			measures = append(measures, measure(at))
		}
		if slices.Sort(measures); measures[0] < -1e-4 || measures[999] > 1+1e-4 || math.Abs(measures[250]-0.25)+math.Abs(measures[750]-0.75) > 0.08 {
			t.Errorf("%s: the quartiles are %v", fields, []float64{measures[0], measures[250], measures[750], measures[999]})
		}
	}
}

func TestOnlyEmittersWithOneSeedAreAlike(t *testing.T) {
	r := newRig(t)
	for _, seed := range []string{`, "seed": 7`, `, "seed": 7`, "", ""} {
		r.add(`"rate": 0, "burst": 1` + seed)
	}
	r.play(2, 0.2)
	if at := r.places(); at[0] != at[1] || at[2] == at[3] {
		t.Errorf("the particles are at %v", at)
	}
}

func TestWhatPassesALimitIsDroppedAndCounted(t *testing.T) {
	r := newRig(t)
	r.add(`"rate": 0, "burst": 30, "maxParticles": 20`)
	r.add(`"rate": 1e6, "maxParticles": 100000, "lifetime": 9`)
	r.play(1, 0.125)
	if got, want := r.Counts(), (particles.Counts{Particles: api.MostParticles, Effects: 2, Dropped: 25_030, EffectsDropped: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNothingIsMadeUntilTheSystemStarts(t *testing.T) {
	r := newRig(t)
	r.System = particles.New(r.Setup)
	r.call(r.add(`"burst": 5`), "emitParticles", "[0, 0, 0], 5")
	r.play(5, 0.5)
	r.wantPlaces()
}

func TestASteadyStreamAllocatesNothing(t *testing.T) {
	r := newRig(t)
	r.add(`"rate": 500`)
	r.play(200, 4)
	swarms := r.AppendSwarms(nil)
	if count := testing.AllocsPerRun(50, func() { r.Advance(0.02); swarms = r.AppendSwarms(swarms[:0]) }); count > 0 {
		t.Errorf("a frame allocates %v times", count)
	}
}

func BenchmarkAFrameOfTheMostParticles(b *testing.B) {
	r := newRig(b)
	r.add(`"rate": 120000, "maxParticles": 100000, "drag": 1`)
	r.play(120, 2)
	swarms := r.AppendSwarms(nil)
	for b.Loop() {
		r.Advance(1.0 / 60)
		swarms = r.AppendSwarms(swarms[:0])
	}
}
