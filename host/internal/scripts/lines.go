package scripts

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// drawing is the lines of one group. Those of a tick stay until the next tick,
// so that they neither flicker nor double when frames and ticks differ in rate.
type drawing struct {
	frame, tick []protocol.Line
}

func (d *drawing) span(inTick bool) *[]protocol.Line {
	if inTick {
		return &d.tick
	}
	return &d.frame
}

func (d *drawing) add(lines []protocol.Line, inTick bool) {
	kept := d.span(inTick)
	*kept = append(*kept, lines[:min(len(lines), protocol.MaxLines-len(*kept))]...)
}

func (d *Director) eraseLines(inTick bool) {
	for _, group := range d.groups {
		kept := group.drawing.span(inTick)
		*kept = (*kept)[:0]
	}
}

// AppendLines appends what scripts have drawn in this frame and in the latest tick.
func (d *Director) AppendLines(lines []view.Line) []view.Line {
	if d == nil {
		return lines
	}
	for _, group := range d.groups {
		for _, span := range [...][]protocol.Line{group.drawing.tick, group.drawing.frame} {
			for _, line := range span {
				lines = append(lines, view.Line(line))
			}
		}
	}
	return lines
}
