package machine

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// maxChain is how many __index or __newindex tables one access may pass through.
const maxChain = 2000

// Object is a Go value whose fields are reached without a metamethod. Each place
// in the code keeps the function that it was last given, which serves the
// value's whole class and declines any other value. A nil one declines all.
type Object interface {
	Getter(name string) (Getter, NumberGetter)
	Setter(name string) (Setter, NumberSetter)
}

type (
	// Getter reads one field. It declines with Go's nil.
	Getter = func(thread *lua.LState, self lua.LValue) lua.LValue
	// Setter assigns to one field. It declines with false.
	Setter = func(thread *lua.LState, self, to lua.LValue) bool
	// NumberGetter is a short cut past a Getter, with no box. It never raises, and may decline anything.
	NumberGetter = func(self lua.LValue) (number float64, ok bool)
	// NumberSetter is likewise past a Setter.
	NumberSetter = func(self lua.LValue, to float64) (ok bool)
)

// Library is the Value of a userdata whose members are remembered until [Machine.Changed].
type Library interface {
	Names() []string
	Get(name string) lua.LValue
}

// Metamethod returns a value's handler of an event, or Go's nil.
func (t *Thread) Metamethod(held lua.LValue, event string) lua.LValue {
	if table, ok := held.(*lua.LTable); ok {
		if metatable, ok := table.Metatable.(*lua.LTable); ok {
			return layoutOf(metatable).strdict[event]
		}
		return nil
	}
	if handler := t.lua.GetMetaField(held, event); !IsNil(handler) {
		return handler
	}
	return nil
}

func (t *Thread) eitherMetamethod(left, right lua.LValue, event string) lua.LValue {
	if handler := t.Metamethod(left, event); handler != nil {
		return handler
	}
	return t.Metamethod(right, event)
}

// Index is held[key].
func (t *Thread) Index(held, key lua.LValue, from Variable) lua.LValue {
	for range maxChain {
		table, isTable := held.(*lua.LTable)
		if isTable {
			if found := RawGet(table, key); !IsNil(found) {
				return found
			}
		}
		switch handler := t.Metamethod(held, "__index").(type) {
		case nil:
			if !isTable {
				t.Raise("%s", attempt("index", held, from))
			}
			return lua.LNil
		case *lua.LFunction:
			return t.Call(handler, held, key)
		default:
			held, from = handler, Variable{}
		}
	}
	t.Raise("'__index' chain too long; possible loop")
	return nil
}

// SetIndex is held[key] = to.
func (t *Thread) SetIndex(held, key, to lua.LValue, from Variable) {
	for range maxChain {
		handler := t.Metamethod(held, "__newindex")
		if table, ok := held.(*lua.LTable); ok && (handler == nil || !IsNil(RawGet(table, key))) {
			t.RawSet(table, key, to)
			return
		}
		if handler == nil {
			t.Raise("%s", attempt("index", held, from))
		}
		if function, ok := handler.(*lua.LFunction); ok {
			t.Call(function, held, key, to)
			return
		}
		held, from = handler, Variable{}
	}
	t.Raise("'__newindex' chain too long; possible loop")
}

// RawSet is table[key] = to without metamethods. It raises on a key that a table cannot have.
func (t *Thread) RawSet(table *lua.LTable, key, to lua.LValue) {
	if IsNil(key) {
		t.Raise("table index is nil")
	}
	if number, ok := key.(lua.LNumber); ok {
		if math.IsNaN(float64(number)) {
			t.Raise("table index is NaN")
		}
		if array := layoutOf(table).array; len(array) == cap(array) && len(array) > stackGrowth && int(number) == len(array)+1 {
			t.machine.owner.Reserve(t.lua, len(array)*valueBytes*5/4)
		}
	}
	RawSet(table, key, to)
}

// Length is #held.
func (t *Thread) Length(held lua.LValue, from Variable) lua.LValue {
	if text, ok := held.(lua.LString); ok {
		return t.machine.Box(float64(len(text)))
	}
	if handler := t.Metamethod(held, "__len"); handler != nil {
		return t.Call(handler, held, held)
	}
	table, ok := held.(*lua.LTable)
	if !ok {
		t.Raise("%s", attempt("get length of", held, from))
	}
	return t.machine.Box(float64(RawLength(table)))
}

