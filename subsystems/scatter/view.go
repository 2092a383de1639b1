package scatter

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A View keeps the chunks that are in sight of an eye. While the eye stays near
// where it was and nothing changes, it does no work at all.
type View struct {
	patches *patches
	// sweep counts the times that the chunks were listed, and sweptFrom is where the eye last was then.
	sweep     uint64
	sweptFrom geom.Vec3
	// arriving holds the patches that have yet to settle, nearest first.
	arriving []*patch
}

// NewView returns a view that holds nothing yet.
func (f *Field) NewView(sink Sink) *View {
	return &View{patches: f.newPatches(sink)}
}

// Close empties the view for good.
func (v *View) Close() {
	v.patches.close()
}

// Move puts the eye somewhere. Chunks that are out of sight leave at once, and those in sight wait for Settle.
func (v *View) Move(eye geom.Vec3) {
	field := v.patches.field
	slack := field.rule.slack()
	if v.sweep > 0 && eye.Distance(v.sweptFrom) <= slack {
		return
	}
	v.sweep++
	v.sweptFrom = eye
	v.arriving = v.arriving[:0]
	// An eye deep inside a sphere has more in range than the field's cost counted.
	room := 2 * field.mostResident()
	visit(field.region, eye, field.rule.Far+slack, func(chunk Chunk, gap float64) bool {
		held := v.patches.hold(chunk)
		held.gap, held.sweep = gap, v.sweep
		if !held.arrived {
			v.arriving = append(v.arriving, held)
		}
		room--
		return room > 0
	})
	v.patches.drop(func(held *patch) bool { return held.sweep != v.sweep })
	slices.SortFunc(v.arriving, func(a, b *patch) int { return cmp.Compare(a.gap, b.gap) })
}

// Busy reports whether any prop is waiting to settle.
func (v *View) Busy() bool {
	return len(v.arriving) > 0 || len(v.patches.mending) > 0
}

// Settle drops at most budget props onto the ground, tells the sink of all that has
// changed, and returns what is left of the budget. Disturbed props go first, but
// leave half to new ones, so that ground which never holds still starves nothing.
func (v *View) Settle(budget int) int {
	reserved := 0
	if len(v.arriving) > 0 {
		reserved = budget / 2
	}
	v.patches.mending, budget = v.patches.settle(v.patches.mending, budget-reserved)
	v.arriving, budget = v.patches.settle(v.arriving, budget+reserved)
	v.patches.flush()
	return budget
}
