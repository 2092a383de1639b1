package plan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const testTexels = 1024

func thing(mesh view.Mesh, x, y, z float64) view.Instance {
	instance := view.Instance{Transform: geom.Identity(), Mesh: mesh, CastsShadow: true}
	instance.Transform.Position = geom.V(x, y, z)
	return instance
}

// slab is a wide floor whose top is at y = -2.
func slab() view.Instance {
	instance := thing(view.Box, 0, -2.5, 0)
	instance.Transform.Scale = geom.V(500, 1, 500)
	return instance
}

func frameOf(instances ...view.Instance) *view.Frame {
	return &view.Frame{Camera: view.DefaultCamera(), Light: view.DefaultLight(), Instances: instances}
}

func planOf(frame *view.Frame) *Plan {
	plan := New(testTexels)
	plan.Build(frame, 960, 540)
	return plan
}

func field(count int) *view.Frame {
	frame := frameOf(slab())
	for index := range count {
		frame.Instances = append(frame.Instances, thing(view.Mesh(index%4), float64(index%100-50), 0, -float64(index/100)))
	}
	return frame
}

func TestWhatIsOutOfSightIsCulled(t *testing.T) {
	counts := planOf(frameOf(thing(view.Box, 0, 0, -10), thing(view.Box, 0, 0, 10), thing(view.Box, 30, 0, -10),
		thing(view.Box, -30, 0, -10), thing(view.Box, 0, 9, -10), thing(view.Box, 0, -9, -10), thing(view.Box, 0, 0, -400e3))).Counts()
	if counts.Instances != 1 || counts.Culled != 6 || counts.Draws != 1 {
		t.Errorf("got %+v, want 1 drawn and 6 culled", counts)
	}
}

func TestABoxWithACornerInSightIsNeverCulled(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	vector := func(size float64) geom.Vec3 {
		return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Scale(size)
	}
	plan := New(testTexels)
	for range 2000 {
		frame := frameOf(thing(view.Box, 0, 0, 0))
		frame.Camera.Position = vector(1000)
		frame.Camera.Rotation = geom.AxisAngle(vector(1).Normalized(), random.Float64()*6)
		placed := geom.Transform{Rotation: geom.AxisAngle(vector(1).Normalized(), random.Float64()*6), Scale: vector(8)}
		screenCorner := geom.V(1.02, 0.57, -1).Scale(1 + 20*random.Float64())
		placed.Position = frame.Camera.Position.Add(frame.Camera.Rotation.Rotate(screenCorner)).Sub(placed.Apply(geom.V(0.5, 0.5, 0.5)))
		frame.Instances[0].Transform = placed
		if plan.Build(frame, 960, 540); plan.Counts().Instances != 1 {
			t.Fatalf("culled %+v from %+v", placed, frame.Camera)
		}
	}
}

func TestBatchesSplitByMeshAndMaterialButNotByColor(t *testing.T) {
	red := thing(view.Box, 1, 0, -10)
	red.Color = view.Color{R: 1}
	ruled := thing(view.Box, 2, 0, -10)
	ruled.Material = view.Grid
	counts := planOf(frameOf(thing(view.Box, 0, 0, -10), thing(view.Sphere, 0, 1, -10), ruled, red)).Counts()
	if counts.Instances != 4 || counts.Draws != 3 {
		t.Errorf("got %+v, want 4 instances in 3 draws", counts)
	}
}

func TestABatchRunsNearToFar(t *testing.T) {
	var depths []float32
	for _, record := range planOf(frameOf(thing(view.Box, 0, 0, -90), thing(view.Box, 0, 0, -3), thing(view.Box, 0, 0, -1e5), thing(view.Box, 0, 0, -20))).Opaque.Batches[0].Records {
		depths = append(depths, -record.Position[2])
	}
	if want := []float32{3, 20, 90, 1e5}; !slices.Equal(depths, want) {
		t.Errorf("got %v, want %v", depths, want)
	}
}

func TestOnlyCastersWhoseShadowCanBeSeenAreDrawnForTheSun(t *testing.T) {
	silent := thing(view.Sphere, 0, 0, -3)
	silent.CastsShadow = false
	resting := thing(view.Sphere, 0, -1.51, -5)
	resting.CastsShadow = false
	sunken := resting
	sunken.Transform.Position.Y = -2.2
	carved := func(instance view.Instance) view.Instance {
		instance.Model = shape.Model(instance.Mesh)
		return instance
	}
	for name, test := range map[string]struct {
		instances []view.Instance
		casts     bool
	}{
		"in sight":                        {[]view.Instance{thing(view.Sphere, 0, 0, -3)}, true},
		"told not to":                     {[]view.Instance{silent}, false},
		"out of sight toward the sun":     {[]view.Instance{thing(view.Sphere, 400, 900, 440)}, true},
		"out of sight away from the sun":  {[]view.Instance{thing(view.Sphere, 0, -30, -10)}, false},
		"beyond the shadow distance":      {[]view.Instance{thing(view.Sphere, 0, 0, -900)}, false},
		"a floor with everything on it":   {[]view.Instance{slab(), resting}, false},
		"a floor with a model on it":      {[]view.Instance{slab(), carved(resting)}, false},
		"a floor with a model under it":   {[]view.Instance{slab(), carved(sunken)}, true},
		"a floor with something under it": {[]view.Instance{slab(), sunken}, true},
	} {
		if counts := planOf(frameOf(test.instances...)).Counts(); (counts.ShadowInstances > 0) != test.casts {
			t.Errorf("%s: got %+v", name, counts)
		}
	}
}

func TestShadowMapsCoverTheViewAndKeepToAWorldGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		frame := frameOf()
		frame.Camera.FovY = 0.1 + 2*random.Float64()
		frame.Camera.Position = geom.V(random.Float64(), random.Float64(), random.Float64()).Scale(1e4)
		frame.Camera.Rotation = geom.Angles{Yaw: 6 * random.Float64(), Pitch: 3*random.Float64() - 1.5}.Quat()
		plan := planOf(frame)
		shadows, lens := &plan.Shadows, plan.Lens
		for _, cascade := range shadows.Cascades {
			texels := (cascade.X + frame.Camera.Position.Dot(shadows.Right)) / (2 * cascade.HalfWidth / testTexels)
			if math.Abs(texels-math.Round(texels)) > 1e-5 {
				t.Fatalf("a map is centred at %v texels", texels)
			}
		}
		last := shadows.Cascades[Cascades-1]
		corner := lens.Forward.Add(lens.Right.Scale(lens.SlopeX)).Add(lens.Up.Scale(lens.SlopeY)).Normalized()
		for _, point := range []geom.Vec3{{}, corner.Scale(shadows.Reach), lens.Forward.Scale(shadows.Reach)} {
			if max(math.Abs(point.Dot(shadows.Right)-last.X), math.Abs(point.Dot(shadows.Up)-last.Y)) > BlendEnd*last.HalfWidth {
				t.Fatalf("%v is outside the last map, for %+v", point, frame.Camera)
			}
		}
	}
}

func TestBuildingAgainAllocatesNothing(t *testing.T) {
	frame := field(2000)
	plan := planOf(frame)
	if allocations := testing.AllocsPerRun(5, func() { plan.Build(frame, 960, 540) }); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func BenchmarkBuild10000(b *testing.B) {
	frame := field(10_000)
	plan := planOf(frame)
	for b.Loop() {
		plan.Build(frame, 960, 540)
	}
}
