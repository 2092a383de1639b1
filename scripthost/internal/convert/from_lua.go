package convert

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// reader converts the values of one call. It raises on what is not plain data.
type reader struct {
	*Converter
	thread *lua.LState
	// function and name say, in messages, what is being read.
	function, name string
	allowance      int
	// lender is nil where no function can be passed.
	lender Lender
}

// Lender turns a function that is passed as a callback into its stand-in.
type Lender interface {
	Lend(function *lua.LFunction) value.Value
}

// FromLua returns a Lua value as plain data, and raises if it cannot be that.
// The type only decides what counts as a vector; checking is left to package
// decl. Messages call the value name, an argument of function.
func (c *Converter) FromLua(thread *lua.LState, function, name string, wanted *decl.Type, held lua.LValue) value.Value {
	source := reader{c, thread, function, name, wire.MaxValues, nil}
	return source.read(wanted, held, value.MaxDepth)
}

// Arguments appends the arguments of the running call to into, unchecked. Three
// numbers in a row are one argument where the function takes a vector.
func (c *Converter) Arguments(thread *lua.LState, function *decl.Function, lender Lender, into []value.Value) []value.Value {
	source := reader{c, thread, function.Name, "", wire.MaxValues - thread.GetTop(), lender}
	last := thread.GetTop()
	for last > 0 && thread.Get(last) == lua.LNil {
		last--
	}
	for place, param := 1, 0; place <= last; param++ {
		var wanted *decl.Type
		source.name = "an extra argument"
		if param < len(function.Params) {
			wanted = &function.Params[param].Type
			source.name = function.Params[param].Name
		}
		if skipsCallback(function, param, thread.Get(place)) {
			into = append(into, value.Value{})
			continue
		}
		if isVector(wanted) {
			if components, ok := threeNumbers(thread, place); ok {
				into = append(into, value.Vector(components))
				place += 3
				continue
			}
		}
		into = append(into, source.read(wanted, thread.Get(place), value.MaxDepth))
		place++
	}
	return into
}

// skipsCallback reports whether an argument is meant for a parameter after an optional callback.
func skipsCallback(function *decl.Function, param int, argument lua.LValue) bool {
	if param+1 >= len(function.Params) || function.Params[param].Type.Kind != decl.KindCallback {
		return false
	}
	return function.Params[param].Optional && argument != lua.LNil && argument.Type() != lua.LTFunction
}

// choose returns a type, or the first of its choices, if that is of one of the kinds.
func choose(wanted *decl.Type, kinds ...decl.Kind) *decl.Type {
	if wanted == nil || slices.Contains(kinds, wanted.Kind) {
		return wanted
	}
	for index := range wanted.Choices {
		if chosen := choose(&wanted.Choices[index], kinds...); chosen != nil {
			return chosen
		}
	}
	return nil
}

func isVector(wanted *decl.Type) bool {
	return wanted != nil && (wanted.Kind == decl.KindVector || wanted.Kind == decl.KindColor)
}

func threeNumbers(thread *lua.LState, place int) (geom.Vec3, bool) {
	x, hasX := thread.Get(place).(lua.LNumber)
	y, hasY := thread.Get(place + 1).(lua.LNumber)
	z, hasZ := thread.Get(place + 2).(lua.LNumber)
	return geom.V(float64(x), float64(y), float64(z)), hasX && hasY && hasZ
}

// read takes a nil type for any data.
func (r *reader) read(wanted *decl.Type, held lua.LValue, depthLeft int) value.Value {
	if isVector(wanted) {
		if components, ok := r.VectorLike(r.thread, held); ok {
			return value.Vector(components)
		}
	}
	switch held := held.(type) {
	case *lua.LNilType:
		return value.Value{}
	case lua.LBool:
		return value.Bool(bool(held))
	case lua.LNumber:
		return value.Number(float64(held))
	case lua.LString:
		return value.String(string(held))
	case *handle.Node:
		return value.NodeRef(held.Live(r.thread))
	case *lua.LTable:
		return r.readTable(choose(wanted, decl.KindList, decl.KindTable), held, depthLeft-1)
	case *lua.LFunction:
		if r.lender != nil && choose(wanted, decl.KindCallback) != nil {
			return r.lender.Lend(held)
		}
	}
	components, ok := vector.Like(held)
	if !ok {
		vm.Raise(r.thread, "%s: `%s` holds %s; only numbers, strings, booleans, vectors, nodes and tables of them can be passed",
			r.function, r.name, vm.Spell(held))
	}
	return value.Vector(components)
}

func (r *reader) readTable(wanted *decl.Type, table *lua.LTable, depthLeft int) value.Value {
	if depthLeft < 0 {
		vm.Raise(r.thread, "%s: `%s` holds itself, or is nested more than %d deep", r.function, r.name, value.MaxDepth)
	}
	r.State.Poll(r.thread)
	var entries []value.Entry
	isList := true
	for key, held := range Pairs(table) {
		isList = isList && key == lua.LNumber(len(entries)+1)
		r.spend(isList)
		entries = append(entries, value.Entry{Key: r.readKey(key), Value: r.read(partType(wanted, key), held, depthLeft)})
	}
	if !isList || len(entries) == 0 {
		return value.Table(entries...)
	}
	items := make([]value.Value, len(entries))
	for index := range entries {
		items[index] = entries[index].Value
	}
	return value.List(items...)
}

// spend counts an item, and its key unless it is in a list.
func (r *reader) spend(isList bool) {
	r.allowance--
	if !isList {
		r.allowance--
	}
	if r.allowance < 0 {
		vm.Raise(r.thread, "%s: `%s` holds more than the limit of %d values", r.function, r.name, wire.MaxValues)
	}
}

func (r *reader) readKey(key lua.LValue) value.Value {
	if kind := key.Type(); kind != lua.LTString && kind != lua.LTNumber && kind != lua.LTBool {
		vm.Raise(r.thread, "%s: `%s` has %s as a key; keys must be strings, numbers or booleans", r.function, r.name, vm.Spell(key))
	}
	return r.read(nil, key, 0)
}

// partType returns the type of what a list or a table holds under a key, or nil if none is declared.
func partType(whole *decl.Type, key lua.LValue) *decl.Type {
	if whole == nil {
		return nil
	}
	name, named := key.(lua.LString)
	if whole.Kind == decl.KindList {
		if named {
			// One table stands for a list of one.
			return partType(whole.Item, key)
		}
		return whole.Item
	}
	for index := range whole.Fields {
		field := &whole.Fields[index]
		if named && field.Name == string(name) {
			return &field.Type
		}
		if !named && field.Name == whole.Shorthand {
			return partType(&field.Type, key)
		}
	}
	return nil
}
