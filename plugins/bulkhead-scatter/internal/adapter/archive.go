package adapter

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/scatter"
)

// sameCenter is in metres. It allows for the rounding of a centre that was taken from a moving parent.
const sameCenter = 0.01

// The archive holds the removals of fields that ended with their scripts, oldest
// first, until a field with the same rule takes them up.
type archive map[likeness][]harvest

// A likeness is what decides which props a field has, but for its centre. How they look is left
// out, so that tuning a scale or a distance and reloading brings no felled tree back.
type likeness struct {
	seed                        int64
	radius, halfX, halfZ, chunk float64
	perChunk                    int
	model, parent               string
}

type harvest struct {
	center  geom.Vec3
	removed []scatter.ID
}

func (f *field) likeness() likeness {
	rule := &f.rule
	return likeness{rule.Seed, rule.Radius, rule.HalfX, rule.HalfZ, rule.Chunk, rule.PerChunk, f.levels[0].Model, f.parentName}
}

func (a archive) keep(ended *field) {
	key := ended.likeness()
	// Twins take theirs up in the order that they were made, so one with no removals still holds its place.
	harvested := slices.ContainsFunc(ended.plugin.fields, func(other *field) bool {
		return other.script == ended.script && other.RemovedCount() > 0 && other.likeness() == key
	})
	if harvested {
		ended.plugin.stored.archiveStale = true
		a[key] = append(a[key], harvest{ended.center, ended.Removed()})
	}
}

func (a archive) reclaim(made *field) {
	key := made.likeness()
	place := slices.IndexFunc(a[key], func(kept harvest) bool { return kept.center.Distance(made.center) <= sameCenter })
	if place < 0 {
		return
	}
	made.plugin.stored.archiveStale = true
	for _, id := range a[key][place].removed {
		made.KeepOut(id)
		made.keeping.note(id, true)
	}
	if a[key] = slices.Delete(a[key], place, place+1); len(a[key]) == 0 {
		delete(a, key)
	}
}
