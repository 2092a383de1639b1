package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func (w *worldBindings) bindBodies() {
	for axis := range axisCount {
		get, set := w.propertyAxis(protocol.PropertyVelocity, axis)
		w.bodyField("v"+axis.name(), get, set)
	}
	getVelocity, setVelocity := w.property(protocol.PropertyVelocity)
	w.bodyField("vel", getVelocity, setVelocity)
	getSpin, setSpin := w.property(protocol.PropertyAngularVelocity)
	w.bodyField("angVel", getSpin, setSpin)
	w.bodyField("grounded", func(node value.Node) lua.LValue {
		return lua.LBool(w.World.Motion(node).Flags&wire.BodyGrounded != 0)
	}, nil)
	w.bindContactVectors()
	w.bindTickPose()
	w.bodyField("asleep",
		func(node value.Node) lua.LValue {
			return lua.LBool(w.World.Vector(node, protocol.PropertyAsleep).X != 0)
		},
		func(node value.Node, to assignment) {
			var asleep geom.Vec3
			if to.flag() {
				asleep.X = 1
			}
			*w.World.EditVector(node, protocol.PropertyAsleep) = asleep
		})
}

func (w *worldBindings) bindContactVectors() {
	w.bodyField("up", func(node value.Node) lua.LValue { return w.Vectors.New(w.World.Motion(node).Up) }, nil)
	for axis := range axisCount {
		w.bodyField("up_"+axis.name(), func(node value.Node) lua.LValue { return axis.read(w.World.Motion(node).Up) }, nil)
	}
	normal := func(direction geom.Vec3) lua.LValue {
		if direction == (geom.Vec3{}) {
			return lua.LNil
		}
		return w.Vectors.New(direction)
	}
	w.bodyField("groundNormal", func(node value.Node) lua.LValue { return normal(w.World.Motion(node).GroundNormal) }, nil)
	w.bodyField("wallNormal", func(node value.Node) lua.LValue { return normal(w.World.Motion(node).WallNormal) }, nil)
}

func (w *worldBindings) bindTickPose() {
	w.bodyField("tickPos",
		func(node value.Node) lua.LValue { return w.Vectors.New(w.World.TickPosition(node)) },
		func(node value.Node, to assignment) {
			position := w.assignedVector(to)
			*w.World.EditPosition(node) = position
		})
	w.bodyField("tickYaw",
		func(node value.Node) lua.LValue { return lua.LNumber(w.World.TickAngles(node).Yaw) },
		func(node value.Node, to assignment) {
			radians := to.number()
			w.World.EditAngles(node).Yaw = radians
		})
}

// bodyField binds a field that only a node with a RigidBody has.
func (w *worldBindings) bodyField(name string, get getter, set setter) {
	var guarded setter
	if set != nil {
		guarded = func(node value.Node, to assignment) {
			if !w.World.IsBody(node) {
				vm.Raise(to.thread, "`%s` cannot be set: the node %q has no RigidBody", name, w.World.Record(node).Name)
			}
			set(node, to)
		}
	}
	w.nodeField(name, func(node value.Node) lua.LValue {
		if !w.World.IsBody(node) {
			return lua.LNil
		}
		return get(node)
	}, guarded)
}
