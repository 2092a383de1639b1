package slots

import (
	"errors"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Audience is the side of the host that runs scripts, as plugins' edits need it.
type Audience interface {
	Maker
	// Signal passes on an EditNotify, an EditDrop or an EditFire.
	Signal(edit *wire.Edit)
	// Redeclared says that a swap has changed a slot's functions or components.
	Redeclared(slot string)
}

// Maker carries out an EditCreate or an EditSpawn, under whatever limits apply.
type Maker interface {
	Make(edit *wire.Edit) (world.Node, error)
}

// PrefabOf returns what an EditCreate or an EditSpawn makes.
func PrefabOf(builder *stage.Stage, edit *wire.Edit) (*stage.Prefab, error) {
	if edit.Kind == wire.EditCreate {
		return stage.Empty(edit.Name), nil
	}
	return builder.Prefab(edit.Name)
}

// checkEdits refuses edits that an honest plugin cannot have sent.
func (s *Set) checkEdits(edits []wire.Edit) error {
	made := 0
	known := func(node world.Node) bool {
		place, promised := wire.PromisedPlace(node)
		return promised && place < made || s.World.Alive(node)
	}
	for index := range edits {
		edit := &edits[index]
		makes := edit.Kind == wire.EditCreate || edit.Kind == wire.EditSpawn
		switch {
		case isSignal(edit):
			if edit.Data.Kind() != value.KindList {
				return wire.ErrMalformed
			}
		case !makes && !known(edit.Node), !edit.Parent.IsZero() && !known(edit.Parent):
			return errors.New("it sent an edit for a node that does not exist")
		case !edit.Vector.Sane(), edit.Kind == wire.EditSetRotation && !edit.Rotation.Sane():
			return errors.New("it sent an edit with a number that is not finite or is out of range")
		case makes:
			made++
		}
	}
	return nil
}

func isSignal(edit *wire.Edit) bool {
	return edit.Kind == wire.EditNotify || edit.Kind == wire.EditDrop || edit.Kind == wire.EditFire
}

// Apply carries out edits that have been checked, up to the first that fails.
// The callbacks that were to be fired after that one are dropped.
func (s *Set) Apply(edits []wire.Edit, maker Maker) error {
	if len(edits) > 0 {
		s.Seal()
	}
	batch := editBatch{Set: s, maker: maker}
	var failure error
	for _, edit := range edits {
		switch {
		case failure == nil:
			failure = batch.apply(&edit)
		case edit.Kind == wire.EditFire || edit.Kind == wire.EditDrop:
			s.Audience.Signal(&wire.Edit{Kind: wire.EditDrop, Callback: edit.Callback})
		}
	}
	return failure
}

// applyPhaseEdits carries out the edits of the slot's outcome.
func (s *Slot) applyPhaseEdits() {
	if s.set.Mirrored {
		s.outcome.Edits = s.localEdits(s.outcome.Edits)
	}
	if len(s.outcome.Edits) == 0 {
		return
	}
	if err := s.set.Apply(s.outcome.Edits, s.set.Audience); err != nil {
		message := fmt.Sprintf("an edit by the plugin in the slot %s was dropped, with those after it: %v", s.Name(), err)
		s.set.Book.Add(logbook.Entry{Level: zerolog.ErrorLevel, Message: message, Process: s.Name()})
	}
}

// editBatch is one list of edits that is being applied.
type editBatch struct {
	*Set
	maker Maker
	made  []world.Node
}

// resolve returns the real node for a promised one.
func (b *editBatch) resolve(node world.Node) world.Node {
	if place, promised := wire.PromisedPlace(node); promised && place < len(b.made) {
		return b.made[place]
	}
	return node
}

func (b *editBatch) apply(edit *wire.Edit) error {
	edit.Node, edit.Parent = b.resolve(edit.Node), b.resolve(edit.Parent)
	if len(b.made) > 0 {
		edit.Data = edit.Data.Map(func(leaf value.Value) value.Value {
			if leaf.Kind() == value.KindNode {
				return value.NodeRef(b.resolve(leaf.Node()))
			}
			return leaf
		})
	}
	switch {
	case isSignal(edit):
		b.Audience.Signal(edit)
	case edit.Kind == wire.EditCreate || edit.Kind == wire.EditSpawn:
		if len(edit.Name) > protocol.MaxNameBytes {
			return fmt.Errorf("a name has %d bytes, over the limit of %d", len(edit.Name), protocol.MaxNameBytes)
		}
		made, err := b.maker.Make(edit)
		b.made = append(b.made, made)
		return err
	default:
		// No node is destroyed between the check and now, so the handles are still good.
		if err := b.change(edit); err != nil {
			return fmt.Errorf("the node %s: %w", value.String(b.World.Record(edit.Node).Name), err)
		}
	}
	return nil
}

func (b *editBatch) change(edit *wire.Edit) error {
	switch edit.Kind {
	case wire.EditSetParent:
		return b.World.SetParentInPlace(edit.Node, edit.Parent)
	case wire.EditSetComponent:
		return b.setComponent(edit)
	case wire.EditSetPosition:
		return b.World.SetWorldPosition(edit.Node, edit.Vector)
	case wire.EditSetRotation:
		b.World.SetWorldRotation(edit.Node, edit.Rotation)
	case wire.EditSetVelocity:
		b.World.SetVelocity(edit.Node, edit.Vector)
	case wire.EditSetAngularVelocity:
		b.World.SetAngularVelocity(edit.Node, edit.Vector)
	}
	return nil
}

func (b *editBatch) setComponent(edit *wire.Edit) error {
	fields := edit.Data
	if fields.Kind() != value.KindTable {
		return fmt.Errorf("the fields of a %s are %s; they must be a table", edit.Name, fields)
	}
	held, _ := b.World.Record(edit.Node).Component(edit.Name)
	for name, kept := range held.Entries() {
		if fields.Get(name.Text()).IsNil() {
			fields = fields.With(name.Text(), kept)
		}
	}
	checked, err := b.Catalog.Check(edit.Name, fields)
	if err != nil {
		return err
	}
	return b.World.SetComponent(edit.Node, edit.Name, checked.Given())
}
