package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	published "github.com/bulkhead-engine/bulkhead/sdk/item"
)

// Sheet is the surface of a water that may be in sight. It is drawn as rings about its hub.
type Sheet struct {
	view.Water
	// Eye is the camera, Hub the point of the calm surface nearest to it, and Up the way up there, in the water's space.
	Eye, Hub, Up geom.Vec3
	// Swells are measured from the hub.
	Swells published.Swells
	// Reach is the radius of the last ring. A sea's rings are measured on its stereographic map about the hub.
	Reach float64
	// Under is whether the camera is in this water.
	Under bool
}

// placeWaters lists the sheets from far to near, and finds the innermost liquid that holds the camera.
func (p *Plan) placeWaters(frame *view.Frame) {
	clear(p.Sheets)
	p.Sheets, p.Submerged, p.ticks = p.Sheets[:0], nil, frame.Ticks
	for _, water := range frame.Waters {
		sheet := Sheet{Water: water, Eye: water.Local(p.eye), Under: holds(water, p.eye, frame.Ticks)}
		if sheet.Under && (p.Submerged == nil || water.Volume() < p.Submerged.Volume()) {
			p.Submerged = water.Water
		}
		if p.sight.touches(ball{water.Position.Sub(p.eye), max(water.Radius, water.HalfExtents.Length()) + water.Waves.Height}) {
			sheet.spread(frame.Ticks)
			p.Sheets = append(p.Sheets, sheet)
		}
	}
	slices.SortStableFunc(p.Sheets, func(a, b Sheet) int { return cmp.Compare(b.Eye.Distance(b.Hub), a.Eye.Distance(a.Hub)) })
}

func holds(water view.Water, point geom.Vec3, ticks float64) bool {
	swells := water.Swells(geom.Vec3{}, ticks)
	_, inside := water.Depth(water.Local(point), &swells)
	return inside && !water.Frozen
}

func (s *Sheet) spread(ticks float64) {
	s.Hub, s.Up = s.Calm(s.Eye)
	if s.IsSea() {
		s.Reach = s.seaReach()
	} else {
		s.Hub = s.Hub.Min(s.HalfExtents).Max(s.HalfExtents.Neg())
		const polygonSlack = 1.01 // The last ring's sides cut inside its circle.
		s.Reach = polygonSlack * math.Hypot(math.Abs(s.Hub.X)+s.HalfExtents.X, math.Abs(s.Hub.Z)+s.HalfExtents.Z)
	}
	s.Swells = s.Water.Swells(s.Hub, ticks)
}

func (s *Sheet) seaReach() float64 {
	// wholeSea leaves a hole of a hundredth of a radian opposite the hub, in radii.
	const wholeSea = 400
	altitude := s.Eye.Length() - s.Radius
	switch {
	case s.Under && s.Visibility < s.Radius:
		return 2 * s.Visibility
	case s.Under || s.Frozen && altitude < 0:
		return wholeSea * s.Radius
	}
	// A crest shows from beyond the horizon, by as far as its own horizon lies.
	horizon := func(height float64) float64 { return math.Acos(s.Radius / (s.Radius + max(height, 0))) }
	angle := min(1.05*horizon(altitude+s.Waves.Height+0.01)+horizon(s.Waves.Height), 3)
	return 2 * s.Radius * math.Tan(angle/2)
}

// BeyondWater reports whether the surface of a liquid lies between the camera and a blended batch.
func (p *Plan) BeyondWater(batch *Batch) bool {
	for index := range p.Sheets {
		sheet := &p.Sheets[index]
		if holds(sheet.Water, p.eye.Add(published.Point(batch.Records[0].Position).Vec3()), p.ticks) != sheet.Under {
			return true
		}
	}
	return false
}
