package protocol

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// MaxLines is the most lines that a group draws in one pass, and that the host keeps for its frame or its tick.
const MaxLines = 32_768

// Line is a segment to draw in the world.
type Line struct {
	From, To geom.Vec3
	// Color is sRGB and opacity, from 0 to 1.
	Color [4]float32
}

// Sound reports whether the line's numbers are in range.
func (l *Line) Sound() bool {
	for _, channel := range l.Color {
		if !(channel >= 0 && channel <= 1) {
			return false
		}
	}
	return l.From.Sane() && l.To.Sane()
}
