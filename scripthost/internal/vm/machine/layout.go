package machine

import (
	"context"
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// These are gopher-lua's structs with their fields in reach. A test holds each to its original.

type stateLayout struct {
	G       *lua.Global
	Parent  *lua.LState
	Env     *lua.LTable
	Panic   func(*lua.LState)
	Dead    bool
	Options lua.Options

	_            int32
	reg          *registryLayout
	stack        interfaceLayout
	_            unsafe.Pointer
	currentFrame *callLayout
	_            bool
	uvcache      *upvalueLayout
	hasErrorFunc bool
	mainLoop     func(*lua.LState, *callLayout)
	ctx          context.Context
	_            context.CancelFunc
}

type registryLayout struct {
	array []lua.LValue
	top   int
}

type callLayout struct {
	Idx        int
	Fn         *lua.LFunction
	Parent     *callLayout
	Pc         int
	Base       int
	LocalBase  int
	ReturnBase int
	NArgs      int
	NRet       int
	TailCall   int
}

type upvalueLayout struct {
	next   *upvalueLayout
	_      *registryLayout
	index  int
	value  lua.LValue
	closed bool
}

// growingLayout is the call stack of a coroutine.
type growingLayout struct {
	segments []unsafe.Pointer
}

type interfaceLayout struct {
	methods, data unsafe.Pointer
}

// callStack is the part of gopher-lua's callFrameStack that names none of its private types.
type callStack interface {
	Sp() int
	SetSp(depth int)
}

func callStackOf(state *lua.LState) callStack {
	field := reflect.ValueOf(state).Elem().FieldByName("stack")
	calls, _ := reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Interface().(callStack)
	return calls
}

// boxBlock is how many numbers are allocated at once. One live number keeps its whole block.
const boxBlock = 16

// Box makes a value of a number, for a fraction of the cost of an allocation.
func (m *Machine) Box(number float64) lua.LValue {
	if m.boxesLeft == 0 {
		m.boxes = new([boxBlock]float64)
		m.boxesLeft = boxBlock
	}
	m.boxesLeft--
	box := &m.boxes[m.boxesLeft%boxBlock]
	*box = number
	var boxed lua.LValue = lua.LNumber(0)
	(*interfaceLayout)(unsafe.Pointer(&boxed)).data = unsafe.Pointer(box)
	return boxed
}
