package navigation

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A way is a step to the next cell.
type way struct {
	x, z int
}

// ways go round, so that each is at a right angle to the next.
var ways = [4]way{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// A floor is a place to stand in one column.
type floor struct {
	// level is its height at the column's middle, and slopeX and slopeZ are its rise over a cell.
	level          float64
	slopeX, slopeZ float32
	// rise is from level to the highest thing in the column that is stepped on, and room to what is overhead.
	rise, room float32
	// region is the index of its rectangle in its tile.
	region int32
}

func (f *floor) top() float64 {
	return f.level + float64(f.rise)
}

// at returns the height at an offset in cells from the column's middle.
func (f *floor) at(x, z float64) float64 {
	return f.level + min(float64(f.slopeX)*x+float64(f.slopeZ)*z, float64(f.rise))
}

// joins reports whether an agent can go from a floor to one in the next column. It is the same both ways.
func (a *Agent) joins(from, to *floor, toward way) bool {
	const rounding = 1e-4
	x, z := float64(toward.x)/2, float64(toward.z)/2
	if math.Abs(from.top()-to.top()) > a.Step+rounding && math.Abs(from.at(x, z)-to.at(-x, -z)) > a.Step+rounding {
		return false
	}
	return min(from.level+float64(from.room), to.level+float64(to.room))-max(from.level, to.level) >= a.Height-rounding
}

// A tile is the floors of a square of columns, and their rectangles.
type tile struct {
	// x and z are its first cell.
	x, z int
	// starts holds where each column's floors begin, from the lowest up.
	starts  [tileCells*tileCells + 1]int32
	floors  []floor
	regions []region
	used    bool
	// search is the latest that entered it.
	search uint64
}

func (t *tile) holds(x, z int) bool {
	return uint(x-t.x) < tileCells && uint(z-t.z) < tileCells
}

func (t *tile) column(x, z int) []floor {
	index := (z-t.z)*tileCells + x - t.x
	return t.floors[t.starts[index]:t.starts[index+1]]
}

// A region is a rectangle of floors, each joined to those beside it.
type region struct {
	tile *tile
	// low and high are its first and last cells, along x and z.
	low, high [2]int
	// portals is nil until a search needs it.
	portals []portal
	visit   visit
}

func (r *region) forget() {
	r.portals, r.visit = nil, visit{}
}

// A portal is a run of cells along a region's side that lead into one other region.
type portal struct {
	into   *region
	toward way
	// low and high are the run's ends, along the side.
	low, high int
}

// A spot is a floor and where it is. It is good until tiles are dropped.
type spot struct {
	x, z  int
	floor *floor
}

func (r *region) spot(x, z int) spot {
	column := r.tile.column(x, z)
	for index := range column {
		if &r.tile.regions[column[index].region] == r {
			return spot{x, z, &column[index]}
		}
	}
	return spot{}
}

// side returns a cell on the side of the region that faces a way, by its place along that.
func (r *region) side(toward way, along int) spot {
	edge := r.low
	if toward.x+toward.z > 0 {
		edge = r.high
	}
	if toward.x != 0 {
		return r.spot(edge[0], along)
	}
	return r.spot(along, edge[1])
}

// across returns the axis that is at a right angle to a way: 0 for x and 1 for z.
func (w way) across() int {
	return w.x & 1
}

func (m *Mesh) regionOf(place spot) *region {
	return &m.tileAt(place.x, place.z).regions[place.floor.region]
}

// next returns the spot beside another, which has no floor if the agent cannot go there.
func (m *Mesh) next(from spot, toward way) spot {
	x, z := from.x+toward.x, from.z+toward.z
	column := m.tileAt(x, z).column(x, z)
	for index := range column {
		if m.agent.joins(from.floor, &column[index], toward) {
			return spot{x, z, &column[index]}
		}
	}
	return spot{}
}

func (m *Mesh) portalsOf(from *region) []portal {
	if from.portals != nil {
		return from.portals
	}
	portals := []portal{}
	for _, toward := range ways {
		for along := from.low[toward.across()]; along <= from.high[toward.across()]; along++ {
			beyond := m.next(from.side(toward, along), toward)
			if beyond.floor == nil {
				continue
			}
			into := m.regionOf(beyond)
			if last := len(portals) - 1; last >= 0 && portals[last].into == into && portals[last].toward == toward && portals[last].high == along-1 {
				portals[last].high = along
			} else {
				portals = append(portals, portal{into, toward, along, along})
			}
		}
	}
	from.portals = portals
	return portals
}

// middle returns the point on the ground at the middle of a spot.
func (m *Mesh) middle(place spot) geom.Vec3 {
	return geom.V((float64(place.x)+0.5)*m.cell, place.floor.at(0, 0), (float64(place.z)+0.5)*m.cell)
}

// within returns the point on a spot's ground that is nearest to another, as seen from above.
func (m *Mesh) within(place spot, point geom.Vec3) geom.Vec3 {
	// Keeping off the cell's border lets rounding find the same cell again.
	const half = 0.5 - 1e-4
	x, z := point.X/m.cell-float64(place.x)-0.5, point.Z/m.cell-float64(place.z)-0.5
	if m.cellOf(point.X) != place.x {
		x = math.Copysign(half, x)
		point.X = (float64(place.x) + 0.5 + x) * m.cell
	}
	if m.cellOf(point.Z) != place.z {
		z = math.Copysign(half, z)
		point.Z = (float64(place.z) + 0.5 + z) * m.cell
	}
	point.Y = place.floor.at(x, z)
	return point
}
