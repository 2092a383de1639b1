package document

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
)

// Batch makes one step of edits that come a few at a time, over any number of frames. History is closed
// between them, so the user can go on working: an edit of theirs, or a save, begins another step.
type Batch struct {
	document *Document
	label    string
	// running is the record of the innermost dispatch, or nil.
	running *action.Record
}

// NewBatch returns a batch whose step has that label.
func (d *Document) NewBatch(label string) *Batch {
	return &Batch{document: d, label: label}
}

// Do adds the edits of a function to the batch.
func (b *Batch) Do(edits func()) {
	d := b.document
	defer func(outer *action.Record) { d.commands.running = outer }(d.commands.running)
	d.commands.running = b.running
	_ = d.Group(b.label, func() error { // It fails only if the function does.
		d.history.open.batch = b
		edits()
		return nil
	})
}

// growing returns the last step if a batch may add to it, or else nil.
func (h *history) growing(batch *Batch) *step {
	if batch == nil || h.done == 0 || h.done < len(h.steps) || h.steps[h.done-1].batch != batch {
		return nil
	}
	if len(h.steps[h.done-1].changes) > 0 && h.state() == h.saved {
		return nil
	}
	return h.steps[h.done-1]
}

// Dispatch is one run of a command whose edits are a batch's. Those that nest must end innermost first.
type Dispatch struct {
	batch *Batch
	edit  *edit
	outer *action.Record
	// These are the batch's step, if it had one, and the selection as the command began.
	step     *step
	held     extent
	state    uint64
	selected []string
}

// Dispatch opens the record of a command, which gathers the rows of what the batch does until it ends.
func (b *Batch) Dispatch(name string) *Dispatch {
	d := b.document
	run := &Dispatch{batch: b, edit: d.begin(action.Command, name), outer: b.running, step: d.history.growing(b), selected: d.Selected()}
	if run.step != nil {
		run.held, run.state = run.step.extent(), run.step.state
	}
	b.running = run.edit.record
	return run
}

// End publishes the record. A reason refuses the command, and takes back the edits that it has made since
// anyone else's. Any before those stay, as a step that can be undone.
func (r *Dispatch) End(reason action.Reason, detail string) (record *action.Record) {
	r.batch.running = r.outer
	switch {
	case reason != "":
		if err := r.takeBack(); err != nil {
			detail += "; its edits could not be taken back: " + err.Error()
		}
		r.edit.record.Entities = nil
		r.edit.record.End(action.Refused, reason, detail)
	case len(r.edit.record.Entities) == 0:
		r.edit.record.End(action.Committed, "", "")
	}
	r.batch.Do(func() { record = r.edit.publish() })
	return record
}

func (r *Dispatch) takeBack() error {
	d := r.batch.document
	h := &d.history
	last, kept := h.growing(r.batch), extent{}
	if last != nil && last == r.step {
		kept = r.held
	}
	if last == nil || kept == last.extent() || !d.Editable() || d.drag != nil || d.stroke != nil {
		return nil
	}
	if err := d.cutBack(last, kept, r.selected); err != nil {
		return err
	}
	if last.state, last.selectedAfter = r.state, r.selected; kept == (extent{}) {
		h.steps, h.done = slices.Delete(h.steps, h.done-1, h.done), h.done-1
	}
	return nil
}
