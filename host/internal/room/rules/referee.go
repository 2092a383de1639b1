package rules

import (
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/combat"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// defaultHealth is that of an object which can be controlled, and has none of its own.
const defaultHealth = 100

// Referee is the rules on the server. It is a [scripts.Referee].
type Referee struct {
	side
	host    *server.Server
	arsenal *combat.Arsenal
	outbox  outbox

	cursor table.Cursor
	// known holds, by row, the nodes that have a Multiplayer component or that some fact is about.
	known map[uint32]world.Node
	// templates and slotted hold the spawn templates and the objects that have a slot, oldest first.
	templates, slotted []world.Node

	seats map[string]*seat
	// advised says that the scene has been checked for something to control, as it is when the first player joins.
	advised bool
	// controllers holds who controls each node that someone does.
	controllers map[world.Node]*seat
	// introduced holds, for each scene script's node, the players that it has been told of.
	introduced map[world.Node]map[string]bool

	copies   map[world.Node]*order
	respawns []*order
	// lifted holds the RigidBody that each held prop had, and throws the velocities of those that are to get theirs back.
	lifted map[world.Node]value.Value
	throws []throw
}

// Serve adds the rules to a room whose game has not begun. The caller has [Referee.Flush] called at the end of each frame.
func Serve(host *server.Server) *Referee {
	r := &Referee{
		host: host, known: map[uint32]world.Node{}, seats: map[string]*seat{}, controllers: map[world.Node]*seat{},
		introduced: map[world.Node]map[string]bool{}, copies: map[world.Node]*order{}, lifted: map[world.Node]value.Value{},
	}
	r.begin(host.Game)
	maps.Copy(r.handlers, map[string]handler{
		protocol.RoomNewcomers:  r.newcomers,
		protocol.RoomRemoteCall: needing(protocol.RightNet, r.callPlayers),

		"getLocalParticipant": func(*scripts.RoomCall) ([]value.Value, error) { return []value.Value{{}}, nil },
		"getPrivateState":     r.privateState,
		"sendAction":          needing(protocol.RightNet, r.sendAction),
		"sendEvent":           needing(protocol.RightNet, r.sendEvent),
		"fire":                needing(protocol.RightNet, r.fire),
		"setGameState":        needing(protocol.RightWorld, r.setGameState),
		"setParticipantState": needing(protocol.RightWorld, r.playerStateSetter(kindParticipant)),
		"setPrivateState":     needing(protocol.RightWorld, r.playerStateSetter(kindPrivate)),
		"setAvatarState":      needing(protocol.RightWorld, r.setAvatarState),
		"setController":       needing(protocol.RightWorld, r.setController),
		"setPrimary":          needing(protocol.RightWorld, r.setPrimary),
		"hold":                needing(protocol.RightWorld, r.hold),
		"release":             needing(protocol.RightWorld, r.release),
		"spawn":               needing(protocol.RightSpawn, r.spawn),
		"despawn":             needing(protocol.RightSpawn, r.despawn),
	})
	host.Add(server.Part{Begun: r.begun, Joined: r.joined, Left: r.left, Heard: r.heard, BeforeTick: r.beforeTick, AfterTick: r.afterTick, EndFrame: r.catchUp})
	return r
}

func (r *Referee) begun() (err error) {
	director := r.game.Scripts()
	director.Referee = r
	r.arsenal, err = combat.New(combat.Setup{
		World: r.game.World(), Plugins: r.game.Plugins(), Stage: r.game.Stage(), Settings: r.settings,
		TickRate: r.game.Files().Config.TickRate, Report: r.report, Remove: director.Doom,
	})
	if err == nil {
		r.catchUp()
	}
	return err
}

// Answer implements [scripts.Referee].
func (r *Referee) Answer(call *scripts.RoomCall) ([]value.Value, error) {
	r.catchUp()
	return r.answer(call)
}

// SceneLoaded implements [scripts.Referee].
func (r *Referee) SceneLoaded(replaced bool) {
	r.catchUp()
	if replaced {
		r.respawns = nil
		r.arsenal.EndScene()
		r.set(subject{kind: kindRevision}, value.Number(r.facts.get(subject{kind: kindRevision}).Number()+1))
	}
}

func (r *Referee) beforeTick(moment scripts.Moment) {
	r.countTick(moment)
	r.game.Scripts().Settle(true, moment)
	r.catchUp()
	r.carry()
}

func (r *Referee) afterTick(moment scripts.Moment) {
	r.catchUp()
	r.carry()
	r.arsenal.EndTick(r.host.Tick())
	r.despawnFallen()
	r.respawn()
	r.game.Scripts().Settle(true, moment)
}

// catchUp follows the nodes that have been made and destroyed.
func (r *Referee) catchUp() {
	nodes := r.game.World()
	entries, complete := r.cursor.Read(nodes.Table(), table.ChangeCreated|table.ChangeDestroyed)
	var rows []uint32
	for _, entry := range entries {
		rows = append(rows, entry.Row)
	}
	if !complete {
		rows = slices.Sorted(maps.Keys(r.known))
	}
	for _, row := range rows {
		if node, found := r.known[row]; found && !nodes.Alive(node) {
			r.forget(node)
		}
	}
	if !complete {
		rows = rows[:0]
		for node := range nodes.Subtree(world.Node{}) {
			rows = append(rows, node.Index)
		}
	}
	for _, row := range rows {
		if node := nodes.Table().Node(row); !node.IsZero() && r.known[row] != node {
			r.admit(node)
		}
	}
}

// admit acts on a new node's Multiplayer component.
func (r *Referee) admit(node world.Node) {
	settings := r.settingsOf(node)
	if settings.IsNil() {
		return
	}
	r.known[node.Index] = node
	if settings.Get("spawnTemplate").Bool() {
		r.templates = append(r.templates, node)
		r.game.World().SetFlag(node, table.FlagEnabled, false)
		return
	}
	health := settings.Get("health")
	if health.IsNil() && r.controllable(node) {
		health = value.Number(defaultHealth)
	}
	if !health.IsNil() {
		r.keepAvatar(node, value.Table(value.Named("health", health)))
	}
	if settings.Get("playerSlot").Int() > 0 {
		r.slotted = append(r.slotted, node)
		r.offerToSlot(node)
	}
}

// forget winds up all that was kept about a node that has been destroyed.
func (r *Referee) forget(node world.Node) {
	delete(r.known, node.Index)
	r.endCopy(node, endDestroyed, true)
	r.hand(node, nil)
	r.arsenal.Forget(node)
	r.set(subject{kind: kindAvatar, node: node}, value.Value{})
	r.set(subject{kind: kindHeld, node: node}, value.Value{})
	delete(r.lifted, node)
	r.templates, r.slotted = without(r.templates, node), without(r.slotted, node)
}

func without(nodes []world.Node, unwanted world.Node) []world.Node {
	return slices.DeleteFunc(nodes, func(node world.Node) bool { return node == unwanted })
}
