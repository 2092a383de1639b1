package physics

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Footing is what a body stands on and leans against, as unit normals. Either is zero if there is none.
type Footing struct {
	// Ground is the most level surface within the body's slope limit.
	Ground geom.Vec3
	// Wall is the most sheer surface past that limit.
	Wall geom.Vec3
}

// Footing returns what the last step left within 2 cm of the body. A character
// that is on its way up has no ground.
func (b *Body) Footing() (footing Footing) {
	level, sheer := -1.0, 1.0
	for _, touched := range b.contacts {
		for index := range touched.touching {
			normal, gap := b.feel(touched, index)
			if gap >= speculativeDistance {
				continue
			}
			cos := normal.Dot(b.up)
			if walkable := b.canStandOn(cos); walkable && cos > level {
				footing.Ground, level = normal, cos
			} else if !walkable && cos > -groundCos && math.Abs(cos) < sheer {
				footing.Wall, sheer = normal, math.Abs(cos)
			}
		}
	}
	if b.walker != nil && (b.awake || b.walker.standing) {
		footing.Ground = geom.Vec3{}
		if b.walker.standing {
			footing.Ground = b.walker.ground
		}
	}
	return Footing{footing.Ground.Normalized(), footing.Wall.Normalized()}
}

// Footings returns the [Footing] of each of [World.Moved], as the last step left it.
func (w *World) Footings() []Footing {
	return w.footings
}

// gatherFootings uses every thread, since in a large pile it mostly waits for memory.
func (w *World) gatherFootings() {
	w.footings = slices.Grow(w.footings[:0], len(w.moved))[:len(w.moved)]
	w.pool.Run(len(w.moved), bodiesPerBlock, w.footingJob)
}

func (w *World) findFootings(begin, end, _ int) {
	for index := begin; index < end; index++ {
		w.footings[index] = w.moved[index].Footing()
	}
}

// Ground returns the ground of the body's [Footing], if it has one.
func (b *Body) Ground() (normal geom.Vec3, grounded bool) {
	normal = b.Footing().Ground
	return normal, normal != geom.Vec3{}
}

// A surface is one patch as a body feels it.
type surface struct {
	of       *Body
	normal   geom.Vec3 // toward the body that feels it
	cos, gap float64   // the normal's part along up; the least separation
}

func (b *Body) surface(c *contact, index int32) surface {
	normal, gap := b.feel(c, index)
	return surface{c.other(b), normal, normal.Dot(b.up), gap}
}

// feel returns a surface's normal and gap, which unlike the whole of it stay in registers.
func (b *Body) feel(c *contact, index int32) (normal geom.Vec3, gap float64) {
	p := &c.patches[index]
	row := b.world.solver.Contact(p.row)
	normal = widen(&row.Normal)
	if c.bodyA == b {
		normal = normal.Neg()
	}
	return normal, p.separation(row)
}

func (b *Body) canStandOn(cos float64) bool {
	return cos > b.levelCos-1e-6
}

// level returns the part of a vector that is square to the body's up.
func (b *Body) level(v geom.Vec3) geom.Vec3 {
	return v.Sub(b.up.Scale(v.Dot(b.up)))
}

// gradient returns the tangent of a slope from its cosine.
func gradient(cos float64) float64 {
	return math.Sqrt(max(1-cos*cos, 0)) / cos
}
