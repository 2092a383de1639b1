package scripts

import (
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Referee is what carries out `multiplayer` and `net` on one side of a room.
type Referee interface {
	// Answer comes in the middle of a pass. An error is raised in the script.
	Answer(call *RoomCall) ([]value.Value, error)
	// SceneLoaded follows the building of a scene, before its scripts start.
	SceneLoaded(replaced bool)
	// Retracted says that a node is about to go because the script whose setup made it is starting again.
	Retracted(root world.Node)
	// Withdraw has the calls that such a script will make again come to nothing more.
	Withdraw(repeated func(call *RoomCall) bool)
	// Record returns what a saved world is to keep, and Resume takes that, or nil, once the world has been restored.
	Record() value.Value
	Resume(record value.Value)
}

// RoomCall is one [protocol.CallRoom]. Nothing in it has been checked. It may be kept.
type RoomCall struct {
	Name   string
	Caller world.Node

	arguments []value.Value
	group     *group
	made      protocol.Command
}

// Argument returns the argument in a place, or nil.
func (c *RoomCall) Argument(place int) value.Value {
	if place < len(c.arguments) {
		return c.arguments[place]
	}
	return value.Value{}
}

// BeforeTicks reports whether the call is made in `start` or `update`, which come before a frame's ticks.
func (c *RoomCall) BeforeTicks() bool {
	return c.group.pass.Stage == protocol.StageStart || c.group.pass.Stage == protocol.StageUpdate
}

// Recurs reports whether the call was made in the setup of a script that will make it again if it starts again.
func (c *RoomCall) Recurs() bool {
	return c.made.Setup && c.group.director.World.Alive(c.Caller)
}

// Require returns an error unless the caller's group has a right.
func (c *RoomCall) Require(right string) error {
	return c.group.require(right)
}

// MayChange returns an error unless the caller's group may change a node.
func (c *RoomCall) MayChange(node world.Node) error {
	return c.group.mayChange(node)
}

// MayMake returns an error unless the caller's group may have so many more nodes.
func (c *RoomCall) MayMake(nodes int) error {
	return c.group.mayMake(nodes)
}

// Made counts a subtree as one that the caller has made.
func (c *RoomCall) Made(root world.Node) {
	c.group.enter(root, &c.made)
}

func (g *group) callRoom(arguments []value.Value) ([]value.Value, error) {
	if len(arguments) < 3 {
		return nil, errors.New("the request is malformed")
	}
	call := &RoomCall{Name: arguments[0].Text(), Caller: arguments[1].Node(), arguments: arguments[3:], group: g}
	call.made = protocol.Command{Owner: call.Caller, Setup: arguments[2].Bool(), Maker: g.calling}
	switch {
	case g.director.Referee != nil:
		return g.director.Referee.Answer(call)
	case call.Name == protocol.RoomRemoteCall:
		return g.callOffline(call)
	default:
		return nil, errors.New("the game is in no room")
	}
}

// callOffline is net.rpc in a game that is both sides at once.
func (g *group) callOffline(call *RoomCall) ([]value.Value, error) {
	name, data := call.Argument(0).Text(), call.Argument(1)
	if err := errors.Join(g.require(protocol.RightNet), packet.CheckPayload(name, data)); err != nil {
		return nil, err
	}
	if !g.roomPostage.Pay(g.pass.Frame, name, data) {
		return []value.Value{value.Bool(false), value.String("rate_limited")}, nil
	}
	g.director.CallRemote(name, data, 0)
	return []value.Value{value.Bool(true)}, nil
}

// CallHook has a hook of multiplayer called in every group, at the next [Director.Settle] or after the next pass.
func (d *Director) CallHook(name string, arguments ...value.Value) {
	d.tellAll(protocol.Event{Kind: protocol.EventRoomHook, Name: name, Data: value.List(arguments...)})
}

// CallRemote is CallHook for a function of onRpc.
func (d *Director) CallRemote(name string, data value.Value, sender uint32) {
	d.tellAll(protocol.Event{Kind: protocol.EventRemoteCall, Name: name, Data: data, Ticket: sender})
}

func (d *Director) tellAll(event protocol.Event) {
	for _, group := range d.groups {
		group.tell(event)
	}
}

// SetVariable sets a variable as a script would.
func (d *Director) SetVariable(variable protocol.Variable, to value.Value) error {
	err := d.MirrorVariable(variable, to)
	if err == nil && d.variableSet != nil {
		d.variableSet(variable, to)
	}
	return err
}

// Settle runs the hooks that are waiting, and removes the doomed nodes. Call it between passes.
func (d *Director) Settle(inTick bool, moment Moment) {
	if d.unsettled() {
		defer d.Meter.Enter(d.Meter.Enter(timing.Scripts))
		d.settle(inTick, moment)
	}
}

// refereeVariable is the name under which a referee's record ends a saved world's variables.
const refereeVariable = "referee"

// savedVariables returns a dump of the variables, with the referee's record if there is one.
func (d *Director) savedVariables() value.Value {
	dump := d.variables.Dump()
	if d.Referee == nil {
		return dump
	}
	last := []value.Value{value.Number(float64(protocol.ScopeRoom)), value.NodeRef(world.Node{}), value.String(refereeVariable), d.Referee.Record()}
	return value.List(slices.Concat(dump.Items(), last)...)
}

// resumeVariables undoes savedVariables.
func (d *Director) resumeVariables(saved value.Value) {
	var record value.Value
	items := saved.Items()
	if last := len(items) - 4; last >= 0 && items[last].Int() == int(protocol.ScopeRoom) && items[last+2].Text() == refereeVariable {
		items, record = items[:last], items[last+3]
	}
	d.variables.Restore(value.List(items...))
	if d.Referee != nil {
		d.Referee.Resume(record)
	}
}
