package sdktest

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func (g *Game) applyEdits(edits []wire.Edit) error {
	var made []sdk.Node
	resolve := func(node sdk.Node) sdk.Node {
		if place, promised := wire.PromisedPlace(node); promised && place < len(made) {
			return made[place]
		}
		return node
	}
	for _, edit := range edits {
		edit.Node, edit.Parent = resolve(edit.Node), resolve(edit.Parent)
		edit.Data = edit.Data.Map(func(leaf value.Value) value.Value {
			if leaf.Kind() == value.KindNode {
				return value.NodeRef(resolve(leaf.Node()))
			}
			return leaf
		})
		if !edit.Parent.IsZero() && !g.world.Alive(edit.Parent) {
			return errors.New("an edit names a parent that does not exist")
		}
		var err error
		switch edit.Kind {
		case wire.EditFire, wire.EditNotify, wire.EditDrop:
			g.script.signal(&edit)
		case wire.EditCreate, wire.EditSpawn:
			var node sdk.Node
			node, err = g.make(&edit)
			made = append(made, node)
		default:
			err = g.change(&edit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) make(edit *wire.Edit) (sdk.Node, error) {
	blueprint, known := Blueprint{Name: edit.Name}, true
	if edit.Kind == wire.EditSpawn {
		blueprint, known = g.setup.Prefabs[edit.Name]
	}
	if !known {
		return sdk.Node{}, fmt.Errorf("%q is not among the test's prefabs", edit.Name)
	}
	blueprint.Parent = edit.Parent
	return g.create(&blueprint)
}

func (g *Game) change(edit *wire.Edit) error {
	w, row := g.world, edit.Node.Index
	if err := w.check("an edit", edit.Node, edit.Vector.Sane() && (edit.Kind != wire.EditSetRotation || edit.Rotation.Sane())); err != nil {
		return err
	}
	switch solid := w.has(row, table.FlagBody); {
	case edit.Kind == wire.EditSetParent:
		return w.setParent(row, edit.Parent.Index)
	case edit.Kind == wire.EditSetComponent:
		record := w.Record(row)
		if err := g.write(&record, edit.Name, edit.Data); err != nil {
			return err
		}
		return w.store(row, &record, table.ChangeRecord)
	case edit.Kind == wire.EditSetPosition:
		w.place(row, edit.Vector)
		w.logMove(row, table.ChangePosition, nil)
		w.seat(row, false)
	case edit.Kind == wire.EditSetRotation:
		w.turn(row, edit.Rotation.Normalized())
		w.logMove(row, table.ChangeRotation, nil)
	case edit.Kind == wire.EditSetVelocity && solid:
		w.Motion[row].Velocity = edit.Vector
		w.log(row, table.ChangeVelocity)
	case edit.Kind == wire.EditSetAngularVelocity && solid:
		w.Motion[row].AngularVelocity = edit.Vector
		w.log(row, table.ChangeAngularVelocity)
	}
	return nil
}

func (w *world) check(what string, node sdk.Node, sane bool) error {
	switch {
	case !w.Alive(node):
		return fmt.Errorf("there is %s for node %d, which does not exist", what, node.Index)
	case !sane:
		return fmt.Errorf("there is %s for %q with a number that is not finite or is out of range", what, w.Record(node.Index).Name)
	default:
		return nil
	}
}
