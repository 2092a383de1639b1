package scatter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// MaxNear is the most props that one query settles.
	MaxNear = 100_000
	// maxSearched is the most that it hashes, with a chunk counting as at least chunkWeight.
	maxSearched = 1 << 20
	chunkWeight = 8
)

// Nearby is a prop and its distance from the point that was asked about.
type Nearby struct {
	Prop
	Distance float64
}

// Near returns the props within a radius of a point, nearest first, as they stand on
// the ground now. If most is positive it returns no more than that, and searches
// only as far as it must.
func (f *Field) Near(point geom.Vec3, radius float64, most int) ([]Nearby, error) {
	if most <= 0 {
		return f.within(point, radius)
	}
	for reach := f.rule.Chunk / 2; ; reach *= 2 {
		found, err := f.within(point, min(reach, radius))
		if err != nil || len(found) >= most || reach >= radius {
			return found[:min(most, len(found))], err
		}
	}
}

func (f *Field) within(point geom.Vec3, radius float64) ([]Nearby, error) {
	batch, searched := &f.caster, 0
	batch.begin()
	finished := visit(f.region, point, radius, func(chunk Chunk, _ float64) bool {
		for index := range f.rule.PerChunk {
			if place, kept := f.spot(chunk, index); kept && batch.passes(place.column, point, radius) && !f.isRemoved(place.id) {
				batch.add(place)
			}
		}
		searched += max(f.rule.PerChunk, chunkWeight)
		return searched <= maxSearched && len(batch.spots) <= MaxNear
	})
	if !finished {
		return nil, fmt.Errorf("a radius of %g takes in too much of the field; the limit is %d props, out of %d before thinning", radius, MaxNear, maxSearched)
	}
	batch.cast()
	var found []Nearby
	for index, place := range batch.spots {
		ground := batch.footing(index)
		prop := f.stand(place, ground)
		if distance := prop.Position.Distance(point); ground.stands && distance <= radius {
			found = append(found, Nearby{prop, distance})
		}
	}
	slices.SortFunc(found, func(a, b Nearby) int { return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.ID, b.ID)) })
	return found, nil
}

// Prop returns one prop as it stands now, unless it is removed or has no ground.
func (f *Field) Prop(id ID) (Prop, bool) {
	place, _, exists := f.find(id)
	if !exists || f.isRemoved(id) {
		return Prop{}, false
	}
	f.caster.begin()
	f.caster.add(place)
	f.caster.cast()
	ground := f.caster.footing(0)
	return f.stand(place, ground), ground.stands
}
