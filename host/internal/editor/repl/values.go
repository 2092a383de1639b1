package repl

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func texts(listed value.Value) (found []string) {
	for _, item := range listed.Items() {
		found = append(found, item.Text())
	}
	return found
}

func count[Number int | uint64](number Number) value.Value {
	return value.Number(float64(number))
}

func triple(parts [3]float64) value.Value {
	return value.Vector(geom.V(parts[0], parts[1], parts[2]))
}

// withoutHandles gives a game's nodes by their ids.
func withoutHandles(scene *document.Document, held value.Value) value.Value {
	return held.Map(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindNode {
			return value.String(scene.IDOf(leaf.Node()))
		}
		return leaf
	})
}

// recordValue adds `id`, which is that of the first row. It gives nil for nil.
func recordValue(record *action.Record) value.Value {
	if record == nil {
		return value.Value{}
	}
	entries := []value.Entry{
		value.Named("action", service.TextOrNil(record.Action)), value.Named("name", service.TextOrNil(record.Name)),
		value.Named("outcome", service.TextOrNil(record.Outcome)), value.Named("reason", service.TextOrNil(record.Reason)),
		value.Named("detail", service.TextOrNil(record.Detail)), value.Named("id", service.TextOrNil(record.ID())),
		value.Named("entities", service.List(record.Entities, rowValue)),
		value.Named("committed", count(record.Committed)), value.Named("changed", count(record.Changed)),
		value.Named("refused", count(record.Refused)), value.Named("seq", count(record.Seq)),
		value.Named("atMs", value.Number(record.AtMs)), value.Named("durationMs", value.Number(record.DurationMs)),
	}
	if gesture := record.Gesture; gesture != nil {
		entries = append(entries,
			value.Named("unit", value.String(gesture.Unit)), value.Named("pointerAsked", gesture.PointerAsked),
			value.Named("applied", gesture.Applied), value.Named("snapping", value.Bool(gesture.Snapping)),
			value.Named("snapIncrement", value.Number(gesture.SnapIncrement)))
	}
	return value.Table(entries...)
}

func rowValue(row action.Row) value.Value {
	return value.Table(
		value.Named("id", value.String(row.ID)), value.Named("before", stateValue(row.Before)),
		value.Named("requested", stateValue(row.Requested)), value.Named("after", stateValue(row.After)),
		value.Named("reason", service.TextOrNil(row.Reason)), value.Named("detail", service.TextOrNil(row.Detail)),
		value.Named("changed", value.Bool(row.Changed)))
}

func stateValue(state *action.State) value.Value {
	if state == nil {
		return value.Value{}
	}
	return value.Table(
		value.Named("name", value.String(state.Name)), value.Named("parent", service.TextOrNil(state.Parent)),
		value.Named("position", triple(state.Position)), value.Named("rotation", triple(state.Rotation)),
		value.Named("scale", triple(state.Scale)), value.Named("value", state.Value))
}
