package bind

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// soloPlayer is the id of the one participant of solo play.
const soloPlayer = "local"

// The reasons for which solo play turns a call away.
const (
	notInRoom          = "not_in_room"
	unknownParticipant = "unknown_participant"
	unknownObject      = "unknown_object"
	rateLimited        = "rate_limited"
)

// soloRoom is multiplayer outside a room: states, actions and events work for one player, who controls nothing.
type soloRoom struct {
	*objectStyle
	postage protocol.Postage
}

func soloParticipant() value.Value {
	return value.Table(value.Named("id", value.String(soloPlayer)), value.Named("playerSlot", value.Number(1)))
}

func (s *soloRoom) started(started *instance.Instance) {
	if started.IsSceneScript() {
		s.Scheduler.CallRoomHook(protocol.HookPlayerJoined, []value.Value{soloParticipant()}, func(hearer *instance.Instance) bool { return hearer == started })
	}
}

func (s *soloRoom) hear(hook string, arguments []value.Value) {
	s.Scheduler.CallRoomHook(hook, arguments, func(hearer *instance.Instance) bool { return !protocol.IsSceneHook(hook) || hearer.IsSceneScript() })
}

func (s *soloRoom) functions() map[string]func(call call) int {
	bodies := map[string]func(call call) int{
		"isHost":           func(call call) int { return call.result(lua.LTrue) },
		"getSceneRevision": func(call call) int { return call.result(lua.LNumber(0)) },
		"isPrimary":        func(call call) int { return call.result(lua.LBool(!s.objectWithID(call).IsZero())) },
		"spawn":            func(call call) int { return call.needsRoom(lua.LNil) },
		"sendAction":       s.sendAction,
		"sendEvent":        s.sendEvent,

		"getLocalParticipant": func(call call) int { return call.result(s.ToLua(soloParticipant())) },
		"getParticipants":     func(call call) int { return call.result(s.ToLua(value.List(soloParticipant()))) },
	}
	each := func(names string, body func(call call) int) {
		for name := range strings.FieldsSeq(names) {
			bodies[name] = body
		}
	}
	each("fire setController setPrimary despawn hold release sendPresetMessage", func(call call) int { return call.needsRoom(lua.LFalse) })
	each("getPlayerSlot getController getTemplate getHolder", func(call call) int { return call.result(lua.LNil) })
	each("getControlled getSpawnedObjects getPresetMessageOptions", func(call call) int { return call.result(s.State.NewTable(0, 0)) })
	for _, kind := range []string{"Game", "Participant", "Avatar", "Private"} {
		scope := strings.ToLower(kind)
		bodies["get"+kind+"State"] = func(call call) int {
			variable, _, _ := s.stateOf(call, scope)
			return call.result(s.ToTable(s.variable(variable)))
		}
		bodies["set"+kind+"State"] = func(call call) int { return s.setState(call, scope) }
	}
	return bodies
}

// needsRoom turns a call away, once it has refused the options that a room would.
func (c call) needsRoom(first lua.LValue) int {
	for place, param := range c.params {
		if param.Options != nil {
			c.options(place)
		}
	}
	return c.refusal(first, notInRoom)
}

// stateOf returns the variable that holds a state, and the id of whose it is. A reason means that there is no such one.
func (s *soloRoom) stateOf(call call, scope string) (variable protocol.Variable, id value.Value, reason string) {
	variable = protocol.Variable{Scope: protocol.ScopeRoom, Name: scope}
	switch {
	case scope == "game":
		return variable, id, ""
	case scope == "avatar":
		variable.Scope, variable.Node = protocol.ScopeEngine, s.objectWithID(call)
		if variable.Node.IsZero() {
			reason = unknownObject
		}
		return variable, value.Number(call.number(0)), reason
	case (scope == "private" && !call.given(0)) || call.text(0) == soloPlayer:
		return variable, value.String(soloPlayer), ""
	default:
		return protocol.Variable{Scope: protocol.ScopeRoom}, id, unknownParticipant
	}
}

func (s *soloRoom) setState(call call, scope string) int {
	variable, id, reason := s.stateOf(call, scope)
	state := call.state(len(call.params) - 1)
	if reason != "" {
		return call.refusal(lua.LFalse, reason)
	}
	s.rights.require(call.thread, protocol.RightWorld, "set the state of multiplayer")
	if !state.Equal(s.variable(variable)) {
		s.setVariable(call, variable, state)
		if !s.post(call, protocol.HookStateChanged, value.Table(value.Named("scope", value.String(scope))).With("id", id)) {
			call.check(fmt.Errorf("the state is set, but no script is told: a script group may send %d messages in a frame", protocol.MaxMessages))
		}
	}
	return call.result(lua.LTrue)
}

func (s *soloRoom) sendAction(call call) int {
	return s.send(call, protocol.HookPlayerAction, soloParticipant(), value.String(call.text(0)), call.data(1))
}

func (s *soloRoom) sendEvent(call call) int {
	name, payload := value.String(call.text(0)), call.data(1)
	if call.given(2) && call.text(2) != soloPlayer {
		return call.refusal(lua.LFalse, unknownParticipant)
	}
	return s.send(call, protocol.HookRoomEvent, name, payload)
}

func (s *soloRoom) send(call call, hook string, arguments ...value.Value) int {
	if !s.post(call, hook, arguments...) {
		return call.refusal(lua.LFalse, rateLimited)
	}
	return call.result(lua.LTrue)
}

// post has a hook called in every group after the pass, unless this one has sent all that it may in a frame.
func (s *soloRoom) post(call call, hook string, arguments ...value.Value) (posted bool) {
	data := value.List(arguments...)
	if posted = s.Scheduler.Postage(&s.postage).Pay(s.Pass.Frame, hook, data); posted {
		call.queue(protocol.Command{Kind: protocol.CommandRoomHook, Name: hook, Data: data})
	}
	return posted
}
