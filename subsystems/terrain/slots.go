package terrain

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/noise"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// MaxSlot is the last slot. Slot 0 is untextured.
const MaxSlot = item.MaxSlots

const (
	// wobbleSize is how many times its wobble the bends of a layer are apart.
	wobbleSize = 6
	// unmeasured stands for a slope that is worked out only if a layer asks for it.
	unmeasured = -1
)

// A site is a place in the rock, with what layers ask about it.
type site struct {
	place        geom.Vec3
	depth, slope float64
}

// SlotAt returns the slot of the rock at a place, or within a voxel of it. In open air it is 0.
func (f *Field) SlotAt(place geom.Vec3) uint8 {
	if f.Distance(place) > 1 {
		return 0
	}
	return f.slot(nearestPoint(place), site{place, f.land.height(place) - f.land.altitude(place), unmeasured})
}

func (f *Field) latticeSlot(point Point) uint8 {
	place, depth := point.Vec3(), 0.0
	if len(f.layers) > 0 {
		depth = f.land.latticeHeight(point, 0) - f.land.altitude(place)
	}
	return f.slot(point, site{place, depth, unmeasured})
}

// surface returns the slot and the paint for a vertex of a level's mesh.
func (f *Field) surface(place, normal geom.Vec3, level int) (slot uint8, paint [4]uint8) {
	point, at := nearestPoint(place), site{place: place, slope: unmeasured}
	found := f.bricks.at(point)
	if found != nil && found.paint != nil {
		paint = found.paint[brickIndex(point)]
	}
	if len(f.layers) > 0 && found != nil && found.distances != nil {
		// A vertex strays from the true surface by a part of its cell, which must not show the layer below.
		at.depth = f.land.height(place) - f.land.altitude(place) - float64(int(1)<<level)/8
	}
	if at.depth <= 0 && len(f.layers) > 0 {
		at.slope = geom.Acos(min(max(normal.Dot(f.land.up(place)), -1), 1))
	}
	return f.slot(point, at), paint
}

func nearestPoint(place geom.Vec3) Point {
	return nets.Floor(place.Add(geom.V(0.5, 0.5, 0.5)))
}

func (f *Field) slot(point Point, at site) uint8 {
	mark := uint8(markNatural)
	if found := f.bricks.at(point); found != nil && found.marks != nil {
		mark = found.marks[brickIndex(point)]
	}
	if mark >= markPainted {
		return mark - markPainted
	}
	for index := len(f.layers) - 1; index >= 0; index-- {
		layer := &f.layers[index]
		if (layer.Veins == 0 || mark == markNatural) && f.applies(layer, &at) {
			return layer.Slot
		}
	}
	return 0
}

func (f *Field) applies(layer *Layer, at *site) bool {
	// The seed follows the slot and not the place in the list, so that adding a layer moves no other.
	seed := f.land.Seed + 3*uint32(layer.Slot)
	depth, altitude := max(at.depth, 0), f.land.altitude(at.place)
	near := func(span Span, number float64) bool {
		return Span{span.Min - layer.Wobble, span.Max + layer.Wobble}.holds(number)
	}
	if !near(layer.Depth, depth) || !near(layer.Height, altitude) {
		return false
	}
	if layer.Wobble > 0 {
		shift := layer.Wobble * noise.Value(at.place.Scale(1/(wobbleSize*layer.Wobble)), seed)
		if !layer.Depth.holds(max(depth+min(shift, depth), 0)) || !layer.Height.holds(altitude+shift) {
			return false
		}
	}
	if layer.Slope.Min > 0 || layer.Slope.Max < math.Pi/2 {
		if at.slope == unmeasured {
			at.slope = f.land.slope(at.place)
		}
		if !layer.Slope.holds(min(at.slope, math.Pi/2)) {
			return false
		}
	}
	return layer.Veins == 0 || inVein(at.place.Scale(1/layer.VeinSize), layer.Veins, seed)
}

// inVein reports whether two noises are both near zero: each is so on a sheet, and sheets meet in winding lines.
// Value noise has a density of about 1 near zero, so each is within w of it with a chance of 2w.
func inVein(place geom.Vec3, share float64, seed uint32) bool {
	width := math.Sqrt(share) / 2
	return math.Abs(noise.Value(place, seed+1)) < width && math.Abs(noise.Value(place.Add(geom.V(0.5, 0.5, 0.5)), seed+2)) < width
}
