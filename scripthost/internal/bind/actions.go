package bind

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

const maxInputContexts = 64

// actionMap reads the project's actions for the scripts of one group.
type actionMap struct {
	*Bindings
	actions []protocol.Action
	presses [protocol.LocalPlayers]actionPresses
	// commanded takes the place of presses, and nothing is blocked, while a control script runs for a command.
	commanded *steeredPresses
	// contexts are in order of priority, and then of pushing, so the last is asked first.
	contexts []inputContext
	// blocked has a bit for each action that the contexts swallow.
	blocked uint64
	// observed is, for each player, one more than the last frame whose presses are in presses.
	observed [protocol.LocalPlayers]uint64
	// watcher observes each frame, and watched is the last frame in which it did.
	watcher *lua.LFunction
	watched uint64
	capture keyCapture
	// personal is what boundFor last returned for a player after the first.
	personal protocol.Action
}

// actionPress is the last time that a button went down.
type actionPress struct {
	time float64
	held bool
	// waiting says that it has not been consumed.
	waiting bool
}

type inputContext struct {
	name     string
	priority float64
	consume  bool
	enabled  uint64
}

func (b *Bindings) bindActions() {
	m := &actionMap{Bindings: b, actions: b.Config.Actions}
	if len(m.actions) == 0 {
		m.actions = protocol.DefaultActions()
	}
	b.inputFunction("input.action", func(call call) int { return call.result(lua.LBool(m.button(call).Held)) })
	b.inputFunction("input.justPressed", func(call call) int { return call.result(lua.LBool(m.button(call).Pressed)) })
	b.inputFunction("input.justReleased", func(call call) int { return call.result(lua.LBool(m.button(call).Released)) })
	b.inputFunction("input.axis1", func(call call) int {
		x, _ := m.axes(call, protocol.ActionAxis1)
		return call.numberResults(x)
	})
	b.inputFunction("input.axis2", func(call call) int { return call.numberResults(m.axes(call, protocol.ActionAxis2)) })
	b.inputFunction("input.heldSecs", func(call call) int {
		if press := m.lastPress(call); press.held && m.button(call).Held {
			return call.numberResults(max(b.Pass.Time-press.time, 0))
		}
		return call.numberResults(0)
	})
	b.inputFunction("input.buffered", m.buffered)
	b.inputFunction("input.consume", func(call call) int {
		press := m.lastPress(call)
		wasWaiting := press.waiting
		press.waiting = false
		return call.result(lua.LBool(wasWaiting))
	})
	b.inputFunction("input.pushContext", m.pushContext)
	b.inputFunction("input.popContext", m.popContext)
	m.bindRebinding()
	m.followSteers()
}

func (m *actionMap) named(call call, name string) int {
	place := protocol.FindAction(m.actions, name)
	if place < 0 {
		var names []string
		for index := range m.actions {
			names = append(names, m.actions[index].Name)
		}
		vm.Raise(call.thread, "%s: %s is not an action%s; it takes %s, and [input] in project.toml adds more",
			call.name, vm.Spell(lua.LString(name)), decl.DidYouMean(name, names), strings.Join(names, ", "))
	}
	return place
}

// ofKind returns the place of the action that the first argument names.
func (m *actionMap) ofKind(call call, kind protocol.ActionKind) int {
	place := m.named(call, call.text(0))
	if action := &m.actions[place]; action.Kind != kind {
		readers := [...]string{
			protocol.ActionButton: "a button; read it with input.action",
			protocol.ActionAxis1:  "an axis; read it with input.axis1",
			protocol.ActionAxis2:  "a pair of axes; read it with input.axis2",
		}
		vm.Raise(call.thread, "%s: `%s` is %s", call.name, action.Name, readers[action.Kind])
	}
	m.observe()
	return place
}

// boundFor returns an action as a player has it bound, until the next call. Player 0 is the first.
func (m *actionMap) boundFor(player, place int) *protocol.Action {
	if player <= 1 {
		return &m.actions[place]
	}
	m.personal = m.actions[place].Of(player)
	return &m.personal
}

func (m *actionMap) isBlocked(place int) bool {
	return m.commanded == nil && (m.blocked&(1<<place) != 0 || m.Pass.Frame < m.capture.restsUntil)
}

func (m *actionMap) button(call call) protocol.ButtonState {
	place := m.ofKind(call, protocol.ActionButton)
	if m.isBlocked(place) {
		return protocol.ButtonState{}
	}
	return m.boundFor(call.player, place).Button(call.controls())
}

