package instance

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// moduleFile is a file that has been required.
type moduleFile struct {
	id         uint32
	path, text string
	chunk      *vm.Chunk
}

// module is a run of such a file, in globals of its own. There is one for the whole group or, in a worker, one for each instance.
type module struct {
	*moduleFile
	// environment is nil until it runs, and result until it has run to its end.
	environment *vm.Environment
	result      lua.LValue
	// firstUser is the script whose require ran it.
	firstUser *Script
}

type modules struct {
	byPath map[string]*module
	// asked holds what the host has answered. It learns from each request whom to reload with a module.
	asked map[protocol.ModuleRequest]*module
	// loading holds the modules that are running their top-level code, outermost first.
	loading []*module
}

func newModules() modules {
	return modules{byPath: map[string]*module{}, asked: map[protocol.ModuleRequest]*module{}}
}

// forget makes the next require of a module fetch and run it again.
func (s *Scheduler) forget(path string) {
	old := s.modules.byPath[path]
	if old == nil {
		return
	}
	if old.environment != nil {
		s.state.Release(old.environment)
	}
	delete(s.modules.byPath, path)
	maps.DeleteFunc(s.modules.asked, func(_ protocol.ModuleRequest, held *module) bool { return held == old })
}

// forgetModulesOf lets go of the modules whose memory is counted as a script's.
func (s *Scheduler) forgetModulesOf(script *Script) {
	for path, required := range s.modules.byPath {
		if required.firstUser == script {
			s.forget(path)
		}
	}
}

// Require returns what a module returned, or true if that was nil, and runs it the first time.
func (s *Scheduler) Require(thread *lua.LState, name string) lua.LValue {
	needed := s.fetch(thread, name)
	if s.apart {
		needed = s.ownCopy(needed)
	}
	if first := slices.Index(s.modules.loading, needed); first >= 0 {
		var circle []string
		for _, link := range s.modules.loading[first:] {
			circle = append(circle, link.path)
		}
		vm.Raise(thread, "require(%q): modules require each other in a circle: %s -> %s", name, strings.Join(circle, " -> "), needed.path)
	}
	if needed.result == nil {
		s.runModule(thread, name, needed)
	}
	return needed.result
}

func (s *Scheduler) fetch(thread *lua.LState, name string) *module {
	request := protocol.ModuleRequest{User: s.Origin(vm.Caller(thread)).Script, Name: name}
	if depth := len(s.modules.loading); depth > 0 {
		request.User = s.modules.loading[depth-1].id
	}
	if known := s.modules.asked[request]; known != nil {
		return known
	}
	source, err := s.host.Module(request)
	if err != nil {
		vm.Raise(thread, "require(%.100q): %v", name, err)
	}
	if s.modules.byPath[source.Path] == nil {
		s.modules.byPath[source.Path] = &module{moduleFile: &moduleFile{id: source.ID, path: source.Path, text: source.Text}}
	}
	s.modules.asked[request] = s.modules.byPath[source.Path]
	return s.modules.asked[request]
}

func (s *Scheduler) runModule(thread *lua.LState, name string, needed *module) {
	if needed.chunk == nil {
		chunk, failure := s.state.Compile(needed.path, needed.text)
		if failure != nil {
			vm.Raise(thread, "require(%q): %v", name, failure)
		}
		needed.chunk = chunk
	}
	needed.environment = s.state.NewEnvironment(scramble(s.seed), uint64(needed.id))
	s.Objects.FurnishModule(needed.environment)
	needed.firstUser = s.current.Script
	s.modules.loading = append(s.modules.loading, needed)
	defer func() {
		s.modules.loading = s.modules.loading[:len(s.modules.loading)-1]
		if needed.result == nil {
			s.state.Release(needed.environment)
			needed.environment = nil
		}
	}()
	thread.Push(s.state.Instantiate(needed.chunk, needed.environment))
	thread.Push(lua.LString(name))
	thread.Call(1, 1)
	needed.result = thread.Get(-1)
	thread.Pop(1)
	if needed.result == lua.LNil {
		needed.result = lua.LTrue
	}
}
