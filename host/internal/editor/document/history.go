package document

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
)

// DefaultUndoDepth is how many steps can be undone unless the options say otherwise.
const DefaultUndoDepth = 50

// change is one node going from one place to another.
type change struct {
	node     *node
	from, to place
}

// step is what one Undo takes back.
type step struct {
	label   string
	changes []change
	// deeds are what it has done outside the scene.
	deeds []action.Deed
	// state names the scene as the step leaves it.
	state uint64
	// The selection is put back only by a step that adds or removes nodes.
	selectedBefore, selectedAfter []string
	// batch is nil unless the step is a [Batch]'s.
	batch *Batch
}

type history struct {
	depth int
	// The first done of the steps are in the scene. The rest can be redone.
	steps []*step
	done  int
	// States are numbered as they come. The scene is in base before the first step, and its file is in saved.
	states, base, saved uint64
	// merging is the key of edits that join the last step, or "".
	merging string
	// refused is the step whose deeds last failed to fit, or nil.
	refused *step

	// open gathers changes until the outermost of so many groups ends. Closes counts the times that it was closed.
	open   step
	groups int
	closes uint64
}

func (h *history) state() uint64 {
	if h.done == 0 {
		return h.base
	}
	return h.steps[h.done-1].state
}

func (h *history) newState() uint64 {
	h.states++
	return h.states
}

// forget starts again with a scene that is as its file is. The steps that did nothing to the old one stay.
func (h *history) forget() {
	earlier, done := h.steps, h.done
	h.steps, h.done, h.merging, h.open.changes, h.open.deeds = nil, 0, "", nil, nil
	h.base = h.newState()
	h.closes++
	h.saved = h.base
	for index, each := range earlier {
		if len(each.changes) > 0 {
			continue
		}
		each.state, each.batch = h.base, nil
		if h.steps = append(h.steps, each); index < done {
			h.done++
		}
	}
}

// close makes a step of the open changes, or adds them to the last one if it has the same key.
func (h *history) close(key string, selected func() []string) {
	if len(h.open.changes)+len(h.open.deeds) == 0 {
		return
	}
	closed := h.open
	h.open.changes, h.open.deeds, closed.selectedAfter, closed.state = nil, nil, selected(), h.state()
	if len(closed.changes) > 0 {
		closed.state = h.newState()
	}
	h.closes++
	if last := h.growing(closed.batch); last != nil {
		last.changes, last.deeds = append(last.changes, closed.changes...), append(last.deeds, closed.deeds...)
		last.state, last.selectedAfter = closed.state, closed.selectedAfter
		return
	}
	if key != "" && key == h.merging {
		h.merge(&closed)
		return
	}
	h.steps = append(slices.Delete(h.steps, h.done, len(h.steps)), &closed)
	h.done, h.merging = len(h.steps), key
	h.trim()
}

// merge is for changes of content alone. A step that has come back to where it began is dropped.
func (h *history) merge(later *step) {
	last := h.steps[h.done-1]
	places := make(map[*node]int, len(last.changes))
	for index, earlier := range last.changes {
		places[earlier.node] = index
	}
	for _, each := range later.changes {
		if index, found := places[each.node]; found {
			last.changes[index].to = each.to
		} else {
			last.changes = append(last.changes, each)
		}
	}
	last.state, last.deeds = later.state, append(last.deeds, later.deeds...)
	if len(last.deeds) == 0 && !slices.ContainsFunc(last.changes, func(each change) bool { return !each.from.content.same(each.to.content) }) {
		h.steps, h.done, h.merging = slices.Delete(h.steps, h.done-1, h.done), h.done-1, ""
	}
}

// trim forgets the oldest steps, and then the furthest that could be redone.
func (h *history) trim() {
	if excess := min(len(h.steps)-h.depth, h.done); excess > 0 {
		h.base = h.steps[excess-1].state
		h.steps, h.done = slices.Delete(h.steps, 0, excess), h.done-excess
	}
	h.steps = slices.Delete(h.steps, min(h.depth, len(h.steps)), len(h.steps))
}

// SetUndoDepth changes how many steps are kept. Less than 1 is [DefaultUndoDepth].
func (d *Document) SetUndoDepth(depth int) {
	if d.history.depth = depth; depth < 1 {
		d.history.depth = DefaultUndoDepth
	}
	d.history.trim()
}

// Dirty reports whether the scene differs from its file.
func (d *Document) Dirty() bool {
	return d.history.state() != d.history.saved || len(d.history.open.changes) > 0
}

// EndMerge makes the next edit a step of its own. Call it when a widget is let go.
func (d *Document) EndMerge() {
	d.history.merging = ""
}

