package machine

import (
	lua "github.com/yuin/gopher-lua"
)

// Environment is _ENV.
//
//go:noinline
func Environment() Expression {
	return func(f Frame) (float64, lua.LValue) { return 0, f.call.Fn.Env }
}

// SetEnvironment is _ENV = to.
//
//go:noinline
func SetEnvironment(to Expression, site *Site) Step {
	return func(f Frame) bool {
		held := f.box(to(f))
		globals, ok := held.(*lua.LTable)
		if !ok {
			f.at(site).Raise("_ENV must be a table, not a %s value", TypeName(held))
		}
		f.call.Fn.Env = globals
		return false
	}
}

// Index is object[key].
//
//go:noinline
func Index(object, key Expression, site *Site) Expression {
	return func(f Frame) (float64, lua.LValue) {
		held := f.box(object(f))
		number, keyHeld := key(f)
		if table, ok := held.(*lua.LTable); ok && keyHeld == nil {
			if found := RawGetNumber(table, number); !IsNil(found) || IsNil(table.Metatable) {
				return unbox(found)
			}
		}
		return unbox(f.at(site).Index(held, f.box(number, keyHeld), site.Left))
	}
}

// SetIndex is object[key] = to.
//
//go:noinline
func SetIndex(object, key, to Expression, site *Site) Step {
	return func(f Frame) bool {
		held := f.box(object(f))
		number, keyHeld := key(f)
		assigned := f.box(to(f))
		if table, ok := held.(*lua.LTable); ok && keyHeld == nil && IsNil(table.Metatable) {
			if number >= 1 && number <= float64(cap(layoutOf(table).array)) {
				RawSetNumber(table, number, assigned)
				return false
			}
		}
		f.at(site).SetIndex(held, f.box(number, keyHeld), assigned, site.Left)
		return false
	}
}

// Entry stores one field of a constructor.
type Entry func(f Frame, table *lua.LTable)

// Keyed is the entry [key] = to.
//
//go:noinline
func Keyed(key, to Expression, site *Site) Entry {
	return func(f Frame, table *lua.LTable) {
		keyHeld := f.box(key(f))
		assigned := f.box(to(f))
		f.at(site).RawSet(table, keyHeld, assigned)
	}
}

// Item is the positional entry that follows that many others.
//
//go:noinline
func Item(after int, to Expression) Entry {
	return func(f Frame, table *lua.LTable) {
		if item := f.box(to(f)); !IsNil(item) {
			RawSetList(table, after, []lua.LValue{item})
		}
	}
}

// Table makes a table with room for that many items and for the names, which must differ, and stores the entries.
//
//go:noinline
func Table(items int, names []string, entries []Entry) Expression {
	var shape *Shape
	if len(names) > 0 {
		shape = NewShape(names)
	}
	return func(f Frame) (float64, lua.LValue) {
		var table *lua.LTable
		if shape == nil {
			table = NewTable(items)
		} else {
			table = shape.NewTable(nil)
		}
		for _, entry := range entries {
			entry(f, table)
		}
		return 0, table
	}
}

// Fill stores an entry in the table that a register holds.
//
//go:noinline
func Fill(register int, entry Entry) Step {
	return func(f Frame) bool {
		table, _ := f.get(register).(*lua.LTable)
		entry(f, table)
		return false
	}
}

// FillRest stores what a call or a vararg has just left above a table, after that many items.
//
//go:noinline
func FillRest(register, after int) Step {
	return func(f Frame) bool {
		table, _ := f.get(register).(*lua.LTable)
		RawSetList(table, after, f.thread.stack.array[f.call.LocalBase+register+1:f.thread.open])
		return false
	}
}
