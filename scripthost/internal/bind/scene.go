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

func (w *worldBindings) bindScenes() {
	library, err := w.State.Library("scene")
	if err != nil {
		w.problem("`scene` cannot be added to Lua: %w", err)
		return
	}
	s := &scenes{worldBindings: w, library: library}
	w.listeners = append(w.listeners, s.hear)
	w.claim("scene.state")
	w.claim("scene.mode")
	s.hear(protocol.Event{Kind: protocol.EventBriefing})
	w.function("scene.load", func(call call) int {
		name := call.fileName(0, "scenes")
		return s.request(call, protocol.Command{Kind: protocol.CommandLoadScene, Name: name, Data: call.options(1).Get("additive")})
	})
	w.function("scene.unload", func(call call) int {
		return s.request(call, protocol.Command{Kind: protocol.CommandUnloadScene, Name: call.fileName(0, "scenes")})
	})
	w.function("scene.current", func(call call) int { return call.result(lua.LString(s.briefing.Name)) })
	w.function("scene.list", func(call call) int { return call.result(w.ToTable(s.briefing.Data.Get("list"))) })
	w.function("scene.onLoaded", s.onLoaded)
}

func (s *scenes) request(call call, command protocol.Command) int {
	s.rights.require(call.thread, protocol.RightScene, "load or unload scenes")
	s.ask(call.thread, command)
	return 0
}

func (s *scenes) onLoaded(call call) int {
	watcher := sceneWatcher{s.Scheduler.Current(), call.callback(0)}
	if len(s.watchers) == cap(s.watchers) {
		s.forgetEnded()
		s.watchers = slices.Grow(s.watchers, len(s.watchers))
	}
	s.watchers = append(s.watchers, watcher)
	return 0
}

func (s *scenes) forgetEnded() {
	s.watchers = slices.DeleteFunc(s.watchers, func(watcher sceneWatcher) bool { return !s.World.Alive(watcher.owner.Node) })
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
