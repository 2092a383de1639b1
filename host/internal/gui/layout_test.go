package gui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// At a size of 10, a character of the monospaced font takes this many points, and a line 12.5.
const monoWidth = 6.001

func TestAPinHoldsTheSamePlaceOfWidgetAndParent(t *testing.T) {
	r := newRig(t)
	parent := r.top("parent", `"pin": "bottomRight", "x": -60, "y": -40, "width": 220, "height": 120, "padding": 10`)
	r.wantRect(parent, 680, 380, 220, 120)
	between := r.add(parent, "between", "-")
	for place, pin := range strings.Fields("topLeft top topRight left center right bottomLeft bottom bottomRight") {
		child := r.add(between, pin, fmt.Sprintf(`"pin": %q, "x": 1, "y": 2, "width": 20, "height": 10`, pin))
		r.wantRect(child, 691+90*float64(place%3), 392+45*float64(place/3), 20, 10)
	}
	r.SetScreen(gui.Screen{Width: 1000, Height: 800, Density: 2})
	r.wantRect(parent, 220, 240, 220, 120)
}

func TestRowsAndColumnsFitAndShare(t *testing.T) {
	r := newRig(t)
	column := r.top("column", `"layout": "column", "gap": 5, "padding": 10`)
	hidden := r.add(column, "first", `"width": 200, "height": 30`)
	row := r.add(column, "row", `"layout": "row", "gap": 10, "widthShare": 1`)
	r.add(row, "fixed", `"width": 60, "height": 20`)
	half := r.add(row, "half", `"widthShare": 0.5, "height": 10, "pin": "bottom"`)
	whole := r.add(row, "whole", `"widthShare": 1, "heightShare": 1`)
	r.wantRect(column, 0, 0, 220, 75)
	r.wantRect(half, 80, 55, 40, 10)
	r.wantRect(whole, 130, 45, 80, 20)
	r.World.SetFlag(hidden, table.FlagVisible, false)
	r.wantRect(column, 0, 0, 100, 40)
	r.wantRect(r.top("inset", `"widthShare": 1, "width": -60, "height": 5, "pin": "top"`), 30, 0, 900, 5)
}

func TestTextAndImagesGiveTheirSize(t *testing.T) {
	r := newRig(t)
	label := func(text string) string {
		return `"kind": "label", "font": "mono.ttf", "textSize": 10, "text": ` + text
	}
	r.wantRect(r.top("lines", label(`"ab\r\nabcd  \n"`)), 0, 0, 4*monoWidth, 37.5)
	r.wantRect(r.top("accent", label(`"e\u0301\u200b"`)), 0, 0, monoWidth, 12.5)
	r.wantRect(r.top("wrapped", label(`"aaa bbb ccc-ddd", "width": 45`)), 0, 0, 45, 25)
	r.wantRect(r.top("broken", label(`"a bbbbbbbbbbbbbbb", "width": 45`)), 0, 0, 45, 50)
	r.wantRect(r.top("unwrapped", label(`"aaa bbb ccc", "width": 45, "wrap": false`)), 0, 0, 45, 12.5)
	r.wantRect(r.add(r.top("narrow", `"width": 30`), "squeezed", label(`"aaa bbb"`)), 0, 0, 30, 25)
	r.wantRect(r.top("image", `"kind": "image", "image": "a.png"`), 0, 0, 40, 20)
	r.wantRect(r.top("high", `"kind": "image", "image": "a.png", "height": 50`), 0, 0, 100, 50)
	if len(r.faults) > 0 {
		t.Error(r.faults)
	}
}

func TestBadFontsAndMissingGlyphsAreNamedOnce(t *testing.T) {
	r := newRig(t)
	for range 2 {
		r.top("label", `"text": "a日日", "font": ["none.ttf", "cut.ttf"]`)
	}
	quads := r.AppendOverlay(nil)[0].Quads
	all := strings.Join(r.faults, "\n")
	if len(quads) != 6 || len(r.faults) != 3 || !strings.Contains(all, "cut.ttf: it is not") || !strings.Contains(all, "U+65E5") {
		t.Errorf("%d quads, and the faults:\n%s", len(quads), all)
	}
}

func TestAPlainNodeHidesAndMovesTheWidgetsBelowIt(t *testing.T) {
	r := newRig(t)
	holder := r.top("holder", "-")
	child := r.add(holder, "child", `"width": 5, "height": 5, "color": [1, 0, 0]`)
	for _, flag := range []table.Flags{table.FlagVisible, table.FlagEnabled} {
		for _, on := range []bool{false, true} {
			if r.World.SetFlag(holder, flag, on); (len(r.AppendOverlay(nil)) == 1) != on {
				t.Errorf("with the flag %d at %v, %d widgets are shown", flag, on, r.Counts().Shown)
			}
		}
	}
	if err := r.World.SetParent(holder, r.top("panel", `"x": 30`)); err != nil {
		t.Fatal(err)
	}
	r.wantRect(child, 30, 0, 5, 5)
	r.World.Destroy(holder)
	r.top("successor", "-")
	if len(r.AppendOverlay(nil)) != 0 || r.Counts().Widgets != 1 {
		t.Errorf("a destroyed widget is left: %+v", r.Counts())
	}
}

func crowdedRig(t testing.TB) *rig {
	r := newRig(t)
	for index := range 1000 {
		r.top("button", fmt.Sprintf(`"kind": "button", "text": "Item %d", "x": %d, "y": %d`, index, index%40*22, index/40*20))
	}
	r.frame()
	return r
}

func TestAnUnchangedGUIDoesNoWork(t *testing.T) {
	r := crowdedRig(t)
	overlays := r.AppendOverlay(nil)
	before, version := r.Counts(), overlays[0].Version
	r.top("unrelated", "-")
	allocations := testing.AllocsPerRun(10, func() {
		r.frame()
		overlays = r.AppendOverlay(overlays[:0])
	})
	if allocations > 0 || r.Counts() != before || overlays[0].Version != version || len(overlays[0].Batches) != 1 {
		t.Errorf("%v allocations and %d batches; the counts went from %+v to %+v", allocations, len(overlays[0].Batches), before, r.Counts())
	}
}

func BenchmarkAThousandButtons(b *testing.B) {
	r := crowdedRig(b)
	var overlays []*view.Overlay
	for _, changing := range []bool{false, true} {
		b.Run(fmt.Sprint("changing=", changing), func(b *testing.B) {
			for width := 960.0; b.Loop(); {
				if changing {
					width = 1921 - width
				}
				r.SetScreen(gui.Screen{Width: width, Height: 540, Density: 1})
				r.frame()
				overlays = r.AppendOverlay(overlays[:0])
			}
		})
	}
}
