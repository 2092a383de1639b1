package scripts

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// steering is what goes into a pass of control scripts, and what comes out.
type steering struct {
	steers       []protocol.Steer
	given, taken []protocol.Reading
}

// Steer runs the control scripts for one tick, in one pass of each group that has any. On the
// server, those on nodes that have no Steer run too, with no input. Predicted scripts first adopt the
// given readings. It returns the readings that the Steers asked for, which last until the next call.
func (d *Director) Steer(steers []protocol.Steer, given []protocol.Reading, moment Moment) []protocol.Reading {
	d.steering = steering{steers, given, d.steering.taken[:0]}
	d.Run(protocol.StageSteer, moment)
	return d.steering.taken
}

// runsHere reports whether this side runs a node's scripts. It reads no file of one that does not.
func (d *Director) runsHere(node world.Node) bool {
	return d.Role == "" || d.Role.Runs(protocol.PlacementOf(node, d.World.Record(node)), d.remote(node))
}

func (d *Director) remote(node world.Node) bool {
	return d.World.Table().Identity[node.Index].Flags&table.FlagRemote != 0
}

// predicted reports whether a live node is one that this side predicts.
func (d *Director) predicted(node world.Node) bool {
	return d.Role == protocol.RoleClient && !d.remote(node) && protocol.PlacementOf(node, d.World.Record(node)) == protocol.PlacedControl
}

// runtime returns the runtime of the present pass, as far as the host can tell.
func (g *group) runtime() protocol.Runtime {
	if g.pass.Stage == protocol.StageSteer {
		return g.director.Role.Runtime(protocol.PlacedControl)
	}
	return g.director.Role.Runtime(protocol.PlacedPresentation)
}

// mayMove returns an error unless this side of a room may change a live node.
func (g *group) mayMove(node world.Node) error {
	director := g.director
	switch runtime := g.runtime(); {
	case runtime == protocol.RuntimeAuthority || director.predicted(node):
		return nil
	case runtime == protocol.RuntimePresentation && protocol.Presented(director.World, node):
		return nil
	default:
		return runtime.Refusal("a change to "+value.String(director.World.Record(node).Name).String(), protocol.RuntimeAuthority)
	}
}

// admits reports whether this side of a room carries out a command, and logs why not.
func (g *group) admits(command *protocol.Command) bool {
	err := g.mayCommand(command)
	if err != nil {
		g.refuse(command, err.Error())
	}
	return err == nil
}

func (g *group) mayCommand(command *protocol.Command) error {
	runtime, alive := g.runtime(), g.director.World.Alive(command.Node)
	if runtime == protocol.RuntimeAuthority {
		if command.Kind == protocol.CommandSetComponent && protocol.OnlyShown(command.Name) {
			return runtime.Refusal(fmt.Sprintf("a change to a %s", command.Name), protocol.RuntimePresentation)
		}
		return nil
	}
	switch command.Kind {
	case protocol.CommandLoadScene, protocol.CommandUnloadScene, protocol.CommandSetGravity:
		additive := command.Kind == protocol.CommandUnloadScene || command.Kind == protocol.CommandLoadScene && command.Data.Bool()
		if additive && runtime == protocol.RuntimePresentation {
			return nil
		}
		return runtime.Refusal("a change of the scene", protocol.RuntimeAuthority)
	case protocol.CommandDestroy, protocol.CommandSetParent:
		// The server goes on speaking of its nodes, so they stay where it has put them in the tree.
		if alive && command.Node.Index > protocol.LocalRows {
			return runtime.Refusal("destroying or reparenting a node of the server's", protocol.RuntimeAuthority)
		}
	case protocol.CommandSetVariable, protocol.CommandSetComponent, protocol.CommandRename, protocol.CommandSetLayer, protocol.CommandAddTag,
		protocol.CommandRemoveTag, protocol.CommandSetEnabled, protocol.CommandSetVisible, protocol.CommandSetPersistent:
		if command.Node.IsZero() {
			return runtime.Refusal("a change to the scene's variables", protocol.RuntimeAuthority)
		}
		if alive && (command.Kind != protocol.CommandSetComponent || !protocol.Shown(command.Name)) {
			return g.mayMove(command.Node)
		}
	}
	return nil
}

// mayAsk returns an error unless this side may make a call of the host or of a plugin.
func (g *group) mayAsk(call *wire.Call) error {
	director, runtime := g.director, g.runtime()
	if runtime == protocol.RuntimeSolo {
		return nil
	}
	duty := protocol.DutyOf(call.Function)
	if function, _ := director.Plugins.Function(call.Function); function != nil && protocol.Changes(function, call.Arguments) {
		duty = protocol.DutyAuthority
		if protocol.IsPush(call.Function) && len(call.Arguments) > 0 {
			if body := call.Arguments[0].Node(); director.World.Alive(body) && g.mayMove(body) == nil {
				return nil
			}
		}
	}
	effective, err := runtime.Admits(call.Function, duty)
	if err == nil && !effective {
		return runtime.Refusal(call.Function, protocol.RuntimeAuthority)
	}
	return err
}
