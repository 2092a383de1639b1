// Package scatter places props from a rule. Each is a hash of the rule's seed,
// its chunk and its index there, so a field stores nothing but what was removed.
//
// A [Field] answers queries afresh each time. A [View] keeps the chunks around an
// eye for drawing, and [Solids] those around bodies for colliding. They share no
// results, so what is drawn never affects what is played.
//
// Every position is measured from the centre of the field's region, along its
// axes. Nothing here is safe for concurrent use.
package scatter

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// The limits of a rule.
const (
	MaxPerChunk = 1 << indexBits
	// MinChunk is the least side of a chunk, in metres.
	MinChunk = 0.5
	// MaxResidentChunks and MaxResidentProps bound what a [View] holds.
	MaxResidentChunks = 1 << 16
	MaxResidentProps  = 2_000_000
	MinDensityRows    = 2
	MaxDensityRows    = 512
)

// Rule says where a field's props stand.
type Rule struct {
	Seed int64
	// Radius makes the region a sphere. If it is 0, the region is the rectangle of HalfX and HalfZ.
	Radius       float64
	HalfX, HalfZ float64
	// Height is how far above and below the region ground is looked for.
	Height float64
	// Chunk is the side of a chunk. On a sphere it is adjusted so that a whole number of them fit.
	Chunk              float64
	PerChunk           int
	ScaleMin, ScaleMax float64
	// Upright props stand along the region's up, and do not lean with the ground.
	Upright bool
	// Far is the distance to which props are drawn.
	Far float64
}

func (r *Rule) check() error {
	positive := func(number float64) bool { return number > 0 && geom.Sane(number) }
	switch {
	case !positive(r.Radius) && (r.Radius != 0 || !positive(r.HalfX) || !positive(r.HalfZ)):
		return fmt.Errorf("the region needs a positive `radius`, or a positive `halfX` and `halfZ`; they are %g, %g and %g", r.Radius, r.HalfX, r.HalfZ)
	case !positive(r.Height) || !positive(r.Far):
		return fmt.Errorf("`height` is %g and the view distance %g; both must be positive", r.Height, r.Far)
	case r.Chunk < MinChunk || !geom.Sane(r.Chunk):
		return fmt.Errorf("`chunk` is %g; it must be at least %g", r.Chunk, MinChunk)
	case r.PerChunk < 0 || r.PerChunk > MaxPerChunk:
		return fmt.Errorf("`perChunk` is %d; it must be from 0 to %d", r.PerChunk, MaxPerChunk)
	case !positive(r.ScaleMin) || !positive(r.ScaleMax) || r.ScaleMin > r.ScaleMax:
		return fmt.Errorf("`scaleMin` is %g and `scaleMax` %g; they must be positive and in that order", r.ScaleMin, r.ScaleMax)
	}
	return nil
}

// slack is how far an eye moves before the chunks around it are listed again.
// Chunks are kept that much further out than Far.
func (r *Rule) slack() float64 {
	return max(r.Chunk/2, r.Far/16)
}
