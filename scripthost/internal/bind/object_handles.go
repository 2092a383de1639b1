package bind

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// crouchedShare is how much of its height a crouched character has.
const crouchedShare = 0.6

// objectWithID returns the live node that has the id in the first argument, or the zero Node.
func (o *objectStyle) objectWithID(call call) value.Node {
	if node := protocol.NodeWithID(call.number(0)); o.World.Alive(node) {
		return node
	}
	return value.Node{}
}

// live binds a method of a live object, and changing one that alters it.
func (o *objectStyle) live(name string, body func(call call, node value.Node) int) {
	o.objectMethod(name, func(call call) int { return body(call, asHandle(call.self()).Live(call.thread)) })
}

func (o *objectStyle) changing(name string, body func(call call, node value.Node)) {
	o.live(name, func(call call, node value.Node) int {
		o.rights.claim(call.thread, node, call.name)
		body(call, node)
		return 0
	})
}

// selfField and setSelfField reach a field of the node that a method was called on.
func (c call) selfField(name string) lua.LValue {
	return object.Get(c.thread, asHandle(c.self()), name)
}

func (c call) setSelfField(name string, to lua.LValue) {
	object.Set(c.thread, asHandle(c.self()), name, to)
}

func (o *objectStyle) bindHandles() {
	o.declared.claim("object.id")
	o.declared.claim("object.type")
	o.Nodes.ObjectClass.Define("id", object.Member{Get: func(_ *lua.LState, self object.Value) lua.LValue {
		return lua.LNumber(protocol.ObjectID(asHandle(self).ID))
	}})
	o.Nodes.ObjectClass.Define("type", object.Member{Get: func(thread *lua.LState, self object.Value) lua.LValue {
		return lua.LString(protocol.TypeOf(o.World.Record(asHandle(self).Live(thread))))
	}})
	o.eachLookup(o.objectMethod)
	o.bindPose()
	o.bindMotion()
	o.bindLooks()
	o.bindSounds()
	o.bindWalking()
	o.live("registerForCollisions", func(call call, node value.Node) int {
		if o.Scheduler.Acting().Node != node {
			vm.Raise(call.thread, "%s: only the script of %q can register it", call.name, o.World.Record(node).Name)
		}
		o.Scheduler.RegisterForCollisions(o.Scheduler.Acting())
		return 0
	})
	o.objectMethod("destroy", func(call call) int {
		if node := asHandle(call.self()).ID; o.World.Alive(node) {
			o.destroy(call, node)
		}
		return 0
	})
}

func (o *objectStyle) eachLookup(bind func(name string, body func(call call) int)) {
	bind("getObject", func(call call) int { return call.result(o.Nodes.Object(o.objectWithID(call))) })
	bind("getObjectByName", func(call call) int { return call.result(o.Nodes.Object(o.World.Find(call.text(0), true))) })
	bind("getObjectsByNamePrefix", func(call call) int {
		prefix := call.text(0)
		return o.selection(call, func(record *table.Record) bool { return strings.HasPrefix(record.Name, prefix) })
	})
	types := typeNames()
	bind("getObjectsByType", func(call call) int {
		wanted := call.objectType(0, types)
		return o.selection(call, func(record *table.Record) bool { return protocol.TypeOf(record) == wanted })
	})
}

func typeNames() []string {
	var names []string
	for _, known := range protocol.ObjectTypes() {
		names = append(names, known.Name)
	}
	return names
}

func (c call) objectType(place int, names []string) string {
	name := c.text(place)
	if !slices.Contains(names, name) {
		c.refuse(place, strings.Join(names, ", ")+decl.DidYouMean(name, names))
	}
	return name
}

// selection leaves out the node of the scene script, which is no object of the scene.
func (o *objectStyle) selection(call call, wanted func(record *table.Record) bool) int {
	nodes := o.World.Select(func(record *table.Record) bool { return wanted(record) && !protocol.IsSceneScript(record) })
	o.State.Reserve(call.thread, len(nodes)*listSlotBytes)
	list := o.State.NewTable(len(nodes), 0)
	for index, node := range nodes {
		list.RawSetInt(index+1, o.Nodes.Object(node))
	}
	return call.result(list)
}

// triple reads three numbers, a vector, or an object, which stands for its place in the world.
func (o *objectStyle) triple(call call, place int) (components geom.Vec3, next int) {
	if _, isNumber := call.argument(place).(lua.LNumber); !isNumber {
		return o.point(call, place), place + 1
	}
	for offset, component := range [...]*float64{&components.X, &components.Y, &components.Z} {
		number, isNumber := call.argument(place + offset).(lua.LNumber)
		if *component = float64(number); !isNumber || !geom.Sane(*component) {
			vm.Raise(call.thread, "%s: %s is not accepted as %s; it takes a vector, or three numbers, each %s",
				call.name, vm.Spell(call.argument(place+offset)), axis(offset).name(), finiteNumber)
		}
	}
	return components, place + 3
}

func (o *objectStyle) firstTriple(call call) geom.Vec3 {
	components, _ := o.triple(call, 0)
	return components
}

