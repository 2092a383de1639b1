package scatter

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Ground is what props settle on.
type Ground interface {
	// CastRays fills in the hit of each ray that has one. The hits start as misses.
	CastRays(rays []Ray, hits []Hit)
}

// Ray is a stretch of a line. Direction has a length of 1.
type Ray struct {
	Origin, Direction geom.Vec3
	Reach             float64
}

// Hit is where a ray first meets the ground. A Distance of 0 is a miss, or a
// ray that starts under the ground: no prop stands in either case.
type Hit struct {
	Distance float64
	Normal   geom.Vec3
}

// A footing is where a column meets the ground.
type footing struct {
	height float64
	normal geom.Vec3
	stands bool
}

// resembles overlooks the rounding that comes of casting in a frame that has moved.
func (f footing) resembles(other footing) bool {
	const tolerance = 1e-4
	return f.stands == other.stands && max(f.height-other.height, other.height-f.height, f.normal.Distance(other.normal)) < tolerance
}

// A caster settles a batch of spots with one question to the ground.
type caster struct {
	ground    Ground
	low, high float64
	spots     []spot
	rays      []Ray
	hits      []Hit
}

func (c *caster) begin() {
	c.spots, c.rays, c.hits = c.spots[:0], c.rays[:0], c.hits[:0]
}

func (c *caster) add(place spot) {
	c.spots = append(c.spots, place)
	c.rays = append(c.rays, Ray{place.base.Add(place.up.Scale(c.high)), place.up.Neg(), c.high - c.low})
	c.hits = append(c.hits, Hit{})
}

func (c *caster) cast() {
	if c.ground != nil && len(c.rays) > 0 {
		c.ground.CastRays(c.rays, c.hits)
	}
}

func (c *caster) footing(index int) footing {
	up, hit := c.spots[index].up, c.hits[index]
	switch {
	case c.ground == nil:
		return footing{normal: up, stands: true}
	case !(hit.Distance > 0 && hit.Distance <= c.high-c.low):
		return footing{}
	case !hit.Normal.Sane() || hit.Normal.Dot(up) <= 0:
		return footing{c.high - hit.Distance, up, true}
	}
	return footing{c.high - hit.Distance, hit.Normal.Normalized(), true}
}

// passes reports whether the searched stretch of a column comes within a radius of a point.
func (c *caster) passes(line column, point geom.Vec3, radius float64) bool {
	offset := point.Sub(line.base)
	return offset.Distance(line.up.Scale(min(max(offset.Dot(line.up), c.low), c.high))) <= radius
}
