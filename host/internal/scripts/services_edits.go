package scripts

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// maxSequels is how many calls in one pass may leave work for its end.
const maxSequels = 4096

// A sequel is what a plugin's answer has left to do when the pass ends.
type sequel struct {
	call   wire.Call
	origin protocol.Origin
	edits  []wire.Edit
	repeat bool
}

// keepSequel holds what an answer leaves for later, or refuses the call if there is no room.
func (g *group) keepSequel(call *wire.Call, reply *wire.Reply) error {
	if len(reply.Edits) == 0 && !reply.Repeat {
		return nil
	}
	if len(g.sequels) == maxSequels {
		return fmt.Errorf("this pass has already made its limit of %d calls that edit the world", maxSequels)
	}
	origin := protocol.Origin{Script: g.calling}
	g.sequels = append(g.sequels, sequel{*call, origin, reply.Edits, reply.Repeat})
	return nil
}

// applySequels comes after the pass's own writes.
func (g *group) applySequels() {
	for index := range g.sequels {
		due := &g.sequels[index]
		if err := g.applySequel(due); err != nil {
			g.refuse(&protocol.Command{Origin: due.origin}, err.Error())
			value.List(due.call.Arguments...).Map(func(leaf value.Value) value.Value {
				if leaf.Kind() == value.KindFunction {
					g.tell(protocol.Event{Kind: protocol.EventCallbackDropped, Ticket: leaf.Ticket()})
				}
				return leaf
			})
		}
	}
	g.sequels = nil
}

func (g *group) applySequel(due *sequel) error {
	plugins, meter := g.director.Plugins, g.director.Meter
	if function, slot := plugins.Function(due.call.Function); function != nil && slices.Contains(slot.Manifest().Parts, function.Part) {
		defer meter.Enter(meter.Enter(meter.Named(slot.Name())))
		defer meter.BeginPart(function.Part).End()
	}
	err := plugins.Apply(due.edits, g)
	if err == nil && due.repeat {
		due.call.AfterPass = true
		reply := plugins.Call(&due.call)
		if _, err := reply.Unpack(); err != nil {
			return err
		}
		err = plugins.Apply(reply.Edits, g)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", due.call.Function, err)
	}
	return nil
}

// Make implements slots.Maker for the group's calls. The nodes count as its own.
// A prefab can bring scripts, so that takes the right to spawn.
func (g *group) Make(edit *wire.Edit) (world.Node, error) {
	if err := g.require(protocol.RightSpawn); err != nil && edit.Kind == wire.EditSpawn {
		return world.Node{}, err
	}
	prefab, err := slots.PrefabOf(g.director.Stage, edit)
	if err != nil {
		return world.Node{}, err
	}
	if err := g.mayMake(prefab.Nodes); err != nil {
		return world.Node{}, err
	}
	root, err := g.director.Stage.Spawn(prefab, edit.Parent, value.Value{})
	if err == nil {
		g.enter(root, &protocol.Command{})
	}
	return root, err
}

// Make implements slots.Maker for the plugins' phases.
func (d *Director) Make(edit *wire.Edit) (world.Node, error) {
	prefab, err := slots.PrefabOf(d.Stage, edit)
	if err != nil {
		return world.Node{}, err
	}
	return d.Stage.Spawn(prefab, edit.Parent, value.Value{})
}

// Signal implements slots.Audience. A callback of a process that has been lost goes nowhere.
func (d *Director) Signal(edit *wire.Edit) {
	ticket := uint32(edit.Callback.Ticket)
	for _, group := range d.groups {
		if group.scriptOf(uint32(edit.Callback.Script)) != edit.Callback.Script {
			continue
		}
		if edit.Kind != wire.EditDrop {
			group.tell(protocol.Event{Kind: protocol.EventCallback, Ticket: ticket, Data: edit.Data})
		}
		if edit.Kind != wire.EditNotify {
			group.tell(protocol.Event{Kind: protocol.EventCallbackDropped, Ticket: ticket})
		}
	}
}

// RunCallbacks runs the callbacks that plugins have fired in the phases of a tick.
func (d *Director) RunCallbacks(moment Moment) {
	d.Settle(true, moment)
}
