package lens

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Pixel is a place in a picture, from its top left corner.
type Pixel struct {
	X, Y float64
}

// Distance returns how far another is.
func (p Pixel) Distance(other Pixel) float64 {
	return math.Hypot(p.X-other.X, p.Y-other.Y)
}

// fromSegment returns how far the nearest point between two others is.
func (p Pixel) fromSegment(from, to Pixel) float64 {
	across, down := to.X-from.X, to.Y-from.Y
	share := min(max(((p.X-from.X)*across+(p.Y-from.Y)*down)/max(across*across+down*down, 1e-9), 0), 1)
	return p.Distance(Pixel{from.X + share*across, from.Y + share*down})
}

// Sight is a camera with perspective, and the size of its picture in pixels.
type Sight struct {
	view.Camera
	Width, Height float64
}

// PixelAngle returns the width in metres of a pixel that is a metre ahead.
func (s *Sight) PixelAngle() float64 {
	return 2 * math.Tan(s.FovY/2) / s.Height
}

// Ray returns the direction that a pixel looks in.
func (s *Sight) Ray(at Pixel) geom.Vec3 {
	angle := s.PixelAngle()
	return s.Rotation.Rotate(geom.V((at.X-s.Width/2)*angle, (s.Height/2-at.Y)*angle, -1)).Normalized()
}

// Ahead returns how far in front of the camera a point is.
func (s *Sight) Ahead(point geom.Vec3) float64 {
	return point.Sub(s.Position).Dot(s.Rotation.Rotate(geom.Vec3{Z: -1}))
}

// Project returns where a point falls, which may be outside the picture. It reports false for one before the near plane.
func (s *Sight) Project(point geom.Vec3) (at Pixel, ahead bool) {
	seen := s.Rotation.Inverse().Rotate(point.Sub(s.Position))
	if -seen.Z < s.Near {
		return at, false
	}
	scale := -1 / (seen.Z * s.PixelAngle())
	return Pixel{s.Width/2 + seen.X*scale, s.Height/2 - seen.Y*scale}, true
}

// Holds reports whether a pixel is in the picture.
func (s *Sight) Holds(at Pixel) bool {
	return at.X >= 0 && at.Y >= 0 && at.X < s.Width && at.Y < s.Height
}

// Landing returns where to put something at a pixel that shows no surface: on the plane
// y = 0 if that is within a few times a distance, and otherwise at the distance.
func (s *Sight) Landing(at Pixel, distance float64) geom.Vec3 {
	const reach = 10
	ray := s.Ray(at)
	if along := -s.Position.Y / ray.Y; along > 0 && along < reach*distance {
		return geom.V(s.Position.X+ray.X*along, 0, s.Position.Z+ray.Z*along)
	}
	return s.Position.Add(ray.Scale(distance))
}

// Ring returns points round a circle, of which the last is the first again.
func Ring(centre, axis geom.Vec3, radius float64, sides int) []geom.Vec3 {
	turn := geom.Between(geom.Vec3{Y: 1}, axis)
	points := make([]geom.Vec3, sides+1)
	for index := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(index) / float64(sides))
		points[index] = centre.Add(turn.Rotate(geom.V(radius*cos, 0, radius*sin)))
	}
	return points
}
