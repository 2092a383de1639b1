//go:build cgo

package pane

import (
	"image"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func pressing(key protocol.Key, x, y float64) *protocol.Input {
	input := &protocol.Input{Controls: protocol.Controls{MouseX: x, MouseY: y, MouseDeltaX: 3}, Typed: "w"}
	input.Held.Set(key, true)
	input.Pressed.Set(key, true)
	return input
}

func (r *router) hear(polled *protocol.Input) (heard protocol.Input) {
	r.offer(polled, false)
	r.take(&heard)
	return heard
}

func TestOnlyThePaneUnderThePointerHearsAClickAndKeepsItWhenThePointerLeaves(t *testing.T) {
	left := router{place: Place{Bounds: image.Rect(0, 0, 100, 100), Pointer: true}}
	right := router{place: Place{Bounds: image.Rect(100, 20, 200, 100), Pointer: true}}
	polled := pressing(protocol.MouseLeft, 150, 50)
	if heard := right.hear(polled); !heard.Pressed.Has(protocol.MouseLeft) || heard.MouseX != 50 || heard.MouseY != 30 || heard.Typed != "" {
		t.Errorf("the pane under the pointer heard %+v", heard)
	}
	if heard := left.hear(polled); heard != (protocol.Input{}) {
		t.Errorf("the other pane heard %+v", heard)
	}
	polled.BeginSpan()
	polled.MouseX = 50
	if heard := right.hear(polled); !heard.Held.Has(protocol.MouseLeft) || heard.MouseX != -50 {
		t.Errorf("the drag was lost: %+v", heard)
	}
	if heard := left.hear(polled); heard.Held.Has(protocol.MouseLeft) {
		t.Error("a button that was pressed elsewhere is held")
	}
}

func TestLosingTheKeyboardReleasesHeldKeysOnce(t *testing.T) {
	w, _ := protocol.KeyNamed("w")
	pane := router{place: Place{Keyboard: true}}
	polled := pressing(w, 0, 0)
	if heard := pane.hear(polled); !heard.Held.Has(w) || heard.Typed != "w" {
		t.Fatalf("heard %+v", heard)
	}
	polled.BeginSpan()
	pane.place.Keyboard = false
	for _, want := range []bool{true, false} {
		if heard := pane.hear(polled); heard.Held.Has(w) || heard.Released.Has(w) != want {
			t.Errorf("heard %+v, want released: %v", heard, want)
		}
	}
}

func TestAMouseTakenFromAGameDoesNotSteerIt(t *testing.T) {
	pane := router{place: Place{Bounds: image.Rect(0, 0, 100, 100), Pointer: true}, still: true}
	if heard := pane.hear(pressing(protocol.MouseLeft, 5, 5)); heard.MouseDeltaX != 0 {
		t.Errorf("it moved by %v", heard.MouseDeltaX)
	}
}
