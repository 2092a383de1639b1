package terrain

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/noise"
)

const (
	octaves = 4
	// noiseSteepness bounds the gradient of that many octaves of noise: each is at
	// most 3 for smoothstep between -1 and 1, and their weights sum to 1.875.
	noiseSteepness = octaves * 3.2 / 1.875

	// An island is lifted by islandTop times its relief out to islandShore of its extent.
	// From there it falls to islandFloor at the edge, while its hills shrink to islandCalm of their height.
	islandTop, islandFloor, islandShore, islandCalm = 0.7, -0.5, 0.25, 0.4

	// slabShare keeps a wide slab thick enough to be seen at its coarsest level of detail.
	slabShare = 0.25
	// columnSide is the side of the square of heights that a slab remembers.
	columnSide = 64
)

// land evaluates a [Land]. Its distances are measured along the vertical, so on a slope they are too large by up to steepness.
type land struct {
	Land
	// heights bounds the surface's height, and bottom is the underside of a slab.
	heights   Span
	bottom    float64
	steepness float64
	hills     noise.Fractal
	columns   [columnSide * columnSide]column
	// latest is the slab's height that was last asked for. A ray that goes straight down asks for it at every step.
	latest struct{ x, z, height float64 }
}

type column struct {
	x, z   int32
	height float64
	known  bool
}

func newLand(given Land) *land {
	l := &land{Land: given, hills: noise.NewFractal(octaves, given.Seed)}
	l.latest.x = math.NaN()
	if l.Shape == Flat {
		l.Relief = 0
	}
	l.heights = Span{-l.Relief, l.Relief}
	gradient := l.Relief * noiseSteepness / l.HillSize
	if l.Shape == Island {
		l.heights = Span{l.Relief * (islandFloor - islandCalm), l.Relief * (islandTop + 1)}
		gradient += l.Relief * (islandTop - islandFloor + 1 - islandCalm) * 1.5 / ((1 - islandShore) * l.Extent)
	}
	if l.Shape == Planet {
		gradient *= l.Extent / l.core()
	}
	l.bottom = l.heights.Min - max(l.Depth, l.Extent*slabShare)
	l.steepness = math.Hypot(1, gradient)
	return l
}

// core is the radius within which a planet's noise stops following the direction, so that it stays smooth at the centre.
func (l *land) core() float64 {
	return max(l.Extent-l.Relief, l.Extent/2)
}

func (l *land) bounds() geom.AABB {
	if l.Shape == Planet {
		return geom.AABB{}.Expand(l.Extent + l.Relief)
	}
	return geom.AABB{Min: geom.V(-l.Extent, l.bottom, -l.Extent), Max: geom.V(l.Extent, l.heights.Max, l.Extent)}
}

// up returns the unit vertical at a place.
func (l *land) up(place geom.Vec3) geom.Vec3 {
	if l.Shape == Planet && place != (geom.Vec3{}) {
		return place.Normalized()
	}
	return geom.V(0, 1, 0)
}

// altitude returns how far a place is above the mean surface.
func (l *land) altitude(place geom.Vec3) float64 {
	if l.Shape == Planet {
		return place.Length() - l.Extent
	}
	return place.Y
}

// height returns the altitude of the surface above or below a place.
func (l *land) height(place geom.Vec3) float64 {
	if l.Relief == 0 {
		return 0
	}
	if l.Shape == Planet {
		onSphere := place.Scale(l.Extent / (max(place.Length(), l.core()) * l.HillSize))
		return l.Relief * l.hills.At(onSphere)
	}
	if place.X == l.latest.x && place.Z == l.latest.z {
		return l.latest.height
	}
	roll := l.hills.At(geom.V(place.X/l.HillSize, 0, place.Z/l.HillSize))
	if l.Shape == Island {
		out := math.Sqrt(place.X*place.X+place.Z*place.Z) / l.Extent
		offshore := smoothstep((out - islandShore) / (1 - islandShore))
		roll = roll*(1+(islandCalm-1)*offshore) + islandTop + (islandFloor-islandTop)*offshore
	}
	l.latest.x, l.latest.z, l.latest.height = place.X, place.Z, l.Relief*roll
	return l.latest.height
}

// latticeHeight is height at a point of a level's lattice, given in voxels. A slab remembers it for the rest of the column.
func (l *land) latticeHeight(place geom.Vec3, level int) float64 {
	if l.Shape == Planet {
		return l.height(place)
	}
	x, z := int32(int(place.X)), int32(int(place.Z))
	known := &l.columns[x>>level&(columnSide-1)+z>>level&(columnSide-1)*columnSide]
	if !known.known || known.x != x || known.z != z {
		*known = column{x, z, l.height(place), true}
	}
	return known.height
}

// under returns the distance at a place, given the height of the surface there.
func (l *land) under(place geom.Vec3, height float64) float64 {
	if l.Shape == Planet {
		return place.Length() - l.Extent - height
	}
	above, below, beside := place.Y-height, l.bottom-place.Y, max(math.Abs(place.X), math.Abs(place.Z))-l.Extent
	if above > below && above > beside {
		return above
	}
	return max(above, below, beside)
}

func (l *land) distance(place geom.Vec3) float64 {
	return l.under(place, l.height(place))
}

// latticeDistance is distance at a point of a level's lattice. The point is in voxels, and the result in cells.
func (l *land) latticeDistance(place geom.Vec3, level int) float32 {
	return atLevel(l.under(place, l.latticeHeight(place, level)), level)
}

// span bounds the distances in a box.
func (l *land) span(box geom.AABB) Span {
	middle, half := box.Center(), box.Size().Scale(0.5)
	height, reach := l.height(middle), half.Length()
	if l.Shape == Planet {
		nearest, farthest := gap(box, geom.Vec3{})-l.Extent, middle.Abs().Add(half).Length()-l.Extent
		here := l.under(middle, height)
		return Span{max(here-reach*l.steepness, nearest-l.Relief), min(here+reach*l.steepness, farthest+l.Relief)}
	}
	rise := math.Sqrt((l.steepness*l.steepness - 1) * (half.X*half.X + half.Z*half.Z))
	highest, lowest := min(height+rise, l.heights.Max), max(height-rise, l.heights.Min)
	across := middle.Abs()
	return Span{
		max(box.Min.Y-highest, l.bottom-box.Max.Y, across.X-half.X-l.Extent, across.Z-half.Z-l.Extent),
		max(box.Max.Y-lowest, l.bottom-box.Min.Y, across.X+half.X-l.Extent, across.Z+half.Z-l.Extent),
	}
}

// slope returns the angle of the surface above or below a place.
func (l *land) slope(place geom.Vec3) float64 {
	if l.Shape == Planet {
		place = l.up(place).Scale(l.Extent)
	}
	here := l.height(place)
	rise := func(step geom.Vec3) float64 { return l.height(place.Add(step)) - here }
	gradient := geom.V(rise(geom.V(1, 0, 0)), 0, rise(geom.V(0, 0, 1)))
	if l.Shape == Planet {
		gradient.Y = rise(geom.V(0, 1, 0))
	}
	return geom.Atan2(gradient.Length(), 1)
}

// gap returns how far a place is from a box: 0 inside it.
func gap(box geom.AABB, place geom.Vec3) float64 {
	return place.Distance(place.Max(box.Min).Min(box.Max))
}

func smoothstep(share float64) float64 {
	share = min(max(share, 0), 1)
	return share * share * (3 - 2*share)
}
