package slots

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// playersScript keeps a player's own scripts apart from the server's, which a plugin that shares knows too.
const playersScript wire.Script = 1 << 63

// Shares returns how the plugin's state reaches the players of a room.
func (s *Slot) Shares() decl.Sharing {
	return s.description.Manifest.Shares
}

// Lives counts the processes that have filled the slot.
func (s *Slot) Lives() uint64 {
	return s.lives
}

// State returns all that the plugin keeps beyond the world, but for its callers. Call it between frames.
func (s *Slot) State() checkpoint.State {
	if !s.journal.Empty() {
		s.checkpoint()
	}
	return checkpoint.State{Slot: s.Name(), Format: s.description.Format.Name, Records: s.records.Records()}
}

// Shared reports whether the players of a room must hear of a deed.
func (s *Set) Shared(deed *Deed) bool {
	function, _ := s.Function(deed.Call.Function)
	return s.find(deed.Slot).Shares() != "" && !onlyAsks(function, &deed.Call)
}

func onlyAsks(function *decl.Function, call *wire.Call) bool {
	return function != nil && function.Asks && !slices.ContainsFunc(call.Arguments, func(given value.Value) bool { return !given.IsNil() })
}

// callShared answers a player's own script, which may not change what the plugin shares.
func (s *Set) callShared(target route, call *wire.Call) wire.Reply {
	slot := target.slot
	if onlyAsks(target.function, call) {
		own := *call
		own.Script |= playersScript
		reply := s.call(target, &own)
		return wire.Reply{Results: reply.Results, Error: reply.Error}
	}
	if !slot.warned[call.Function] {
		if slot.warned == nil {
			slot.warned = map[string]bool{}
		}
		slot.warned[call.Function] = true
		slot.logf(zerolog.WarnLevel, "%s does nothing on a player's side: the server's changes to %s reach every player, so call it from an authority script", call.Function, slot.Name())
	}
	var reply wire.Reply
	for _, result := range target.function.Results {
		reply.Results = append(reply.Results, emptyResult(&result))
	}
	return reply
}

func emptyResult(result *decl.Field) value.Value {
	switch kind := result.Type.Kind; {
	case result.Optional:
	case kind == decl.KindBool:
		return value.Bool(false)
	case kind == decl.KindNumber || kind == decl.KindInteger:
		return value.Number(0)
	case kind == decl.KindList:
		return value.List()
	}
	return value.Value{}
}

// localEdits keeps those of a phase's edits that the server's plugin will not have made for this side.
func (s *Slot) localEdits(edits []wire.Edit) []wire.Edit {
	nodes := s.set.World
	return slices.DeleteFunc(edits, func(edit wire.Edit) bool {
		if isSignal(&edit) {
			return s.Shares() != ""
		}
		if !nodes.Alive(edit.Node) || !edit.Parent.IsZero() && !nodes.Alive(edit.Parent) || edit.Kind == wire.EditCreate || edit.Kind == wire.EditSpawn {
			return true
		}
		if declared, found := s.set.Catalog.Lookup(edit.Name); found && edit.Kind == wire.EditSetComponent && declared.StaysLocal() {
			return false
		}
		return nodes.Table().Identity[edit.Node.Index].Flags&table.FlagRemote != 0
	})
}

func (s *Set) sharer(name string) (*Slot, error) {
	if slot := s.find(name); slot != nil && slot.Shares() != "" {
		return slot, nil
	}
	return nil, fmt.Errorf("the server shares the slot %.60q, and no plugin does that here; turn the slot on in project.toml", name)
}

// Repeat does on a player's side what a script of the server has done to a plugin that shares its calls.
// The call's edits are left out, since they come with the server's world. It is in the checkpoint on return.
func (s *Set) Repeat(name string, call *wire.Call) error {
	slot, err := s.sharer(name)
	if err != nil {
		return err
	}
	defer s.Seal()
	if call.Function == "" {
		slot.ScriptEnded(call.Script)
		return nil
	}
	target := s.functions[call.Function]
	if target.slot != slot || target.function.ReadOnly {
		return fmt.Errorf("the plugin in the slot %s has no function %.60q that changes it", name, call.Function)
	}
	if reply := s.call(target, call); reply.Error != "" {
		slot.logf(zerolog.WarnLevel, "the server's call of %s failed on this side: %s", call.Function, reply.Error)
	}
	return nil
}

// Adopt puts a plugin on a player's side in the state that the server's has.
func (s *Set) Adopt(state *checkpoint.State) error {
	slot, err := s.sharer(state.Slot)
	if err != nil {
		return err
	}
	if state.Format != slot.description.Format.Name {
		return fmt.Errorf("the server's plugin in the slot %s keeps the format %.60q, and this side's %q", state.Slot, state.Format, slot.description.Format.Name)
	}
	adopted := checkpoint.Of(state.Records)
	if slot.child == nil || slot.Shares() == decl.SharesRecords {
		return slot.blame(slot.adoptRunning(adopted))
	}
	if adopted.Bytes() == 0 && slot.records.Bytes() == 0 && slot.journal.Empty() {
		return nil
	}
	defer s.relay()
	return slot.blame(slot.adoptAfresh(adopted))
}

// adoptRunning hands records to the process that there is. If that is lost, its successor gets them.
func (s *Slot) adoptRunning(adopted checkpoint.Store) error {
	s.records = adopted
	s.journal.Clear()
	if s.child == nil {
		return nil
	}
	s.wake()
	if err := s.process.restore(adopted.Records()); err != nil && !s.Recover(err) {
		return err
	}
	return nil
}

// adoptAfresh starts another process with the records. If it refuses them, nothing has changed.
func (s *Slot) adoptAfresh(adopted checkpoint.Store) error {
	successor, err := s.launch(s.process.program)
	if err == nil {
		err = successor.prepare(s.set.Catalog.Declarations(), adopted.Records())
	}
	if err != nil {
		return err
	}
	s.orphan(false)
	s.takeOn(successor)
	s.records, s.fresh = adopted, fresh{}
	s.journal.Clear()
	if err := cmp.Or(s.release(), successor.catchUp()); err != nil {
		s.Recover(err)
	}
	return nil
}
