package document

import "github.com/bulkhead-engine/bulkhead/host/internal/editor/action"

// gesture is an edit that stays open from a press to a release.
type gesture struct {
	edit *edit
	// ending waits for the document to stop being busy.
	ending func() *action.Record
	ended  *action.Record
}

func (g *gesture) active() bool {
	return g.ended == nil && g.ending == nil
}

// finish ends the gesture in one way, unless it has ended in another. While the document is
// busy that is left to the next frame, and the record that is returned is not a published one.
func (g *gesture) finish(ending func() *action.Record) *action.Record {
	if g.ended != nil {
		return g.ended
	}
	if g.ending == nil {
		g.ending = ending
	}
	if g.edit.busy {
		waiting := &action.Record{Action: g.edit.record.Action, Name: g.edit.record.Name}
		return g.edit.records.Finish(waiting.End(action.Noop, action.Unchanged, "it ends with the next frame"), g.edit.began)
	}
	g.ended = g.ending()
	return g.ended
}

// tendGestures ends those that were let go while the document was busy, or that have lost their nodes.
func (d *Document) tendGestures() {
	if drag := d.drag; drag != nil && !drag.Active() {
		drag.End()
	}
	if d.stroke != nil && !d.stroke.Active() {
		d.stroke.End()
	}
}

// finishGestures commits what is being held, before something that must not lose it.
func (d *Document) finishGestures() {
	if d.drag != nil {
		d.drag.End()
	}
	if d.stroke != nil {
		d.stroke.End()
	}
}

// abandonGestures ends what is being held, when there is nothing left to commit it to.
func (d *Document) abandonGestures(cause string) {
	if drag := d.drag; drag != nil {
		drag.finish(func() *action.Record { return drag.takeBack(action.Refused, action.CommitFailed, cause) })
	}
	if stroke := d.stroke; stroke != nil {
		stroke.finish(func() *action.Record { return stroke.takeBack(action.Refused, action.CommitFailed, cause) })
	}
}
