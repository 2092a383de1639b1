package terrain

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

const (
	// leastStep is the shortest stride of a ray, and so the thinnest rock that it is sure to hit.
	leastStep = 0.25
	// closeEnough ends the search for a hit.
	closeEnough = 1e-6
	maxRefining = 24
)

// Cast returns how far a ray goes before it meets rock, and the unit normal
// there. The direction has a length of 1. A ray that starts in rock meets it at once.
func (f *Field) Cast(origin, direction geom.Vec3, reach float64) (distance float64, normal geom.Vec3, hit bool) {
	enter, leave := clip(f.Bounds(), origin, direction)
	enter, leave = max(enter, 0), min(leave, reach)
	// Measuring from the bounds keeps the steps from being lost in a far origin's rounding.
	origin, leave = origin.Add(direction.Scale(enter)), leave-enter
	if leave < 0 || gap(f.Bounds(), origin) > 1 {
		return 0, normal, false
	}
	var probe probe
	for last, along := 0.0, 0.0; ; {
		clearance := f.clearance(&probe, origin.Add(direction.Scale(along)), direction)
		if clearance < 0 {
			along, normal = f.refine(&probe, origin, direction, last, along)
			return enter + along, normal, true
		}
		if along >= leave {
			return 0, normal, false
		}
		last, along = along, min(along+max(clearance, leastStep), leave)
	}
}

// clearance returns how far a ray can go from a place without passing through rock. It is negative in rock.
func (f *Field) clearance(probe *probe, place, direction geom.Vec3) float64 {
	point := nets.Floor(place)
	if found := f.bricks.at(point); found == nil || found.distances == nil {
		if open := f.land.distance(place)/f.land.steepness - 2; open > 1 {
			return min(open, f.unedited(point, place, direction))
		}
	}
	distance, _ := probe.at(f, place)
	return distance / f.land.steepness
}

// unedited returns how far a ray goes within the largest cube round a point that has no edits.
func (f *Field) unedited(point Point, place, direction geom.Vec3) float64 {
	if len(f.bricks.byKey) == 0 {
		return math.Inf(1)
	}
	power := brickPower
	for ; power < topPower; power++ {
		if _, edited := f.bricks.branches[branch{point.Down(power + 1), power + 1}]; edited {
			break
		}
	}
	empty := cube(point.Down(power), power)
	empty.High = empty.High.Add(all(1))
	_, leave := clip(empty.AABB(), place, direction)
	return max(leave, 0)
}

// refine finds the surface between a distance along the ray that is in air and one that is in rock.
func (f *Field) refine(probe *probe, origin, direction geom.Vec3, air, rock float64) (along float64, normal geom.Vec3) {
	along = rock
	for range maxRefining {
		distance, gradient := probe.at(f, origin.Add(direction.Scale(along)))
		if normal = gradient.Normalized(); math.Abs(distance) < closeEnough || air == rock {
			break
		}
		if distance < 0 {
			rock = along
		} else {
			air = along
		}
		// Newton's step, or the middle where that would leave the bracket.
		if along -= distance / gradient.Dot(direction); !(along >= air && along <= rock) {
			along = (air + rock) / 2
		}
	}
	if normal == (geom.Vec3{}) {
		normal = direction.Neg()
	}
	return along, normal
}

// clip returns the stretch of a line that is in a box. It is empty if leave is less than enter.
func clip(box geom.AABB, origin, direction geom.Vec3) (enter, leave float64) {
	enter, leave = math.Inf(-1), math.Inf(1)
	low, high := box.Min.Sub(origin), box.Max.Sub(origin)
	for _, axis := range [3][3]float64{{low.X, high.X, direction.X}, {low.Y, high.Y, direction.Y}, {low.Z, high.Z, direction.Z}} {
		if axis[2] != 0 {
			first, second := axis[0]/axis[2], axis[1]/axis[2]
			enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
		} else if axis[0] > 0 || axis[1] < 0 {
			return 0, -1
		}
	}
	return enter, leave
}
