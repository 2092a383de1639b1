package navigation

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// maxReachCells bounds the tiles that one look round a point can build, however small the agent.
const maxReachCells = 5 * tileCells

// Nearest returns the point on the mesh that is nearest to another, within a reach of at most 96 radii.
// The height of a floor overhead counts double, so that a body's middle finds the floor that it stands on.
func (m *Mesh) Nearest(point geom.Vec3, reach float64) (nearest geom.Vec3, found bool) {
	m.trim()
	place, nearest := m.locate(point, reach)
	return nearest, place.floor != nil
}

// locate looks in ever larger squares, until nothing further out could be nearer.
func (m *Mesh) locate(point geom.Vec3, reach float64) (best spot, nearest geom.Vec3) {
	if size := point.Abs(); !(max(size.X, size.Y, size.Z) < Limit) {
		return best, nearest
	}
	middleX, middleZ := m.cellOf(point.X), m.cellOf(point.Z)
	// The allowance lets a reach of 0 find a point that is on the mesh.
	least := reach + m.cell/8
	for ring := 0; ring <= maxReachCells && float64(ring-1)*m.cell < least; ring++ {
		for z := middleZ - ring; z <= middleZ+ring; z++ {
			stride := 2 * ring
			if z == middleZ-ring || z == middleZ+ring {
				stride = 1
			}
			for x := middleX - ring; x <= middleX+ring; x += stride {
				column := m.tileAt(x, z).column(x, z)
				for index := range column {
					place := spot{x, z, &column[index]}
					candidate := m.within(place, point)
					offset := candidate.Sub(point)
					offset.Y += max(offset.Y-m.agent.Step, 0)
					if distance := offset.Length(); distance < least {
						best, nearest, least = place, candidate, distance
					}
				}
			}
		}
	}
	return best, nearest
}

// Footing returns the point on the mesh from which a [Walker] at a point would set off.
func (m *Mesh) Footing(point geom.Vec3) (ground geom.Vec3, found bool) {
	place, ground := m.footing(point, m.walkerReach())
	return ground, place.floor != nil
}

func (m *Mesh) walkerReach() float64 {
	return max(walkerReach, m.agent.Height, goalSlack*m.agent.Radius)
}

// footing is locate for where an agent is. It takes the ground straight below, even where a slope beside that is nearer.
func (m *Mesh) footing(point geom.Vec3, reach float64) (spot, geom.Vec3) {
	x, z := m.cellOf(point.X), m.cellOf(point.Z)
	column := m.tileAt(x, z).column(x, z)
	for index := range column {
		if above := point.Y - column[index].level; above >= -m.agent.Step-m.cell && above <= min(reach, m.agent.Height) {
			place := spot{x, z, &column[index]}
			if ground := m.within(place, point); level(ground.Sub(point)).Length() < m.cell {
				return place, ground
			}
		}
	}
	return m.locate(point, reach)
}

// walk goes straight from a point in a spot toward another point, as seen from above. It returns the
// last spot that it reached and whether that holds the end, and adds those after the first to a trail if there is one.
func (m *Mesh) walk(place spot, from, to geom.Vec3, trail *[]spot) (_ spot, arrived bool) {
	endX, endZ := m.cellOf(to.X), m.cellOf(to.Z)
	stepX, dueX, periodX := crossings(from.X/m.cell-float64(place.x), (to.X-from.X)/m.cell, endX-place.x)
	stepZ, dueZ, periodZ := crossings(from.Z/m.cell-float64(place.z), (to.Z-from.Z)/m.cell, endZ-place.z)
	for place.x != endX || place.z != endZ {
		toward := way{z: stepZ}
		if place.z == endZ || place.x != endX && dueX <= dueZ {
			toward, dueX = way{x: stepX}, dueX+periodX
		} else {
			dueZ += periodZ
		}
		beyond := m.next(place, toward)
		if beyond.floor == nil {
			return place, false
		}
		if place = beyond; trail != nil {
			*trail = append(*trail, place)
		}
	}
	return place, true
}

// crossings says which way a line goes along one axis, and at what shares of its length it enters new cells.
func crossings(offset, travel float64, cells int) (step int, first, period float64) {
	period = 1 / max(math.Abs(travel), 1e-12)
	if cells < 0 {
		return -1, offset * period, period
	}
	return 1, (1 - offset) * period, period
}

// level returns a vector without its height.
func level(vector geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: vector.X, Z: vector.Z}
}

// Edges appends two points for each side of each of the mesh's rectangles that is within a reach of a point.
func (m *Mesh) Edges(ends []geom.Vec3, point geom.Vec3, reach float64) []geom.Vec3 {
	m.trim()
	across := min(reach, maxReachCells*m.cell)
	near := geom.AABB{Min: point, Max: point}.Expand(reach)
	for z := tileOf(m.cellOf(point.Z - across)); z <= tileOf(m.cellOf(point.Z+across)); z++ {
		for x := tileOf(m.cellOf(point.X - across)); x <= tileOf(m.cellOf(point.X+across)); x++ {
			regions := m.tileAt(x*tileCells, z*tileCells).regions
			for index := range regions {
				a, b, c, d := m.corners(&regions[index])
				if near.Overlaps(geom.AABB{Min: a.Min(b).Min(c).Min(d), Max: a.Max(b).Max(c).Max(d)}) {
					ends = append(ends, a, b, b, c, c, d, d, a)
				}
			}
		}
	}
	return ends
}

func (m *Mesh) corners(of *region) (a, b, c, d geom.Vec3) {
	corner := func(x, z int, outX, outZ float64) geom.Vec3 {
		return m.within(of.spot(x, z), geom.V(outX, 0, outZ).Scale(2*Limit))
	}
	return corner(of.low[0], of.low[1], -1, -1), corner(of.high[0], of.low[1], 1, -1), corner(of.high[0], of.high[1], 1, 1), corner(of.low[0], of.high[1], -1, 1)
}
