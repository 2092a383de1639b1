package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func (b *Bindings) bindFlatVectors() {
	class := b.Vectors.FlatClass
	b.function("vec2", func(call call) int { return call.result(b.Vectors.NewFlat(constructFlat(call))) })
	for _, axis := range []axis{axisX, axisY} {
		b.field(class, axis.name(), object.Member{
			Get: func(_ *lua.LState, self object.Value) lua.LValue { return axis.read(*flatComponents(self)) },
			Set: func(thread *lua.LState, self object.Value, to lua.LValue) {
				number, isNumber := to.(lua.LNumber)
				if !isNumber {
					refuseField(thread, axis.name(), to, "a number")
				}
				*axis.of(flatComponents(self)) = float64(number)
			},
		})
	}
	define := func(name string, compute func(self geom.Vec3, call call) lua.LValue) {
		b.method(class, name, func(call call) int { return call.result(compute(*flatComponents(call.self()), call)) })
	}
	length := func(self geom.Vec3, _ call) lua.LValue { return lua.LNumber(self.Length()) }
	define("length", length)
	define("magnitude", length)
	define("lengthSquared", func(self geom.Vec3, _ call) lua.LValue { return lua.LNumber(self.LengthSquared()) })
	define("dot", func(self geom.Vec3, call call) lua.LValue { return lua.LNumber(self.Dot(call.vector(0))) })
	define("distance", func(self geom.Vec3, call call) lua.LValue { return lua.LNumber(self.Distance(call.vector(0))) })
	define("normalized", func(self geom.Vec3, _ call) lua.LValue { return b.Vectors.NewFlat(self.Normalized()) })
	define("lerp", func(self geom.Vec3, call call) lua.LValue {
		return b.Vectors.NewFlat(self.Lerp(call.vector(0), call.number(1)))
	})
}

func flatComponents(self lua.LValue) *geom.Vec3 {
	flat, _ := self.(*vector.Vec2)
	return &flat.Components
}

func constructFlat(call call) geom.Vec3 {
	switch call.count() {
	case 0, 1:
		return constructVector(call)
	case 2:
		return geom.V(call.number(0), call.number(1), 0)
	default:
		vm.Raise(call.thread, "vec2: got %d arguments; it takes none, one number, one vector, or x and y", call.count())
		return geom.Vec3{}
	}
}
