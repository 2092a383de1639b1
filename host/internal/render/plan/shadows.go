package plan

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// Cascades is the number of shadow maps, each covering more ground than the one before.
	Cascades = 4
	// cascadeGrowth is how many times further each map reaches. More gives
	// sharper shadows near the camera and plainer steps between maps.
	cascadeGrowth = 2.7

	// BlendStart is the share of a map's half width at which shading starts to pass to the next map.
	BlendStart = 0.84
	// BlendEnd is where it has passed. The rest of the map is room for the filter.
	BlendEnd = 0.96
	// interior is the share of a map's half width inside which no coarser map is
	// read, allowing for the width of that map's filter.
	interior = 0.76
)

// Cascade is one square shadow map, across the sunlight.
type Cascade struct {
	// X and Y place its centre along Shadows.Right and Shadows.Up, in metres from the camera.
	X, Y      float64
	HalfWidth float64
	Casters   Pass
}

// Shadows is the sun's view of the scene.
type Shadows struct {
	// Reach is how far from the camera shadows are drawn, in metres. Zero means none.
	Reach                float64
	Right, Up, TowardSun geom.Vec3
	Cascades             [Cascades]Cascade
	// texels is the side of each map.
	texels float64
}

// fit centres each map on the part of the view within its reach. A map's size
// does not depend on where the camera looks, and it moves by whole texels of a
// grid fixed to the ground, so shadow edges hold still while the camera moves.
func (s *Shadows) fit(lens Lens, eye geom.Vec3) {
	s.Right = geom.V(0.31, 0.04, 0.95).Cross(s.TowardSun) // askew, so that few walls line up with the texels
	if s.Right.LengthSquared() < 1e-6 {
		s.Right = geom.Vec3{Y: 1}.Cross(s.TowardSun)
	}
	s.Right = s.Right.Normalized()
	s.Up = s.TowardSun.Cross(s.Right)

	// The smallest ball around a cone of slant height 1 with a rounded end.
	radius, ahead := math.Sincos(math.Atan(math.Hypot(lens.SlopeX, lens.SlopeY)))
	if radius < ahead {
		ahead = 1 / (2 * ahead)
		radius = ahead
	}
	if lens.HalfHeight > 0 {
		radius, ahead = math.Hypot(math.Hypot(lens.SlopeX/lens.SlopeY, 1)*lens.HalfHeight/s.Reach, 0.5), 0.5
	}
	reach := s.Reach
	for index := Cascades - 1; index >= 0; index-- {
		cascade := &s.Cascades[index]
		cascade.HalfWidth = reach * radius / BlendStart
		texel := 2 * cascade.HalfWidth / s.texels
		centre := lens.Forward.Scale(reach * ahead)
		cascade.X = snap(eye.Dot(s.Right), centre.Dot(s.Right), texel)
		cascade.Y = snap(eye.Dot(s.Up), centre.Dot(s.Up), texel)
		reach /= cascadeGrowth
	}
}

// snap returns the offset nearest to wanted that puts origin + offset on a multiple of step.
func snap(origin, wanted, step float64) float64 {
	return wanted - math.Remainder(math.Remainder(origin, step)+wanted, step)
}

// span is a run of maps.
type span struct {
	first, end int
}

// mapsFor returns the maps in which a ball's shadow can be read. They are nested, so those are a run.
func (s *Shadows) mapsFor(bounds ball) (maps span) {
	if bounds.centre.Dot(s.TowardSun)+bounds.radius < -s.Reach {
		return maps
	}
	x := bounds.centre.Dot(s.Right)
	y := bounds.centre.Dot(s.Up)
	for index := range s.Cascades {
		cascade := &s.Cascades[index]
		offCentre := max(math.Abs(x-cascade.X), math.Abs(y-cascade.Y))
		if offCentre-bounds.radius > cascade.HalfWidth {
			continue
		}
		if maps.end == 0 {
			maps.first = index
		}
		maps.end = index + 1
		if offCentre+bounds.radius < interior*cascade.HalfWidth {
			break
		}
	}
	return maps
}

// cast adds a primitive to each map in which its shadow can be read.
func (s *Shadows) cast(item *item, bounds ball, curveRadius float64) {
	maps := s.mapsFor(bounds)
	for index := maps.first; index < maps.end; index++ {
		cascade := &s.Cascades[index]
		// The filter blurs an outline, so half the detail is enough. A caster
		// finer than the surface on screen would stick out of it and shade it.
		level := max(item.key.Level, shape.LevelFor(curveRadius*s.texels/(4*cascade.HalfWidth)))
		cascade.Casters.add(Key{Mesh: item.key.Mesh, Level: level}, &item.record)
	}
}
