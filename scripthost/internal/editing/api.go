package editing

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (r *runtime) install(setup *protocol.EditorSetup) {
	tables := map[string]*lua.LTable{}
	var place func(path string, held lua.LValue)
	place = func(path string, held lua.LValue) {
		dot := strings.LastIndexByte(path, '.')
		if dot < 0 {
			r.globals.Set(path, held)
			return
		}
		owner := path[:dot]
		if tables[owner] == nil {
			tables[owner] = r.state.NewTable(0, 0)
			place(owner, tables[owner])
		}
		vm.RawSet(tables[owner], lua.LString(path[dot+1:]), held)
	}
	for index := range setup.Functions {
		declared := &setup.Functions[index]
		place(declared.Name, r.state.NewFunction(func(thread *lua.LState) int { return r.call(thread, declared) }))
	}
	for _, path := range slices.Sorted(maps.Keys(setup.Constants)) {
		place(path, r.values.ToLua(setup.Constants[path]))
	}
	place("editor.vec3", r.state.Shared("vec3"))
	r.state.Share("vec3", lua.LNil)
	r.state.Share("print", r.state.NewFunction(r.print))
	r.state.Share("require", r.state.NewFunction(r.require))
	r.modules = modules{builtIn: map[string]*lua.LTable{}, files: map[string]moduleFile{}, results: map[string]lua.LValue{}}
	for name, path := range setup.Modules {
		r.modules.builtIn[name] = tables[path]
	}
}

// call has the editor carry out a function. The editor checks the arguments, and may call back before it replies.
func (r *runtime) call(thread *lua.LState, declared *decl.Function) int {
	r.state.Poll(thread)
	request := protocol.EditorMessage{Kind: protocol.EditorCall, Name: declared.Name, Values: r.values.Arguments(thread, declared, r, nil)}
	if err := r.send(&request); err != nil {
		vm.Raise(thread, "%s: %v", declared.Name, err)
	}
	reply := r.receive()
	for ; reply.Kind == protocol.EditorNested; reply = r.receive() {
		r.callBack(thread, reply)
	}
	r.state.Poll(thread)
	if reply.Text != "" {
		vm.Raise(thread, "%s", reply.Text)
	}
	for _, result := range reply.Values {
		thread.Push(r.values.ToLua(result))
	}
	return len(reply.Values)
}

// callBack runs a lent function inside a call. What pcall cannot catch would leave the editor
// waiting if an outer pcall could, so it is made to abandon everything.
func (r *runtime) callBack(thread *lua.LState, request *protocol.EditorMessage) {
	below, ended := thread.GetTop(), false
	defer func() {
		if !ended {
			r.interrupt.Store(1)
		}
	}()
	thread.Push(r.state.Shared("pcall"))
	thread.Call(1+r.pushCall(thread, request), 2)
	returned := protocol.EditorMessage{Kind: protocol.EditorReturned}
	switch result := thread.Get(-1); {
	case lua.LVAsBool(thread.Get(-2)):
		returned.Values = []value.Value{value.Bool(lua.LVAsBool(result))}
	case result.Type() == lua.LTString:
		returned.Text = cmp.Or(result.String(), emptyError)
	default:
		returned.Text = "the error is " + vm.Spell(result) + ", not a string"
	}
	thread.SetTop(below)
	r.tell(returned)
	ended = true
}

func (r *runtime) print(thread *lua.LState) int {
	var line strings.Builder
	shown := printer{state: r.state, thread: thread}
	for place := 1; place <= thread.GetTop() && line.Len() <= protocol.MaxEditorText; place++ {
		if place > 1 {
			line.WriteByte('\t')
		}
		if text, isText := thread.Get(place).(lua.LString); isText {
			line.WriteString(shorten(string(text)))
		} else {
			line.WriteString(shown.spell(thread.Get(place), 0))
		}
	}
	at := vm.Caller(thread)
	r.tell(protocol.EditorMessage{Kind: protocol.EditorPrint, Name: at.File, Line: uint32(at.Line), Text: line.String()})
	return 0
}
