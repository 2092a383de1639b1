package plan

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// LineEnd is one vertex of a line, relative to the camera.
type LineEnd struct {
	Position [3]float32
	// Color is linear light and opacity.
	Color [4]float32
}

// placeLines cuts each line to the view in double precision, so that one whose
// ends are a planet apart is still steady where it passes the camera.
func (p *Plan) placeLines(lines []view.Line) {
	p.Lines = p.Lines[:0]
	for index := range lines {
		line := &lines[index]
		from, to, seen := p.sight.cut(line.From.Sub(p.eye), line.To.Sub(p.eye))
		if !seen {
			continue
		}
		light := p.Gamma.Linear(view.Color{R: line.Color[0], G: line.Color[1], B: line.Color[2]})
		color := [4]float32{light[0], light[1], light[2], line.Color[3]}
		p.Lines = append(p.Lines, LineEnd{shape.Narrow(from), color}, LineEnd{shape.Narrow(to), color})
	}
}

// cut returns the part of a segment that is inside every wall but the far one.
func (f *frustum) cut(from, to geom.Vec3) (start, end geom.Vec3, seen bool) {
	for _, side := range f[:len(f)-1] {
		first, second := side.normal.Dot(from)+side.offset, side.normal.Dot(to)+side.offset
		switch {
		case first < 0 && second < 0:
			return from, to, false
		case first < 0:
			from = to.Lerp(from, second/(second-first))
		case second < 0:
			to = from.Lerp(to, first/(first-second))
		}
	}
	return from, to, true
}
