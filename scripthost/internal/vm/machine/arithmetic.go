package machine

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// operation is a binary arithmetic or bit operator. Go copies all that a closure
// captures at each call, so the closures below capture only a pointer to this.
type operation struct {
	operator    syntax.Operator
	left, right Expression
	register    int
	site        *Site
}

// quick computes the commonest operators, and is small enough to be inlined.
func (o *operation) quick(a, b float64) (float64, bool) {
	switch o.operator {
	case syntax.Add:
		return a + b, true
	case syntax.Multiply:
		return a * b, true
	case syntax.Subtract:
		return a - b, true
	default:
		return 0, false
	}
}

func (o *operation) general(f Frame, a float64, leftHeld lua.LValue, b float64, rightHeld lua.LValue) (float64, lua.LValue) {
	if leftHeld == nil && rightHeld == nil {
		if result, ok := compute(o.operator, a, b); ok {
			return result, nil
		}
	}
	return f.at(o.site).arithmetic(o.operator, f.box(a, leftHeld), f.box(b, rightHeld), o.site)
}

// Arithmetic is a binary arithmetic or bit operator.
//
//go:noinline
func Arithmetic(operator syntax.Operator, left, right Expression, site *Site) Expression {
	o := &operation{operator: operator, left: left, right: right, site: site}
	return func(f Frame) (float64, lua.LValue) {
		a, leftHeld := o.left(f)
		b, rightHeld := o.right(f)
		if leftHeld == nil && rightHeld == nil {
			if result, ok := o.quick(a, b); ok {
				return result, nil
			}
		}
		return o.general(f, a, leftHeld, b, rightHeld)
	}
}

// ArithmeticByRegister is Arithmetic for a right operand in a register.
//
//go:noinline
func ArithmeticByRegister(operator syntax.Operator, left Expression, register int, site *Site) Expression {
	o := &operation{operator: operator, left: left, register: register, site: site}
	return func(f Frame) (float64, lua.LValue) {
		a, leftHeld := o.left(f)
		right := f.get(o.register)
		if b, isNumber := right.(lua.LNumber); isNumber && leftHeld == nil {
			if result, ok := o.quick(a, float64(b)); ok {
				return result, nil
			}
		}
		b, rightHeld := unbox(right)
		return o.general(f, a, leftHeld, b, rightHeld)
	}
}

// ArithmeticByNumber is Arithmetic for a right operand that is a numeral.
//
//go:noinline
func ArithmeticByNumber(operator syntax.Operator, left Expression, b float64, site *Site) Expression {
	o := &operation{operator: operator, left: left, site: site}
	return func(f Frame) (float64, lua.LValue) {
		a, leftHeld := o.left(f)
		if result, ok := o.quick(a, b); ok && leftHeld == nil {
			return result, nil
		}
		return o.general(f, a, leftHeld, b, nil)
	}
}
