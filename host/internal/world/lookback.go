package world

import (
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Back returns what the last Seek was given.
func (h *History) Back() int {
	if h == nil {
		return 0
	}
	return h.back
}

// Seek makes another world, which no child maps, show this one as it was some ticks ago, up to Reach.
// That world is for reading: its tree, poses, motion and [World.Record]. It must be the same one until
// a Seek to 0, after which it means nothing. Leaving 0 copies every node, and any other step costs what changed.
func (h *History) Seek(ticks int, past *World) {
	if h.back == 0 && ticks > 0 {
		past.copyOf(h.world)
		past.take(&h.open)
	}
	for ; h.back < ticks; h.back++ {
		past.exchange(&h.strides[len(h.strides)-1-h.back])
	}
	for ; h.back > ticks; h.back-- {
		past.exchange(&h.strides[len(h.strides)-h.back])
	}
}

func (w *World) copyOf(original *World) {
	from, used := original.table, original.table.Used
	copy(w.table.Identity[:], from.Identity[:used])
	copy(w.table.Local[:], from.Local[:used])
	copy(w.table.Angles[:], from.Angles[:used])
	copy(w.table.Motion[:], from.Motion[:used])
	w.table.Used, w.table.Scene = used, from.Scene
	w.rows = append(w.rows[:0], original.rows...)
	w.cameras = cameras{rows: maps.Clone(original.cameras.rows)}
	w.table.LogHead.Add(table.LogSize + 1)
}

// take undoes a stride, and leaves it as it is.
func (w *World) take(kept *stride) {
	w.exchange(&stride{summary: kept.summary, rows: slices.Clone(kept.rows), records: slices.Clone(kept.records)})
}

// exchange undoes a stride, which then holds what it takes to do it again.
func (w *World) exchange(kept *stride) {
	shared, was := w.table, kept.summary
	kept.summary = w.summary()
	shared.Tick, shared.Gravity, shared.Camera, w.count = was.tick, was.gravity, was.camera, was.count
	for place := range kept.rows {
		row := &kept.rows[place]
		index := row.index
		row.identity, shared.Identity[index] = shared.Identity[index], row.identity
		row.local, shared.Local[index] = shared.Local[index], row.local
		row.angles, shared.Angles[index] = shared.Angles[index], row.angles
		row.motion, shared.Motion[index] = shared.Motion[index], row.motion
		if !samePlace(row.identity, shared.Identity[index]) {
			w.log(index, table.ChangeParent|table.ChangeFlags)
		}
	}
	for place := range kept.records {
		held, own := &kept.records[place], &w.rows[kept.records[place].index].record
		held.record, *own = *own, held.record
		w.cameras.note(held.index, own)
		w.log(held.index, table.ChangeRecord)
	}
}

// samePlace reports whether two identities differ by no more than moving makes them.
func samePlace(a, b table.Identity) bool {
	a.Flags |= table.FlagAngles
	b.Flags |= table.FlagAngles
	return a == b
}
