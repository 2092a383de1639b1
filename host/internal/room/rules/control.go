package rules

import (
	"maps"
	"slices"

	"github.com/rs/zerolog"
	"golang.org/x/time/rate"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxControlled is how many objects one player may control.
const maxControlled = 4

// soloAdvice is for a scene that was made for solo play, in which a room would silently ignore every key.
const soloAdvice = `no node has a Multiplayer component, so no player's input reaches the server's scripts; give a character "Multiplayer": {"playerSlot": 1}, or see docs/rooms.md`

// seat is what the rules keep about a player.
type seat struct {
	*server.Player
	// nodes are what the player controls, primary first. The slice is replaced, never changed.
	nodes            []world.Node
	actions, presets *rate.Limiter
	// briefed says that the player has been sent every fact.
	briefed bool
}

func (s *seat) participant() value.Value {
	return participant(s.ID, s.Slot)
}

// Controlled returns the live nodes that a player controls, primary first. The slice must not be changed.
func (r *Referee) Controlled(player *server.Player) []world.Node {
	r.catchUp()
	if seated := r.seats[player.ID]; seated != nil {
		return seated.nodes
	}
	return nil
}

func (r *Referee) joined(player *server.Player) {
	r.catchUp()
	r.seats[player.ID] = &seat{
		Player:  player,
		actions: rate.NewLimiter(rate.Limit(r.settings.ActionsPerSecond), int(r.settings.ActionsPerSecond)),
		// A message more than a player's side allows itself makes up for those that the network bunches.
		presets: rate.NewLimiter(presetsPerSecond, presetBurst+1),
	}
	r.set(subject{kind: kindSlot, player: player.ID}, value.Number(float64(player.Slot)))
	for _, node := range r.slotted {
		if r.settingsOf(node).Get("playerSlot").Int() == int(player.Slot) {
			r.offerToSlot(node)
		}
	}
	if !r.advised && len(r.known) == 0 {
		r.host.Logf(zerolog.InfoLevel, soloAdvice)
	}
	r.advised = true
	r.game.Scripts().CallHook(protocol.HookPlayerJoined)
}

func (r *Referee) newcomers(call *scripts.RoomCall) (players []value.Value, _ error) {
	maps.DeleteFunc(r.introduced, func(node world.Node, _ map[string]bool) bool { return !r.game.World().Alive(node) })
	if r.introduced[call.Caller] == nil {
		r.introduced[call.Caller] = map[string]bool{}
	}
	for _, player := range r.host.Players() {
		if told := r.introduced[call.Caller]; !told[player.ID] {
			told[player.ID] = true
			players = append(players, participant(player.ID, player.Slot))
		}
	}
	return players, nil
}

// left runs onPlayerLeft while the player's states and objects are still there, and then takes them away.
func (r *Referee) left(player *server.Player) {
	leaver, director := r.seats[player.ID], r.game.Scripts()
	r.set(subject{kind: kindSlot, player: player.ID}, value.Value{})
	director.CallHook(protocol.HookPlayerLeft, leaver.participant())
	if r.moment.Input != nil {
		director.Settle(false, r.moment)
	}
	r.catchUp()
	delete(r.seats, player.ID)
	for _, node := range leaver.nodes {
		r.dropAllOf(node)
		if r.endCopy(node, endControllerLeft, false) {
			director.Doom(node)
		}
		r.hand(node, nil)
		r.offerToSlot(node)
	}
	r.respawns = slices.DeleteFunc(r.respawns, func(waiting *order) bool { return waiting.controller == leaver })
	r.set(subject{kind: kindParticipant, player: player.ID}, value.Value{})
	r.set(subject{kind: kindPrivate, player: player.ID}, value.Value{})
	for _, told := range r.introduced {
		delete(told, player.ID)
	}
}

// offerToSlot gives an object that nobody controls to the player of its slot, if there is one with room for it.
func (r *Referee) offerToSlot(node world.Node) {
	slot := r.settingsOf(node).Get("playerSlot").Int()
	for _, player := range r.host.Players() {
		if seated := r.seats[player.ID]; int(player.Slot) == slot && seated != nil && r.controllers[node] == nil && len(seated.nodes) < maxControlled {
			r.hand(node, seated)
		}
	}
}

// hand gives a node to a player, or with nil to nobody.
func (r *Referee) hand(node world.Node, to *seat) {
	if from := r.controllers[node]; from != nil {
		delete(r.controllers, node)
		r.setControlled(from, without(slices.Clone(from.nodes), node))
	}
	if to != nil {
		r.controllers[node] = to
		r.setControlled(to, append(slices.Clip(to.nodes), node))
	}
}

func (r *Referee) setControlled(player *seat, nodes []world.Node) {
	player.nodes = nodes
	var ids []value.Value
	for _, node := range nodes {
		ids = append(ids, idOf(node))
	}
	var fact value.Value
	if len(ids) > 0 {
		fact = value.List(ids...)
	}
	r.set(subject{kind: kindControlled, player: player.ID}, fact)
}

func (r *Referee) controllable(node world.Node) bool {
	return protocol.PlacementOf(node, r.game.World().Record(node)) == protocol.PlacedControl && !r.settingsOf(node).Get("spawnTemplate").Bool()
}

func (r *Referee) setController(call *scripts.RoomCall) ([]value.Value, error) {
	node, to := r.object(call.Argument(0)), r.seats[call.Argument(1).Text()]
	switch {
	case node.IsZero():
		return outcome(reasonUnknownObject)
	case !r.controllable(node):
		return outcome(reasonNotControllable)
	case to == nil && !call.Argument(1).IsNil():
		return outcome(reasonUnknownParticipant)
	case r.controllers[node] == to:
	case to != nil && len(to.nodes) == maxControlled:
		return outcome(reasonTooMany)
	default:
		r.hand(node, to)
	}
	return outcome("")
}

func (r *Referee) setPrimary(call *scripts.RoomCall) ([]value.Value, error) {
	player, node := r.seats[call.Argument(0).Text()], r.object(call.Argument(1))
	switch {
	case player == nil:
		return outcome(reasonUnknownParticipant)
	case node.IsZero():
		return outcome(reasonUnknownObject)
	case r.controllers[node] != player:
		return outcome(reasonNotController)
	}
	r.setControlled(player, append([]world.Node{node}, without(slices.Clone(player.nodes), node)...))
	return outcome("")
}
