package document_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// held returns a drag that has moved some nodes.
func (d *desk) held(offset geom.Vec3, ids ...string) *document.Drag {
	d.Select(document.Replace, ids...)
	drag := d.BeginDrag(document.DragOptions{})
	drag.Translate(offset)
	return drag
}

type cause struct {
	kind    action.Kind
	outcome action.Outcome
	bring   func(*desk) *action.Record
}

func gestureCauses() map[action.Reason]cause {
	east := geom.V(1, 0, 0)
	return map[action.Reason]cause{
		action.EntityMissing: {action.Drag, action.Partial, func(d *desk) *action.Record {
			drag := d.held(east, "crate", "arm")
			d.Delete("crate")
			return drag.End()
		}},
		action.WriteRefused: {action.Drag, action.Refused, func(d *desk) *action.Record {
			defer d.at("crate", geom.V(0, 5, 0))
			return d.held(geom.V(1e54, 0, 0), "crate").End()
		}},
		action.WriteDiverged: {action.Drag, action.Partial, func(d *desk) *action.Record {
			body := func(name string, fields ...value.Entry) string {
				return d.Create(document.Spec{Name: name, Components: []scene.Component{{Name: "CelestialBody", Fields: value.Table(fields...)}}}).ID()
			}
			body("Sun")
			record := d.held(east, body("Moon", value.Named("parent", value.String("Sun")), value.Named("a", value.Number(500)))).End()
			equal(d.t, "the position asked for", record.Entities[0].Requested.Position, [3]float64{501, 0, 0})
			equal(d.t, "the position held", record.Entities[0].After.Position, [3]float64{500, 0, 0})
			return record
		}},
		action.PivotLost: {action.Drag, action.Cancelled, func(d *desk) *action.Record {
			defer d.at("crate", geom.V(0, 5, 0))
			d.held(east, "crate")
			d.Select(document.Replace)
			d.frames(1)
			return d.Records().Last(action.Drag)
		}},
		action.UserCancelled: {action.Drag, action.Cancelled, func(d *desk) *action.Record {
			defer d.at("crate", geom.V(0, 5, 0))
			return d.held(east, "crate").Cancel()
		}},
		action.CommitFailed: {action.Drag, action.Refused, func(d *desk) *action.Record {
			drag := d.held(east, "crate")
			d.NewScene()
			return drag.End()
		}},
		action.Unchanged:      {action.Drag, action.Noop, func(d *desk) *action.Record { return d.held(geom.Vec3{}, "crate").End() }},
		action.HitNothing:     {action.Select, action.Noop, func(d *desk) *action.Record { return d.Click(document.Replace, world.Node{}) }},
		action.PointerBlocked: {action.Grab, action.Refused, func(d *desk) *action.Record { d.BlockedGrab(); return d.BlockedGrab() }},
	}
}

func commandCauses() map[action.Reason]cause {
	return map[action.Reason]cause{
		action.SelectionEmpty: {action.Delete, action.Noop, func(d *desk) *action.Record { return d.Delete() }},
		action.DuplicateRefused: {action.Duplicate, action.Refused, func(d *desk) *action.Record {
			d.Play(document.PlayOptions{})
			defer d.Stop()
			return d.Duplicate("crate")
		}},
		action.DespawnRefused: {action.Delete, action.Refused, func(d *desk) *action.Record {
			d.Play(document.PlayOptions{})
			defer d.Stop()
			return d.Delete("crate")
		}},
		action.CommandMissing:  {action.Command, action.Refused, func(d *desk) *action.Record { return d.Run("delte") }},
		action.CommandDisabled: {action.Command, action.Refused, func(d *desk) *action.Record { return d.Run("undo") }},
		action.PredicateRaised: {action.Command, action.Refused, func(d *desk) *action.Record {
			d.Register(document.Command{Name: "odd", Enabled: func(document.Context) (bool, error) { return true, errors.New("no idea") }})
			return d.Run("odd")
		}},
		action.BodyRaised: {action.Command, action.Refused, func(d *desk) *action.Record {
			defer d.at("crate", geom.V(0, 5, 0))
			d.Register(document.Command{Name: "rash", Body: func(document.Context) error {
				d.Delete("crate")
				panic("half done")
			}})
			return d.Run("rash")
		}},
	}
}

func TestEveryReasonHasItsCause(t *testing.T) {
	d := openScene(t, yard)
	equal(t, "the number of reasons", len(action.Reasons()), 16)
	for _, reason := range action.Reasons() {
		t.Run(string(reason), func(t *testing.T) {
			d.t = t
			d.must(d.OpenScene("main"))
			known, found := gestureCauses()[reason]
			if !found {
				known = commandCauses()[reason]
			}
			record := d.want(known.bring(d), known.outcome, reason)
			if record != d.Records().Last(known.kind) || record.Detail == "" {
				t.Errorf("it is not the last %s that was published, or has no detail: %+v", known.kind, record)
			}
			_, err := json.Marshal(d.Records().Observe())
			check(t, err)
		})
	}
}

func TestARecordHasBeforeRequestedAndAfter(t *testing.T) {
	d := openScene(t, yard)
	record := d.want(d.SetField(ids("crate", "floor", "arm", "gone"), "RigidBody", "mode", value.String("static")), action.Partial, action.EntityMissing)
	equal(t, "the counts", [3]int{record.Committed, record.Changed, record.Refused}, [3]int{1, 1, 2})
	for _, row := range record.Entities {
		equal(t, row.ID, row.Reason, map[string]action.Reason{"floor": action.Unchanged, "arm": action.WriteRefused, "gone": action.EntityMissing}[row.ID])
		if row.ID == "crate" {
			equal(t, "its values", [3]string{row.Before.Value.Text(), row.Requested.Value.Text(), row.After.Value.Text()}, [3]string{"", "static", "static"})
		}
	}
}

func TestOnePressIsOneGrab(t *testing.T) {
	d := openScene(t, yard)
	first := d.BlockedGrab()
	equal(t, "the same frame's", d.BlockedGrab(), first)
	d.frames(1)
	equal(t, "the next frame's number", d.BlockedGrab().Seq, first.Seq+1)
	if d.BeginDrag(document.DragOptions{}) != nil {
		t.Error("a drag began with nothing selected")
	}
	d.want(d.Records().Last(action.Grab), action.Noop, action.SelectionEmpty)
}

func TestACommandIsOneStepOnTheFocusedScope(t *testing.T) {
	d := openScene(t, yard)
	before := d.text()
	d.Register(document.Command{Name: "triplets", Title: "Triplets", Body: func(context document.Context) error {
		for range 3 {
			d.Create(document.Spec{Template: context.Arguments[0].Text(), Parent: context.Primary.ID})
		}
		return nil
	}})
	d.Select(document.Replace, "crate")
	equal(t, "the rows", d.must(d.Run("triplets", value.String("cube"))).Changed, 3)
	equal(t, "the children", len(d.Children("crate")), 3)
	equal(t, "the label", d.UndoLabel(), "Triplets")
	d.must(d.Run("undo"))
	equal(t, "the scene", d.text(), before)
	equal(t, "the selection", d.Primary(), "crate")

	d.Selection().Scope("asset").Clear()
	d.want(d.Run("delete"), action.Refused, action.CommandDisabled)
	d.Select(document.Add, "arm")
	equal(t, "the nodes deleted", d.must(d.Run("delete")).Changed, 2)
}
