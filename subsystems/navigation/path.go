package navigation

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// goalSlack is how many radii to the side of the mesh a goal may lie and still be reached,
	// as one against a wall or in a corner does.
	goalSlack = 2.5
	// sag, in cells, is how far above or below the ground a draped path may run.
	sag = 0.75
)

// FindPath appends a way between two points, each of which may be up to a reach from the mesh. It has
// both ends, a point at each turn, and enough others for its segments to stay near the ground.
func (m *Mesh) FindPath(points []geom.Vec3, from, to geom.Vec3, reach float64) ([]geom.Vec3, Outcome) {
	m.trim()
	start, origin := m.footing(from, reach)
	if start.floor == nil {
		return points, OffMesh
	}
	corners, outcome := m.route(nil, start, origin, to, reach)
	points = append(points, origin)
	for _, corner := range corners {
		m.trail = m.trail[:0]
		start, _ = m.walk(start, origin, corner, &m.trail)
		points = append(m.drape(points, origin, corner, m.trail), corner)
		origin = corner
	}
	return points, outcome
}

// route appends the turns of a way from a point in a spot, and its end.
func (m *Mesh) route(corners []geom.Vec3, start spot, origin, goal geom.Vec3, reach float64) ([]geom.Vec3, Outcome) {
	end, target := m.footing(goal, reach)
	if end.floor == nil {
		target = goal
	}
	outcome := Complete
	m.search.regions = 0
	if end.floor == nil || !m.sees(start, origin, end, target) {
		var reached spot
		reached, outcome = m.explore(start, end, target)
		target = m.within(reached, target)
		corners = m.tighten(corners, origin, reached, target)
	}
	if outcome == Complete && level(goal.Sub(target)).Length() > goalSlack*m.agent.Radius {
		outcome = Unreachable
	}
	return append(corners, target), outcome
}

// sees reports whether the way from one spot to another is straight, and short enough to be worth trying before a search.
func (m *Mesh) sees(start spot, origin geom.Vec3, end spot, target geom.Vec3) bool {
	if origin.Distance(target) > maxSearchTiles/4*tileCells*m.cell {
		return false
	}
	reached, _ := m.walk(start, origin, target, nil)
	return reached == end
}

// tighten appends the turns of the way that the last search found.
func (m *Mesh) tighten(corners []geom.Vec3, origin geom.Vec3, end spot, target geom.Vec3) []geom.Vec3 {
	trail, place := append(m.trail[:0], end), end
	for here := m.regionOf(end); here != nil; here = here.visit.parent {
		m.walk(place, m.middle(place), m.middle(here.visit.entry), &trail)
		if place = here.visit.exit; place.floor != nil {
			trail = append(trail, place)
		}
	}
	// A pull overshoots each turn by as far as it can see past it, and one from the other end takes that back.
	const rounds = 2
	first := len(corners)
	for range rounds {
		_, trail = m.pull(corners[:first], trail, target, origin)
		slices.Reverse(trail)
		corners, trail = m.pull(corners[:first], trail, origin, target)
		slices.Reverse(trail)
	}
	m.trail = trail[:0]
	return corners
}

// pull appends the turns of straight lines along a trail of neighbouring spots, each as long as
// it can find. It returns the trail of those lines too, in place of the first.
func (m *Mesh) pull(corners []geom.Vec3, trail []spot, from, to geom.Vec3) ([]geom.Vec3, []spot) {
	last := len(trail) - 1
	point := func(index int) geom.Vec3 {
		if index == last {
			return to
		}
		return m.middle(trail[index])
	}
	trail = append(trail, trail[0])
	for anchor := 0; anchor < last; {
		visible := func(index int) bool {
			reached, _ := m.walk(trail[anchor], from, point(index), nil)
			return reached == trail[index]
		}
		// The line is doubled to the trail's end, since what is hidden may come back into view.
		seen := anchor + 1
		for stride, tried := 2, seen; tried < last; stride *= 2 {
			if tried = min(anchor+stride, last); visible(tried) {
				seen = tried
			}
		}
		for hidden := min(2*seen-anchor, last); hidden-seen > 1; {
			if half := (seen + hidden) / 2; visible(half) {
				seen = half
			} else {
				hidden = half
			}
		}
		m.walk(trail[anchor], from, point(seen), &trail)
		if anchor, from = seen, point(seen); seen < last {
			corners = append(corners, from)
		}
	}
	return corners, trail[:copy(trail, trail[last+1:])]
}

// drape appends the points between two that keep a line near the ground of the spots under it.
func (m *Mesh) drape(points []geom.Vec3, from, to geom.Vec3, under []spot) []geom.Vec3 {
	run := level(to.Sub(from))
	worst, place, furthest := sag*m.cell, none, geom.Vec3{}
	for index, each := range under {
		share := level(m.middle(each).Sub(from)).Dot(run) / run.LengthSquared()
		if !(share > 0 && share < 1) {
			continue
		}
		point := from.Lerp(to, share)
		ground := m.within(each, point).Y
		if gap := math.Abs(ground - point.Y); gap > worst {
			worst, place, furthest = gap, index, geom.V(point.X, ground, point.Z)
		}
	}
	if place == none {
		return points
	}
	points = append(m.drape(points, from, furthest, under[:place]), furthest)
	return m.drape(points, furthest, to, under[place+1:])
}
