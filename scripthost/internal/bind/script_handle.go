package bind

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// scriptHandles hands out the one handle of each instance. A handle is a
// userdata and not an object, since its fields are whatever globals the script has.
type scriptHandles struct {
	*Bindings
	metatable *lua.LTable
}

func (b *Bindings) bindScriptHandles() {
	handles := &scriptHandles{Bindings: b, metatable: b.State.NewTable(0, 4)}
	handles.metatable.RawSetString("__index", b.State.NewFunction(handles.index))
	handles.metatable.RawSetString("__newindex", b.State.NewFunction(handles.assign))
	handles.metatable.RawSetString("__tostring", b.State.NewFunction(handles.describe))
	handles.metatable.RawSetString("__metatable", lua.LFalse)
	for _, name := range []string{"node", "kind", "valid", "params"} {
		b.claim("scriptHandle." + name)
	}
	for _, name := range []string{"getScript", "getscript"} {
		b.method(b.Nodes.Class, name, func(call call) int {
			return call.result(handles.of(b.scriptOn(call, asHandle(call.self()).Live(call.thread), call.text(0))))
		})
	}
	b.field(b.Nodes.Class, "scripts", object.Member{Get: func(thread *lua.LState, self object.Value) lua.LValue {
		b.refuseInWorkers(thread, "node.scripts", protocol.BecauseNoHandles)
		return handles.list(b.Scheduler.On(asHandle(self).Live(thread)))
	}})
	b.function("findScript", func(call call) int { return call.result(handles.of(handles.first(call))) })
	b.function("findScripts", func(call call) int { return call.result(handles.list(handles.find(call, b.World.Rows()))) })
	handles.bindReferences()
}

func otherGroup(kind string) error {
	return fmt.Errorf("the script `%s` runs in another script group, so it has no handle here; use node:send(name, payload) and onMessage", kind)
}

// scriptOn returns a node's instance of a kind, or nil. It raises if that runs in another group.
func (b *Bindings) scriptOn(call call, node value.Node, kind string) *instance.Instance {
	found, foreign := b.Scheduler.Find(node, kind)
	if foreign {
		call.check(otherGroup(kind))
	}
	return found
}

func (h *scriptHandles) of(target *instance.Instance) lua.LValue {
	if target == nil {
		return lua.LNil
	}
	if target.Proxy == nil {
		target.Proxy = &lua.LUserData{Value: target, Metatable: h.metatable}
	}
	return target.Proxy
}

func (h *scriptHandles) list(targets []*instance.Instance) *lua.LTable {
	list := h.State.NewTable(len(targets), 0)
	for index, target := range targets {
		list.RawSetInt(index+1, h.of(target))
	}
	return list
}

func (h *scriptHandles) first(call call) *instance.Instance {
	if found := h.find(call, 1); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (h *scriptHandles) find(call call, limit int) []*instance.Instance {
	kind := call.text(0)
	all := call.given(1) && call.options(1).Get("scope").Text() == "all"
	if h.Scheduler.Foreign(kind) {
		call.check(otherGroup(kind))
	}
	var found []*instance.Instance
	for _, candidate := range h.Scheduler.OfKind(kind) {
		if candidate.Valid() && (all || h.World.Active(candidate.Node)) {
			if found = append(found, candidate); len(found) == limit {
				break
			}
		}
	}
	return found
}

func handleTarget(thread *lua.LState) *instance.Instance {
	target, _ := thread.CheckUserData(1).Value.(*instance.Instance)
	return target
}

func (h *scriptHandles) index(thread *lua.LState) int {
	target := handleTarget(thread)
	switch name, _ := thread.Get(2).(lua.LString); name {
	case "node":
		thread.Push(h.Nodes.Of(target.Node))
	case "kind":
		thread.Push(lua.LString(target.Script.Kind))
	case "valid":
		thread.Push(lua.LBool(target.Valid()))
	default:
		thread.Push(h.Scheduler.Global(thread, target, string(name)))
	}
	return 1
}

func (h *scriptHandles) assign(thread *lua.LState) int {
	switch name, _ := thread.Get(2).(lua.LString); name {
	case "":
		vm.Raise(thread, "a script handle's fields have names, and %s is not one", vm.Spell(thread.Get(2)))
	case "node", "kind", "valid", "params":
		vm.Raise(thread, "`%s` of a script handle is read-only", string(name))
	default:
		h.Scheduler.SetGlobal(thread, handleTarget(thread), string(name), thread.Get(3))
	}
	return 0
}

func (h *scriptHandles) describe(thread *lua.LState) int {
	target := handleTarget(thread)
	thread.Push(lua.LString(fmt.Sprintf("script %q on %s", target.Script.Kind, h.Nodes.Of(target.Node))))
	return 1
}

func (h *scriptHandles) bindReferences() {
	class := object.NewClass("reference", "userdata")
	refer := func(call call, resolve func(node value.Node) (lua.LValue, error)) int {
		return call.result(&instance.Reference{Header: class.Header(), Resolve: resolve})
	}
	h.function("noderef", func(call call) int {
		return refer(call, func(node value.Node) (lua.LValue, error) { return h.Nodes.Of(node), nil })
	})
	h.function("scriptref", func(call call) int {
		kind := call.text(0)
		return refer(call, func(node value.Node) (lua.LValue, error) {
			found, foreign := h.Scheduler.Find(node, kind)
			if foreign {
				return lua.LNil, otherGroup(kind)
			}
			return h.of(found), nil
		})
	})
	h.function("componentref", func(call call) int {
		name := call.text(0)
		if h.Nodes.ComponentClasses[name] == nil {
			call.refuse(0, "the name of a component"+decl.DidYouMean(name, slices.Sorted(maps.Keys(h.Nodes.ComponentClasses))))
		}
		return refer(call, func(node value.Node) (lua.LValue, error) { return h.Nodes.Component(node, name), nil })
	})
}