// closeStep ends the step that is being made, even inside a group, before history is used or replaced.
func (d *Document) closeStep() {
	d.history.close("", d.Selected)
	d.EndMerge()
}

// Group makes one step of all the edits of a function. If it returns an error they are taken back.
func (d *Document) Group(label string, edits func() error) error {
	return d.group(label, "", edits)
}

func (d *Document) group(label, key string, edits func() error) (err error) {
	h := &d.history
	if h.groups == 0 {
		h.open = step{label: label, selectedBefore: d.Selected()}
	}
	begun, closes, selected := h.open.extent(), h.closes, d.Selected()
	h.groups++
	defer func() {
		if h.groups--; h.groups == 0 {
			h.close(key, d.Selected)
		}
	}()
	if err = edits(); err == nil {
		return nil
	}
	if h.closes != closes {
		begun = extent{}
	}
	return errors.Join(err, d.cutBack(&h.open, begun, selected))
}

// extent is how much a step holds.
type extent struct {
	changes, deeds int
}

func (s *step) extent() extent {
	return extent{len(s.changes), len(s.deeds)}
}

// cutBack takes back what the latest step holds beyond an extent, and selects some nodes if that was anything.
func (d *Document) cutBack(latest *step, kept extent, selected []string) error {
	kept = extent{min(kept.changes, len(latest.changes)), min(kept.deeds, len(latest.deeds))}
	if kept == latest.extent() {
		return nil
	}
	if err := d.enact(action.Reversed(latest.deeds[kept.deeds:]), reversed(latest.changes[kept.changes:])); err != nil {
		return err
	}
	latest.changes, latest.deeds = latest.changes[:kept.changes], latest.deeds[:kept.deeds]
	d.restoreSelection(selected)
	d.showEdits()
	return nil
}

func reversed(changes []change) []change {
	turned := make([]change, 0, len(changes))
	for _, each := range slices.Backward(changes) {
		turned = append(turned, change{each.node, each.to, each.from})
	}
	return turned
}

// replay makes all the changes or none.
func (d *Document) replay(changes []change) error {
	for index, each := range changes {
		if err := d.tree.put(each.node, each.to); err != nil {
			for _, made := range reversed(changes[:index]) {
				_ = d.tree.put(made.node, made.to) // The world has just held it so.
			}
			return err
		}
	}
	return nil
}

// UndoLabel names the step that Undo would take back, or is "".
func (d *Document) UndoLabel() string {
	if h := &d.history; h.done > 0 {
		return h.steps[h.done-1].label
	}
	return ""
}

// RedoLabel names the step that Redo would do, or is "".
func (d *Document) RedoLabel() string {
	if h := &d.history; h.done < len(h.steps) {
		return h.steps[h.done].label
	}
	return ""
}

// Undo takes back the last step.
func (d *Document) Undo() *action.Record {
	return d.travel("undo", -1)
}

// Redo does again the last step that was undone.
func (d *Document) Redo() *action.Record {
	return d.travel("redo", +1)
}

func (d *Document) travel(name string, direction int) *action.Record {
	e := d.begin(action.Command, name)
	if !e.allowed() {
		return e.publish()
	}
	d.finishGestures()
	d.closeStep()
	h := &d.history
	target := h.done + direction
	if target < 0 || target > len(h.steps) {
		e.record.End(action.Noop, action.Unchanged, fmt.Sprintf("there is nothing to %s", name))
		return e.publish()
	}
	taken := h.steps[min(h.done, target)]
	deeds, changes, selected, told := taken.deeds, taken.changes, taken.selectedAfter, "Redone: "
	if direction < 0 {
		deeds, changes, selected, told = action.Reversed(deeds), reversed(changes), taken.selectedBefore, "Undone: "
	}
	e.expectAll(changes)
	if err := d.enact(deeds, changes); err != nil {
		if len(deeds) > 0 {
			h.refused, err = taken, fmt.Errorf("cannot %s %q: %w. Edit > %s goes past it", name, taken.label, err, skipTitle)
		}
		e.record.Entities, e.written = nil, nil
		e.refuse(err)
		return e.publish()
	}
	h.done, h.refused = target, nil
	if len(deeds) > 0 {
		d.announce(told + taken.label)
	}
	if len(changes) == 0 {
		e.record.End(action.Committed, "", "")
	}
	if slices.ContainsFunc(changes, func(each change) bool { return (each.from.parent == nil) != (each.to.parent == nil) }) {
		d.restoreSelection(selected)
	}
	d.showEdits()
	return e.publish()
}
