package bind

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// remote is a function that another process declared and carries out.
type remote struct {
	*Bindings
	slot     string
	declared *decl.Function
	// request is reused: no Lua runs between filling it and sending it.
	request wire.Call
	lender  *lender
}

func (b *Bindings) bindServices(services []protocol.Service) {
	b.listeners = append(b.listeners, b.Scheduler.HearLoan)
	tickets := &lender{}
	for _, service := range services {
		for index := range service.Functions {
			declared := &service.Functions[index]
			function := &remote{Bindings: b, slot: service.Slot, declared: declared, request: wire.Call{Function: declared.Name}, lender: tickets}
			if name, isMethod := declared.Method(); isMethod {
				function.bindMethod(name)
			} else {
				b.share(declared.Name, b.State.NewFunction(b.guarded(declared.Name, function.call)))
			}
		}
	}
}

func (r *remote) bindMethod(name string) {
	if r.Nodes.Class.Member(name) != nil {
		r.problem("`%s` cannot be added to Lua: nodes already have a `%s`", r.declared.Name, name)
		return
	}
	method := r.State.NewFunction(func(thread *lua.LState) int {
		if _, isNode := thread.Get(1).(*handle.Node); !isNode {
			vm.Raise(thread, "`%s` is a method of a node: call it with a colon, as in node:%s()", name, name)
		}
		return r.call(thread)
	})
	r.Nodes.Class.Define(name, object.Member{Get: func(*lua.LState, object.Value) lua.LValue { return method }, Method: method})
}

func (r *remote) call(thread *lua.LState) int {
	r.request.Caller = r.Scheduler.Current().Node
	defer func() { r.lender.loans = nil }()
	r.request.Arguments = r.Arguments(thread, r.declared, r.lender, r.request.Arguments[:0])
	defer clear(r.request.Arguments)
	if _, err := r.declared.Bind(r.request.Arguments); err != nil {
		vm.Raise(thread, "%v", err)
	}
	if !r.admitted(thread) {
		return 0
	}
	if r.apart() && !r.declared.ReadOnly {
		if r.slot == "" && (call{thread, &signature{bindings: r.Bindings, name: r.declared.Name}}).postpone(slices.Clone(r.request.Arguments)) {
			return 0
		}
		r.refuseInWorkers(thread, r.declared.Name, protocol.BecauseCallsOnlyRead)
	}
	results, err := r.send(thread)
	if err != nil {
		prefix := r.declared.Name + ": "
		vm.Raise(thread, "%s%s", prefix, strings.TrimPrefix(err.Error(), prefix))
	}
	if r.slot == "" && len(results) > len(r.declared.Results) {
		r.warn(thread, results[len(r.declared.Results):])
		results = results[:len(r.declared.Results)]
	}
	for index := range results {
		thread.Push(r.ToLua(results[index]))
	}
	// A declared result that was left out is nil, not nothing, so tostring(raycast(...)) works.
	for range len(r.declared.Results) - len(results) {
		thread.Push(lua.LNil)
	}
	return max(len(results), len(r.declared.Results))
}

func (r *remote) send(thread *lua.LState) ([]value.Value, error) {
	if r.declared.ReadOnly || r.slot == "" && len(r.lender.loans) == 0 {
		return r.Host.Call(r.slot, r.declared.ReadOnly, &r.request)
	}
	loans := r.lender.loans
	r.lender.loans = nil
	return r.sendChange(thread, loans)
}

// warn logs the warnings that follow the declared results of the host's own functions.
func (r *remote) warn(thread *lua.LState, warnings []value.Value) {
	origin := call{thread, &signature{bindings: r.Bindings}}.origin()
	for _, warning := range warnings {
		r.Host.Log(protocol.Log{Level: protocol.LevelWarn, Origin: origin, Message: r.declared.Name + ": " + warning.Text()})
	}
}
