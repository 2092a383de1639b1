// Package vector is Lua's vec3: its two forms and its operators.
package vector

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Vec3 is a vec3 in Lua. A fast one is held by value and cannot be changed;
// an exact one is held by pointer.
type Vec3 struct {
	object.Header
	Components geom.Vec3
}

// String spells the vector as the call that would make it.
func (v Vec3) String() string {
	return value.Vector(v.Components).String()
}

// Of returns the components of a vec3 of either form.
func Of(held lua.LValue) (geom.Vec3, bool) {
	switch held := held.(type) {
	case Vec3:
		return held.Components, true
	case *Vec3:
		return held.Components, true
	default:
		return geom.Vec3{}, false
	}
}

// Maker makes vectors of the form that the project chose.
type Maker struct {
	Class *object.Class
	fast  bool
}

// NewMaker returns a maker whose class has the operators, and no members yet.
func NewMaker(fast bool) *Maker {
	typeName := "table"
	if fast {
		typeName = "vector"
	}
	maker := &Maker{Class: object.NewClass("vec3", typeName), fast: fast}
	operations := &maker.Class.Operations
	operations[object.Add] = maker.pairwise(geom.Vec3.Add)
	operations[object.Subtract] = maker.pairwise(geom.Vec3.Sub)
	operations[object.Multiply] = maker.multiply
	operations[object.Divide] = maker.divide
	operations[object.Negate] = maker.negate
	operations[object.Equal] = equal
	return maker
}

// New returns a vec3.
func (m *Maker) New(components geom.Vec3) lua.LValue {
	if m.fast {
		return Vec3{m.Class.Header(), components}
	}
	return &Vec3{m.Class.Header(), components}
}

func (m *Maker) pairwise(combine func(a, b geom.Vec3) geom.Vec3) object.Operation {
	return func(left, right lua.LValue) lua.LValue {
		a, leftOK := Of(left)
		b, rightOK := Of(right)
		if !leftOK || !rightOK {
			return nil
		}
		return m.New(combine(a, b))
	}
}

// factor takes a vec3, or a number as the same on every axis.
func factor(held lua.LValue) (geom.Vec3, bool) {
	if number, ok := held.(lua.LNumber); ok {
		return geom.V(float64(number), float64(number), float64(number)), true
	}
	return Of(held)
}

func (m *Maker) multiply(left, right lua.LValue) lua.LValue {
	a, leftOK := factor(left)
	b, rightOK := factor(right)
	if !leftOK || !rightOK {
		return nil
	}
	return m.New(a.Mul(b))
}

func (m *Maker) divide(left, right lua.LValue) lua.LValue {
	a, leftOK := Of(left)
	b, rightOK := factor(right)
	if !leftOK || !rightOK {
		return nil
	}
	return m.New(geom.V(a.X/b.X, a.Y/b.Y, a.Z/b.Z))
}

func (m *Maker) negate(operand, _ lua.LValue) lua.LValue {
	components, _ := Of(operand)
	return m.New(components.Neg())
}

func equal(left, right lua.LValue) lua.LValue {
	a, leftOK := Of(left)
	b, rightOK := Of(right)
	return lua.LBool(leftOK && rightOK && a == b)
}
