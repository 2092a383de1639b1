package vector

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

type reader func(held lua.LValue) (geom.Vec3, bool)

// algebra is the operators of one class of vector.
type algebra struct {
	operand reader
	result  func(components geom.Vec3) lua.LValue
}

// install gives a class the operators. Only values that own reads can be equal.
func (a algebra) install(class *object.Class, own reader) {
	class.Operations[object.Add] = a.operation(a.operand, a.operand, geom.Vec3.Add)
	class.Operations[object.Subtract] = a.operation(a.operand, a.operand, geom.Vec3.Sub)
	class.Operations[object.Multiply] = a.operation(a.factor, a.factor, geom.Vec3.Mul)
	class.Operations[object.Divide] = a.operation(a.operand, a.factor, divide)
	class.Operations[object.Negate] = func(operand, _ lua.LValue) lua.LValue {
		components, _ := own(operand)
		// Taking it from zero leaves no -0 to be printed.
		return a.result(geom.Vec3{}.Sub(components))
	}
	class.Operations[object.Equal] = func(left, right lua.LValue) lua.LValue {
		first, leftOK := own(left)
		second, rightOK := own(right)
		return lua.LBool(leftOK && rightOK && first == second)
	}
}

func (a algebra) operation(readLeft, readRight reader, combine func(left, right geom.Vec3) geom.Vec3) object.Operation {
	return func(left, right lua.LValue) lua.LValue {
		first, leftOK := readLeft(left)
		second, rightOK := readRight(right)
		if !leftOK || !rightOK {
			return nil
		}
		return a.result(combine(first, second))
	}
}

// factor takes an operand, or a number as the same on every axis.
func (a algebra) factor(held lua.LValue) (geom.Vec3, bool) {
	if number, ok := held.(lua.LNumber); ok {
		return geom.V(float64(number), float64(number), float64(number)), true
	}
	return a.operand(held)
}

func divide(left, right geom.Vec3) geom.Vec3 {
	return geom.V(left.X/right.X, left.Y/right.Y, left.Z/right.Z)
}
