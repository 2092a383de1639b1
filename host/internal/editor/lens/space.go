package lens

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// The planes of a gizmo's projection, in the units of its space.
const spaceNear, spaceFar = 0.01, 100

// Matrix is four columns, as OpenGL and ImGuizmo lay them out.
type Matrix [16]float32

// Space is what a gizmo works in: its pivot is the origin, its axes are X, Y and Z, and the camera
// is 1 away. So float32 is as good for a planet a light-minute out as for a crate at the origin.
type Space struct {
	pivot geom.Transform
	// unit is the metres from the pivot to the camera.
	unit float64
}

// SpaceOf returns the space of a pivot. It reports false for one that is not well in front of the camera.
func SpaceOf(sight *Sight, pivot geom.Transform) (Space, bool) {
	unit := pivot.Position.Distance(sight.Position)
	return Space{pivot, unit}, sight.Ahead(pivot.Position) > max(10*spaceNear*unit, sight.Near)
}

func matrixOf(turn geom.Quat, shift geom.Vec3) (matrix Matrix) {
	for column, vector := range [...]geom.Vec3{turn.Rotate(geom.Vec3{X: 1}), turn.Rotate(geom.Vec3{Y: 1}), turn.Rotate(geom.Vec3{Z: 1}), shift} {
		copy(matrix[4*column:], []float32{float32(vector.X), float32(vector.Y), float32(vector.Z)})
	}
	matrix[15] = 1
	return matrix
}

func (m *Matrix) column(index int) geom.Vec3 {
	return geom.V(float64(m[4*index]), float64(m[4*index+1]), float64(m[4*index+2]))
}

// Camera returns the view and the projection matrix of a sight.
func (s *Space) Camera(sight *Sight) (view, projection Matrix) {
	inward := sight.Rotation.Inverse()
	view = matrixOf(inward.Mul(s.pivot.Rotation), inward.Rotate(s.pivot.Position.Sub(sight.Position)).Scale(1/s.unit))
	zoom := 1 / math.Tan(sight.FovY/2)
	return view, Matrix{
		0: float32(zoom * sight.Height / sight.Width), 5: float32(zoom),
		10: (spaceFar + spaceNear) / (spaceNear - spaceFar), 11: -1, 14: 2 * spaceFar * spaceNear / (spaceNear - spaceFar),
	}
}

// Model returns the matrix of a gizmo that stands at a point of the world, not turned or scaled.
func (s *Space) Model(point geom.Vec3) Matrix {
	return matrixOf(geom.NoRotation(), s.pivot.Rotation.Inverse().Rotate(point.Sub(s.pivot.Position)).Scale(1/s.unit))
}

// Offset returns how far a model has moved in the world. Along the pivot's axes it is rounded to a power
// of ten that is finer than a pixel, so an axis that was not dragged stays exactly as it was.
func (s *Space) Offset(model *Matrix) geom.Vec3 {
	perMetre := math.Pow(10, -math.Floor(math.Log10(s.unit/1000)))
	return s.pivot.Rotation.Rotate(rounded(model.column(3).Scale(s.unit), perMetre))
}

// Turn returns the axis in the world and the angle by which a model has turned. A turn about one of the pivot's axes is about exactly that.
func (s *Space) Turn(model *Matrix) (axis geom.Vec3, radians float64) {
	x, y, z := model.column(0), model.column(1), model.column(2)
	axis = geom.V(y.Z-z.Y, z.X-x.Z, x.Y-y.X) // Its length is twice the sine.
	radians = math.Atan2(axis.Length(), x.X+y.Y+z.Z-1)
	if axis.Length() < 1e-4 {
		// This is no turn or half a turn, which takes a vector plus its image onto the axis.
		axis = geom.Vec3{Y: 1}
		if radians = math.Pi * math.Round(radians/math.Pi); radians > 0 {
			axis = longest(x.Add(geom.Vec3{X: 1}), y.Add(geom.Vec3{Y: 1}), z.Add(geom.Vec3{Z: 1}))
		}
	}
	axis = axis.Normalized()
	if plain := rounded(axis, 1); plain.Distance(axis) < 0.02 {
		axis, radians = plain.Abs(), radians*(plain.X+plain.Y+plain.Z)
	}
	return s.pivot.Rotation.Rotate(axis), radians
}

// Factor returns how a model has been scaled along the pivot's axes, by a pointer that went from one pixel to another.
// One arm's stretch is measured in the picture: ImGuizmo's is measured on a plane, which in a level view is seen edge on.
func (s *Space) Factor(model *Matrix, sight *Sight, from, to Pixel) geom.Vec3 {
	const least = 0.001
	factor := geom.V(model.column(0).Length(), model.column(1).Length(), model.column(2).Length())
	one := geom.V(1, 1, 1)
	for _, axis := range [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		if others := one.Sub(axis); factor == one || factor.Mul(others) != others {
			continue
		}
		centre, _ := sight.Project(s.pivot.Position)
		tip, _ := sight.Project(s.pivot.Position.Add(s.pivot.Rotation.Rotate(axis).Scale(spaceNear * s.unit)))
		along := func(at Pixel) float64 { return (at.X-centre.X)*(tip.X-centre.X) + (at.Y-centre.Y)*(tip.Y-centre.Y) }
		if along(from) > 0 {
			factor = one.Add(axis.Scale(max(along(to)/along(from), least) - 1))
		}
		break
	}
	return rounded(factor, 1/least)
}

// Tidy rounds a point that was found with the pointer to millimetres.
func Tidy(point geom.Vec3) geom.Vec3 {
	return rounded(point, 1000)
}

func rounded(vector geom.Vec3, perUnit float64) geom.Vec3 {
	round := func(number float64) float64 { return math.Round(number*perUnit)/perUnit + 0 } // Adding 0 turns -0 into 0.
	return geom.V(round(vector.X), round(vector.Y), round(vector.Z))
}

func longest(vectors ...geom.Vec3) (best geom.Vec3) {
	for _, vector := range vectors {
		if vector.LengthSquared() > best.LengthSquared() {
			best = vector
		}
	}
	return best
}

// Handles returns the lines in the picture along which a gizmo's handles lie, for X, Y and Z: arms of a length in pixels, or rings.
func (s *Space) Handles(sight *Sight, length float64, rings bool) (handles [3][]Pixel) {
	const ringRadius = 1.2
	centre := s.pivot.Position
	reach := length * sight.PixelAngle() * sight.Ahead(centre)
	for index, axis := range [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		axis = s.pivot.Rotation.Rotate(axis)
		points := []geom.Vec3{centre, centre.Add(axis.Scale(reach))}
		if rings {
			points = nearHalf(centre, axis.Cross(sight.Position.Sub(centre)).Normalized().Scale(ringRadius*reach), axis)
		}
		for _, point := range points {
			if at, ahead := sight.Project(point); ahead {
				handles[index] = append(handles[index], at)
			}
		}
	}
	return handles
}

// nearHalf returns the part of a ring that is drawn, from the spoke at one end of it.
func nearHalf(centre, spoke, axis geom.Vec3) []geom.Vec3 {
	points := make([]geom.Vec3, 17)
	for index := range points {
		points[index] = centre.Add(geom.AxisAngle(axis, -math.Pi*float64(index)/float64(len(points)-1)).Rotate(spoke))
	}
	return points
}

// Touches reports whether a pixel is within reach of any of some lines.
func Touches(lines [3][]Pixel, at Pixel, reach float64) bool {
	for _, line := range lines {
		for index := 1; index < len(line); index++ {
			if at.fromSegment(line[index-1], line[index]) <= reach {
				return true
			}
		}
	}
	return false
}
