package bind

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// plumb is the share of a direction that must lie across up for it to have a heading.
const plumb = 1e-9

func (w *worldBindings) bindPlacing() {
	w.nodeField("worldPos", func(node value.Node) lua.LValue { return w.Vectors.New(w.World.World(node).Position) }, nil)
	for axis, name := range [...]string{"worldX", "worldY", "worldZ"} {
		w.nodeField(name, w.worldAxis(axis), nil)
	}
	direction := func(name string, own geom.Vec3) {
		w.reader(func(call call, node value.Node) int {
			return call.result(w.Vectors.New(w.World.World(node).Rotation.Rotate(own)))
		}, name)
	}
	direction("worldForward", geom.V(0, 0, -1))
	direction("worldRight", geom.V(1, 0, 0))
	direction("worldUp", geom.V(0, 1, 0))
	w.reader(func(call call, node value.Node) int {
		return call.result(w.Vectors.New(w.World.World(node).Apply(call.saneVector(0))))
	}, "toWorld")
	w.reader(func(call call, node value.Node) int {
		return call.result(w.Vectors.New(w.World.World(node).Unapply(w.point(call, 0))))
	}, "toLocal")
	w.reader(func(call call, node value.Node) int { return call.result(lua.LNumber(w.offset(call, node).Length())) }, "distanceTo")
	w.reader(w.distanceFlat, "distanceFlat")
	w.writer(func(call call, node value.Node) int {
		w.moveTo(call, node, w.point(call, 0))
		return 0
	}, "setWorldPos")
	w.writer(w.moveTowards, "moveTowards")
	w.writer(w.lookAt, "lookAt")
	w.writer(w.turnTowards, "turnTowards")
	w.writer(w.setAngles, "setAngles")
	w.writer(w.setUp, "setUp")
}

func (w *worldBindings) worldAxis(place int) getter {
	return func(node value.Node) lua.LValue { return axis(place).read(w.World.World(node).Position) }
}

func (c call) saneVector(place int) geom.Vec3 {
	components := c.vector(place)
	if !components.Sane() {
		c.refuse(place, finiteVector)
	}
	return components
}

func (c call) unitVector(place int) geom.Vec3 {
	components := c.saneVector(place)
	if components.Length() == 0 {
		c.refuse(place, "a direction, which cannot have a length of 0")
	}
	return components.Normalized()
}

func (c call) stepSize(place int) float64 {
	step := c.number(place)
	if step < 0 || math.IsNaN(step) {
		c.refuse(place, "a number that is not negative")
	}
	return step
}

// point reads a place in the world. A node stands for its worldPos.
func (w *worldBindings) point(call call, place int) geom.Vec3 {
	if other, isNode := call.argument(place).(*handle.Node); isNode {
		return w.World.World(other.Live(call.thread)).Position
	}
	return call.saneVector(place)
}

// offset returns the way from a node to the point in the first argument.
func (w *worldBindings) offset(call call, node value.Node) geom.Vec3 {
	return w.point(call, 0).Sub(w.World.World(node).Position)
}

// upOf returns a body's up, and +Y for any other node.
func (w *worldBindings) upOf(node value.Node) geom.Vec3 {
	if w.World.IsBody(node) && w.World.Motion(node).Up.Length() > 0 {
		return w.World.Motion(node).Up.Normalized()
	}
	return geom.V(0, 1, 0)
}

func (w *worldBindings) distanceFlat(call call, node value.Node) int {
	offset, up := w.offset(call, node), geom.V(0, 1, 0)
	if call.given(1) {
		up = call.unitVector(1)
	}
	return call.result(lua.LNumber(offset.Sub(up.Scale(offset.Dot(up))).Length()))
}

func (w *worldBindings) moveTo(call call, node value.Node, point geom.Vec3) {
	local := w.World.Space(node).Unapply(point)
	if !local.Sane() {
		vm.Raise(call.thread, "%s: in its parent's space the node would be at %s, which is out of range", call.name, value.Vector(local))
	}
	*w.World.EditPosition(node) = local
}

