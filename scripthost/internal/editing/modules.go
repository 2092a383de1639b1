package editing

import (
	"errors"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// builtInPrefix starts the name of each module that is a part of `editor`.
const builtInPrefix = "@builtin::"

// moduleFile is a module as the editor has found it.
type moduleFile struct {
	path, source string
}

type modules struct {
	builtIn map[string]*lua.LTable
	// files are by the name that was required, and results by path.
	files   map[string]moduleFile
	results map[string]lua.LValue
	// loading holds the paths of those that are running their top-level code, outermost first.
	loading []string
	// fresh says that the files have been compared with the project's since the editor last had something run.
	fresh bool
}

// require returns what a module returned, or true if that was nil, and runs it the first time.
func (r *runtime) require(thread *lua.LState) int {
	name := thread.CheckString(1)
	if module := r.modules.builtIn[name]; module != nil {
		thread.Push(module)
		return 1
	}
	if strings.HasPrefix(name, builtInPrefix) {
		vm.Raise(thread, "require(%.100q): the editor's own modules are %s", name, strings.Join(slices.Sorted(maps.Keys(r.modules.builtIn)), " and "))
	}
	r.refreshModules(thread)
	file, known := r.modules.files[name]
	if !known {
		var err error
		if file, err = r.fetch(thread, name); err != nil {
			vm.Raise(thread, "require(%.100q): %v", name, err)
		}
		r.modules.files[name] = file
	}
	if r.modules.results[file.path] == nil {
		r.runModule(thread, name, file)
	}
	thread.Push(r.modules.results[file.path])
	return 1
}

// refreshModules forgets every module once any has changed, since the others may hold what that one returned.
func (r *runtime) refreshModules(thread *lua.LState) {
	if r.modules.fresh {
		return
	}
	for name, known := range r.modules.files {
		if now, _ := r.fetch(thread, name); now != known { // One that cannot be read has changed.
			clear(r.modules.files)
			clear(r.modules.results)
		}
	}
	r.modules.fresh = true
}

func (r *runtime) fetch(thread *lua.LState, name string) (moduleFile, error) {
	r.state.Poll(thread)
	r.tell(protocol.EditorMessage{Kind: protocol.EditorRequire, Name: shorten(name)})
	reply := r.receive()
	if r.state.Poll(thread); len(reply.Values) == 0 {
		return moduleFile{}, errors.New(reply.Text)
	}
	return moduleFile{reply.Name, reply.Values[0].Text()}, nil
}

func (r *runtime) runModule(thread *lua.LState, name string, file moduleFile) {
	outer := r.modules.loading
	if first := slices.Index(outer, file.path); first >= 0 {
		vm.Raise(thread, "require(%.100q): modules require each other in a circle: %s -> %s", name, strings.Join(outer[first:], " -> "), file.path)
	}
	chunk, failure := r.state.Compile(file.path, file.source)
	if failure != nil {
		vm.Raise(thread, "require(%.100q): %v", name, failure)
	}
	r.modules.loading = append(slices.Clip(outer), file.path)
	defer func() { r.modules.loading = outer }()
	thread.Push(r.state.Instantiate(chunk, r.globals))
	thread.Push(lua.LString(name))
	thread.Call(1, 1)
	result := thread.Get(-1)
	if thread.Pop(1); result == lua.LNil {
		result = lua.LTrue
	}
	r.modules.results[file.path] = result
}
