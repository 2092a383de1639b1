package terrain

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// MinDetail keeps neighbouring chunks within two levels of each other.
const MinDetail = 0.75

// Screen is where a [View] puts its meshes.
type Screen interface {
	// Show puts up a chunk's mesh in place of any earlier one. It may change the mesh, and must not keep it.
	Show(chunk Chunk, mesh *Mesh)
	Hide(chunk Chunk)
}

// View keeps a field's surface on a screen, finest near the eye.
//
// Levels only meet without cracks if all follow one plan. So when the eye has
// moved, the chunks that differ are meshed out of sight, over as many frames as
// it takes, and then shown together. The first plan is shown as it is meshed.
type View struct {
	field  *Field
	screen Screen
	detail float64
	mesher Mesher

	current plan
	shown   map[Chunk]built
	// stale holds the edited boxes that the screen does not show yet.
	stale []Box

	// next is the plan being meshed, if there is one: waiting, farthest first, has still to be meshed, and ready has been.
	next    *plan
	waiting []Chunk
	ready   map[Chunk]built
	scratch []Chunk
}

// built records what a chunk was meshed for.
type built struct {
	neighbours Neighbours
	touched    uint32
	visible    bool
	// unshown is a mesh that is not on the screen yet.
	unshown *Mesh
}

const everySide = 1<<len(Neighbours{}) - 1

var everywhere = Box{nothing.High, nothing.Low}

// NewView returns a view that shows nothing yet. A chunk gives way to finer ones
// when the eye is within detail times its side, which is at least MinDetail.
func NewView(field *Field, screen Screen, detail float64) *View {
	return &View{field: field, screen: screen, detail: detail, shown: map[Chunk]built{}}
}

// Edited notes a box whose looks have changed. The next Update shows it.
func (v *View) Edited(box Box) {
	// One box for many keeps this bounded while nothing is drawn.
	const mostBoxes = 256
	if len(v.stale) == mostBoxes {
		for _, other := range v.stale {
			box = box.union(other)
		}
		v.stale = v.stale[:0]
	}
	if !box.Empty() {
		v.stale = append(v.stale, box)
	}
}

// Update shows every edit, and then meshes for the eye, nearest first, for as
// long as more returns true. It reports whether the screen is right for the eye.
func (v *View) Update(eye geom.Vec3, more func() bool) bool {
	v.showEdits()
	for {
		if v.next == nil {
			if v.current.detail != 0 && v.suits(eye) {
				return true
			}
			v.begin(eye)
		}
		for len(v.waiting) > 0 {
			if !more() {
				return false
			}
			v.meshNext()
		}
		v.finish()
	}
}

// Behind reports whether the eye is so far from what is shown that catching up deserves more time.
func (v *View) Behind(eye geom.Vec3) bool {
	return v.first() || eye.Distance(v.current.eye) > 4*v.slack()
}

// Close hides everything.
func (v *View) Close() {
	for _, chunk := range sorted(v.shown) {
		v.hide(chunk)
	}
}

// first reports whether the plan on the screen is the one being meshed.
func (v *View) first() bool {
	return v.current.detail == 0 || v.next != nil && *v.next == v.current
}

func (v *View) suits(eye geom.Vec3) bool {
	return eye.Distance(v.current.eye) <= v.slack()
}

// slack is how far the eye can go before the plan changes. It grows with the height, since all that is seen from there is coarse.
func (v *View) slack() float64 {
	return max(ChunkSide*v.detail/2, gap(v.field.Bounds(), v.current.eye)/8, v.field.land.distance(v.current.eye)/8)
}

func (v *View) begin(eye geom.Vec3) {
	next := newPlan(v.field, eye, v.detail)
	if v.current.detail == 0 {
		v.current = next
	}
	v.next, v.ready = &next, map[Chunk]built{}
	for _, chunk := range next.leaves(v.field, everywhere, nil) {
		if was, known := v.shown[chunk]; known && was.neighbours == next.neighbours(chunk, was.touched) {
			v.ready[chunk] = was
		} else {
			v.waiting = append(v.waiting, chunk)
		}
	}
	slices.SortStableFunc(v.waiting, func(a, b Chunk) int {
		return cmp.Compare(gap(b.space().AABB(), eye), gap(a.space().AABB(), eye))
	})
}

func (v *View) meshNext() {
	chunk := v.waiting[len(v.waiting)-1]
	v.waiting = v.waiting[:len(v.waiting)-1]
	mesh, made := v.mesh(v.next, chunk)
	if v.first() {
		v.show(chunk, mesh, made)
	} else {
		made.unshown = mesh.clone()
	}
	v.ready[chunk] = made
}

func (v *View) mesh(under *plan, chunk Chunk) (*Mesh, built) {
	neighbours := under.neighbours(chunk, everySide)
	mesh := v.mesher.Mesh(v.field, chunk, &neighbours)
	for side := range neighbours {
		neighbours[side] *= int8(mesh.touched >> side & 1)
	}
	return mesh, built{neighbours: neighbours, touched: mesh.touched, visible: len(mesh.Indices) > 0}
}

func (v *View) finish() {
	for _, chunk := range sorted(v.shown) {
		if _, stays := v.ready[chunk]; !stays {
			v.hide(chunk)
		}
	}
	for _, chunk := range sorted(v.ready) {
		if made := v.ready[chunk]; made.unshown != nil {
			v.show(chunk, made.unshown, made)
		}
	}
	v.current, v.next, v.ready = *v.next, nil, nil
}

func (v *View) show(chunk Chunk, mesh *Mesh, made built) {
	if made.visible {
		v.screen.Show(chunk, mesh)
	} else {
		v.hide(chunk)
	}
	made.unshown = nil
	v.shown[chunk] = made
}

func (v *View) hide(chunk Chunk) {
	if v.shown[chunk].visible {
		v.screen.Hide(chunk)
	}
	delete(v.shown, chunk)
}

func (v *View) showEdits() {
	if v.current.detail != 0 {
		for _, chunk := range v.staleLeaves(&v.current) {
			mesh, made := v.mesh(&v.current, chunk)
			v.show(chunk, mesh, made)
		}
	}
	if v.next != nil {
		v.redoNext()
	}
	v.stale = v.stale[:0]
}

// redoNext meshes the edits for the next plan too, at once, so that steady digging cannot keep it from ever being shown.
func (v *View) redoNext() {
	for _, chunk := range v.staleLeaves(v.next) {
		was, known := v.shown[chunk]
		if known && was.neighbours == v.next.neighbours(chunk, was.touched) {
			v.ready[chunk] = was
		} else if !slices.Contains(v.waiting, chunk) {
			mesh, made := v.mesh(v.next, chunk)
			made.unshown = mesh.clone()
			v.ready[chunk] = made
		}
	}
}

// staleLeaves returns each leaf that an edit bears on, once. The result is valid until the next call.
func (v *View) staleLeaves(under *plan) []Chunk {
	found := v.scratch[:0]
	for _, box := range v.stale {
		found = under.leaves(v.field, box, found)
	}
	slices.SortFunc(found, compareChunks)
	v.scratch = slices.Compact(found)
	return v.scratch
}

func sorted(chunks map[Chunk]built) []Chunk {
	return slices.SortedFunc(maps.Keys(chunks), compareChunks)
}

func compareChunks(a, b Chunk) int {
	return cmp.Or(cmp.Compare(a.Level, b.Level), slices.Compare(a.Key[:], b.Key[:]))
}