// Less is left < right, or left <= right.
func (t *Thread) Less(left, right lua.LValue, orEqual bool) bool {
	switch a := left.(type) {
	case lua.LNumber:
		if b, ok := right.(lua.LNumber); ok {
			return a < b || orEqual && a == b
		}
	case lua.LString:
		if b, ok := right.(lua.LString); ok {
			return a < b || orEqual && a == b
		}
	}
	event := "__lt"
	if orEqual {
		event = "__le"
	}
	handler := t.eitherMetamethod(left, right, event)
	if handler == nil {
		if TypeName(left) == TypeName(right) {
			t.Raise("attempt to compare two %s values", TypeName(left))
		}
		t.Raise("attempt to compare %s with %s", TypeName(left), TypeName(right))
	}
	return truthy(t.Call(handler, left, right))
}

// equalByMetamethod is left == right for values that are not the same.
func (t *Thread) equalByMetamethod(left, right lua.LValue) bool {
	if kind := left.Type(); kind != lua.LTTable && kind != lua.LTUserData || right.Type() != kind {
		return false
	}
	handler := t.eitherMetamethod(left, right, "__eq")
	return handler != nil && truthy(t.Call(handler, left, right))
}

func eventOf(operator syntax.Operator) string {
	return [...]string{
		syntax.Add: "__add", syntax.Subtract: "__sub", syntax.Multiply: "__mul", syntax.Divide: "__div",
		syntax.FloorDivide: "__idiv", syntax.Modulo: "__mod", syntax.Power: "__pow", syntax.Negate: "__unm",
		syntax.BitAnd: "__band", syntax.BitOr: "__bor", syntax.BitXor: "__bxor", syntax.BitNot: "__bnot",
		syntax.ShiftLeft: "__shl", syntax.ShiftRight: "__shr",
	}[operator]
}

func isBitwise(operator syntax.Operator) bool {
	return operator >= syntax.BitAnd && operator <= syntax.ShiftRight || operator == syntax.BitNot
}

// compute reports false for a bit operator on a number that has no bits.
func compute(operator syntax.Operator, a, b float64) (float64, bool) {
	switch operator {
	case syntax.Add:
		return a + b, true
	case syntax.Subtract:
		return a - b, true
	case syntax.Multiply:
		return a * b, true
	case syntax.Divide:
		return a / b, true
	case syntax.FloorDivide:
		return math.Floor(a / b), true
	case syntax.Modulo:
		return modulo(a, b), true
	case syntax.Power:
		return geom.Pow(a, b), true
	case syntax.Negate:
		return -a, true
	default:
		x, y := int64(a), int64(b)
		if float64(x) != a || float64(y) != b || math.Abs(a) > maxInteger || math.Abs(b) > maxInteger {
			return 0, false
		}
		return float64(computeBits(operator, x, y)), true
	}
}

func computeBits(operator syntax.Operator, x, y int64) int64 {
	switch operator {
	case syntax.BitAnd:
		return x & y
	case syntax.BitOr:
		return x | y
	case syntax.BitXor:
		return x ^ y
	case syntax.ShiftLeft:
		return shift(x, y)
	case syntax.ShiftRight:
		return shift(x, -y)
	default:
		return ^x
	}
}

// ToNumber takes a number, or a string that spells one.
func ToNumber(held lua.LValue) (float64, bool) {
	switch held := held.(type) {
	case lua.LNumber:
		return float64(held), true
	case lua.LString:
		return ParseNumber(string(held))
	default:
		return 0, false
	}
}

// arithmetic is an arithmetic or bit operator on any values. A unary one has its operand twice.
func (t *Thread) arithmetic(operator syntax.Operator, left, right lua.LValue, site *Site) (float64, lua.LValue) {
	a, leftOK := ToNumber(left)
	b, rightOK := ToNumber(right)
	if leftOK && rightOK {
		result, ok := compute(operator, a, b)
		if !ok {
			t.Raise("number has no integer representation")
		}
		return result, nil
	}
	handler := t.eitherMetamethod(left, right, eventOf(operator))
	if handler != nil {
		return unbox(t.Call(handler, left, right))
	}
	action := "perform arithmetic on"
	if isBitwise(operator) {
		action = "perform bitwise operation on"
	}
	if leftOK {
		t.Raise("%s", attempt(action, right, site.Right))
	}
	t.Raise("%s", attempt(action, left, site.Left))
	return 0, nil
}

func truthy(held lua.LValue) bool {
	switch held := held.(type) {
	case *lua.LNilType:
		return false
	case lua.LBool:
		return bool(held)
	default:
		return true
	}
}
