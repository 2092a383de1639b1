package terrain

import (
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// MaxRadius is the largest brush. Work grows with its cube.
const MaxRadius = 128

// Mode is what a [Brush] does.
type Mode uint8

// The modes.
const (
	// Raise adds exactly a ball of Radius × Strength, and Lower takes one away.
	Raise Mode = iota
	Lower
	// Smooth moves each distance toward the mean of its neighbours.
	Smooth
	// Flatten moves the surface toward the level plane through the centre.
	Flatten
	// Paint covers the surface with Color.
	Paint
	// Texture gives all the rock in the ball Slot.
	Texture
)

// Brush is one edit. Smooth, Flatten and Paint have their full Strength out to half the Radius, and fade from there.
type Brush struct {
	Mode   Mode
	Center geom.Vec3
	// Radius is positive and at most MaxRadius, and Strength from 0 to 1.
	Radius, Strength float64
	// Color is sRGB from 0 to 1.
	Color geom.Vec3
	Slot  uint8
}

// Result is what an edit did. Volumes are in cubic voxels.
type Result struct {
	// Reshaped holds the points whose distances changed, and Redrawn those that change a mesh.
	Reshaped, Redrawn Box
	Added             float64
	// Removed is by slot.
	Removed [MaxSlot + 1]float64
	// Work is how many points were looked at.
	Work int
}

// ErrFull is the error of an edit that might take a field past [MaxBricks].
var ErrFull = fmt.Errorf("the terrain has no room for more edits: it holds %d edited bricks of %d³ voxels at most", MaxBricks, brickSide)

// workspace is kept between edits, so that they allocate only new bricks.
type workspace struct {
	before, whole nets.Grid
	// Changes wait until every brick has been read, since smoothing reads across their borders.
	changes []change
	patches []patch
}

type change struct {
	index    uint16
	distance int16
}

// A patch is one brick's changes, which run up to end.
type patch struct {
	key Point
	end int
}

// Edit applies a brush. It does nothing past [MaxExtent] from the origin.
func (f *Field) Edit(brush Brush) (Result, error) {
	result := Result{Reshaped: nothing, Redrawn: nothing}
	reach := brush.Radius
	if brush.Mode == Raise || brush.Mode == Lower {
		brush.Radius *= brush.Strength
		reach = brush.Radius + Band
	}
	if far := brush.Center.Abs(); brush.Strength == 0 || max(far.X, far.Y, far.Z) > MaxExtent {
		return result, nil
	}
	box := around(brush.Center, reach)
	if keys := box.down(brickPower).size(); len(f.bricks.byKey)+keys[0]*keys[1]*keys[2] > MaxBricks {
		return result, ErrFull
	}
	for key := range box.down(brickPower).points() {
		part := cube(key, brickPower).intersect(box)
		if gap(part.AABB(), brush.Center) > reach || f.unaffected(&brush, part) {
			continue
		}
		f.Sample(part.grow(1), &f.work.before)
		result.Work += len(f.work.before.Values)
		if brush.Mode == Paint || brush.Mode == Texture {
			f.coat(&brush, key, part, &result)
		} else {
			f.reshape(&brush, key, part, &result)
		}
	}
	f.commit()
	return result, nil
}

// unaffected reports whether a part is so far from the surface that the brush can do nothing there.
func (f *Field) unaffected(brush *Brush, part Box) bool {
	rock, air := f.Survey(part.grow(2 * Band))
	switch brush.Mode {
	case Raise:
		return !air
	case Lower, Paint, Texture:
		return !rock
	case Smooth:
		return !rock || !air
	case Flatten:
	}
	return false
}

func (f *Field) reshape(brush *Brush, key Point, part Box, result *Result) {
	work, origin, up := &f.work, part.grow(1).Low, f.land.up(brush.Center)
	start := len(work.changes)
	width := part.size()[0]
	for first := range part.rows() {
		place, index, inBrick := first.Vec3(), work.before.Index(first.Sub(origin)), brickIndex(first)
		lowest, highest := width, -1
		for x := range width {
			here := geom.V(place.X+float64(x), place.Y, place.Z)
			was := float64(work.before.Values[index+x])
			stored := quantize(brush.shape(here.Sub(brush.Center), up, &work.before, index+x))
			now := float64(expand(stored))
			if now == was {
				continue
			}
			work.changes = append(work.changes, change{uint16(inBrick + x), stored})
			lowest, highest = min(lowest, x), x
			if gained := fullness(now) - fullness(was); gained > 0 {
				result.Added += gained
				f.markFilled(key, inBrick+x)
			} else if gained < 0 {
				result.Removed[f.latticeSlot(here)] -= gained
			}
		}
		if highest >= 0 {
			result.Reshaped = result.Reshaped.union(Box{first.Add(Point{lowest}), first.Add(Point{highest})})
		}
	}
	if len(work.changes) > start {
		work.patches = append(work.patches, patch{key, len(work.changes)})
		result.Redrawn = result.Reshaped
	}
}

// fullness is the share of a point's voxel that is rock. Volumes are differences
// of its sum, so those of any series of edits add up to the change over all of them.
func fullness(distance float64) float64 {
	return min(max(0.5-distance, 0), 1)
}

func (f *Field) markFilled(key Point, index int) {
	filled := f.bricks.claim(key)
	if filled.marks == nil || filled.marks[index] == markNatural {
		filled.mark(index, markFilled)
	}
}

// shape returns the new distance at an offset from the centre.
func (b *Brush) shape(offset, up geom.Vec3, before *nets.Grid, index int) float64 {
	was, away := float64(before.Values[index]), offset.Length()
	var goal float64
	switch b.Mode {
	case Raise:
		return min(was, away-b.Radius)
	case Lower:
		return max(was, b.Radius-away)
	case Smooth:
		goal = was
		for _, step := range [3]int{1, before.Size[0], before.Size[0] * before.Size[1]} {
			goal += float64(before.Values[index-step] + before.Values[index+step])
		}
		goal /= 7
	case Flatten:
		goal = min(max(offset.Dot(up), -Band), Band)
	case Paint, Texture:
		return was
	}
	// Rounding to nearest, where quantize rounds down, leaves settled ground as it is.
	return was + math.Round((goal-was)*b.weight(away)*quantum)/quantum
}

func (b *Brush) weight(away float64) float64 {
	return b.Strength * smoothstep(2*(1-away/b.Radius))
}

func (f *Field) commit() {
	work, start := &f.work, 0
	for _, patched := range work.patches {
		target := f.bricks.claim(patched.key)
		if len(target.distances) < brickPoints {
			f.Sample(cube(patched.key, brickPower), &work.whole)
			target.distances = make([]int16, brickPoints)
			for index, distance := range work.whole.Values {
				target.distances[index] = int16(distance * quantum)
			}
		}
		for _, changed := range work.changes[start:patched.end] {
			target.distances[changed.index] = changed.distance
		}
		target.shrink()
		start = patched.end
	}
	work.changes, work.patches = work.changes[:0], work.patches[:0]
	if cap(work.changes) > 16*brickPoints {
		work.changes = nil
	}
}
