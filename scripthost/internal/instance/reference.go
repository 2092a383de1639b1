package instance

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Reference is a default that makes its param a handle to whichever node the scene names.
type Reference struct {
	object.Header
	// Resolve returns the handle for a live node, or Lua's nil and perhaps a reason worth logging.
	Resolve func(node value.Node) (lua.LValue, error)
}

func referenceIn(fallback lua.LValue) *Reference {
	reference, _ := fallback.(*Reference)
	return reference
}

// wiredParam is one reference in an instance's params. Target is the name of a node.
type wiredParam struct {
	key, target string
	reference   *Reference
}

// wiring is the instances that refer to one name, and the node that they were last given.
type wiring struct {
	node  value.Node
	users map[*Instance]bool
}

func (s *Scheduler) wire(instance *Instance, param wiredParam) {
	if param.target == "" {
		s.resolve(instance, param, value.Node{})
		return
	}
	wired := s.wired[param.target]
	if wired == nil {
		wired = &wiring{node: s.world.Find(param.target, true), users: map[*Instance]bool{}}
		s.wired[param.target] = wired
	}
	wired.users[instance] = true
	instance.wires = append(instance.wires, param)
	s.resolve(instance, param, s.world.Find(param.target, true))
}

func (s *Scheduler) unwire(instance *Instance) {
	for _, param := range instance.wires {
		if wired := s.wired[param.target]; wired != nil {
			if delete(wired.users, instance); len(wired.users) == 0 {
				delete(s.wired, param.target)
			}
		}
	}
	instance.wires = nil
}

func (s *Scheduler) resolve(instance *Instance, param wiredParam, node value.Node) {
	held := lua.LNil
	if !node.IsZero() {
		var err error
		if held, err = param.reference.Resolve(node); err != nil {
			s.warn(instance, param.key, "`%s = %q` is nil: %v", param.key, param.target, err)
		}
	}
	if _, params, ok := instance.paramTables(); ok {
		vm.RawSet(params, lua.LString(param.key), held)
	}
}

// rewire follows names to nodes that have appeared since they were resolved.
func (s *Scheduler) rewire(changed []uint32) {
	if len(s.wired) == 0 {
		return
	}
	for _, row := range changed {
		if s.world.At(row).IsZero() {
			continue
		}
		name := s.world.Record(s.world.At(row)).Name
		wired := s.wired[name]
		if wired == nil || wired.node == s.world.Find(name, true) {
			continue
		}
		wired.node = s.world.Find(name, true)
		for _, instance := range slices.SortedFunc(maps.Keys(wired.users), bySceneOrder) {
			for _, param := range instance.wires {
				if param.target == name {
					s.resolve(instance, param, wired.node)
				}
			}
		}
	}
}
