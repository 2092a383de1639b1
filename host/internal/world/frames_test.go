package world_test

import (
	"math"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func TestARiderNeitherCreepsNorIsLoggedFarFromTheOrigin(t *testing.T) {
	const orbit = 1.5e11
	scene, err := world.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(scene.Close)
	offset, start := geom.V(0.25, 100.5, 0), geom.V(orbit, 0, 0)
	planet, _ := scene.Create(&world.Blueprint{Scale: geom.V(1, 1, 1)})
	rider, _ := scene.Create(&world.Blueprint{Position: start.Add(offset), Scale: geom.V(1, 1, 1)})
	frames := []wire.Frame{{Node: planet, From: start, Center: start, Reach: 1000, Flags: wire.FrameCarries}}
	scene.SetFrames(frames)
	shared, angle := scene.Table(), 0.0
	logged := shared.LogHead.Load()
	allocations := testing.AllocsPerRun(100_000, func() {
		angle += 0.37
		frames[0].Center = geom.V(math.Cos(angle), math.Sin(angle), 0).Scale(orbit)
		scene.BeginTick()
		scene.SetFrames(frames)
		scene.HandOver()
	})
	scene.SetBlend(0.3)
	shown := shared.ShownWorld(rider.Index).Position.Sub(shared.ShownWorld(planet.Index).Position)
	if shown.Distance(offset) > 1e-4 || shared.World(planet.Index).Position != frames[0].Center || allocations != 0 || shared.LogHead.Load() != logged {
		t.Errorf("the rider is shown at %v from its planet, with %v allocations a tick and %d changes", shown, allocations, shared.LogHead.Load()-logged)
	}
	frames[0].Mu = math.NaN()
	if scene.Check(&wire.Outcome{Frames: frames}) == nil {
		t.Error("a frame that is not finite passed")
	}
}

func TestANodeMayHaveOnlyOneFrame(t *testing.T) {
	scene, err := world.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(scene.Close)
	var a, b wire.Frame
	a.Node, _ = scene.Create(&world.Blueprint{Scale: geom.V(1, 1, 1)})
	b.Node, _ = scene.Create(&world.Blueprint{Scale: geom.V(1, 1, 1)})
	for _, earlier := range [][]wire.Frame{nil, {a, b}, {b, a}} {
		scene.SetFrames(earlier)
		for _, frames := range [][]wire.Frame{{a, a}, {a, b, a}, {b, a, a}} {
			if err := scene.Check(&wire.Outcome{Frames: frames}); err == nil || !strings.Contains(err.Error(), "two frames") {
				t.Errorf("after %d frames, %d with a repeat gave %v", len(earlier), len(frames), err)
			}
		}
		if err := scene.Check(&wire.Outcome{Frames: []wire.Frame{a, b}}); err != nil {
			t.Error(err)
		}
	}
	image := scene.Image()
	if err := image.Check(); err != nil {
		t.Fatal(err)
	}
	if image.Frames[0].Node = image.Frames[1].Node; image.Check() == nil {
		t.Error("an image with two frames for a node passed")
	}
}
