package guides

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// gridCells is how many cells the grid reaches from below the camera, and gridPiece how many a line of one opacity spans.
	gridCells = 48
	gridPiece = 4
)

// AppendGrid adds a grid on the plane y = 0 that fades away from below the eye. Its cells are a metre,
// or a power of ten that follows the eye's height, and every tenth line is stronger.
func AppendGrid(lines []view.Line, eye geom.Vec3) []view.Line {
	level := max(math.Log10(math.Abs(eye.Y)/3), 0)
	cell := math.Pow(10, math.Floor(level))
	leaving := float32(level - math.Floor(level))
	lines = appendRuling(lines, eye, cell, 0.3*(1-leaving), false)
	return appendRuling(lines, eye, 10*cell, 0.45-0.15*leaving, true)
}

func appendRuling(lines []view.Line, eye geom.Vec3, cell float64, opacity float32, major bool) []view.Line {
	below := geom.V(eye.X, 0, eye.Z)
	for _, along := range []geom.Vec3{{X: 1}, {Z: 1}} {
		across := geom.V(along.Z, 0, along.X)
		middle, start := math.Round(eye.Dot(across)/cell), math.Round(eye.Dot(along)/cell)
		for offset := -gridCells; offset <= gridCells; offset++ {
			number, color := middle+float64(offset), [4]float32{0.72, 0.75, 0.8, opacity}
			switch {
			case !major && math.Mod(number, 10) == 0:
				continue
			case number == 0 && along.X > 0:
				color = [4]float32{0.95, 0.35, 0.35, 0.8}
			case number == 0:
				color = [4]float32{0.35, 0.55, 1, 0.8}
			}
			for piece := -gridCells; piece < gridCells; piece += gridPiece {
				from := across.Scale(number * cell).Add(along.Scale((start + float64(piece)) * cell))
				line := view.Line{From: from, To: from.Add(along.Scale(gridPiece * cell)), Color: color}
				if left := 1 - line.From.Lerp(line.To, 0.5).Distance(below)/(gridCells*cell); left > 0 {
					line.Color[3] *= float32(left * left)
					lines = append(lines, line)
				}
			}
		}
	}
	return lines
}
