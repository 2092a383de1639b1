package gui_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/gui"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// rig is a GUI on a world of its own, with a player that a test moves.
type rig struct {
	*gui.System
	t     testing.TB
	input protocol.Input
	// seen is what the game got of the last frame's input.
	seen          protocol.Input
	locked        bool
	hooks, faults []string
}

func newRig(t testing.TB) *rig {
	nodes, err := world.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(nodes.Close)
	r := &rig{t: t}
	note := func(message string) { r.faults = append(r.faults, message) }
	wide := image.NewNRGBA(image.Rect(0, 0, 40, 20))
	r.System = gui.New(gui.Setup{
		World: nodes, Fail: note, Warn: note,
		Image: func(string) func() *image.NRGBA { return func() *image.NRGBA { return wide } },
		ReadFile: func(path string, _ int64) ([]byte, error) {
			if data, found := map[string][]byte{"mono.ttf": gomono.TTF, "cut.ttf": gomono.TTF[:500]}[path]; found {
				return data, nil
			}
			return nil, os.ErrNotExist
		},
		Hook: func(widget world.Node, hook string, arguments ...value.Value) {
			r.hooks = append(r.hooks, fmt.Sprint(hook, " ", nodes.Record(widget).Name, arguments))
		},
	})
	return r
}

// add makes a node. Its widget's fields are JSON without the braces, and "-" stands for no widget.
func (r *rig) add(parent world.Node, name, fields string) world.Node {
	r.t.Helper()
	node, err := r.World.Create(&world.Blueprint{Parent: parent, Scale: geom.V(1, 1, 1), Record: table.Record{Name: name}})
	if err != nil {
		r.t.Fatal(err)
	}
	if fields != "-" {
		r.set(node, fields)
	}
	return node
}

func (r *rig) top(name, fields string) world.Node {
	r.t.Helper()
	return r.add(world.Node{}, name, fields)
}

func (r *rig) set(node world.Node, fields string) {
	r.t.Helper()
	var given value.Value
	if err := given.UnmarshalJSON([]byte("{" + fields + "}")); err != nil {
		r.t.Fatal(err)
	}
	checked, err := component.NewCatalog().Check(protocol.WidgetComponent, given)
	if err == nil {
		err = r.World.SetComponent(node, protocol.WidgetComponent, checked.Given())
	}
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) frame() {
	r.seen = r.input
	r.Take(&r.seen, 1.0/60, r.locked)
	r.EndFrame()
	r.input.BeginSpan()
}

// keys presses or releases keys that are joined by "+", and takes a frame.
func (r *rig) keys(names string, held bool) {
	for name := range strings.SplitSeq(names, "+") {
		key, _ := protocol.KeyNamed(name)
		r.input.Held.Set(key, held)
		r.input.Pressed.Set(key, held)
		r.input.Released.Set(key, !held)
	}
	r.frame()
}

// tap reports whether the game saw anything of the last chord.
func (r *rig) tap(chords ...string) (leaked bool) {
	for _, chord := range chords {
		r.keys(chord, true)
		leaked = r.seen.Held != protocol.Keys{} || r.seen.Pressed != protocol.Keys{}
		r.keys(chord, false)
		leaked = leaked || r.seen.Released != protocol.Keys{}
	}
	return leaked
}

func (r *rig) click(x, y float64) (leaked bool) {
	r.input.MouseX, r.input.MouseY = x, y
	return r.tap("mouse1")
}

func (r *rig) write(text string) {
	r.input.Typed = text
	r.frame()
}

func (r *rig) wantHooks(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.hooks, want) {
		r.t.Errorf("the hooks were %q, want %q", r.hooks, want)
	}
	r.hooks = nil
}

func (r *rig) wantRect(node world.Node, x, y, width, height float64) {
	r.t.Helper()
	r.CatchUp()
	got, shown := r.Rect(node)
	if !shown || math.Abs(got.X-x)+math.Abs(got.Y-y)+math.Abs(got.Width-width)+math.Abs(got.Height-height) > 0.05 {
		r.t.Errorf("%s is at %+v (shown: %v), want %v", r.World.Record(node).Name, got, shown, []float64{x, y, width, height})
	}
}

func (r *rig) wantText(node world.Node, want string) {
	r.t.Helper()
	if fields, _ := r.World.Record(node).Component(protocol.WidgetComponent); fields.Get("text").Text() != want {
		r.t.Errorf("the text is %s, want %q", fields.Get("text"), want)
	}
}
