// Package vector is Lua's vec3, in its two forms, and vec2, with their operators.
package vector

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// FastRange is the size past which a float32 steps by more than a centimetre.
const FastRange = 1 << 17

// Vec3 is an exact vec3. It is held by pointer, and can be changed.
type Vec3 struct {
	object.Header
	Components geom.Vec3
}

// String spells the vector as the call that would make it.
func (v *Vec3) String() string {
	return spell("vec3", v.Components.X, v.Components.Y, v.Components.Z)
}

// Fast is a fast vec3. It is held by value, so it cannot be changed and is equal by value, also as a key.
type Fast struct {
	object.Header
	X, Y, Z float32
}

// String spells the vector as the shortest call that would make it.
func (v Fast) String() string {
	shortest := func(component float32) float64 {
		number, _ := strconv.ParseFloat(strconv.FormatFloat(float64(component), 'g', -1, 32), 64)
		return number
	}
	return spell("vec3", shortest(v.X), shortest(v.Y), shortest(v.Z))
}

// Vec2 is a vec2, which is exact in every project. Its Z is 0.
type Vec2 struct {
	object.Header
	Components geom.Vec3
}

// String spells the vector as the call that would make it.
func (v *Vec2) String() string {
	return spell("vec2", v.Components.X, v.Components.Y)
}

func spell(maker string, components ...float64) string {
	parts := make([]string, len(components))
	for place, component := range components {
		parts[place] = vm.FormatNumber(component)
	}
	return maker + "(" + strings.Join(parts, ", ") + ")"
}

// Of returns the components of a vec3 of either form.
func Of(held lua.LValue) (geom.Vec3, bool) {
	switch held := held.(type) {
	case Fast:
		return geom.V(float64(held.X), float64(held.Y), float64(held.Z)), true
	case *Vec3:
		return held.Components, true
	default:
		return geom.Vec3{}, false
	}
}

// Like is [Of] that also takes a vec2, or a table with x, y and perhaps z.
func Like(held lua.LValue) (geom.Vec3, bool) {
	switch held := held.(type) {
	case *Vec2:
		return held.Components, true
	case *lua.LTable:
		x, hasX := held.RawGetString("x").(lua.LNumber)
		y, hasY := held.RawGetString("y").(lua.LNumber)
		depth := held.RawGetString("z")
		z, hasZ := depth.(lua.LNumber)
		return geom.V(float64(x), float64(y), float64(z)), hasX && hasY && (hasZ || depth == lua.LNil)
	default:
		return Of(held)
	}
}

// Maker makes vectors of the form that the project chose.
type Maker struct {
	// Class is that of vec3, and FlatClass that of vec2.
	Class, FlatClass *object.Class
	// OnFar, if set, is told of each finite fast vector that is made past [FastRange].
	OnFar func(components geom.Vec3)

	fast bool
}

// NewMaker returns a maker whose classes have the operators, and no members yet.
func NewMaker(fast bool) *Maker {
	typeName := "table"
	if fast {
		typeName = "vector"
	}
	maker := &Maker{Class: object.NewClass("vec3", typeName), FlatClass: object.NewClass("vec2", "table"), fast: fast}
	algebra{operand: Like, result: maker.New}.install(maker.Class, Of)
	algebra{operand: flatOperand, result: maker.NewFlat}.install(maker.FlatClass, flatOf)
	return maker
}

// New returns a vec3.
func (m *Maker) New(components geom.Vec3) lua.LValue {
	if !m.fast {
		return &Vec3{m.Class.Header(), components}
	}
	if math.Abs(components.X) > FastRange || math.Abs(components.Y) > FastRange || math.Abs(components.Z) > FastRange {
		m.noteFar(components)
	}
	return Fast{m.Class.Header(), float32(components.X), float32(components.Y), float32(components.Z)}
}

// An infinite vector stands for "no limit", and has lost nothing.
func (m *Maker) noteFar(components geom.Vec3) {
	size := components.Abs()
	if m.OnFar != nil && max(size.X, size.Y, size.Z) < math.Inf(1) {
		m.OnFar(components)
	}
}

// NewFlat returns a vec2 of X and Y.
func (m *Maker) NewFlat(components geom.Vec3) lua.LValue {
	return &Vec2{m.FlatClass.Header(), geom.V(components.X, components.Y, 0)}
}

func flatOf(held lua.LValue) (geom.Vec3, bool) {
	if flat, ok := held.(*Vec2); ok {
		return flat.Components, true
	}
	return geom.Vec3{}, false
}

// flatOperand leaves a vec3 to its own class, so that vec2 + vec3 keeps its z.
func flatOperand(held lua.LValue) (geom.Vec3, bool) {
	if _, isVec3 := Of(held); isVec3 {
		return geom.Vec3{}, false
	}
	return Like(held)
}