func (w *worldBindings) moveTowards(call call, node value.Node) int {
	from, to, step := w.World.World(node).Position, w.point(call, 0), call.stepSize(1)
	distance := from.Distance(to)
	if distance > step {
		to = from.Lerp(to, step/distance)
	}
	w.moveTo(call, node, to)
	return call.result(lua.LBool(distance <= step))
}

// compass is a node's rotation as angles about some up of the world.
type compass struct {
	frame  geom.Quat
	angles geom.Angles
}

func (w *worldBindings) compassOf(node value.Node, up geom.Vec3) compass {
	frame := geom.Between(geom.V(0, 1, 0), up)
	return compass{frame, frame.Inverse().Mul(w.World.World(node).Rotation).Angles()}
}

// facing returns the angles that face along a direction in the world. Those
// that the direction leaves open stay as they are.
func (c compass) facing(direction geom.Vec3) geom.Angles {
	own := c.frame.Inverse().Rotate(direction)
	across := geom.V(own.X, 0, own.Z).Length()
	angles := c.angles
	if across > plumb*math.Abs(own.Y) {
		angles.Yaw = geom.Atan2(-own.X, -own.Z)
	}
	if own.Length() > 0 {
		angles.Pitch = geom.Atan2(own.Y, across)
	}
	return angles
}

func (w *worldBindings) turnTo(call call, node value.Node, frame geom.Quat, angles geom.Angles) {
	if toLocal := w.World.Space(node).Rotation.Inverse().Mul(frame); toLocal != geom.NoRotation() {
		angles = toLocal.Mul(angles.Quat()).Angles()
	}
	if !angles.Sane() {
		vm.Raise(call.thread, "%s: the node or its target is too far away for a direction to be found", call.name)
	}
	*w.World.EditAngles(node) = angles
}

func (w *worldBindings) lookAt(call call, node value.Node) int {
	bearing := w.compassOf(node, w.upOf(node))
	if call.given(1) {
		bearing = w.compassOf(node, call.unitVector(1))
		bearing.angles.Roll = 0
	}
	w.turnTo(call, node, bearing.frame, bearing.facing(w.offset(call, node)))
	return 0
}

// turnTowards steps yaw and pitch, not along a great circle, so that a node
// turns round to what is behind it and does not flip over the top.
func (w *worldBindings) turnTowards(call call, node value.Node) int {
	bearing := w.compassOf(node, w.upOf(node))
	angles, step := bearing.facing(w.offset(call, node)), call.stepSize(1)
	yaw, pitch := geom.WrapAngle(angles.Yaw-bearing.angles.Yaw), angles.Pitch-bearing.angles.Pitch
	if whole := geom.V(yaw, pitch, 0).Length(); whole > step {
		angles.Yaw = bearing.angles.Yaw + yaw*step/whole
		angles.Pitch = bearing.angles.Pitch + pitch*step/whole
	}
	w.turnTo(call, node, bearing.frame, angles)
	return 0
}

func (w *worldBindings) setAngles(call call, node value.Node) int {
	angles := w.World.TickAngles(node)
	for place, angle := range [...]*float64{&angles.Yaw, &angles.Pitch, &angles.Roll} {
		if !call.given(place) {
			continue
		}
		if *angle = call.number(place); !geom.Sane(*angle) {
			call.refuse(place, finiteNumber)
		}
	}
	*w.World.EditAngles(node) = angles
	return 0
}

func (w *worldBindings) setUp(call call, node value.Node) int {
	bearing := w.compassOf(node, call.unitVector(0))
	if call.given(1) {
		bearing.angles = bearing.facing(call.saneVector(1))
	}
	w.turnTo(call, node, bearing.frame, geom.Angles{Yaw: bearing.angles.Yaw})
	return 0
}
