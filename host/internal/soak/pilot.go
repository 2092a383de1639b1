package main

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// dayFrames is the length of the routine that the pilot repeats.
const dayFrames = 20 * framesASecond

// keysAt returns the keys that are down in a frame. The digits have guide.lua move the player.
func keysAt(frame int) []string {
	routine := []struct {
		frames int
		keys   []string
	}{
		{10, nil},
		{30, []string{"1"}}, {50, []string{"f"}}, {25, []string{"f", "w"}}, {50, []string{"f"}}, {25, []string{"f", "w"}}, {30, []string{"g"}},
		{40, []string{"2"}}, {5, []string{"f"}}, {95, nil},
		{30, []string{"3"}}, {240, []string{"w"}}, {60, []string{"d", "left"}},
		{30, []string{"4"}}, {120, []string{"w"}}, {60, []string{"w", "space", "right"}}, {120, []string{"s", "shift"}},
		{1, []string{"f5"}},
	}
	frame %= dayFrames
	for _, step := range routine {
		if frame -= step.frames; frame < 0 {
			return step.keys
		}
	}
	return nil
}

// pilot is a window that nobody sees. The game makes its picture, and so meshes the ground and places the props.
type pilot struct {
	controls protocol.Controls
}

// hold has these keys down in the next frame, and no others.
func (p *pilot) hold(keys []string) {
	var next protocol.Controls
	for _, name := range keys {
		key, _ := protocol.KeyNamed(name)
		next.Held.Set(key, true)
		next.Pressed.Set(key, !p.controls.Held.Has(key))
	}
	p.controls = next
}

func (p *pilot) Poll(input *protocol.Input) { *input = protocol.Input{Controls: p.controls} }
func (*pilot) SetMouseLocked(bool)          {}
func (*pilot) Draw(*view.Frame) view.Counts { return view.Counts{} }
func (*pilot) Present()                     {}
func (*pilot) Closed() bool                 { return false }
