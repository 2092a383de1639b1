// Package terrain is ground that can be dug: a signed distance field on a
// lattice, negative in rock.
//
// The untouched land is a formula, so it takes no memory. Only the bricks that
// an edit has changed are stored. Every length in this package is in voxels, in
// the terrain's own frame, and a [Field] is for one goroutine at a time.
package terrain

// Shape is the form of the untouched land.
type Shape uint8

// The shapes.
const (
	// Flat is a square slab whose top is at y = 0.
	Flat Shape = iota
	// Hills is a slab whose top rolls about y = 0.
	Hills
	// Island is Hills that rise in the middle and sink below y = 0 all round.
	Island
	// Planet is a ball with hills on it.
	Planet
)

// MaxExtent bounds a [Land]'s lengths, and how far from its origin a field can be edited.
const MaxExtent = 1 << 24

// Land is the formula for the ground before any edit.
type Land struct {
	Shape Shape
	// Extent is half the side of a slab, or a planet's radius.
	Extent float64
	// Depth is the least thickness of a slab.
	Depth float64
	// Relief is how far hills can reach above and below the mean, and HillSize
	// how far apart the largest are. HillSize is positive.
	Relief, HillSize float64
	Seed             uint32
}

// Span is the numbers from Min to Max, both included.
type Span struct {
	Min, Max float64
}

func (s Span) holds(number float64) bool {
	return number >= s.Min && number <= s.Max
}

// Layer gives a slot to the rock that meets all its conditions. Where several layers apply, the last one counts.
type Layer struct {
	Slot uint8
	// Depth is measured from the untouched surface.
	Depth Span
	// Height is measured from y = 0, or from a planet's radius.
	Height Span
	// Slope is that of the untouched surface overhead, in radians.
	Slope Span
	// Wobble is how far seeded noise moves the limits of depth and height.
	Wobble float64
	// Veins, if not zero, keeps the layer to winding veins that fill about that share of the rock, VeinSize apart.
	Veins, VeinSize float64
}
