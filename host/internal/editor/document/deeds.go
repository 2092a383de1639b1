package document

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
)

// skipTitle is that of the command which gets past a step that no longer fits the disk.
const skipTitle = "Skip the Refused Step"

// Record enters in history something that has been done outside the scene, in any mode. It leaves the
// dirty mark alone. Deeds in a row with the same key are one step until EndMerge, unless it is "".
func (d *Document) Record(label, key string, deed action.Deed) *action.Record {
	return d.attempt("record", func() error {
		if key != "" {
			key = "deed\x00" + key
		}
		d.revision++
		return d.group(label, key, func() error {
			d.history.open.deeds = append(d.history.open.deeds, deed)
			return nil
		})
	})
}

// OnDeed sets a function to tell of each undo and redo that has changed something outside the scene.
func (d *Document) OnDeed(announce func(message string)) {
	d.announce = announce
}

// enact does all of some deeds and changes, or none. The deeds come first, since it is they that get refused.
func (d *Document) enact(deeds []action.Deed, changes []change) error {
	return action.Perform(append(slices.Clip(deeds), action.Deed{Redo: func() error { return d.replay(changes) }}))
}

// canSkip reports whether the step that was last refused is still the next to undo or redo.
func (h *history) canSkip() bool {
	index := slices.Index(h.steps, h.refused)
	return index >= 0 && (index == h.done-1 || index == h.done)
}

// SkipRefused leaves the files as they are, and takes them out of the step that was last refused, so that history can go past it.
func (d *Document) SkipRefused() *action.Record {
	h := &d.history
	if !h.canSkip() {
		return d.already("skipRefused", "no step has been refused")
	}
	return d.attempt("skipRefused", func() error {
		if index := slices.Index(h.steps, h.refused); len(h.refused.changes) == 0 {
			if h.steps = slices.Delete(h.steps, index, index+1); index < h.done {
				h.done--
			}
		}
		h.refused.deeds, h.refused, h.merging = nil, nil, ""
		d.revision++
		return nil
	})
}
