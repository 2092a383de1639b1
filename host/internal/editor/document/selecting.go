package document

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Selection returns the scopes. Nodes are in the scope selection.Entity.
func (d *Document) Selection() *selection.Scopes {
	return &d.scopes
}

func (d *Document) entities() *selection.Scope {
	return d.scopes.Scope(selection.Entity)
}

func refOf(id string) selection.Ref {
	return selection.Ref{Kind: selection.Entity, ID: id}
}

func refsOf(ids []string) []selection.Ref {
	refs := make([]selection.Ref, len(ids))
	for index, id := range ids {
		refs[index] = refOf(id)
	}
	return refs
}

// Selected returns the selected nodes' ids in the order chosen. The slice is shared, and must not be changed.
func (d *Document) Selected() []string {
	if d.selected == nil && d.entities().Count() > 0 {
		for _, ref := range d.entities().Get() {
			d.selected = append(d.selected, ref.ID)
		}
	}
	return slices.Clip(d.selected)
}

// IsSelected reports whether a node is selected.
func (d *Document) IsSelected(id string) bool {
	return d.entities().Contains(refOf(id))
}

// Primary returns the node that was chosen last, or "".
func (d *Document) Primary() string {
	primary, _ := d.entities().Primary()
	return primary.ID
}

// Select changes the selection. Replace with no ids clears it. The record has a row for
// each node that was named or let go, whose value says whether it is selected.
func (d *Document) Select(how How, ids ...string) *action.Record {
	e := d.begin(action.Select, "select")
	before, primary := d.Selected(), d.Primary()
	wanted := map[string]bool{}
	var named []string
	for _, id := range ids {
		if _, found := d.Handle(id); !found {
			e.missing(id)
		} else if _, repeated := wanted[id]; !repeated {
			named, wanted[id] = append(named, id), how == Replace || how == Add || how == Toggle && !d.IsSelected(id)
		}
	}
	if len(named) == 0 && len(ids) > 0 {
		return e.publish()
	}
	first := len(e.record.Entities)
	for _, id := range named {
		e.expectSelected(id, wanted[id])
	}
	for _, id := range before {
		if how == Replace && !wanted[id] {
			e.expectSelected(id, false)
		}
	}
	d.changeSelection(how, named, wanted)
	for index := first; index < len(e.record.Entities); index++ {
		row := &e.record.Entities[index]
		row.After = selectedAs(row.Before, d.IsSelected(row.ID))
		row.Changed = !row.After.Value.Equal(row.Before.Value)
		if promoted := row.ID == d.Primary() && row.ID != primary; !row.Changed && !promoted {
			row.Reason = action.Unchanged
		}
	}
	return e.publish()
}

func (d *Document) changeSelection(how How, named []string, wanted map[string]bool) {
	var kept []string
	if how != Replace {
		for _, id := range d.Selected() {
			if stays, mentioned := wanted[id]; stays || !mentioned {
				kept = append(kept, id)
			}
		}
	}
	for _, id := range named {
		if wanted[id] {
			kept = append(kept, id)
		}
	}
	d.entities().Set(refsOf(kept)...)
}

func (e *edit) expectSelected(id string, wanted bool) {
	state := &action.State{}
	if handle, found := e.Handle(id); found {
		shown := content{}
		shown.Name = e.World().Record(handle).Name
		shown.setPose(livePose(e.World(), handle))
		state = e.state(&shown, e.IDOf(e.World().Parent(handle)))
	}
	state.Value = value.Bool(e.IsSelected(id))
	e.record.Entities = append(e.record.Entities, action.Row{ID: id, Before: state, Requested: selectedAs(state, wanted)})
}

func selectedAs(state *action.State, selected bool) *action.State {
	if state.Value.Bool() == selected {
		return state
	}
	changed := *state
	changed.Value = value.Bool(selected)
	return &changed
}

// Click selects what a pick found. The zero handle is a click on nothing.
func (d *Document) Click(how How, picked world.Node) *action.Record {
	for ; d.World().Alive(picked); picked = d.World().Parent(picked) {
		if id := d.IDOf(picked); id != "" {
			return d.Select(how, id)
		}
	}
	return d.Miss(how, action.HitNothing)
}

// Miss records a click that selected nothing, for action.HitNothing or action.PointerBlocked.
// A plain click on nothing clears the selection.
func (d *Document) Miss(how How, reason action.Reason) *action.Record {
	e := d.begin(action.Select, "select")
	if reason == action.PointerBlocked {
		e.record.End(action.Refused, reason, "")
		return e.publish()
	}
	e.record.End(action.Noop, action.HitNothing, "")
	if how == Replace {
		for index, id := range d.Selected() {
			e.expectSelected(id, false)
			row := &e.record.Entities[index]
			row.After, row.Changed = row.Requested, true
		}
		d.entities().Clear()
	}
	return e.publish()
}

// restoreSelection selects those of some nodes that are in the scene.
func (d *Document) restoreSelection(ids []string) {
	d.entities().Set(slices.DeleteFunc(refsOf(ids), func(ref selection.Ref) bool { return d.tree.byID[ref.ID] == nil })...)
}

// pruneSelection lets go of the nodes that have left the scene.
func (d *Document) pruneSelection() {
	if d.tree.shrunk {
		d.tree.shrunk = false
		d.entities().Remove(slices.DeleteFunc(d.entities().Get(), func(ref selection.Ref) bool { return d.tree.byID[ref.ID] != nil })...)
	}
}
