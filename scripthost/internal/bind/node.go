package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// getter and setter are the two halves of a field of a live node.
type (
	getter func(node value.Node) lua.LValue
	setter func(node value.Node, to assignment)
)

// assignment is a value on its way into a field. Its readers raise on a wrong one.
type assignment struct {
	thread *lua.LState
	field  string
	held   lua.LValue
}

func refuseField(thread *lua.LState, field string, held lua.LValue, accepted string) {
	vm.Raise(thread, "`%s = %s` is not accepted; it takes %s", field, vm.Spell(held), accepted)
}

func (a assignment) number() float64 {
	number, ok := a.held.(lua.LNumber)
	if !ok || !geom.Sane(float64(number)) {
		refuseField(a.thread, a.field, a.held, decl.Number().Accepts())
	}
	return float64(number)
}

func (a assignment) flag() bool {
	flag, ok := a.held.(lua.LBool)
	if !ok {
		refuseField(a.thread, a.field, a.held, decl.Bool().Accepts())
	}
	return bool(flag)
}

func (b *Bindings) assignedVector(to assignment) geom.Vec3 {
	components, ok := b.VectorLike(to.thread, to.held)
	if !ok || !components.Sane() {
		refuseField(to.thread, to.field, to.held, "a vec3: "+decl.Vector().Accepts())
	}
	return components
}

func asHandle(self lua.LValue) *handle.Node {
	node, _ := self.(*handle.Node)
	return node
}

// nodeField binds a field that raises on a stale handle. It is read-only if set is nil.
// A setter must read its assignment before it edits the world, so that a refused one changes nothing.
func (b *Bindings) nodeField(name string, get getter, set setter) {
	member := object.Member{Get: func(thread *lua.LState, self object.Value) lua.LValue {
		return get(asHandle(self).Live(thread))
	}}
	if set != nil {
		member.Set = func(thread *lua.LState, self object.Value, to lua.LValue) {
			set(asHandle(self).Live(thread), assignment{thread, name, to})
		}
	}
	b.field(b.Nodes.Class, name, member)
}

func (b *Bindings) bindNodes() {
	b.function("find", func(call call) int {
		name := call.text(0)
		includeDisabled := call.given(1) && call.options(1).Get("scope").Text() == "all"
		return call.result(b.Nodes.Of(b.World.Find(name, includeDisabled)))
	})
	b.field(b.Nodes.Class, "valid", object.Member{Get: func(_ *lua.LState, self object.Value) lua.LValue {
		return lua.LBool(b.World.Alive(asHandle(self).ID))
	}})
	b.nodeField("name", func(node value.Node) lua.LValue { return lua.LString(b.World.Record(node).Name) }, nil)
	b.nodeField("id", func(node value.Node) lua.LValue { return lua.LNumber(node.Index) }, nil)
	b.nodeField("parent", func(node value.Node) lua.LValue { return b.Nodes.Of(b.World.Parent(node)) }, nil)
	b.bindPosition()
	b.bindRotation()
	b.bindScale()
}

func (b *Bindings) bindPosition() {
	for axis := range axisCount {
		b.nodeField(axis.name(),
			func(node value.Node) lua.LValue { return axis.read(b.World.Position(node)) },
			func(node value.Node, to assignment) {
				number := to.number()
				*axis.of(b.World.EditPosition(node)) = number
			})
	}
	b.nodeField("pos",
		func(node value.Node) lua.LValue { return b.Vectors.New(b.World.Position(node)) },
		func(node value.Node, to assignment) {
			position := b.assignedVector(to)
			*b.World.EditPosition(node) = position
		})
	b.nodeField("worldPos", func(node value.Node) lua.LValue { return b.Vectors.New(b.World.World(node).Position) }, nil)
}

func (b *Bindings) bindRotation() {
	angle := func(name string, get func(geom.Angles) float64, set func(*geom.Angles, float64)) {
		b.nodeField(name,
			func(node value.Node) lua.LValue { return lua.LNumber(get(b.World.Angles(node))) },
			func(node value.Node, to assignment) {
				radians := to.number()
				set(b.World.EditAngles(node), radians)
			})
	}
	angle("yaw", func(a geom.Angles) float64 { return a.Yaw }, func(a *geom.Angles, to float64) { a.Yaw = to })
	angle("pitch", func(a geom.Angles) float64 { return a.Pitch }, func(a *geom.Angles, to float64) { a.Pitch = to })
	angle("roll", func(a geom.Angles) float64 { return a.Roll }, func(a *geom.Angles, to float64) { a.Roll = to })
	direction := func(own geom.Vec3) getter {
		return func(node value.Node) lua.LValue { return b.Vectors.New(b.World.Rotation(node).Rotate(own)) }
	}
	b.nodeField("forward", direction(geom.V(0, 0, -1)), nil)
	b.nodeField("right", direction(geom.V(1, 0, 0)), nil)
}

func (b *Bindings) bindScale() {
	for axis := range axisCount {
		get, set := b.propertyAxis(protocol.PropertyScale, axis)
		b.nodeField("scale_"+axis.name(), get, set)
	}
	getSize, setSize := b.property(protocol.PropertyScale)
	b.nodeField("size", getSize, setSize)
	getUniform, _ := b.propertyAxis(protocol.PropertyScale, axisX)
	b.nodeField("scale", getUniform, func(node value.Node, to assignment) {
		if _, isNumber := to.held.(lua.LNumber); !isNumber {
			setSize(node, to)
			return
		}
		uniform := to.number()
		*b.World.EditVector(node, protocol.PropertyScale) = geom.V(uniform, uniform, uniform)
	})
}

// property returns the halves of a field that is a whole vector of a node.
func (b *Bindings) property(property protocol.Property) (getter, setter) {
	get := func(node value.Node) lua.LValue { return b.Vectors.New(b.World.Vector(node, property)) }
	return get, func(node value.Node, to assignment) {
		components := b.assignedVector(to)
		*b.World.EditVector(node, property) = components
	}
}

// propertyAxis returns the halves of a field that is one component of such a vector.
func (b *Bindings) propertyAxis(property protocol.Property, axis axis) (getter, setter) {
	get := func(node value.Node) lua.LValue { return axis.read(b.World.Vector(node, property)) }
	return get, func(node value.Node, to assignment) {
		number := to.number()
		*axis.of(b.World.EditVector(node, property)) = number
	}
}

func (b *Bindings) bindWorld() {
	b.bindNodes()
	b.bindBodies()
	b.bindSpawning()
}
