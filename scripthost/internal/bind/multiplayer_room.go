package bind

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// predicted is why a call that is for authority does nothing in prediction.
const predicted = "predicted"

// sharedRoom is multiplayer in a room. It checks the runtime and the arguments, and the host does the rest.
type sharedRoom struct {
	*objectStyle
	// hosts are the scene scripts that have started.
	hosts []*instance.Instance
}

func (s *sharedRoom) functions() map[string]func(call call) int {
	bodies := map[string]func(call call) int{
		"isHost": func(call call) int { return call.result(lua.LBool(s.Config.Role == protocol.RoleServer)) },
		"spawn":  s.spawn,
		"fire": func(call call) int {
			return s.fromControl(call, call.steered(), "the control script of a character or a vehicle")
		},
		"sendAction": func(call call) int {
			return s.fromControl(call, call.steered() || call.runtime() == protocol.RuntimePresentation, "presentation scripts and control scripts")
		},
	}
	each := func(names string, body func(call call) int) {
		for name := range strings.FieldsSeq(names) {
			bodies[name] = body
		}
	}
	each("getSceneRevision getLocalParticipant getParticipants getGameState getParticipantState getAvatarState getPrivateState "+
		"getPlayerSlot getController getControlled isPrimary getTemplate getSpawnedObjects getHolder", call.relayToRoom)
	each("sendEvent setGameState setParticipantState setAvatarState setPrivateState setController setPrimary despawn hold release", func(call call) int {
		if !call.demand(protocol.RuntimeAuthority) {
			return call.refusal(lua.LFalse, predicted)
		}
		return call.relayToRoom()
	})
	each("getPresetMessageOptions sendPresetMessage", func(call call) int {
		call.demand(protocol.RuntimePresentation)
		return call.relayToRoom()
	})
	return bodies
}

// fromControl makes a call that counts once for a control script: when the server runs it.
func (s *sharedRoom) fromControl(call call, allowed bool, callers string) int {
	if !allowed {
		vm.Raise(call.thread, "%s cannot be used in this script of the %s runtime: in a room it is for %s", call.name, call.runtime(), callers)
	}
	if call.runtime() == protocol.RuntimePrediction {
		return call.result(lua.LTrue)
	}
	return call.relayToRoom()
}

func (c call) relayToRoom() int {
	return c.plainResults(c.askRoom(strings.TrimPrefix(c.name, "multiplayer."), c.declaredArguments()...))
}

// declaredArguments reads every argument as the type that it is declared with.
func (c call) declaredArguments() []value.Value {
	arguments := make([]value.Value, len(c.params))
	for place, param := range c.params {
		switch {
		case param.Options != nil:
			arguments[place] = c.options(place).Given()
		case param.Optional && !c.given(place):
		case param.Type == api.String:
			arguments[place] = value.String(c.text(place))
		case param.Type == api.Number || param.Type == api.Integer:
			arguments[place] = value.Number(c.number(place))
		case param.Type == api.Any:
			arguments[place] = c.data(place)
		default:
			arguments[place] = c.state(place)
		}
	}
	return arguments
}

// spawn takes in the copy's nodes and variables, which follow the host's first two results, so that the script can use them at once.
func (s *sharedRoom) spawn(call call) int {
	if !call.demand(protocol.RuntimeAuthority) {
		return call.refusal(lua.LNil, predicted)
	}
	results, err := s.callRoom("spawn", s.Scheduler.Current().Node, s.inSetup(), call.declaredArguments()...)
	call.check(err)
	if results[0].IsNil() {
		return call.plainResults(results)
	}
	var made []value.Node
	for _, node := range results[2].Items() {
		made = append(made, node.Node())
	}
	s.admitMade(made)
	for name, held := range results[3].Entries() {
		call.check(s.variables.Set(protocol.Variable{Scope: protocol.ScopeObject, Node: made[0], Name: name.Text()}, held))
	}
	return call.plainResults(results[:1])
}

func (s *sharedRoom) started(started *instance.Instance) {
	if !started.IsSceneScript() {
		return
	}
	s.hosts = append(slices.DeleteFunc(s.hosts, func(host *instance.Instance) bool { return host == started || !host.Valid() }), started)
	s.introduce(started)
}

// introduce tells a scene script of the players that it has not heard of. The host remembers which those are.
func (s *sharedRoom) introduce(host *instance.Instance) {
	newcomers, _ := s.callRoom(protocol.RoomNewcomers, host.Node, false) // Only a broken link fails, and that ends the process.
	for _, participant := range newcomers {
		s.Scheduler.CallRoomHook(protocol.HookPlayerJoined, []value.Value{participant}, func(hearer *instance.Instance) bool { return hearer == host })
	}
}

func (s *sharedRoom) hear(hook string, arguments []value.Value) {
	if hook != protocol.HookPlayerJoined {
		s.Scheduler.CallRoomHook(hook, arguments, func(hearer *instance.Instance) bool {
			return hearer.IsSceneScript() || !protocol.IsSceneHook(hook) && (s.Config.Role == protocol.RoleServer || !hearer.Steered())
		})
		return
	}
	for _, host := range s.hosts {
		if host.Valid() && !host.Script.Stopped {
			s.introduce(host)
		}
	}
}
