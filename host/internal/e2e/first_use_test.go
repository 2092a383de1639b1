//go:build cgo

package e2e_test

import (
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/model/modeltest"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

func TestAFrameWaitsForWhatItFirstDrawsAndSaysForWhich(t *testing.T) {
	s := newScreening(t, game.Options{RealTime: true}, `{"name": "Main", "components": {"Mesh": {}}, "scripts": [{"path": "scripts/main.lua"}]}`, map[string]string{
		"paint.png": plainPNG(t, blue), "badge.png": plainPNG(t, red), "painted.toml": "texture = 'paint.png'\nshader = 'surface.glsl'",
		"surface.glsl":          "void surface(inout Surface s) { s.color = s.color.rbg; }",
		"arm.glb":               string(modeltest.Encode(t, modeltest.Arm())),
		"scenes/two.scene.json": `{"entities": [{"name": "Arm", "components": {"Mesh": {"model": "arm.glb"}}}]}`,
		"scripts/main.lua": `
			function start(node)
				assets.preload("paint.png")
				node.material = "painted.toml"
				createNode("Badge", function(badge) badge:setWidget{ kind = "image", image = "badge.png" } end)
				scene.load("two")
			end`,
	})
	var last perf.Frame
	defer s.game.Perf().Watch(perf.Watch{OnFrame: func(frame *perf.Frame) { last = frame.Clone() }})()
	s.play(0.01)
	s.expect("the material", 0, 0, green)
	s.expect("the widget", -3.95, 3.95, red)
	for _, name := range []string{"assets", "gpuWait", "assetDecode", "assetUpload", "shaderCompile", "pipelineCompile", "materialBind"} {
		if !slices.ContainsFunc(slices.Concat(last.Buckets, last.Parts), func(cost timing.Cost) bool { return cost.Name == name }) {
			t.Errorf("%s is not among %v and %v", name, last.Buckets, last.Parts)
		}
	}
	if s.play(0.01); last.Counts.Nodes != 2 || last.Counts.Drawn.Instances != 1 {
		t.Errorf("the first frame of a scene with a model has %+v", last.Counts)
	}
}
