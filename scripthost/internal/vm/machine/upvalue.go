package machine

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Upvalue reads a local of an enclosing function.
//
//go:noinline
func Upvalue(index int) Expression {
	return func(f Frame) (float64, lua.LValue) { return unbox(f.call.Fn.Upvalues[index].Value()) }
}

// SetUpvalue sets a local of an enclosing function.
//
// A closed upvalue has no more use for its index, which becomes the box of any
// number that it is set to. That box changes, so whoever reads it must unbox it.
//
//go:noinline
func SetUpvalue(index int, to Expression) Step {
	return func(f Frame) bool {
		number, held := to(f)
		upvalue := f.call.Fn.Upvalues[index]
		layout := (*upvalueLayout)(unsafe.Pointer(upvalue))
		if held != nil || !layout.closed {
			upvalue.SetValue(f.box(number, held))
			return false
		}
		box := unsafe.Pointer(&layout.index)
		*(*float64)(box) = number
		if boxed := (*interfaceLayout)(unsafe.Pointer(&layout.value)); boxed.data != box {
			layout.value = lua.LNumber(0)
			boxed.data = box
		}
		return false
	}
}
