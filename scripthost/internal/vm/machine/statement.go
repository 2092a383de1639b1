package machine

import (
	lua "github.com/yuin/gopher-lua"
)

// Store sets a register.
//
//go:noinline
func Store(register int, to Expression) Step {
	return func(f Frame) bool {
		f.set(register, f.box(to(f)))
		return false
	}
}

// Load sets a register to a literal.
//
//go:noinline
func Load(register int, literal lua.LValue) Step {
	return func(f Frame) bool {
		f.set(register, literal)
		return false
	}
}

// Move copies one register to another.
//
//go:noinline
func Move(register, from int) Step {
	return func(f Frame) bool {
		f.set(register, f.get(from))
		return false
	}
}

// Jump always jumps.
func Jump(Frame) bool { return true }

// Leave ends the scope of every register that is not in scope at a label, and then jumps if told to.
//
//go:noinline
func Leave(label *Label, jump bool, site *Site) Step {
	return func(f Frame) bool {
		t := f.at(site)
		place := f.call.LocalBase + label.Level
		t.closeUpvalues(place)
		for more := len(t.closing) > 0; more; {
			more = t.closeNext(place, lua.LNil)
		}
		return jump
	}
}

// KeepingResults is a step that may come between a call or a vararg and the instruction that takes all its values.
//
//go:noinline
func KeepingResults(step Step) Step {
	return func(f Frame) bool {
		open := f.thread.open
		jump := step(f)
		f.thread.stack.top = open
		return jump
	}
}

// UnlessLua jumps unless a register holds a Lua function.
//
//go:noinline
func UnlessLua(register int) Step {
	return func(f Frame) bool {
		function, ok := f.get(register).(*lua.LFunction)
		return !ok || function.IsG
	}
}

// MarkClosing makes a register a to-be-closed variable.
//
//go:noinline
func MarkClosing(register int, site *Site) Step {
	return func(f Frame) bool {
		held := f.get(register)
		if !truthy(held) {
			return false
		}
		t := f.at(site)
		if t.Metamethod(held, "__close") == nil {
			t.Raise("variable '%s' got a non-closable value", site.Left.Name)
		}
		t.closing = append(t.closing, pendingClose{held, f.call.LocalBase + register})
		return false
	}
}

// A numeric for has four registers: the counter, the limit, the step and the variable.

// StartCount checks a numeric for, and jumps if it has nothing to do.
//
//go:noinline
func StartCount(base int, site *Site) Step {
	return func(f Frame) bool {
		var numbers [3]lua.LNumber
		for place, name := range [...]string{"initial value", "limit", "step"} {
			number, ok := f.get(base + place).(lua.LNumber)
			if !ok {
				f.at(site).Raise("bad 'for' %s (number expected, got %s)", name, TypeName(f.get(base+place)))
			}
			numbers[place] = number
		}
		if numbers[2] == 0 {
			f.at(site).Raise("'for' step is zero")
		}
		f.set(base+3, f.get(base))
		return !within(numbers[0], numbers[1], numbers[2])
	}
}

// Count advances a numeric for, and jumps if it goes on.
//
//go:noinline
func Count(base int) Step {
	return func(f Frame) bool {
		registers := f.thread.stack.array[f.call.LocalBase+base:][:4]
		counter, _ := registers[0].(lua.LNumber)
		limit, _ := registers[1].(lua.LNumber)
		step, _ := registers[2].(lua.LNumber)
		if !within(counter+step, limit, step) {
			return false
		}
		registers[0] = f.thread.machine.Box(float64(counter + step))
		registers[3] = registers[0]
		return true
	}
}

func within(counter, limit, step lua.LNumber) bool {
	if step > 0 {
		return counter <= limit
	}
	return counter >= limit
}

// A generic for has the iterator, its state, the control value, the value to close and then its variables.

// Iterate readies the call of an iterator, in the variables' registers. It does
// the work of next or of ipairs' iterator itself, and then jumps over the call.
//
//go:noinline
func Iterate(base, variables int) Step {
	return func(f Frame) bool {
		registers := f.thread.stack.array[f.call.LocalBase+base:]
		key, held, done := f.thread.machine.iterate(registers[0], registers[1], registers[2])
		if !done {
			copy(registers[4:7], registers)
			return false
		}
		registers[4], registers[5] = key, held
		for place := 2; place < variables; place++ {
			registers[4+place] = lua.LNil
		}
		return true
	}
}

func (m *Machine) iterate(iterator, state, control lua.LValue) (key, held lua.LValue, done bool) {
	function, _ := iterator.(*lua.LFunction)
	table, isTable := state.(*lua.LTable)
	if isTable && function == m.Builtins.Next {
		return Next(table, control)
	}
	index, isNumber := control.(lua.LNumber)
	if !isTable || !isNumber || function != m.Builtins.NextItem {
		return nil, nil, false
	}
	if held = RawGetNumber(table, float64(index+1)); IsNil(held) {
		return held, held, IsNil(table.Metatable)
	}
	return m.Box(float64(index + 1)), held, true
}

// Iterated jumps if the iterator gave a value, which becomes the control value.
//
//go:noinline
func Iterated(base int) Step {
	return func(f Frame) bool {
		control := f.get(base + 4)
		f.set(base+2, control)
		return !IsNil(control)
	}
}
