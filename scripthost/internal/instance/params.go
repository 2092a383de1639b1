package instance

import (
	"fmt"
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// given returns the params that the instance's node records for it.
func (s *Scheduler) given(instance *Instance) value.Value {
	return s.world.Record(instance.Node).Scripts[instance.slot].Params
}

// paramTables returns false unless the instance has both tables.
func (i *Instance) paramTables() (defaults, params *lua.LTable, ok bool) {
	defaults, hasDefaults := i.environment.Get(globalDefaults).(*lua.LTable)
	params, hasParams := i.environment.Get(globalParams).(*lua.LTable)
	return defaults, params, hasDefaults && hasParams
}

// named yields a table's fields with string keys.
func named(table *lua.LTable) iter.Seq2[string, lua.LValue] {
	return func(yield func(string, lua.LValue) bool) {
		for key, held := table.Next(lua.LNil); key != lua.LNil; key, held = table.Next(key) {
			if name, ok := key.(lua.LString); ok && !yield(string(name), held) {
				return
			}
		}
	}
}

// storable returns a number, a string, a boolean or a vector as data, and nil for anything else.
func storable(held lua.LValue) value.Value {
	switch held := held.(type) {
	case lua.LNumber:
		return value.Number(float64(held))
	case lua.LString:
		return value.String(string(held))
	case lua.LBool:
		return value.Bool(bool(held))
	}
	if components, ok := vector.Of(held); ok {
		return value.Vector(components)
	}
	return value.Value{}
}

// fit returns a recorded value as the type of its default, or nil if it is of another.
func fit(recorded value.Value, fallback lua.LValue) value.Value {
	wanted := storable(fallback).Kind()
	if referenceIn(fallback) != nil {
		wanted = value.KindString
	}
	if items := recorded.Items(); wanted == value.KindVector && len(items) == 3 {
		if items[0].Kind() == value.KindNumber && items[1].Kind() == value.KindNumber && items[2].Kind() == value.KindNumber {
			return value.Vector(geom.V(items[0].Number(), items[1].Number(), items[2].Number()))
		}
	}
	isTable := recorded.Kind() == value.KindTable || recorded.Kind() == value.KindList
	if recorded.Kind() == wanted || isTable && fallback.Type() == lua.LTTable {
		return recorded
	}
	return value.Value{}
}

func accepted(fallback lua.LValue) string {
	if referenceIn(fallback) != nil {
		return "the name of a node"
	}
	if _, isVector := vector.Of(fallback); isVector {
		return "a vector, like its default"
	}
	return "a " + vm.TypeName(fallback) + ", like its default"
}

// fillParams gives params each default that it lacks or holds the wrong type for, and wires its references.
func (s *Scheduler) fillParams(instance *Instance) {
	defaults, params, ok := instance.paramTables()
	if !ok {
		return
	}
	s.unwire(instance)
	for name, fallback := range named(defaults) {
		recorded := s.given(instance).Get(name)
		fitted := fit(recorded, fallback)
		if fitted.IsNil() && !recorded.IsNil() {
			s.warn(instance, name, "`%s = %s` is not accepted, so the default stands; it takes %s", name, recorded, accepted(fallback))
		}
		held := params.RawGetString(name)
		switch reference := referenceIn(fallback); {
		case reference != nil:
			s.wire(instance, wiredParam{key: name, target: fitted.Text(), reference: reference})
		case held != lua.LNil && (recorded.IsNil() || fitted.Kind() == recorded.Kind() || !storable(held).IsNil() && !storable(held).Equal(recorded)):
			// It holds the scene's value, or what top-level code has written since.
		case fitted.IsNil():
			vm.RawSet(params, lua.LString(name), s.copyOf(fallback))
		default:
			vm.RawSet(params, lua.LString(name), s.values.ToLua(fitted))
		}
	}
}

// copyOf keeps a write to a vector in params from changing its default too.
func (s *Scheduler) copyOf(fallback lua.LValue) lua.LValue {
	if components, ok := vector.Of(fallback); ok {
		return s.values.Vectors.New(components)
	}
	return fallback
}

// checkParams reports the scene's params that defaults lacks. A script with no defaults takes any.
func (s *Scheduler) checkParams(instance *Instance) {
	defaults, _, ok := instance.paramTables()
	if !ok {
		return
	}
	for key := range s.given(instance).Entries() {
		name := key.Text()
		if defaults.RawGetString(name) != lua.LNil || instance.Script.warned[name] {
			continue
		}
		var declared []string
		for candidate := range named(defaults) {
			declared = append(declared, candidate)
		}
		s.warn(instance, name, "`%s` is not in the script's `defaults`%s", name, decl.DidYouMean(name, declared))
	}
}

// warn complains of one param once, however many instances share the fault.
func (s *Scheduler) warn(instance *Instance, name, format string, arguments ...any) {
	script := instance.Script
	if script.warned[name] || len(script.warned) >= protocol.MaxParams {
		return
	}
	if script.warned == nil {
		script.warned = map[string]bool{}
	}
	script.warned[name] = true
	message := fmt.Sprintf("params of the node %q: ", s.world.Record(instance.Node).Name) + fmt.Sprintf(format, arguments...)
	s.host.Log(protocol.Log{Level: protocol.LevelWarn, Origin: protocol.Origin{Script: script.ID}, Message: message, Once: "params." + name})
}

func (s *Scheduler) touch(instance *Instance) {
	if !instance.touched {
		instance.touched = true
		s.touched = append(s.touched, instance)
	}
}

// storeParams sends the host what has changed. Params is a plain table, so
// writes are found by comparing, and only in instances that could have made any.
func (s *Scheduler) storeParams() {
	kept := s.touched[:0]
	for _, instance := range s.touched {
		live := instance.phase != phaseEnded && instance.environment != nil
		s.speakFor(instance.turn())
		instance.touched = live && (!s.store(instance) || instance.exposed)
		if instance.touched {
			kept = append(kept, instance)
		}
	}
	clear(s.touched[len(kept):])
	s.touched = kept
}

// store returns false if the pass has no room for the command.
func (s *Scheduler) store(instance *Instance) (done bool) {
	defaults, params, ok := instance.paramTables()
	if !ok {
		return true
	}
	var changes []value.Entry
	declared := 0
	for name, fallback := range named(defaults) {
		if declared++; declared > protocol.MaxParams {
			break
		}
		if change := s.changeOf(instance, name, fallback, params.RawGetString(name)); !change.IsNil() {
			changes = append(changes, value.Named(name, change))
		}
	}
	return len(changes) == 0 || s.host.Queue(&protocol.Command{
		Kind:   protocol.CommandStoreParams,
		Origin: protocol.Origin{Script: instance.Script.ID},
		Owner:  instance.Node,
		Node:   instance.Node,
		Ticket: uint32(instance.slot),
		Data:   value.Table(changes...),
	}) == nil
}

// changeOf returns what to record for one param, or nil.
func (s *Scheduler) changeOf(instance *Instance, name string, fallback, held lua.LValue) value.Value {
	old := storable(fallback)
	if old.IsNil() {
		return value.Value{}
	}
	if recorded := fit(s.given(instance).Get(name), fallback); !recorded.IsNil() {
		old = recorded
	}
	fresh := storable(held)
	switch {
	case fresh.Equal(old):
	case fresh.Kind() != old.Kind():
		s.warn(instance, name, "`%s = %s` will not outlast a reload; it takes %s", name, vm.Spell(held), accepted(fallback))
	case !protocol.Storable(name, fresh):
		s.warn(instance, name, "`%s = %s` will not outlast a reload; numbers must be finite, and strings at most %d bytes",
			name, vm.Spell(held), protocol.MaxParamBytes)
	default:
		return fresh
	}
	return value.Value{}
}
