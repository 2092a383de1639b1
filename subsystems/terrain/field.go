package terrain

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// Field is one terrain: a [Land], and what edits have made of it.
type Field struct {
	land   *land
	layers []Layer
	// sloped says that one of the layers depends on the slope.
	sloped bool
	bricks bricks
	recent recent
	work   workspace
}

// New returns untouched ground.
func New(untouched Land, layers []Layer) *Field {
	field := &Field{land: newLand(untouched), bricks: newBricks()}
	field.SetLayers(layers)
	return field
}

// Land returns the formula that the field began from.
func (f *Field) Land() Land {
	return f.land.Land
}

// SetLayers changes which slots the rock has.
func (f *Field) SetLayers(layers []Layer) {
	f.layers = layers
	f.sloped = slices.ContainsFunc(layers, func(layer Layer) bool { return layer.Slope.limitsSlope() })
	f.recent.forgetVertices()
}

// Bounds returns a box that holds all the rock.
func (f *Field) Bounds() geom.AABB {
	bounds := f.land.bounds()
	if !f.bricks.bounds.Empty() {
		bounds = bounds.Union(f.bricks.bounds.AABB())
	}
	return bounds.Expand(1)
}

// Distance returns the signed distance at a place. It saturates at ±[Band].
func (f *Field) Distance(place geom.Vec3) float64 {
	if gap(f.Bounds(), place) > Band {
		return Band
	}
	var probe probe
	distance, _ := probe.at(f, place)
	return distance
}

// A probe keeps the cell that it was last in, so it must not outlast an edit. The zero value is ready.
type probe struct {
	low    geom.Vec3
	cell   nets.Cell
	placed bool
}

// at returns the distance and its gradient at a place near the field's bounds.
func (p *probe) at(field *Field, place geom.Vec3) (float64, geom.Vec3) {
	low := geom.V(float64(int(math.Floor(place.X))), float64(int(math.Floor(place.Y))), float64(int(math.Floor(place.Z))))
	if !p.placed || low != p.low {
		p.low, p.cell, p.placed = low, field.cell(nets.Floor(low), 0), true
	}
	return p.cell.At(place.Sub(low))
}

// Nearness estimates how far a place is from rock: zero or less in it. It does
// not saturate, but it looks no further than reach for rock that edits added.
func (f *Field) Nearness(place geom.Vec3, reach float64) float64 {
	if outside := gap(f.Bounds(), place); outside > reach {
		return outside
	}
	if distance := f.Distance(place); distance < Band {
		return distance
	}
	nearest := max(f.land.distance(place), Band)
	f.bricks.within(around(place, min(reach, nearest)), func(key Point, found *brick) bool {
		if gap(cube(key, brickPower).AABB(), place) < nearest {
			nearest = found.nearestRock(key, place, nearest)
		}
		return true
	})
	return nearest
}

func (b *brick) nearestRock(key Point, place geom.Vec3, nearest float64) float64 {
	if b.distances == nil {
		return nearest
	}
	// Every second point is close enough for an estimate.
	for half := range cube(key, brickPower-1).points() {
		if point := half.Up(1); b.distance(brickIndex(point)) < quantum {
			nearest = min(nearest, place.Distance(point.Vec3()))
		}
	}
	return nearest
}

// Survey says whether a box may hold rock, and whether it may hold air. It is quick however large the box is.
func (f *Field) Survey(box Box) (rock, air bool) {
	span := f.land.span(box.AABB())
	rock, air = span.Min < 0, span.Max >= 0
	f.bricks.within(box, func(_ Point, found *brick) bool {
		if found.distances != nil {
			varied := len(found.distances) > 1
			rock, air = rock || varied || found.distances[0] < 0, air || varied || found.distances[0] >= 0
		}
		return !rock || !air
	})
	return rock, air
}

// Bytes returns about how much memory the field's edits take.
func (f *Field) Bytes() int {
	const entry = 128
	total := entry * (len(f.bricks.byKey) + len(f.bricks.branches))
	for _, held := range f.bricks.byKey {
		total += 2*len(held.distances) + len(held.marks) + 4*len(held.paint)
	}
	return total
}
