package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// farewellTime is how long the destroy hooks may take once the player has closed the game.
const farewellTime = 2 * time.Second

func objectHandlerOf(kind protocol.CommandKind) func(*group, *protocol.Command) {
	switch kind {
	case protocol.CommandSetVariable:
		return (*group).setVariable
	case protocol.CommandSetGravity:
		return (*group).setGravity
	case protocol.CommandRoomHook:
		return (*group).roomHook
	default:
		return nil
	}
}

// setVariable tells the other groups of a change, and this one if its copy has gone wrong.
func (g *group) setVariable(command *protocol.Command) {
	director := g.director
	variable := protocol.Variable{Scope: protocol.Scope(command.Ticket), Node: command.Node, Name: command.Name}
	event := protocol.Event{Kind: protocol.EventVariable, Ticket: command.Ticket, Node: command.Node, Name: command.Name, Data: command.Data}
	err := g.require(protocol.RightWorld)
	if !command.Node.IsZero() {
		if !director.World.Alive(command.Node) {
			return
		}
		err = g.mayChange(command.Node)
	}
	if err == nil {
		err = director.variables.Set(variable, command.Data)
	}
	if err != nil {
		g.refuse(command, fmt.Sprintf("the variable %s was not set: %v", value.String(cut(command.Name, 60)), err))
		event.Data = director.variables.Get(variable)
		g.tell(event)
		return
	}
	if director.variableSet != nil {
		director.variableSet(variable, command.Data)
	}
	for _, other := range director.groups {
		// Workers keep nothing that they have set until they are told.
		if other != g || g.apart() {
			other.tell(event)
		}
	}
}

func (g *group) setGravity(command *protocol.Command) {
	gravity, err := decl.Vector().Check("gravity", command.Data)
	if err = cmp.Or(g.require(protocol.RightWorld), err); err != nil {
		g.refuse(command, "gravity was not set: "+err.Error())
		return
	}
	g.director.World.SetGravity(gravity.Vector())
}

// roomHook needs no right, as a message needs none. It is for solo play: in a room these hooks speak for real players.
func (g *group) roomHook(command *protocol.Command) {
	known := slices.Contains([]string{protocol.HookPlayerAction, protocol.HookRoomEvent, protocol.HookStateChanged}, command.Name)
	if !known || g.director.Role != "" || !g.roomPostage.Pay(g.pass.Frame, command.Name, command.Data) {
		g.refuse(command, "a call of a hook of multiplayer was dropped")
		return
	}
	g.director.tellAll(protocol.Event{Kind: protocol.EventRoomHook, Name: command.Name, Data: command.Data})
}

// createObject answers protocol.CallCreateObject. No other child is running, and the caller takes in the new rows.
func (g *group) createObject(arguments []value.Value) ([]value.Value, error) {
	if len(arguments) != 5 {
		return nil, errors.New("the request is malformed")
	}
	director := g.director
	options, err := decl.Check(api.CreationOptions(), arguments[2])
	if err = cmp.Or(g.require(protocol.RightSpawn), err, checkName(options.Get("name").Text())); err != nil {
		return nil, err
	}
	var base *stage.Prefab
	if arguments[0].IsNil() {
		base, err = director.Stage.Prefab(arguments[1].Text())
	} else {
		base, err = stage.OfType(arguments[0].Text())
	}
	if err != nil {
		return nil, err
	}
	prefab, err := director.Stage.Vary(base, options)
	parent := options.Get("parent").Node()
	if err = cmp.Or(err, g.mayHangUnder(parent), g.mayMake(base.Nodes)); err != nil {
		return nil, err
	}
	root, err := director.Stage.Spawn(prefab, parent, options.Get("position"))
	if err != nil {
		return nil, err
	}
	g.enter(root, &protocol.Command{Owner: arguments[3].Node(), Setup: arguments[4].Bool(), Maker: g.calling})
	var made []value.Value
	for node := range director.World.Subtree(root) {
		made = append(made, value.NodeRef(node))
	}
	return made, nil
}

// End calls destroy on every object-style script. No frame may follow.
func (d *Director) End(moment Moment) {
	if d == nil {
		return
	}
	byDefault := d.Files.Config.ScriptStyle == project.StyleObject
	isObjectStyle := func(script *source) bool {
		is, _ := api.IsObjectStyle(script.Text, byDefault) // A script of no known style has never run.
		return is
	}
	defer d.Supervisor.Linger(farewellTime)()
	for _, group := range d.groups {
		if group.alive() && slices.ContainsFunc(group.sources, isObjectStyle) {
			group.tell(protocol.Event{Kind: protocol.EventEnding})
			group.run(protocol.StageEvents, false, moment)
		}
	}
}