func (m *actionMap) axes(call call, kind protocol.ActionKind) (x, y float64) {
	place := m.ofKind(call, kind)
	if m.isBlocked(place) {
		return 0, 0
	}
	return m.boundFor(call.player, place).Axes(call.controls(), m.Pass.Delta)
}

func (m *actionMap) buffered(call call) int {
	// Game time is a sum of frame lengths, so a whole number of ticks may come out a little over.
	const rounding = 1e-6
	press := m.lastPress(call)
	ticks := call.saneNumber(1)
	if ticks < 0 {
		call.refuse(1, "a number of ticks, 0 or more")
	}
	return call.result(lua.LBool(press.waiting && (m.Pass.Time-press.time)*m.Config.TickRate <= ticks+rounding))
}

func (m *actionMap) lastPress(call call) *actionPress {
	place := m.ofKind(call, protocol.ActionButton)
	if m.commanded != nil {
		return &m.commanded.presses[place]
	}
	m.watch()
	return &m.presses[max(call.player-1, 0)][place]
}

// observe notes the frame's presses, once.
func (m *actionMap) observe() {
	if m.apart() {
		return
	}
	for index := range m.players.highest {
		if m.commanded == nil && m.observed[index] != m.Pass.Frame+1 {
			m.observed[index] = m.Pass.Frame + 1
			m.notePresses(index+1, &m.presses[index])
		}
	}
}

func (m *actionMap) notePresses(player int, presses *actionPresses) {
	controls := m.controlsOf(player)
	for place := range m.actions {
		state := m.boundFor(player, place).Button(controls)
		press := &presses[place]
		if state.Pressed || (state.Held && !press.held) {
			press.time = m.Pass.Time
			press.waiting = state.Pressed && !m.isBlocked(place)
		}
		press.held = state.Held
	}
}

// watch sees to it that every frame from now on is observed, even one in which
// no hook runs. A deferred call asks for a pass, so the watcher defers itself.
func (m *actionMap) watch() {
	if m.watcher != nil && m.Pass.Frame <= m.watched+1 {
		return
	}
	owner := m.Scheduler.Current()
	var watcher *lua.LFunction
	watcher = m.State.NewFunction(func(*lua.LState) int {
		if m.watcher == watcher {
			m.watched = m.Pass.Frame
			m.observe()
			m.Scheduler.Defer(owner, watcher)
		}
		return 0
	})
	m.watcher = watcher
	m.watched = m.Pass.Frame
	m.Scheduler.Defer(owner, watcher)
}

func (m *actionMap) pushContext(call call) int {
	name := call.text(0)
	options := call.options(1)
	pushed := inputContext{name: name, priority: options.Get("priority").Number(), consume: options.Get("consume").Bool()}
	for _, action := range options.Get("enabled").Items() {
		pushed.enabled |= 1 << m.named(call, action.Text())
	}
	m.dropContext(name)
	if len(m.contexts) == maxInputContexts {
		vm.Raise(call.thread, "%s: %s is over the limit of %d contexts; pop one first", call.name, vm.Spell(call.argument(0)), maxInputContexts)
	}
	m.contexts = append(m.contexts, pushed)
	slices.SortStableFunc(m.contexts, func(a, b inputContext) int { return cmp.Compare(a.priority, b.priority) })
	m.settleContexts()
	return 0
}

func (m *actionMap) popContext(call call) int {
	if !call.given(0) && len(m.contexts) > 0 {
		return call.result(lua.LBool(m.dropContext(m.contexts[len(m.contexts)-1].name)))
	}
	return call.result(lua.LBool(call.given(0) && m.dropContext(call.text(0))))
}

func (m *actionMap) dropContext(name string) bool {
	m.observe()
	before := len(m.contexts)
	m.contexts = slices.DeleteFunc(m.contexts, func(context inputContext) bool { return context.name == name })
	m.settleContexts()
	return len(m.contexts) < before
}

// settleContexts works out what is blocked, and forgets the presses of those actions.
func (m *actionMap) settleContexts() {
	m.blocked = 0
	for _, context := range m.contexts {
		if context.consume {
			m.blocked = ^uint64(0)
		}
		m.blocked &^= context.enabled
	}
	for index := range m.presses {
		for place := range m.actions {
			press := &m.presses[index][place]
			press.waiting = press.waiting && !m.isBlocked(place)
		}
	}
}
