// Package navigation finds ways on foot through static geometry, and walks crowds along them.
//
// A [Mesh] is made for one size of agent. It cuts the world into square tiles, and builds
// each when a query first needs it: the geometry is sliced into columns of cells, each column
// keeps the floors that have headroom, those near a wall or a ledge are dropped, and the rest
// are merged into rectangles. A search runs over the rectangles, and is pulled tight over
// the cells. No answer depends on which tiles happen to be built. Up is +Y.
package navigation

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// rim is how many cells are dropped along a wall. The middle of the next is then an agent's
	// radius from it, and a gap of 2.4 radii always lets the agent through. Tiles cost its square.
	rim            = 2
	cellsPerRadius = rim + 0.5
	// tileCells is a tile's side, and regionCells the most that a rectangle's may be. Larger
	// rectangles make a search quicker and its choice of way worse.
	tileCells   = 48
	regionCells = 16
	// maxTiles is how many a mesh keeps between queries. A tile of one floor takes about 90 KB.
	maxTiles = 1024
	// leastStep, in cells, is what is needed to walk over the facets of uneven ground.
	leastStep = 0.25
	// Limit is how far from the origin, in metres along each axis, the mesh reaches.
	Limit = 1e9
)

// Agent is the size of who walks, in metres.
type Agent struct {
	Radius, Height float64
	// Step is the highest that it takes. More than half its height counts as that.
	Step float64
	// Slope is the steepest ground, in radians.
	Slope float64
}

// Source holds the world's static geometry.
type Source interface {
	// Gather adds all that may reach into a box, in any order.
	Gather(box geom.AABB, into *Raster)
}

// Mesh is where one size of agent can stand. It is for one goroutine at a time.
type Mesh struct {
	agent  Agent
	source Source
	cell   float64
	tiles  map[[2]int]*tile
	// recent is the tile that was last asked for.
	recent *tile
	built  int

	builder builder
	search  search
	trail   []spot
}

// NewMesh returns a mesh with no tile built. The agent's radius and height must be positive.
func NewMesh(agent Agent, source Source) *Mesh {
	cell := agent.Radius / cellsPerRadius
	agent.Step = min(max(agent.Step, leastStep*cell), agent.Height/2)
	return &Mesh{agent: agent, source: source, cell: cell, tiles: map[[2]int]*tile{}}
}

// Built counts the tiles that have been built, again or for the first time.
func (m *Mesh) Built() int {
	return m.built
}

// Invalidate drops the tiles that a change of geometry within a box could alter.
func (m *Mesh) Invalidate(box geom.AABB) {
	box = box.Expand((rim + 1) * m.cell)
	lowX, lowZ := tileOf(m.cellOf(box.Min.X)), tileOf(m.cellOf(box.Min.Z))
	highX, highZ := tileOf(m.cellOf(box.Max.X)), tileOf(m.cellOf(box.Max.Z))
	if float64(highX-lowX+1)*float64(highZ-lowZ+1) > float64(len(m.tiles)) {
		for key := range m.tiles {
			if key[0] >= lowX && key[0] <= highX && key[1] >= lowZ && key[1] <= highZ {
				m.drop(key)
			}
		}
		return
	}
	for z := lowZ; z <= highZ; z++ {
		for x := lowX; x <= highX; x++ {
			m.drop([2]int{x, z})
		}
	}
}

func (m *Mesh) drop(key [2]int) {
	if m.tiles[key] == nil {
		return
	}
	delete(m.tiles, key)
	m.recent = nil
	for _, way := range ways {
		if beside := m.tiles[[2]int{key[0] + way.x, key[1] + way.z}]; beside != nil {
			for index := range beside.regions {
				beside.regions[index].forget()
			}
		}
	}
}

// trim is called when no spot is in use. It keeps the tiles that were used since it last dropped any, if they are few.
func (m *Mesh) trim() {
	for len(m.tiles) > maxTiles {
		for key, each := range m.tiles {
			if !each.used {
				m.drop(key)
			}
			each.used = false
		}
		m.recent = nil
	}
}

func (m *Mesh) cellOf(metres float64) int {
	return int(math.Floor(min(max(metres, -Limit), Limit) / m.cell))
}

func tileOf(cell int) int {
	if cell < 0 {
		cell -= tileCells - 1
	}
	return cell / tileCells
}

// tileAt returns the tile that holds a cell, and builds it if need be.
func (m *Mesh) tileAt(x, z int) *tile {
	if m.recent != nil && m.recent.holds(x, z) {
		return m.recent
	}
	key := [2]int{tileOf(x), tileOf(z)}
	found := m.tiles[key]
	if found == nil {
		found = m.builder.build(m, key[0]*tileCells, key[1]*tileCells)
		m.tiles[key] = found
		m.built++
	}
	m.recent, found.used = found, true
	return found
}
