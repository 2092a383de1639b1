package bind

import (
	"encoding/json"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// keyCapture is the wait for a key.
type keyCapture struct {
	watcher *lua.LFunction
	// restsUntil is the first frame in which actions are read again. The watcher
	// keeps moving it on, so it runs out if the watcher's script is stopped.
	restsUntil uint64
}

func (m *actionMap) bindRebinding() {
	m.listeners = append(m.listeners, func(event protocol.Event) {
		if event.Kind == protocol.EventRebound {
			m.adopt(event.Data)
		}
	})
	rebind := func(call call) int {
		m.adopt(askForPlayer(call)[0])
		return 0
	}
	m.inputFunction("input.bind", rebind)
	m.inputFunction("input.resetBindings", rebind)
	m.inputFunction("input.bindings", func(call call) int { return call.plainResults(askForPlayer(call)) })
	m.inputFunction("input.actions", forward)
	m.inputFunction("input.saveBindings", forward)
	m.inputFunction("input.captureKey", m.captureKey)
}

// askForPlayer adds, after the arguments, the player whose table the function is in.
func askForPlayer(call call) []value.Value {
	arguments := call.plainArguments()
	if call.player != 0 {
		arguments = append(arguments, value.Number(float64(call.player)))
	}
	return call.askHost(arguments...)
}

func (m *actionMap) adopt(encoded value.Value) {
	var actions []protocol.Action
	if json.Unmarshal([]byte(encoded.Text()), &actions) == nil {
		copy(m.actions, actions)
	}
}

func (m *actionMap) captureKey(call call) int {
	if !call.given(0) {
		m.capture = keyCapture{}
		return 0
	}
	callback, owner, since := call.callback(0), m.Scheduler.Acting(), m.Pass.Frame
	player, key := call.player, ""
	var watcher *lua.LFunction
	watcher = m.State.NewFunction(func(*lua.LState) int {
		if m.capture.watcher != watcher || !owner.Valid() {
			return 0
		}
		// The callback waits for the frame after the press, or other groups would read that press by its new binding.
		switch {
		case m.Pass.Frame == since || m.Pass.InTick:
		case key != "":
			m.capture = keyCapture{restsUntil: m.Pass.Frame + 1}
			m.Scheduler.Defer(owner, callback, lua.LString(key))
			return 0
		default:
			key, since = firstKey(&m.controlsOf(player).Pressed), m.Pass.Frame
		}
		m.capture.restsUntil = m.Pass.Frame + 2
		m.Scheduler.Defer(owner, watcher)
		return 0
	})
	m.capture = keyCapture{watcher, since + 2}
	m.Scheduler.Defer(owner, watcher)
	return 0
}

func firstKey(keys *protocol.Keys) string {
	if names := keys.Names(); len(names) > 0 {
		return names[0]
	}
	return ""
}
