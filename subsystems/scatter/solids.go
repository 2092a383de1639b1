package scatter

import (
	"fmt"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// MaxSolids is the most props, before thinning, that [Solids] hold; maxSolidsInRange is the most around one point.
	MaxSolids        = 1 << 18
	maxSolidsInRange = 1 << 16
	// lingerCalls is how long a focus outlasts the last point in it, so that a body on its border causes no churn.
	lingerCalls = 60
)

// Solids keeps the chunks in which something could touch a prop. It has no
// budget: a body must never pass through a tree that is yet to arrive.
type Solids struct {
	patches *patches
	reach   float64
	// whole is set when every chunk is held, wherever the bodies are.
	whole  bool
	calls  uint64
	byCube map[geom.Vec3]*focus
	foci   []*focus
	fresh  []*patch
}

// A focus is a cube of space that has had a point in it, and the chunks in reach of that cube.
type focus struct {
	cube     geom.Vec3
	lastCall uint64
	held     []*patch
}

// NewSolids returns solids that hold the props within reach of the points that they
// follow. A field of no more than wholeUpTo props, before thinning, is held whole.
func (f *Field) NewSolids(reach float64, wholeUpTo int, sink Sink) (*Solids, error) {
	solids := &Solids{reach: reach, byCube: map[geom.Vec3]*focus{}}
	perChunk := max(f.rule.PerChunk, 1)
	fits := func(radius float64, props int) bool {
		return count(f.region, f.region.middle(), radius, props/perChunk) <= props/perChunk
	}
	solids.whole = fits(math.Inf(1), wholeUpTo)
	if !solids.whole && !fits(solids.radius(), maxSolidsInRange) {
		return nil, fmt.Errorf("the collider's `range` of %g takes in more than the limit of %d props", reach, maxSolidsInRange)
	}
	solids.patches = f.newPatches(sink)
	if solids.whole {
		solids.holdAround(geom.Vec3{}, math.Inf(1))
	}
	return solids, nil
}

// Close empties the solids for good.
func (s *Solids) Close() {
	s.patches.close()
}

// Whole reports whether the whole field is held, so that Follow has nothing to do.
func (s *Solids) Whole() bool {
	return s.whole
}

func (s *Solids) cubeSide() float64 {
	return max(s.reach/4, 1)
}

// radius is the reach from the centre of a cube that covers the reach from anywhere in it.
func (s *Solids) radius() float64 {
	return s.reach + float64(s.cubeSide()*math.Sqrt(3)/2)
}

// Follow takes up the chunks around some points, and lets go of those that have had
// none near for a while. It reports false if [MaxSolids] left a point without its chunks.
func (s *Solids) Follow(points []geom.Vec3) bool {
	if s.whole {
		return true
	}
	s.calls++
	side, served := s.cubeSide(), true
	for _, point := range points {
		cube := geom.V(math.Round(point.X/side), math.Round(point.Y/side), math.Round(point.Z/side))
		around := s.byCube[cube]
		if around == nil {
			if len(s.patches.all)*max(s.patches.field.rule.PerChunk, 1) > MaxSolids-maxSolidsInRange {
				served = false
				continue
			}
			around = &focus{cube: cube, held: s.holdAround(cube.Scale(side), s.radius())}
			s.byCube[cube] = around
			s.foci = append(s.foci, around)
		}
		around.lastCall = s.calls
	}
	s.release()
	return served
}

func (s *Solids) holdAround(center geom.Vec3, radius float64) []*patch {
	var found []*patch
	room := MaxSolids / max(s.patches.field.rule.PerChunk, 1)
	visit(s.patches.field.region, center, radius, func(chunk Chunk, _ float64) bool {
		held := s.patches.hold(chunk)
		if held.holders++; held.holders == 1 {
			s.fresh = append(s.fresh, held)
		}
		found = append(found, held)
		return len(found) < room
	})
	return found
}

func (s *Solids) release() {
	freed := false
	s.foci = slices.DeleteFunc(s.foci, func(around *focus) bool {
		if s.calls-around.lastCall < lingerCalls {
			return false
		}
		delete(s.byCube, around.cube)
		for _, held := range around.held {
			held.holders--
			freed = freed || held.holders == 0
		}
		return true
	})
	if freed {
		s.patches.drop(func(held *patch) bool { return held.holders == 0 })
	}
}

// Repeat has the next Settle tell the sink of every chunk again.
func (s *Solids) Repeat() {
	for _, held := range s.patches.all {
		s.patches.markChanged(held)
	}
}

// Settle drops every waiting prop onto the ground, and tells the sink of all that has changed.
func (s *Solids) Settle() {
	s.patches.mending, _ = s.patches.settle(s.patches.mending, math.MaxInt)
	s.fresh, _ = s.patches.settle(s.fresh, math.MaxInt)
	s.patches.flush()
}
