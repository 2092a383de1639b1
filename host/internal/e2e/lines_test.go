package e2e_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// tracer is a pilot that keeps the lines of the latest picture.
type tracer struct {
	*pilot
	lines []view.Line
}

func (t *tracer) Draw(frame *view.Frame) view.Counts {
	t.lines = slices.Clone(frame.Lines)
	return view.Counts{}
}

func traceScript(t *testing.T, script string) *tracer {
	folder := t.TempDir()
	err := writeMissing(folder, map[string]string{
		"project.toml":           "name = \"Lines\"\nentry_scene = \"scenes/main.scene.json\"\nscript_budget_ms = 5000\n",
		"scenes/main.scene.json": `{"entities": [{"name": "Pen", "scripts": [{"path": "scripts/pen.lua"}]}]}`,
		"scripts/pen.lua":        script,
	})
	if err != nil {
		t.Fatal(err)
	}
	traced := &tracer{pilot: openPilot(t, folder)}
	traced.game.Show(traced, "", func() {})
	return traced
}

func TestALineLastsOneFrameOrOneTick(t *testing.T) {
	traced := traceScript(t, `
function fixedUpdate() draw.line(vec3(1, 2, 3), vec3(4, 5, 6)) end
function update() if input.pressed("p") then draw.line(0, 0, 0, 0, 1, 0, 2, 0.5, -1, 0.25) end end`)
	ticked := view.Line{From: geom.V(1, 2, 3), To: geom.V(4, 5, 6), Color: [4]float32{1, 1, 1, 1}}
	traced.hold(2, "p")
	traced.hold(1, "p")
	if want := []view.Line{ticked, {To: geom.Vec3{Y: 1}, Color: [4]float32{1, 0.5, 0, 0.25}}}; !slices.Equal(traced.lines, want) {
		t.Errorf("the lines are %v, want %v", traced.lines, want)
	}
	for _, seconds := range []float64{0.001, 0.001, 0.1} {
		if traced.game.Frame(seconds); !slices.Equal(traced.lines, []view.Line{ticked}) {
			t.Errorf("after a frame of %v s the lines are %v", seconds, traced.lines)
		}
	}
}

func TestLinesAreCheckedAndBounded(t *testing.T) {
	traced := traceScript(t, `
function update()
  log(select(2, pcall(draw.line, 0, 0, 0, 0/0, 0, 0)))
  log(select(2, pcall(draw.line, vec3(0, 0, 0), vec3(1, 1, 1), "red")))
  log(select(2, pcall(function() for i = 1, 1e6 do draw.line(0, 0, 0, i, 0, 0) end end)))
end
function lateUpdate() draw.line(0, 0, 0, 1, 1, 1) end`)
	traced.hold(1)
	logged := traced.book.Summary().Log
	if len(traced.lines) != protocol.MaxLines || len(logged) != 3 {
		t.Fatalf("%d lines were drawn, and the log is %+v", len(traced.lines), logged)
	}
	for index, want := range []string{"takes finite numbers", "`r = \"red\"` is not accepted", "limit of 32768 lines"} {
		if !strings.Contains(logged[index].Message, want) {
			t.Errorf("the error %q lacks %q", logged[index].Message, want)
		}
	}
}
