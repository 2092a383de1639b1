package machine

import (
	lua "github.com/yuin/gopher-lua"
)

// An instruction is an opcode of 6 bits, A of 8, and then either Bx of 18 or C and B of 9 each.
const (
	opcodeShift = 26
	aShift      = 18
	cShift      = 9
	aMask       = 1<<8 - 1
	// constantBit marks a B or C that is the index of a constant.
	constantBit = 1 << 8
)

// Step does some of a function's work, and reports whether to jump to its label.
type Step func(f Frame) (jump bool)

// Frame is one call of a Lua function.
type Frame struct {
	thread *Thread
	call   *callLayout
}

// Label is a place in a function's code.
type Label struct {
	// Level is the first register that is not in scope there.
	Level int

	pc int
}

// Variable says where a value came from, such as "field" and "speed". The zero Variable says nothing.
type Variable struct {
	Kind, Name string
}

// Site is an operation that may raise or call, with the variables that are its operands.
type Site struct {
	Left, Right Variable

	line int
	// pc is past the code, and stands only for the line.
	pc int
}

type slot struct {
	step  Step
	label *Label
}

// Function is the steps of one prototype, and that prototype's first constant.
//
// In the bytecode each step is an instruction that compares this constant with
// nil. To compare them the virtual machine asks for its type, at which it runs
// steps until the next instruction is one of that machine's own. That costs a
// tenth of a call to a Go function, and keeps the frame that errors point to.
type Function struct {
	machine   *Machine
	slots     []slot
	registers int

	name      string
	prototype *lua.FunctionProto
	sites     []*Site
	callees   map[int]Variable
}

// NewFunction returns a function with no code, and its prototype for the caller
// to describe. Tracebacks show the name.
func (m *Machine) NewFunction(name string) (*Function, *lua.FunctionProto) {
	function := &Function{machine: m, name: name, callees: map[int]Variable{}}
	function.prototype = &lua.FunctionProto{Constants: []lua.LValue{function, lua.LNil}}
	return function, function.prototype
}

// String is the function's name.
func (fn *Function) String() string { return fn.name }

// Type runs steps. Only the virtual machine may call it.
func (fn *Function) Type() lua.LValueType {
	t := fn.machine.running
	if call := t.state.currentFrame; call != nil && call.Fn.Proto == fn.prototype {
		fn.run(Frame{t, call}, call.Pc-1)
	}
	return lua.LTUserData
}

// run runs steps from pc on, and leaves the call at the first instruction that is not one.
func (fn *Function) run(f Frame, pc int) {
	m, t, call := fn.machine, f.thread, f.call
	t.open = t.stack.top
	t.stack.top = max(t.open, call.LocalBase+fn.registers)
	if pc == 0 {
		if call.Idx >= t.depth || t.stack.top+stackMargin > len(t.stack.array) {
			t.grow(call)
		}
		if m.alarmed() {
			m.owner.Poll(t.lua)
		}
	}
	if m.Sampler != nil {
		fn.runSampled(f, pc)
		return
	}
	for slot := &fn.slots[pc]; slot.step != nil; slot = &fn.slots[pc] {
		pc++
		if !slot.step(f) {
			continue
		}
		if slot.label.pc < pc && m.alarmed() {
			call.Pc = pc
			m.owner.Poll(t.lua)
		}
		pc = slot.label.pc
	}
	call.Pc = pc
}

// Add appends a step, and the label to which it jumps if it ever does.
func (fn *Function) Add(line int, step Step, label *Label) {
	fn.append(line, slot{step, label}, encode(lua.OP_EQ, 0, constantBit, constantBit|1))
}

// Instruct appends one of the virtual machine's own instructions. A Bx goes in b.
func (fn *Function) Instruct(line, opcode, a, b, c int) {
	if len(fn.slots) == 0 {
		// A function is polled by its first step.
		fn.Add(line, func(Frame) bool { return false }, nil)
	}
	fn.append(line, slot{}, encode(opcode, a, b, c))
}

// NameCallee says what the last instruction calls.
func (fn *Function) NameCallee(callee Variable) {
	if callee.Name != "" {
		pc := len(fn.slots) - 1
		fn.callees[pc] = callee
		fn.prototype.DbgCalls = append(fn.prototype.DbgCalls, lua.DbgCall{Name: "'" + callee.Name + "'", Pc: pc})
	}
}

// Place puts a label before whatever is appended next.
func (fn *Function) Place(label *Label) {
	label.pc = len(fn.slots)
}

// NewSite returns a site on a line.
func (fn *Function) NewSite(line int, left, right Variable) *Site {
	site := &Site{Left: left, Right: right, line: line}
	fn.sites = append(fn.sites, site)
	return site
}

// Finish completes the prototype of a function that uses that many registers.
func (fn *Function) Finish(registers int) {
	// A tail call loses the last register.
	fn.registers = registers + 1
	fn.prototype.NumUsedRegisters = uint8(fn.registers)
	for _, site := range fn.sites {
		fn.prototype.DbgSourcePositions = append(fn.prototype.DbgSourcePositions, site.line)
		site.pc = len(fn.prototype.DbgSourcePositions)
	}
	fn.sites = nil
}

func (fn *Function) append(line int, added slot, instruction uint32) {
	fn.slots = append(fn.slots, added)
	fn.prototype.Code = append(fn.prototype.Code, instruction)
	fn.prototype.DbgSourcePositions = append(fn.prototype.DbgSourcePositions, line)
}

func encode(opcode, a, b, c int) uint32 {
	return uint32(opcode<<opcodeShift | a<<aShift | c<<cShift | b)
}

// calling reports whether a call is of a Lua function that is at a call instruction.
func calling(call *callLayout) bool {
	if call == nil || call.Fn.IsG {
		return false
	}
	code := call.Fn.Proto.Code
	return call.Pc <= len(code) && int(code[call.Pc-1]>>opcodeShift) == lua.OP_CALL
}

func functionOf(call *callLayout) *Function {
	function, _ := call.Fn.Proto.Constants[0].(*Function)
	return function
}

func (f Frame) get(register int) lua.LValue {
	return f.thread.stack.array[f.call.LocalBase+register]
}

func (f Frame) set(register int, held lua.LValue) {
	f.thread.stack.array[f.call.LocalBase+register] = held
}

// at returns the thread, once its errors and calls are put down to a site.
func (f Frame) at(site *Site) *Thread {
	f.call.Pc = site.pc
	return f.thread
}
