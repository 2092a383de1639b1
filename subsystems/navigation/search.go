package navigation

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// A search gives up after it has looked at this many rectangles, or been in this many tiles.
	maxSearchRegions = 8192
	maxSearchTiles   = 192
	// haste weighs the distance that is left. Above 1, a search looks at far less and may take a way that much longer.
	haste = 1.1
)

// Outcome says how far a path goes.
type Outcome uint8

// The outcomes.
const (
	// Complete is a path to the goal.
	Complete Outcome = iota
	// Unreachable is one that ends as near to the goal as the agent can get.
	Unreachable
	// TooFar is one that ends as near as the search had come when it gave up.
	TooFar
	// OffMesh is no path at all, since there is no mesh near its start.
	OffMesh
)

// A visit is what one search knows of a region.
type visit struct {
	search uint64
	closed bool
	// The best way in leaves the parent at exit, and enters at entry after a distance of cost.
	parent         *region
	exit, entry    spot
	cost, estimate float64
}

// A search is A* over regions, with its memory.
type search struct {
	number uint64
	open   []candidate
	// regions counts those that the latest search looked at.
	regions int
}

type candidate struct {
	estimate float64
	region   *region
}

func (s *search) push(added candidate) {
	s.open = append(s.open, added)
	for index := len(s.open) - 1; index > 0 && s.open[(index-1)/2].estimate > added.estimate; index = (index - 1) / 2 {
		s.open[index], s.open[(index-1)/2] = s.open[(index-1)/2], added
	}
}

func (s *search) pop() *region {
	least, last := s.open[0], len(s.open)-1
	s.open[0], s.open[last] = s.open[last], candidate{}
	s.open = s.open[:last]
	for index, child := 0, 1; child < last; index, child = child, 2*child+1 {
		if child+1 < last && s.open[child+1].estimate < s.open[child].estimate {
			child++
		}
		if s.open[index].estimate <= s.open[child].estimate {
			break
		}
		s.open[index], s.open[child] = s.open[child], s.open[index]
	}
	return least.region
}

// explore returns the spot nearest to a goal that it could reach. The visits then lead back from that to the start.
// The end is the goal's spot, if it has one.
func (m *Mesh) explore(start, end spot, goal geom.Vec3) (best spot, outcome Outcome) {
	s := &m.search
	clear(s.open)
	s.number, s.open, s.regions = s.number+1, s.open[:0], 0
	first := m.regionOf(start)
	first.visit = visit{search: s.number, entry: start}
	s.push(candidate{region: first})
	goalX, goalZ := m.cellOf(goal.X), m.cellOf(goal.Z)
	least, tiles := math.Inf(1), 0
	for len(s.open) > 0 {
		here := s.pop()
		if here.visit.closed {
			continue
		}
		here.visit.closed = true
		nearest := here.spot(min(max(goalX, here.low[0]), here.high[0]), min(max(goalZ, here.low[1]), here.high[1]))
		if nearest == end {
			return end, Complete
		}
		if distance := m.middle(nearest).Distance(goal); distance < least || best.floor == nil {
			best, least = nearest, distance
		}
		if here.tile.search != s.number {
			here.tile.search = s.number
			tiles++
		}
		if s.regions++; s.regions > maxSearchRegions || tiles > maxSearchTiles {
			return best, TooFar
		}
		m.expand(here, goal)
	}
	return best, Unreachable
}

func (m *Mesh) expand(here *region, goal geom.Vec3) {
	entry := m.middle(here.visit.entry)
	for _, door := range m.portalsOf(here) {
		known := &door.into.visit
		seen := known.search == m.search.number
		if seen && known.closed {
			continue
		}
		exit := m.crossing(here, &door, entry, goal)
		beyond := door.into.spot(exit.x+door.toward.x, exit.z+door.toward.z)
		reached := m.middle(beyond)
		cost := here.visit.cost + entry.Distance(reached)
		// Ways into one region end at different places, so they are compared with what is left.
		if whole := cost + reached.Distance(goal); !seen || whole < known.estimate {
			*known = visit{search: m.search.number, parent: here, exit: exit, entry: beyond, cost: cost, estimate: whole}
			m.search.push(candidate{cost + haste*(whole-cost), door.into})
		}
	}
}

// crossing returns the cell of a portal that makes the way from one point to another shortest.
func (m *Mesh) crossing(here *region, door *portal, from, to geom.Vec3) spot {
	line := m.middle(here.side(door.toward, door.low))
	before, after, fromAlong, toAlong := math.Abs(line.X-from.X), math.Abs(line.X-to.X), from.Z, to.Z
	if door.toward.x == 0 {
		before, after, fromAlong, toAlong = math.Abs(line.Z-from.Z), math.Abs(line.Z-to.Z), from.X, to.X
	}
	along := fromAlong + (toAlong-fromAlong)*(before+m.cell/2)/(before+after+m.cell)
	return here.side(door.toward, min(max(m.cellOf(along), door.low), door.high))
}
