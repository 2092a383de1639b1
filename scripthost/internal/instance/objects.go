package instance

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Objects is how the scheduler runs object-style scripts. To the rest of it they
// are node-style ones, whose hooks are adapters that call the script's own.
type Objects struct {
	// ByDefault says that a script is in object style unless its first line says otherwise.
	ByDefault bool
	// Furnish gives an instance its globals, before its top-level code.
	Furnish func(instance *Instance, environment *vm.Environment)
	// FurnishModule gives a module of either style its globals.
	FurnishModule func(environment *vm.Environment)
	// Started is told when an instance is about to run its init.
	Started func(instance *Instance)

	adapters  [TopLevel]*lua.LFunction
	roomHooks []api.Function
	// listeners holds, for each hook of multiplayer, the instances that have defined it.
	listeners map[string][]*Instance
}

var objectHookNames = func() [hookCount]string {
	names := hookNames
	names[Start], names[OnDestroy] = "init", "destroy"
	return names
}()

// ObjectHookNames returns the hooks that are called on an object-style script, beside those of multiplayer.
func ObjectHookNames() []string {
	return slices.Clone(objectHookNames[:TopLevel])
}

// ObjectStyle reports whether the script is written in object style.
func (s *Script) ObjectStyle() bool {
	return s.objects != nil
}

// hookName returns what the script calls a hook.
func (s *Script) hookName(hook Hook) string {
	if s.ObjectStyle() {
		return objectHookNames[hook]
	}
	return hookNames[hook]
}

// readStyle stops a script whose first line names no known style.
func (s *Scheduler) readStyle(script *Script) {
	script.handlesCalls = strings.Contains(script.Text, api.RemoteHandlers)
	isObjectStyle, err := api.IsObjectStyle(script.Text, s.Objects.ByDefault)
	if err != nil && !script.Stopped {
		script.Stopped = true
		s.host.Log(protocol.Log{Level: protocol.LevelError, Origin: protocol.Origin{Script: script.ID, Line: 1}, Message: err.Error(), Once: "style"})
	}
	if !isObjectStyle {
		return
	}
	script.objects = &s.Objects
	if s.Objects.listeners == nil {
		s.Objects.listeners, s.Objects.roomHooks = map[string][]*Instance{}, api.RoomHooks()
		for hook := range TopLevel {
			s.Objects.adapters[hook] = s.state.NewFunction(s.adapter(hook))
		}
	}
}

// adapter takes a hook's node-style arguments, and calls the running instance's own function without the first.
func (s *Scheduler) adapter(hook Hook) lua.LGFunction {
	return func(thread *lua.LState) int {
		if hook == Start {
			s.Objects.Started(s.current)
		}
		function := s.current.objectHook(hook)
		if function == nil {
			return 0
		}
		count := thread.GetTop() - 1
		thread.Push(function)
		for place := range count {
			thread.Push(s.values.Nodes.Restyle(thread.Get(place + 2)))
		}
		thread.Call(count, 0)
		return 0
	}
}

// adapted is function for an object-style instance.
func (i *Instance) adapted(hook Hook) *lua.LFunction {
	if hook != Start && i.objectHook(hook) == nil {
		return nil
	}
	return i.Script.objects.adapters[hook]
}

// objectHook returns the script's own function for a hook, or nil.
func (i *Instance) objectHook(hook Hook) *lua.LFunction {
	own := func(hook Hook) *lua.LFunction {
		function, _ := i.environment.Get(objectHookNames[hook]).(*lua.LFunction)
		return function
	}
	switch {
	case hook < OnCollisionExit || hook > OnTriggerStay:
	case !i.registered:
		return nil
	case (hook == OnTriggerEnter || hook == OnTriggerExit) && own(OnTriggerEnter) == nil && own(OnTriggerExit) == nil:
		return own(hook - OnTriggerExit + OnCollisionExit)
	}
	return own(hook)
}

// RegisterForCollisions lets an object-style instance's contact hooks run.
func (s *Scheduler) RegisterForCollisions(instance *Instance) {
	instance.registered = true
	s.ears.doubt(instance.Node)
}

// IsSceneScript reports whether the instance is a scene's own object-style script.
func (i *Instance) IsSceneScript() bool {
	return i.sceneScript
}

// rank puts the scene script after every other, also those of objects that are made later.
func (i *Instance) rank() int {
	if i.sceneScript {
		return 1
	}
	return 0
}

// Admit takes in nodes that the host has made in the middle of the pass. Their scripts start with a later one.
func (s *Scheduler) Admit(nodes []value.Node) {
	s.world.Admit(nodes)
	s.Sync(nil, nil)
}

// noteRoomHook hears of each new global of an object-style instance.
func (o *Objects) noteRoomHook(instance *Instance, name string) {
	if slices.ContainsFunc(o.roomHooks, func(hook api.Function) bool { return hook.Name == name }) {
		o.listeners[name] = append(o.listeners[name], instance)
	}
}

// CallRoomHook queues a hook of multiplayer, with a copy of the arguments for each instance that has it and passes the test.
func (s *Scheduler) CallRoomHook(name string, arguments []value.Value, wanted func(*Instance) bool) {
	listeners := slices.DeleteFunc(s.Objects.listeners[name], func(instance *Instance) bool { return !instance.Valid() || instance.environment == nil })
	if len(listeners) == 0 {
		delete(s.Objects.listeners, name)
		return
	}
	slices.SortFunc(listeners, bySceneOrder)
	s.Objects.listeners[name] = slices.Compact(listeners)
	outside := s.values.Nodes.ObjectStyle
	s.values.Nodes.ObjectStyle = true
	for _, instance := range s.Objects.listeners[name] {
		function, _ := instance.environment.Get(name).(*lua.LFunction)
		if function == nil || !wanted(instance) || !s.world.Alive(instance.Node) || !s.active(instance.Node) {
			continue
		}
		copies := make([]lua.LValue, len(arguments))
		for index, argument := range arguments {
			copies[index] = s.values.ToLua(argument)
		}
		s.Defer(instance, function, copies...)
	}
	s.values.Nodes.ObjectStyle = outside
}

// runEnding calls destroy on every object-style instance, if the game is over.
func (s *Scheduler) runEnding(events []protocol.Event) {
	if !slices.ContainsFunc(events, func(event protocol.Event) bool { return event.Kind == protocol.EventEnding }) {
		return
	}
	ending := slices.DeleteFunc(slices.Concat(s.byRow...), func(instance *Instance) bool { return !instance.Script.ObjectStyle() })
	slices.SortFunc(ending, bySceneOrder)
	s.dismiss(ending)
}
