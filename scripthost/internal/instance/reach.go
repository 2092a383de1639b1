package instance

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// On returns the group's instances on a node, in the node's order, to be read only.
func (s *Scheduler) On(node value.Node) []*Instance {
	if !s.world.Alive(node) {
		return nil
	}
	return s.byRow[node.Index]
}

// OfKind returns the group's instances of a kind, in scene order, to be read only.
func (s *Scheduler) OfKind(kind string) []*Instance {
	list := s.byKind[kind]
	if list == nil {
		return nil
	}
	list.tidy((*Instance).Detached)
	return list.instances
}

// Find returns a node's first instance of a kind, or nil. It is foreign if the node has one in another group.
func (s *Scheduler) Find(node value.Node, kind string) (found *Instance, foreign bool) {
	for _, instance := range s.On(node) {
		if instance.Script.Kind == kind {
			return instance, false
		}
	}
	isKind := func(script table.Script) bool { return kindOf(script.Path) == kind }
	return nil, s.world.Alive(node) && slices.ContainsFunc(s.world.Record(node).Scripts, isKind)
}

// Foreign reports whether scripts of a kind have run only in other groups.
func (s *Scheduler) Foreign(kind string) bool {
	return s.foreign[kind] && s.byKind[kind] == nil
}

// Global returns one of an instance's own globals to another script.
func (s *Scheduler) Global(thread *lua.LState, instance *Instance, name string) lua.LValue {
	s.reach(thread, instance)
	instance.exposed = instance.exposed || name == globalParams
	if instance.exposed || instance.Script.writesParams {
		s.touch(instance)
	}
	return instance.environment.Get(name)
}

// SetGlobal sets one of an instance's globals for another script.
func (s *Scheduler) SetGlobal(thread *lua.LState, instance *Instance, name string, held lua.LValue) {
	s.reach(thread, instance)
	instance.environment.Set(name, held)
	s.defined(instance.environment, name)
	if slices.Contains(hookNames[:], name) {
		instance.cacheHooks()
	}
}

// reach raises unless the instance has globals. It runs the top-level code of
// one that has not had its turn yet, so that the order of scripts does not matter.
func (s *Scheduler) reach(thread *lua.LState, instance *Instance) {
	if instance.Valid() && instance.environment == nil {
		s.loadEarly(thread, instance)
	}
	switch {
	case instance.detached:
		vm.Raise(thread, "the node of this `%s` script has been destroyed, so its handle is stale; test `.valid` first", instance.Script.Kind)
	case !instance.Valid():
		vm.Raise(thread, "%s has failed or been stopped, so its handle is stale; test `.valid` first", instance.Script.Path)
	}
}

func (s *Scheduler) loadEarly(thread *lua.LState, instance *Instance) {
	caller, hook := s.current, s.hook
	defer s.enter(caller, hook)
	if s.compile(instance) {
		s.load(instance, func(topLevel *lua.LFunction) {
			thread.Push(topLevel)
			thread.Call(0, 0)
		})
	}
}

// Acting returns the instance whose code is calling a Go function. That is not
// Current inside a function that was called through a script handle.
func (s *Scheduler) Acting() *Instance {
	if environment := s.state.CallingEnvironment(); environment != nil {
		if instance, ok := environment.Owner.(*Instance); ok {
			return instance
		}
	}
	return s.current
}
