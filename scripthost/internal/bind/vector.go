package bind

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// axis is one component of a vector.
type axis uint8

const (
	axisX axis = iota
	axisY
	axisZ
	axisCount
)

func (a axis) name() string {
	return "xyz"[a : a+1]
}

func (a axis) of(components *geom.Vec3) *float64 {
	switch a {
	case axisX:
		return &components.X
	case axisY:
		return &components.Y
	default:
		return &components.Z
	}
}

func (a axis) read(components geom.Vec3) lua.LValue {
	return lua.LNumber(*a.of(&components))
}

func (b *Bindings) bindVectors() {
	b.function("vec3", func(call call) int { return call.result(b.Vectors.New(constructVector(call))) })
	for axis := range axisCount {
		b.bindComponent(axis)
	}
	b.vectorMeasure("length", func(self geom.Vec3, _ call) float64 { return self.Length() })
	b.vectorMeasure("magnitude", func(self geom.Vec3, _ call) float64 { return self.Length() })
	b.vectorMeasure("lengthSquared", func(self geom.Vec3, _ call) float64 { return self.LengthSquared() })
	b.vectorMeasure("dot", func(self geom.Vec3, call call) float64 { return self.Dot(call.vector(0)) })
	b.vectorMeasure("distance", func(self geom.Vec3, call call) float64 { return self.Distance(call.vector(0)) })
	b.vectorMeasure("angleTo", angleTo)
	b.vectorMethod("normalized", func(self geom.Vec3, _ call) geom.Vec3 { return self.Normalized() })
	b.vectorMethod("cross", func(self geom.Vec3, call call) geom.Vec3 { return self.Cross(call.vector(0)) })
	b.vectorMethod("lerp", func(self geom.Vec3, call call) geom.Vec3 { return self.Lerp(call.vector(0), call.number(1)) })
	b.vectorMethod("flatten", flatten)
	b.vectorMethod("rotatedY", rotatedY)
	b.vectorMethod("rotatedAround", rotatedAround)
	b.vectorMethod("towards", towards)
}

func constructVector(call call) geom.Vec3 {
	switch call.count() {
	case 0:
		return geom.Vec3{}
	case 1:
		if number, ok := call.argument(0).(lua.LNumber); ok {
			return geom.V(1, 1, 1).Scale(float64(number))
		}
		return call.vector(0)
	case 3:
		return geom.V(call.number(0), call.number(1), call.number(2))
	default:
		vm.Raise(call.thread, "vec3: got %d arguments; it takes none, one number, one vector, or x, y and z", call.count())
		return geom.Vec3{}
	}
}

func (b *Bindings) bindComponent(axis axis) {
	name := axis.name()
	with := "with" + strings.ToUpper(name)
	b.field(b.Vectors.Class, name, object.Member{
		Get: func(_ *lua.LState, self object.Value) lua.LValue {
			components, _ := vector.Of(self)
			return axis.read(components)
		},
		Set: func(thread *lua.LState, self object.Value, to lua.LValue) {
			exact, changeable := self.(*vector.Vec3)
			number, isNumber := to.(lua.LNumber)
			switch {
			case !changeable:
				vm.Raise(thread, "`%s` of a fast vec3 cannot be assigned; write v = v:%s(%s)", name, with, vm.Spell(to))
			case !isNumber:
				refuseField(thread, name, to, "a number")
			default:
				*axis.of(&exact.Components) = float64(number)
			}
		},
	})
	b.vectorMethod(with, func(self geom.Vec3, call call) geom.Vec3 {
		*axis.of(&self) = call.number(0)
		return self
	})
}

func (b *Bindings) vectorMeasure(name string, compute func(self geom.Vec3, call call) float64) {
	b.method(b.Vectors.Class, name, func(call call) int {
		self, _ := vector.Of(call.self())
		return call.result(lua.LNumber(compute(self, call)))
	})
}

func (b *Bindings) vectorMethod(name string, compute func(self geom.Vec3, call call) geom.Vec3) {
	b.method(b.Vectors.Class, name, func(call call) int {
		self, _ := vector.Of(call.self())
		return call.result(b.Vectors.New(compute(self, call)))
	})
}

func angleTo(self geom.Vec3, call call) float64 {
	other := call.vector(0)
	if self == (geom.Vec3{}) || other == (geom.Vec3{}) {
		return 0
	}
	return geom.Atan2(self.Cross(other).Length(), self.Dot(other))
}

func flatten(self geom.Vec3, call call) geom.Vec3 {
	// What is left of a parallel vector is rounding, which must not be scaled up to length 1.
	parallel := 1e-12
	if call.bindings.Config.FastVectors {
		parallel = 2e-7
	}
	up := geom.V(0, 1, 0)
	if call.given(0) {
		up = call.vector(0).Normalized()
	}
	flat := self.Sub(up.Scale(self.Dot(up)))
	if flat.Length() <= parallel*self.Length() {
		return geom.Vec3{}
	}
	return flat.Normalized()
}

func rotatedY(self geom.Vec3, call call) geom.Vec3 {
	sin, cos := geom.Sincos(call.number(0))
	return geom.V(self.X*cos+self.Z*sin, self.Y, self.Z*cos-self.X*sin)
}

// A zero axis gives a quaternion with no vector part, which turns nothing.
func rotatedAround(self geom.Vec3, call call) geom.Vec3 {
	return geom.AxisAngle(call.vector(0).Normalized(), call.number(1)).Rotate(self)
}

func towards(self geom.Vec3, call call) geom.Vec3 {
	target := call.vector(0)
	step := math.Abs(call.number(1))
	gap := self.Distance(target)
	if gap <= step {
		return target
	}
	return self.Lerp(target, step/gap)
}

func (b *Bindings) bindMaths() {
	b.bindVectors()
	b.bindFlatVectors()
	b.bindDirections()
	b.bindSmoothing()
	b.bindMathHelpers()
	b.bindTableHelpers()
	b.bindRandomness()
	b.warnOfFarVectors()
}

// warnOfFarVectors tells each script once that its fast vectors have lost their centimetres.
func (b *Bindings) warnOfFarVectors() {
	warned := map[uint32]bool{}
	b.Vectors.OnFar = func(components geom.Vec3) {
		running := b.Scheduler.Current()
		if running == nil || warned[running.Script.ID] {
			return
		}
		warned[running.Script.ID] = true
		message := fmt.Sprintf("%s reaches past %d, where a fast vec3 cannot hold a centimetre and positions jitter; "+
			`set script_vec3 = "exact" in project.toml`, value.Vector(components), vector.FastRange)
		b.Host.Log(protocol.Log{Level: protocol.LevelWarn, Origin: protocol.Origin{Script: running.Script.ID}, Message: message})
	}
}
