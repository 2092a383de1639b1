package machine

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// formula is a Go function that, given one number, only computes another.
type formula struct {
	function lua.LFunction
	compute  func(float64) float64
}

// NewFormula returns a function that runs body. A call with one number may use
// compute instead, which must give the same result and never raise.
func (m *Machine) NewFormula(body lua.LGFunction, compute func(float64) float64) *lua.LFunction {
	made := &formula{lua.LFunction{IsG: true, Env: m.formulaMark, GFunction: body}, compute}
	return &made.function
}

// CallFormula readies a call with one argument and one result, in a register and
// the next. For a formula and a number it leaves the result there instead, and jumps.
//
//go:noinline
func CallFormula(register int, callee, argument Expression) Step {
	return func(f Frame) bool {
		called := f.box(callee(f))
		function, ok := called.(*lua.LFunction)
		if !ok || function.Env != f.thread.machine.formulaMark {
			f.set(register, called)
			f.set(register+1, f.box(argument(f)))
			return false
		}
		number, held := argument(f)
		if held != nil {
			f.set(register, called)
			f.set(register+1, held)
			return false
		}
		f.set(register, f.thread.machine.Box((*formula)(unsafe.Pointer(function)).compute(number)))
		return true
	}
}
