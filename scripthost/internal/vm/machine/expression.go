package machine

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// Expression gives one value, and makes no call but to a metamethod. A number
// comes unboxed, with Go's nil for held; any other value comes as held.
type Expression func(f Frame) (number float64, held lua.LValue)

func unbox(held lua.LValue) (float64, lua.LValue) {
	if number, ok := held.(lua.LNumber); ok {
		return float64(number), nil
	}
	return 0, held
}

func (f Frame) box(number float64, held lua.LValue) lua.LValue {
	if held != nil {
		return held
	}
	return f.thread.machine.Box(number)
}

// Constant is a literal.
//
//go:noinline
func Constant(literal lua.LValue) Expression {
	number, held := unbox(literal)
	return func(Frame) (float64, lua.LValue) { return number, held }
}

// Register reads a local or a temporary.
//
//go:noinline
func Register(register int) Expression {
	return func(f Frame) (float64, lua.LValue) { return unbox(f.get(register)) }
}

// Unary is -operand or ~operand.
//
//go:noinline
func Unary(operator syntax.Operator, operand Expression, site *Site) Expression {
	return func(f Frame) (float64, lua.LValue) {
		number, held := operand(f)
		if held == nil && operator == syntax.Negate {
			return -number, nil
		}
		held = f.box(number, held)
		return f.at(site).arithmetic(operator, held, held, site)
	}
}

// Length is #operand.
//
//go:noinline
func Length(operand Expression, site *Site) Expression {
	return func(f Frame) (float64, lua.LValue) {
		held := f.box(operand(f))
		if table, ok := held.(*lua.LTable); ok && IsNil(table.Metatable) {
			return float64(RawLength(table)), nil
		}
		return unbox(f.at(site).Length(held, site.Left))
	}
}

// Logical is left or right if stopAt is true, and otherwise left and right.
//
//go:noinline
func Logical(stopAt bool, left, right Expression) Expression {
	return func(f Frame) (float64, lua.LValue) {
		if number, held := left(f); truthy(held) == stopAt {
			return number, held
		}
		return right(f)
	}
}

// Boolean is true where a test jumps.
//
//go:noinline
func Boolean(test Step) Expression {
	return func(f Frame) (float64, lua.LValue) { return 0, lua.LBool(test(f)) }
}

// Test jumps if the value's truth is as wanted.
//
//go:noinline
func Test(operand Expression, wanted bool) Step {
	return func(f Frame) bool {
		_, held := operand(f)
		return truthy(held) == wanted
	}
}

// Equal jumps if left == right is as wanted.
//
//go:noinline
func Equal(left, right Expression, wanted bool, site *Site) Step {
	return func(f Frame) bool {
		a, leftHeld := left(f)
		b, rightHeld := right(f)
		if leftHeld == nil || rightHeld == nil {
			return (leftHeld == nil && rightHeld == nil && a == b) == wanted
		}
		return (leftHeld == rightHeld || f.at(site).equalByMetamethod(leftHeld, rightHeld)) == wanted
	}
}

// Order jumps if the outcome of <, <=, > or >= is as wanted.
//
//go:noinline
func Order(operator syntax.Operator, left, right Expression, wanted bool, site *Site) Step {
	orEqual := operator == syntax.LessEqual || operator == syntax.GreaterEqual
	swapped := operator == syntax.Greater || operator == syntax.GreaterEqual
	return func(f Frame) bool {
		a, leftHeld := left(f)
		b, rightHeld := right(f)
		if swapped {
			a, leftHeld, b, rightHeld = b, rightHeld, a, leftHeld
		}
		if leftHeld == nil && rightHeld == nil {
			return (a < b || orEqual && a == b) == wanted
		}
		return f.at(site).Less(f.box(a, leftHeld), f.box(b, rightHeld), orEqual) == wanted
	}
}

// MaxConcat is how many operands one Concat takes.
const MaxConcat = 8

// Concat is a chain of .. over operands that come from those variables.
//
//go:noinline
func Concat(operands []Expression, variables []Variable, site *Site) Expression {
	return func(f Frame) (float64, lua.LValue) {
		var values [MaxConcat]lua.LValue
		for place, operand := range operands {
			values[place] = f.box(operand(f))
		}
		return unbox(f.at(site).concat(values[:len(operands)], variables))
	}
}

// concat works from the right, and joins each run of strings and numbers at once.
func (t *Thread) concat(values []lua.LValue, variables []Variable) lua.LValue {
	for last := len(values) - 1; last > 0; {
		first := last + 1
		for first > 0 && lua.LVCanConvToString(values[first-1]) {
			first--
		}
		if first < last {
			values[first] = t.join(values[first : last+1])
			last = first
			continue
		}
		handler := t.eitherMetamethod(values[last-1], values[last], "__concat")
		if handler == nil {
			if !lua.LVCanConvToString(values[last-1]) {
				last--
			}
			t.Raise("%s", attempt("concatenate", values[last], variables[last]))
		}
		values[last-1] = t.Call(handler, values[last-1], values[last])
		last--
	}
	return values[0]
}

func (t *Thread) join(values []lua.LValue) lua.LValue {
	var texts [MaxConcat]string
	size := 0
	for place, held := range values {
		if number, ok := held.(lua.LNumber); ok {
			texts[place] = FormatNumber(float64(number))
		} else {
			texts[place] = held.String()
		}
		size += len(texts[place])
	}
	t.machine.owner.Reserve(t.lua, size)
	return lua.LString(strings.Join(texts[:len(values)], ""))
}
