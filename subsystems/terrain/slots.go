package terrain

import (
	"encoding/binary"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/noise"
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
	return f.slot(f.coatingAt(place).mark, site{place, f.land.height(place) - f.land.altitude(place), unmeasured})
}

func (f *Field) latticeSlot(place geom.Vec3) uint8 {
	depth := 0.0
	if len(f.layers) > 0 {
		depth = f.land.latticeHeight(place, 0) - f.land.altitude(place)
	}
	return f.slot(f.coatingAt(place).mark, site{place, depth, unmeasured})
}

// A coating is all that edits have done to a point's looks.
type coating struct {
	// paint has red in its lowest byte.
	paint uint32
	mark  uint8
	// reshaped says that the point's brick has distances.
	reshaped bool
}

// coatingAt returns that of the point nearest a place.
func (f *Field) coatingAt(place geom.Vec3) (coat coating) {
	x, y, z := int(math.Floor(place.X+0.5)), int(math.Floor(place.Y+0.5)), int(math.Floor(place.Z+0.5))
	found := f.bricks.holding(x, y, z)
	if found == nil {
		return coat
	}
	if found.paint != nil {
		coat.paint = binary.LittleEndian.Uint32(found.paint[indexInBrick(x, y, z)][:])
	}
	if found.marks != nil {
		coat.mark = found.marks[indexInBrick(x, y, z)]
	}
	coat.reshaped = found.distances != nil
	return coat
}

// surfaceSlot returns the slot for a vertex of a level's mesh.
func (f *Field) surfaceSlot(place, normal geom.Vec3, coat coating, level int) uint8 {
	at := site{place: place, slope: unmeasured}
	if len(f.layers) > 0 && coat.reshaped {
		// A vertex strays from the true surface by a part of its cell, which must not show the layer below.
		at.depth = f.land.height(place) - f.land.altitude(place) - float64(int(1)<<level)/8
	}
	if at.depth <= 0 && f.sloped {
		at.slope = geom.Acos(min(max(normal.Dot(f.land.up(place)), -1), 1))
	}
	return f.slot(coat.mark, at)
}

// limitsSlope reports whether a span of angles leaves out some ground.
func (s Span) limitsSlope() bool {
	return s.Min > 0 || s.Max < math.Pi/2
}

func (f *Field) slot(mark uint8, at site) uint8 {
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
	if layer.Slope.limitsSlope() {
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
