package scatter

import (
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	cubeFaces = 6
	// maxStretch bounds the radians that direction turns for a unit step on a face.
	// Too low a value loses the props at the rims of queries.
	maxStretch = 0.95
)

// A sphere is a region cut like a cube, with the same grid on each face. The faces
// are wrapped on so as to keep areas, which makes props as thick at a corner as anywhere.
type sphere struct {
	radius, height float64
	// side is how many chunks lie along a face.
	side  int32
	whole [cubeFaces]block
}

func newSphere(rule *Rule) (*sphere, error) {
	side := max(1, math.Round(rule.Radius*math.Sqrt(4*math.Pi/cubeFaces)/rule.Chunk))
	if cubeFaces*side*side > maxChunks {
		return nil, fmt.Errorf("`radius` is %g; with a `chunk` of %g the most is %.0f", rule.Radius, rule.Chunk, math.Floor(math.Sqrt(maxChunks/(4*math.Pi))-1)*rule.Chunk)
	}
	made := &sphere{radius: rule.Radius, height: rule.Height, side: int32(side)}
	for face := range made.whole {
		made.whole[face] = block{face: int32(face), highU: made.side, highV: made.side}
	}
	return made, nil
}

// direction maps a point of a face, in chunks from its corner, to the unit sphere. It
// bends the square, keeping areas, into the outline that the face has in Lambert's
// equal-area projection, and then undoes that projection.
func (s *sphere) direction(face int32, u, v float64) geom.Vec3 {
	major, minor := 2*u/float64(s.side)-1, 2*v/float64(s.side)-1
	swapped := math.Abs(minor) > math.Abs(major)
	if swapped {
		major, minor = minor, major
	}
	var x, y float64
	if major != 0 {
		sin, cos := geom.Sincos(math.Pi / 12 * minor / major)
		reach := major * math.Sqrt(math.Sqrt2/(math.Sqrt2-cos))
		x, y = reach*(float64(math.Sqrt2*cos)-1), reach*math.Sqrt2*sin
	}
	if swapped {
		x, y = y, x
	}
	squared := float64(x*x) + float64(y*y)
	shrink := math.Sqrt(1 - squared/4)
	x, y = x*shrink, y*shrink
	out := 1 - squared/2
	if face%2 == 1 {
		out = -out
	}
	return [...]geom.Vec3{{X: out, Y: x, Z: y}, {X: y, Y: out, Z: x}, {X: x, Y: y, Z: out}}[face/2]
}

func (s *sphere) faces() []block {
	return s.whole[:]
}

func (s *sphere) heights() (low, high float64) {
	return -min(s.height, s.radius), s.height
}

func (s *sphere) column(chunk Chunk, across, along float64) (column, bool) {
	up := s.direction(chunk.Face, float64(chunk.U)+across, float64(chunk.V)+along)
	return column{up.Scale(s.radius), up}, true
}

// gap measures to a cone that holds the block.
func (s *sphere) gap(point geom.Vec3, within block) float64 {
	axis := s.direction(within.face, float64(within.lowU+within.highU)/2, float64(within.lowV+within.highV)/2)
	diagonal := geom.V(float64(within.highU-within.lowU), float64(within.highV-within.lowV), 0).Length()
	spread := maxStretch * diagonal / float64(s.side)
	sin, cos := geom.Sincos(max(0, geom.Atan2(point.Cross(axis).Length(), point.Dot(axis))-spread))
	turned := geom.V(cos, sin, 0).Scale(point.Length())
	low, high := s.heights()
	return turned.Distance(geom.V(min(max(turned.X, s.radius+low), s.radius+high), 0, 0))
}

func (s *sphere) middle() geom.Vec3 {
	return geom.V(0, s.radius, 0)
}

func (s *sphere) number(chunk Chunk) uint64 {
	side := uint64(s.side)
	return (uint64(chunk.Face)*side+uint64(chunk.V))*side + uint64(chunk.U)
}

func (s *sphere) chunk(number uint64) (Chunk, bool) {
	side := uint64(s.side)
	face := number / side / side
	return Chunk{int32(face), int32(number % side), int32(number / side % side)}, face < cubeFaces
}

func (s *sphere) mapColumns(rows int) int {
	return 2 * rows
}

// A map's rows run from the pole at +Y to the other, and its columns from +X toward +Z and round.
func (s *sphere) mapPoint(rows, row, column int) geom.Vec3 {
	ring, y := geom.Sincos(math.Pi * float64(row) / float64(rows-1))
	z, x := geom.Sincos(math.Pi * float64(column) / float64(rows))
	return geom.V(x*ring, y, z*ring).Scale(s.radius)
}

func (s *sphere) mapPlace(rows int, point geom.Vec3) (row, column float64) {
	fromPole := geom.Atan2(geom.V(point.X, 0, point.Z).Length(), point.Y)
	around := geom.Atan2(point.Z, point.X)
	if around < 0 {
		around += 2 * math.Pi
	}
	return fromPole / math.Pi * float64(rows-1), around / math.Pi * float64(rows)
}
