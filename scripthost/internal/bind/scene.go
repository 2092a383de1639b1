package bind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// scenes is the table `scene`.
type scenes struct {
	*worldBindings
	library *vm.Library
	// briefing is the host's last word on the running scene.
	briefing protocol.Event
	watchers []sceneWatcher
}

type sceneWatcher struct {
	owner  *instance.Instance
	loaded *lua.LFunction
}

func (s *scenes) bind() {
	library, err := s.State.Library("scene")
	if err != nil {
		s.problem("`scene` cannot be added to Lua: %w", err)
		return
	}
	s.library = library
	s.listeners = append(s.listeners, s.hear)
	s.claim("scene.state")
	s.claim("scene.mode")
	s.hear(protocol.Event{Kind: protocol.EventBriefing})
	s.function("scene.load", s.load)
	s.function("scene.unload", func(call call) int {
		return s.request(call, protocol.Command{Kind: protocol.CommandUnloadScene, Name: call.fileName("scenes")})
	})
	s.function("scene.current", func(call call) int { return call.result(lua.LString(s.briefing.Name)) })
	s.function("scene.list", func(call call) int { return call.result(s.ToTable(s.briefing.Data.Get("list"))) })
	s.function("scene.onLoaded", s.onLoaded)
}

func (s *scenes) load(call call) int {
	name, options := call.fileName("scenes"), call.options(1)
	command := protocol.Command{Kind: protocol.CommandLoadScene, Name: name, Data: options.Get("additive")}
	if options.Get("environment").Bool() {
		command.Ticket = protocol.LoadEnvironment
	}
	// What a player's side adds is its own, as what it spawns is.
	if !command.Data.Bool() && !call.demand(protocol.RuntimeAuthority) {
		return 0
	}
	return s.request(call, command)
}

func (s *scenes) request(call call, command protocol.Command) int {
	s.rights.require(call.thread, protocol.RightScene, "load or unload scenes")
	s.ask(call.thread, command)
	return 0
}

func (s *scenes) onLoaded(call call) int {
	watcher := sceneWatcher{s.Scheduler.Acting(), call.callback(0)}
	if len(s.watchers) == cap(s.watchers) {
		s.forgetEnded()
		s.watchers = slices.Grow(s.watchers, len(s.watchers))
	}
	s.watchers = append(s.watchers, watcher)
	return 0
}

func (s *scenes) forgetEnded() {
	s.watchers = slices.DeleteFunc(s.watchers, func(watcher sceneWatcher) bool { return !watcher.owner.Valid() })
}

// forgetReloaded drops the callbacks of scripts that are about to run again.
func (s *scenes) forgetReloaded(sources []protocol.Source) {
	for _, source := range sources {
		s.watchers = slices.DeleteFunc(s.watchers, func(watcher sceneWatcher) bool { return watcher.owner.Script.ID == source.ID })
	}
}

func (s *scenes) hear(event protocol.Event) {
	switch event.Kind {
	case protocol.EventBriefing:
		s.briefing = event
		s.library.Set("state", lua.LString(event.Data.Get("state").Text()))
		s.library.Set("mode", lua.LString(event.Data.Get("mode").Text()))
	case protocol.EventSceneLoaded:
		s.forgetEnded()
		for _, watcher := range s.watchers {
			s.Scheduler.Defer(watcher.owner, watcher.loaded, lua.LString(event.Name), lua.LBool(event.Data.Bool()))
		}
	}
}
