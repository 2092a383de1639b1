// Package bind implements the Lua API, with one file for each area of package
// api, and binds the functions that the host and the plugins declare.
package bind

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/convert"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/uplink"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Engine is what bindings reach the world through.
type Engine struct {
	*convert.Converter
	Host      *uplink.Uplink
	Scheduler *instance.Scheduler
	Config    *protocol.Config
	// Pass always holds the pass that is running.
	Pass *protocol.Pass
}

// Bindings is the API of one Lua state.
type Bindings struct {
	Engine
	// listeners are told of each event, before any Lua runs in its pass.
	listeners []func(event protocol.Event)
	// unbound holds the declarations that nothing has claimed yet, by the names
	// "find", "input.key", "node.x" and "node:destroy".
	unbound  map[string]declaration
	problems []error
	players  localPlayers
}

type declaration struct {
	params   []api.Param
	writable bool
}

// Install binds the built-in API and the services. It fails if a name is taken
// twice, or if what is bound and what is declared in areas differ.
func Install(engine Engine, areas []api.Area, services []protocol.Service) (*Bindings, error) {
	b := &Bindings{Engine: engine, unbound: index(slices.DeleteFunc(slices.Clone(areas), func(area api.Area) bool { return area.ObjectStyle }))}
	for _, name := range instance.Names() {
		b.claim(name)
	}
	b.bindMaths()
	world := b.bindWorld()
	b.bindScripts()
	b.bindInput(world.rights)
	b.bindAudio()
	b.bindNet()
	b.guardClock()
	for _, name := range slices.Sorted(maps.Keys(b.unbound)) {
		b.problem("`%s` is declared but not bound", name)
	}
	b.bindServices(services)
	world.bindObjectStyle(areas, services)
	b.explainAbsentNavigation()
	return b, errors.Join(b.problems...)
}

// Deliver tells the bindings of the events of the pass.
func (b *Bindings) Deliver(events []protocol.Event) {
	for _, event := range events {
		for _, listener := range b.listeners {
			listener(event)
		}
	}
}

func index(areas []api.Area) map[string]declaration {
	declared := map[string]declaration{}
	addFunctions := func(prefix string, functions []api.Function) {
		for _, function := range functions {
			declared[prefix+function.Name] = declaration{params: function.Params}
		}
	}
	addFields := func(prefix string, fields []api.Field) {
		for _, field := range fields {
			declared[prefix+field.Name] = declaration{writable: field.Writable}
		}
	}
	for _, area := range areas {
		addFunctions("", area.Hooks)
		addFunctions("", area.Functions)
		addFields("", area.Globals)
		for _, table := range area.Tables {
			addFunctions(table.Name+".", table.Functions)
		}
		for _, class := range area.Classes {
			addFields(class.Name+".", class.Fields)
			addFunctions(class.Name+":", class.Methods)
		}
	}
	return declared
}

func (b *Bindings) problem(format string, arguments ...any) {
	b.problems = append(b.problems, fmt.Errorf(format, arguments...))
}

func (b *Bindings) claim(name string) declaration {
	declared, ok := b.unbound[name]
	if !ok {
		b.problem("`%s` is bound but not declared, or is bound twice", name)
	}
	delete(b.unbound, name)
	return declared
}

// function binds a global function, "find", or one in a table, "input.key".
// The body pushes its results and returns how many there are.
func (b *Bindings) function(name string, body func(call call) int) {
	b.share(name, b.wrap(name, 0, body))
}

func (b *Bindings) share(name string, function *lua.LFunction) {
	table, member, inTable := strings.Cut(name, ".")
	if slices.Contains(instance.Names(), table) || (!inTable && b.State.Shared(name) != lua.LNil) {
		b.problem("`%s` cannot be added to Lua: the global `%s` is taken", name, table)
		return
	}
	if !inTable {
		b.State.Share(name, function)
		return
	}
	library, err := b.State.Library(table)
	if err == nil && library.Get(member) != lua.LNil {
		err = errors.New("that name is taken")
	}
	if err != nil {
		b.problem("`%s` cannot be added to Lua: %w", name, err)
		return
	}
	library.Set(member, function)
}

// method binds a method. Its body is called only with a value of the class as self.
func (b *Bindings) method(class *object.Class, name string, body func(call call) int) {
	function := b.wrap(class.Name+":"+name, 1, func(call call) int {
		if self, ok := call.self().(object.Value); !ok || self.Class() != class {
			vm.Raise(call.thread, "`%s` is a method of a %s: call it with a colon, as in %s:%s()", name, class.Name, class.Name, name)
		}
		return body(call)
	})
	class.Define(name, object.Member{Get: func(*lua.LState, object.Value) lua.LValue { return function }, Method: function})
}

func (b *Bindings) field(class *object.Class, name string, member object.Member) {
	if declared := b.claim(class.Name + "." + name); declared.writable != (member.Set != nil) {
		b.problem("`%s.%s` is writable in only one of its declaration and its binding", class.Name, name)
	}
	class.Define(name, member)
}

func (b *Bindings) wrap(name string, selfCount int, body func(call call) int) *lua.LFunction {
	return b.callable(&signature{bindings: b, name: name, params: b.claim(name).params, selfCount: selfCount}, body)
}

func (b *Bindings) callable(bound *signature, body func(call call) int) *lua.LFunction {
	return b.State.NewFunction(b.keptApart(bound.name, b.guarded(bound.name, func(thread *lua.LState) int { return body(call{thread, bound}) })))
}
