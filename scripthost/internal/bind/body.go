package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func (b *Bindings) bindBodies() {
	for axis := range axisCount {
		get, set := b.propertyAxis(protocol.PropertyVelocity, axis)
		b.bodyField("v"+axis.name(), get, set)
	}
	getVelocity, setVelocity := b.property(protocol.PropertyVelocity)
	b.bodyField("vel", getVelocity, setVelocity)
	b.bodyField("grounded", func(node value.Node) lua.LValue {
		return lua.LBool(b.World.Motion(node).Flags&wire.BodyGrounded != 0)
	}, nil)
	b.bodyField("up", func(node value.Node) lua.LValue { return b.Vectors.New(b.World.Motion(node).Up) }, nil)
	b.bodyField("asleep",
		func(node value.Node) lua.LValue {
			return lua.LBool(b.World.Vector(node, protocol.PropertyAsleep).X != 0)
		},
		func(node value.Node, to assignment) {
			var asleep geom.Vec3
			if to.flag() {
				asleep.X = 1
			}
			*b.World.EditVector(node, protocol.PropertyAsleep) = asleep
		})
}

// bodyField binds a field that only a node with a RigidBody has.
func (b *Bindings) bodyField(name string, get getter, set setter) {
	var guarded setter
	if set != nil {
		guarded = func(node value.Node, to assignment) {
			if !b.World.IsBody(node) {
				vm.Raise(to.thread, "`%s` cannot be set: the node %q has no RigidBody", name, b.World.Record(node).Name)
			}
			set(node, to)
		}
	}
	b.nodeField(name, func(node value.Node) lua.LValue {
		if !b.World.IsBody(node) {
			return lua.LNil
		}
		return get(node)
	}, guarded)
}
