package lower

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// A count of values may be lua.MultRet, which is -1; an instruction holds the count plus one.

// pushOpen pushes that many of the values of a call or a vararg.
func (f *function) pushOpen(source syntax.Expression, count int) {
	base := f.free
	switch call, isCall := source.(*syntax.Call); {
	case !isCall:
		f.code.Instruct(f.line, lua.OP_VARARG, base, count+1, 0)
	case count == 1 && call.Method == "" && len(call.Arguments) == 1 && !f.emits(call.Callee) && !f.emits(call.Arguments[0]):
		f.callWithOne(call)
	default:
		f.instructCall(call, base, f.pushCallee(call), count)
	}
	f.free = base
	for range count {
		f.allocate()
	}
}

// callWithOne is a call with one plain argument and one result, which needs no frame if it is of a formula.
func (f *function) callWithOne(call *syntax.Call) {
	base := f.allocate()
	f.allocate()
	after := &machine.Label{}
	f.jump(machine.CallFormula(base, f.uncut(call.Callee), f.uncut(call.Arguments[0])), after)
	f.instructCall(call, base, 1, 1)
	f.code.Place(after)
}

// pushCallee pushes what a call calls and its arguments, and returns their count.
func (f *function) pushCallee(call *syntax.Call) int {
	base := f.push(call.Callee)
	if call.Method != "" {
		self := f.allocate()
		f.add(machine.Move(self, base))
		f.add(machine.Store(base, machine.RegisterField(self, call.Method, f.site(int(call.Open.Line), call.Callee, nil))))
	}
	if f.pushAll(call.Arguments) == lua.MultRet {
		return lua.MultRet
	}
	return f.free - base - 1
}

func (f *function) instructCall(call *syntax.Call, base, arguments, results int) {
	line := call.Line()
	callee := f.variable(call.Callee)
	if call.Method != "" {
		line = int(call.Open.Line)
		callee = machine.Variable{Kind: "method", Name: call.Method}
	}
	after := &machine.Label{}
	if arguments != lua.MultRet && results != lua.MultRet {
		f.jump(machine.CallGo(base, arguments, results, after), after)
	}
	f.code.Instruct(line, lua.OP_CALL, base, arguments+1, results+1)
	f.code.NameCallee(callee)
	f.code.Place(after)
}

// pushAll pushes every value of a list, and returns their count.
func (f *function) pushAll(sources []syntax.Expression) int {
	for place, source := range sources {
		if place == len(sources)-1 && isOpen(source) {
			f.pushOpen(source, lua.MultRet)
			return lua.MultRet
		}
		f.push(source)
	}
	return len(sources)
}

// pushExactly pushes a list, cut or padded to count values.
func (f *function) pushExactly(sources []syntax.Expression, count int) {
	end := f.free + count
	for place, source := range sources {
		if place == len(sources)-1 && isOpen(source) {
			f.pushOpen(source, max(end-f.free, 0))
		} else {
			f.push(source)
		}
		f.free = min(f.free, end)
	}
	for f.free < end {
		f.add(machine.Load(f.allocate(), lua.LNil))
	}
}

func (f *function) returnValues(sources []syntax.Expression) {
	if len(sources) == 1 && !f.scope.closing {
		if call, ok := sources[0].(*syntax.Call); ok {
			f.tailCall(call)
			return
		}
		if register, ok := f.registerOf(sources[0]); ok {
			f.code.Instruct(f.line, lua.OP_RETURN, register, 2, 0)
			return
		}
	}
	base := f.free
	count := f.pushAll(sources)
	if f.scope.closing {
		f.addBefore(count, machine.Leave(&machine.Label{}, false, f.site(f.line, nil, nil)), nil)
	}
	f.code.Instruct(f.line, lua.OP_RETURN, base, count+1, 0)
}

// tailCall calls anything but a Lua function in the ordinary way, so that its errors and yields have a frame.
func (f *function) tailCall(call *syntax.Call) {
	base := f.free
	arguments := f.pushCallee(call)
	ordinary := &machine.Label{}
	f.addBefore(arguments, machine.UnlessLua(base), ordinary)
	f.code.Instruct(f.line, lua.OP_TAILCALL, base, arguments+1, 0)
	f.code.Place(ordinary)
	f.instructCall(call, base, arguments, lua.MultRet)
	f.code.Instruct(f.line, lua.OP_RETURN, base, 0, 0)
}

// addBefore adds a step ahead of an instruction that takes count values.
func (f *function) addBefore(count int, step machine.Step, label *machine.Label) {
	if count == lua.MultRet {
		step = machine.KeepingResults(step)
	}
	f.jump(step, label)
}
