// Package rules carries out `multiplayer` and `net` in a room: who controls what, states, messages,
// spawned copies, held props and damage. The server's [Referee] decides, and tells each player's side
// the facts, from which scripts on either side get the same answers.
package rules

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/combat"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The reasons for which a call is turned away.
const (
	reasonRate               = combat.ReasonRate
	reasonTooMany            = combat.ReasonTooMany
	reasonTooLarge           = "too_large"
	reasonUndeclared         = "undeclared"
	reasonUnknownParticipant = "unknown_participant"
	reasonUnknownObject      = "unknown_object"
	reasonUnknownTemplate    = "unknown_template"
	reasonNoController       = "no_controller"
	reasonNotControllable    = "not_controllable"
	reasonNotController      = "not_controller"
	reasonNotSpawned         = "not_spawned"
	reasonNotProp            = "not_a_prop"
	reasonHeld               = "already_held"
	reasonNotHeld            = "not_held"
)

// A player may send presetBurst preset messages at once, and then presetsPerSecond.
const (
	presetBurst      = 3
	presetsPerSecond = 1
)

// handler carries out one function. An error is raised in the script.
type handler func(call *scripts.RoomCall) ([]value.Value, error)

// side is what the server and a player have alike.
type side struct {
	game     *game.Game
	settings *project.Multiplayer
	facts    facts
	handlers map[string]handler
	// moment is that of the latest tick, and elapsed the time of all the ticks so far.
	moment  scripts.Moment
	elapsed time.Duration
}

func (s *side) begin(playing *game.Game) {
	s.game, s.settings, s.handlers = playing, &playing.Files().Config.Multiplayer, map[string]handler{}
	for name, read := range s.readers() {
		s.handlers[name] = func(call *scripts.RoomCall) ([]value.Value, error) { return []value.Value{read(call.Argument(0))}, nil }
	}
}

func (s *side) answer(call *scripts.RoomCall) ([]value.Value, error) {
	if handle := s.handlers[call.Name]; handle != nil {
		return handle(call)
	}
	return nil, fmt.Errorf("this side of a room cannot do %.60q", call.Name)
}

// needing has a function refuse the groups that lack a right.
func needing(right string, handle handler) handler {
	return func(call *scripts.RoomCall) ([]value.Value, error) {
		if err := call.Require(right); err != nil {
			return nil, err
		}
		return handle(call)
	}
}

// outcome returns true, or false and a reason that is not empty.
func outcome(reason string) ([]value.Value, error) {
	if reason == "" {
		return []value.Value{value.Bool(true)}, nil
	}
	return []value.Value{value.Bool(false), value.String(reason)}, nil
}

func (s *side) countTick(moment scripts.Moment) {
	s.moment = moment
	s.elapsed += time.Duration(moment.Delta * float64(time.Second))
}

// allows spends from a limit that runs on game time, so that a slow machine refuses no more than a fast one.
func (s *side) allows(limit *rate.Limiter) bool {
	return limit.AllowN(time.Unix(1, 0).Add(s.elapsed), 1)
}

// object returns the live node with an id, or zero.
func (s *side) object(id value.Value) world.Node {
	if node := protocol.NodeWithID(id.Number()); s.game.World().Alive(node) {
		return node
	}
	return world.Node{}
}

// settingsOf returns a node's Multiplayer component, or nil.
func (s *side) settingsOf(node world.Node) value.Value {
	if node.IsZero() {
		return value.Value{}
	}
	settings, _ := s.game.World().Record(node).Component(protocol.MultiplayerComponent)
	return settings
}

func participant(id string, slot uint32) value.Value {
	return value.Table(value.Named("id", value.String(id)), value.Named("playerSlot", value.Number(float64(slot))))
}

// declared reports whether a list of the project's admits a name.
func declared(names []string, name string) bool {
	return names == nil || slices.Contains(names, name)
}

// checkPayload returns an error for a name or data that could never be sent, and a reason for data that is only too large.
func checkPayload(name string, data value.Value) (reason string, err error) {
	if packet.CheckPayload(name, data) == nil {
		return "", nil
	}
	return reasonTooLarge, cmp.Or(packet.CheckPayload(name, value.Value{}), packet.CheckData(data, math.MaxInt, math.MaxInt))
}

func (s *side) presetWithKey(key string) int {
	return slices.IndexFunc(s.settings.Presets, func(preset project.Preset) bool { return preset.Key == key })
}

// callShotHooks tells this side's scripts of a shot.
func (s *side) callShotHooks(shot *combat.Shot) {
	told := value.Table(
		value.Named("shot", value.Number(float64(shot.Serial))), value.Named("weapon", value.String(s.settings.Weapons[shot.Weapon].ID)),
		value.Named("shooter", idOf(shot.Shooter)), value.Named("from", value.Vector(shot.From)), value.Named("to", value.Vector(shot.To)),
	).With("participantId", service.TextOrNil(shot.Player))
	if shot.Fired {
		s.game.Scripts().CallHook(protocol.HookWeaponFired, told)
	}
	if shot.Landed {
		s.game.Scripts().CallHook(protocol.HookWeaponHit, told.With("normal", value.Vector(shot.Normal)).With("target", idOf(shot.Target)).
			With("victimId", service.TextOrNil(shot.Victim)).With("damage", value.Number(shot.Damage)).With("killed", value.Bool(shot.Killed)))
	}
}
