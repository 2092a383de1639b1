package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// ledger is the live nodes that a group has made.
type ledger struct {
	// made holds all of them, but only for a group that is contained.
	made map[world.Node]bool
	// setup holds the roots that top-level code and start made.
	setup map[world.Node]maker
	edits componentEdits
}

// maker is the script instance that made a node.
type maker struct {
	script uint32
	node   world.Node
}

// strike takes out a subtree that is about to be destroyed.
func (l *ledger) strike(nodes *world.World, root world.Node) {
	if len(l.made) == 0 && len(l.setup) == 0 {
		return
	}
	for node := range nodes.Subtree(root) {
		delete(l.made, node)
		delete(l.setup, node)
	}
}

// enter records a subtree that a command has made.
func (g *group) enter(root world.Node, command *protocol.Command) {
	if g.ledger.made == nil {
		g.ledger.made = map[world.Node]bool{}
		g.ledger.setup = map[world.Node]maker{}
	}
	if command.Setup {
		g.ledger.setup[root] = maker{command.Maker, command.Owner}
	}
	if !protocol.Contained(g.config.Allow, g.config.MaxNodes) {
		return
	}
	for node := range g.director.World.Subtree(root) {
		g.ledger.made[node] = true
		g.tell(protocol.Event{Kind: protocol.EventMade, Node: node})
	}
}

// tell queues an event, unless there is no process to hear it.
func (g *group) tell(event protocol.Event) {
	if g.alive() {
		g.events = append(g.events, event)
	}
}

// retract removes what the instances of a script, in a share of the nodes, made in their top-level code
// and start. Script 0 stands for all the group's scripts. What an instance that
// will not start again has made stays, since nothing would make it anew.
func (g *group) retract(script uint32, share protocol.Share) {
	director := g.director
	restarts := func(by maker) bool {
		source := g.source(by.script)
		chosen := by.script == script || (script == 0 && source != nil && !source.Stopped)
		return chosen && share.Holds(by.node.Index) && director.World.Alive(by.node)
	}
	if director.Referee != nil {
		director.Referee.Withdraw(func(call *RoomCall) bool {
			return call.group == g && call.made.Setup && restarts(maker{call.made.Maker, call.made.Owner})
		})
	}
	for _, root := range g.inSceneOrder(slices.Collect(maps.Keys(g.ledger.setup))) {
		if restarts(g.ledger.setup[root]) {
			director.doomed = append(director.doomed, root)
			if director.Referee != nil {
				director.Referee.Retracted(root)
			}
		}
	}
}

func (g *group) inSceneOrder(nodes []world.Node) []world.Node {
	identities := &g.director.World.Table().Identity
	slices.SortFunc(nodes, func(a, b world.Node) int { return cmp.Compare(identities[a.Index].Order, identities[b.Index].Order) })
	return nodes
}

// owns reports whether a node, or one above it, carries one of the group's scripts or was made by it.
func (g *group) owns(node world.Node) bool {
	nodes := g.director.World
	for ; !node.IsZero(); node = nodes.Parent(node) {
		if g.ledger.made[node] {
			return true
		}
		for _, script := range nodes.Record(node).Scripts {
			if source := g.director.sources[script.Path]; source != nil && source.group == g {
				return true
			}
		}
	}
	return false
}

func (g *group) lacks(right string) error {
	return fmt.Errorf("the `allow` of the script group %s does not list %q", g.config.Name, right)
}

// require returns an error unless the group has a right.
func (g *group) require(right string) error {
	if !g.config.Allows(right) {
		return g.lacks(right)
	}
	return nil
}

// mayChange returns an error unless the group may change a live node.
func (g *group) mayChange(node world.Node) error {
	if g.config.Allows(protocol.RightWorld) || g.owns(node) {
		return nil
	}
	return g.lacks(protocol.RightWorld)
}

// mayHangUnder returns an error unless the group may give a node this parent, which can be zero.
func (g *group) mayHangUnder(parent world.Node) error {
	switch {
	case parent.IsZero():
		return nil
	case !g.director.World.Alive(parent):
		return errors.New("the parent no longer exists")
	default:
		return g.mayChange(parent)
	}
}

// mayMake returns an error unless the world and max_nodes leave room for so many more.
func (g *group) mayMake(nodes int) error {
	if g.director.World.Count()+nodes > world.MaxNodes {
		return fmt.Errorf("the world is full: it holds at most %d nodes", world.MaxNodes)
	}
	if live := len(g.ledger.made); live+nodes > g.config.MaxNodes {
		return fmt.Errorf("the script group %s has %d live nodes, and %d more would pass its `max_nodes` of %d", g.config.Name, live, nodes, g.config.MaxNodes)
	}
	return nil
}

// spawn carries out CommandSpawn and CommandCreate.
func (g *group) spawn(command *protocol.Command) {
	answer := protocol.Event{Kind: protocol.EventSpawned, Ticket: command.Ticket}
	prefab, err := g.prefabOf(command)
	if err == nil {
		answer.Data = value.Number(float64(prefab.Nodes))
		err = cmp.Or(g.mayHangUnder(command.Node), g.mayMake(prefab.Nodes))
	}
	if err == nil {
		answer.Node, err = g.director.Stage.Spawn(prefab, command.Node, command.Data)
	}
	switch {
	case err == nil:
		g.enter(answer.Node, command)
	case command.Kind == protocol.CommandCreate:
		g.refuse(command, fmt.Sprintf("createNode(%s): %v", value.String(command.Name), err))
	default:
		g.refuse(command, fmt.Sprintf("spawn(%s): %v", value.String(command.Name), err))
	}
	if command.Ticket != 0 {
		g.tell(answer)
	}
}

func (g *group) prefabOf(command *protocol.Command) (*stage.Prefab, error) {
	if err := cmp.Or(g.require(protocol.RightSpawn), checkName(command.Name)); err != nil {
		return nil, err
	}
	if command.Kind == protocol.CommandCreate {
		return stage.Empty(command.Name), nil
	}
	return g.director.Stage.Prefab(command.Name)
}