func (o *objectStyle) bindPose() {
	o.live("getPosition", func(call call, node value.Node) int { return call.result(o.Vectors.New(o.World.World(node).Position)) })
	o.changing("setPosition", func(call call, node value.Node) { o.moveTo(call, node, o.firstTriple(call)) })
	o.changing("translate", func(call call, node value.Node) {
		o.moveTo(call, node, o.World.Space(node).Apply(o.World.TickPosition(node)).Add(o.firstTriple(call)))
	})
	o.live("getRotation", func(call call, node value.Node) int {
		angles := o.World.Angles(node)
		return call.numberResults(angles.Yaw, angles.Pitch, angles.Roll)
	})
	o.changing("setRotation", func(call call, node value.Node) { o.setAngles(call, node) })
	o.changing("rotate", func(call call, node value.Node) {
		angles := o.World.TickAngles(node)
		angles.Yaw += call.number(0)
		angles.Pitch += call.numberOrZero(1)
		angles.Roll += call.numberOrZero(2)
		if !angles.Sane() {
			vm.Raise(call.thread, "%s: each angle must be %s", call.name, finiteNumber)
		}
		*o.World.EditAngles(node) = angles
	})
	o.objectMethod("getScale", func(call call) int { return call.result(call.selfField("size")) })
	o.changing("setScale", func(call call, _ value.Node) {
		if call.count() == 1 {
			call.setSelfField("scale", call.argument(0))
			return
		}
		call.setSelfField("size", o.Vectors.New(o.firstTriple(call)))
	})
}

func (o *objectStyle) bindMotion() {
	o.live("getVelocity", func(call call, node value.Node) int {
		if !o.World.IsBody(node) {
			return call.result(o.Vectors.New(geom.Vec3{}))
		}
		return call.result(call.selfField("vel"))
	})
	o.changing("setVelocity", func(call call, _ value.Node) { call.setSelfField("vel", o.Vectors.New(o.firstTriple(call))) })
	o.objectMethod("isGrounded", func(call call) int { return call.result(lua.LBool(call.selfField("grounded") == lua.LTrue)) })
	o.changing("setCrouched", o.setCrouched)
	o.live("isCrouched", func(call call, node value.Node) int {
		return call.result(lua.LBool(!o.variable(standingHeight(node)).IsNil()))
	})
}

// standingHeight is set while a character is crouched. As a variable, it outlasts a reload.
func standingHeight(node value.Node) protocol.Variable {
	return protocol.Variable{Scope: protocol.ScopeEngine, Node: node, Name: "standingHeight"}
}

func (o *objectStyle) setCrouched(call call, node value.Node) {
	crouched, standing := call.given(0) && call.flag(0), o.variable(standingHeight(node))
	height, hasBody := call.selfField("height").(lua.LNumber)
	switch {
	case !hasBody:
		vm.Raise(call.thread, "%s: the object %q has no RigidBody", call.name, o.World.Record(node).Name)
	case crouched && standing.IsNil():
		lowered := float64(height) * crouchedShare
		if radius, declared := o.lookUpField("RigidBody", "radius"); declared {
			lowered = min(max(lowered, 2*radius.read(node).Number()), float64(height))
		}
		o.setVariable(call, standingHeight(node), value.Number(float64(height)))
		call.setSelfField("height", lua.LNumber(lowered))
	case !crouched && !standing.IsNil():
		call.setSelfField("height", lua.LNumber(standing.Number()))
		o.setVariable(call, standingHeight(node), value.Value{})
	}
}

func (o *objectStyle) bindLooks() {
	o.objectMethod("getText", func(call call) int { return call.result(call.selfField("text")) })
	o.changing("setText", func(call call, _ value.Node) {
		if number, isNumber := call.argument(0).(lua.LNumber); isNumber {
			call.setSelfField("text", lua.LString(vm.FormatNumber(float64(number))))
			return
		}
		call.setSelfField("text", lua.LString(call.text(0)))
	})
	o.objectMethod("isVisible", func(call call) int { return call.result(call.selfField("visible")) })
	o.changing("setVisible", func(call call, _ value.Node) { call.setSelfField("visible", lua.LBool(call.flag(0))) })
}

// relayOn binds a method that is a function of node style which takes the node first.
func (o *objectStyle) relayOn(name, target string) {
	o.objectMethod(name, func(call call) int { return call.relay(target, call.from(0, call.self())...) })
}

func (o *objectStyle) bindSounds() {
	o.objectMethod("playSound", func(call call) int { return call.relay("audio.play", call.argument(0), call.self(), call.argument(1)) })
	o.relayOn("stopSound", "audio.stopAt")
	o.relayOn("isSoundPlaying", "audio.isPlayingAt")
}

func (o *objectStyle) bindWalking() {
	o.objectMethod("moveTo", func(call call) int {
		if _, chases := call.argument(0).(*handle.Node); chases {
			return call.relay("nav.moveTo", call.from(0, call.self())...)
		}
		point, next := o.triple(call, 0)
		return call.relay("nav.moveTo", call.from(next, call.self(), o.Vectors.New(point))...)
	})
	o.relayOn("followPath", "nav.followPath")
	o.relayOn("stopMoving", "nav.stop")
	o.relayOn("isMoving", "nav.isMoving")
}
