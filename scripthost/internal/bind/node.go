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
		refuseField(a.thread, a.field, a.held, finiteNumber)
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
		refuseField(to.thread, to.field, to.held, finiteVector)
	}
	return components
}

func asHandle(self lua.LValue) *handle.Node {
	node, _ := self.(*handle.Node)
	return node
}

func (w *worldBindings) bindNodes() {
	w.field(w.Nodes.Class, "valid", object.Member{Get: func(_ *lua.LState, self object.Value) lua.LValue {
		return lua.LBool(w.World.Alive(asHandle(self).ID))
	}})
	w.nodeField("id", func(node value.Node) lua.LValue { return lua.LNumber(node.Index) }, nil)
	w.bindPosition()
	w.bindRotation()
	w.bindScale()
}

// bindPosition and bindRotation bind their numbers without nodeField, whose
// extra call would fall in the hottest loop that scripts have.
func (w *worldBindings) bindPosition() {
	world, rights, numbers := w.World, w.rights, w.State.Machine()
	for axis := range axisCount {
		name := axis.name()
		w.field(w.Nodes.Class, name, object.Member{
			Get: func(thread *lua.LState, self object.Value) lua.LValue {
				position := world.Position(asHandle(self).Live(thread))
				return numbers.Box(*axis.of(&position))
			},
			Set: func(thread *lua.LState, self object.Value, to lua.LValue) {
				node := asHandle(self).Live(thread)
				rights.claim(thread, node, name)
				number := assignment{thread, name, to}.number()
				*axis.of(world.EditPosition(node)) = number
			},
			GetNumber: func(self lua.LValue) (float64, bool) {
				node, ok := self.(*handle.Node)
				if !ok || !world.Alive(node.ID) {
					return 0, false
				}
				position := world.Position(node.ID)
				return *axis.of(&position), true
			},
			SetNumber: func(self lua.LValue, to float64) bool {
				node, ok := self.(*handle.Node)
				if !ok || !rights.free || !geom.Sane(to) || !world.Alive(node.ID) {
					return false
				}
				*axis.of(world.EditPosition(node.ID)) = to
				return true
			},
		})
	}
	w.nodeField("pos",
		func(node value.Node) lua.LValue { return w.Vectors.New(w.World.Position(node)) },
		func(node value.Node, to assignment) {
			position := w.assignedVector(to)
			*w.World.EditPosition(node) = position
		})
}

// angleOf returns yaw, pitch or roll for 0, 1 or 2.
func angleOf(angles *geom.Angles, place int) *float64 {
	switch place {
	case 0:
		return &angles.Yaw
	case 1:
		return &angles.Pitch
	default:
		return &angles.Roll
	}
}

func (w *worldBindings) bindRotation() {
	world, rights, numbers := w.World, w.rights, w.State.Machine()
	for place, name := range [...]string{"yaw", "pitch", "roll"} {
		w.field(w.Nodes.Class, name, object.Member{
			Get: func(thread *lua.LState, self object.Value) lua.LValue {
				angles := world.Angles(asHandle(self).Live(thread))
				return numbers.Box(*angleOf(&angles, place))
			},
			Set: func(thread *lua.LState, self object.Value, to lua.LValue) {
				node := asHandle(self).Live(thread)
				rights.claim(thread, node, name)
				radians := assignment{thread, name, to}.number()
				*angleOf(world.EditAngles(node), place) = radians
			},
			GetNumber: func(self lua.LValue) (float64, bool) {
				node, ok := self.(*handle.Node)
				if !ok || !world.Alive(node.ID) {
					return 0, false
				}
				if stored := world.StoredAngles(node.ID); stored != nil {
					return *angleOf(stored, place), true
				}
				angles := world.Angles(node.ID)
				return *angleOf(&angles, place), true
			},
			SetNumber: func(self lua.LValue, to float64) bool {
				node, ok := self.(*handle.Node)
				if !ok || !rights.free || !geom.Sane(to) || !world.Alive(node.ID) {
					return false
				}
				*angleOf(world.EditAngles(node.ID), place) = to
				return true
			},
		})
	}
	direction := func(own geom.Vec3) getter {
		return func(node value.Node) lua.LValue { return w.Vectors.New(w.World.Rotation(node).Rotate(own)) }
	}
	w.nodeField("forward", direction(geom.V(0, 0, -1)), nil)
	w.nodeField("right", direction(geom.V(1, 0, 0)), nil)
}

func (w *worldBindings) bindScale() {
	for axis := range axisCount {
		get, set := w.propertyAxis(protocol.PropertyScale, axis)
		w.nodeField("scale_"+axis.name(), get, set)
	}
	getSize, setSize := w.property(protocol.PropertyScale)
	w.nodeField("size", getSize, setSize)
	getUniform, _ := w.propertyAxis(protocol.PropertyScale, axisX)
	w.nodeField("scale", getUniform, func(node value.Node, to assignment) {
		if _, isNumber := to.held.(lua.LNumber); !isNumber {
			setSize(node, to)
			return
		}
		uniform := to.number()
		*w.World.EditVector(node, protocol.PropertyScale) = geom.V(uniform, uniform, uniform)
	})
}

// property returns the halves of a field that is a whole vector of a node.
func (w *worldBindings) property(property protocol.Property) (getter, setter) {
	get := func(node value.Node) lua.LValue { return w.Vectors.New(w.World.Vector(node, property)) }
	return get, func(node value.Node, to assignment) {
		components := w.assignedVector(to)
		*w.World.EditVector(node, property) = components
	}
}

// propertyAxis returns the halves of a field that is one component of such a vector.
func (w *worldBindings) propertyAxis(property protocol.Property, axis axis) (getter, setter) {
	get := func(node value.Node) lua.LValue { return axis.read(w.World.Vector(node, property)) }
	return get, func(node value.Node, to assignment) {
		number := to.number()
		*axis.of(w.World.EditVector(node, property)) = number
	}
}
