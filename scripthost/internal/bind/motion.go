package bind

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (w *worldBindings) bindAnimation() {
	relay := func(call call, node value.Node) int {
		return call.plainResults(call.askHost(w.animationArguments(call, node)...))
	}
	for name := range strings.FieldsSeq(`playAnimation stopAnimation pauseAnimation resumeAnimation setAnimationSpeed setAnimationLoop
		setAnimationTime enableAutoAnimation disableAutoAnimation updateAutoAnimation setMorph detachFromBone`) {
		w.animator(relay, name)
	}
	w.reader(relay, strings.Fields("getAnimationTime getCurrentAnimation isAnimationPlaying getAnimations getAnimationDuration getBones getMorphs")...)
	w.reader(w.getBonePose, "getBonePose")
	w.animator(func(call call, node value.Node) int {
		call.askHost(value.NodeRef(node), w.modelOf(call.node(0)), value.NodeRef(call.node(0)), value.String(call.text(1)), call.options(2).Given())
		return 0
	}, "attachToBone")
}

// animator binds a method that poses a node. In a room only presentation poses anything, but a control
// script may ask for its clips to follow its movement, which every player's side then sees to.
func (w *worldBindings) animator(body func(call call, node value.Node) int, name string) {
	w.reader(func(call call, node value.Node) int {
		w.rights.claimOwn(call.thread, node)
		switch runtime := call.runtime(); {
		case runtime == protocol.RuntimeSolo || runtime == protocol.RuntimePresentation:
			return body(call, node)
		case name == "enableAutoAnimation" && runtime == protocol.RuntimeAuthority:
			w.writeComponent(call.thread, node, "Animator", value.Table(value.Named("auto", value.Bool(true)), value.Named("autoOptions", call.options(0).Given())))
		case name == "enableAutoAnimation" && node == w.Scheduler.Current().Node:
			return body(call, node)
		case strings.HasSuffix(name, "AutoAnimation") || node == w.Scheduler.Current().Node:
		case protocol.TypeOf(w.World.Record(node)) == "character":
			w.rights.refusePlace(call.thread, node, call.name, protocol.RuntimePresentation)
		}
		return 0
	}, name)
}

// modelOf returns a node's model as this pass has left it, which the host has yet to hear of.
func (w *worldBindings) modelOf(node value.Node) value.Value {
	mesh, _ := w.World.Record(node).Component("Mesh")
	return mesh.Get("model")
}

// animationArguments returns the node, its model, and then the declared arguments.
func (w *worldBindings) animationArguments(call call, node value.Node) []value.Value {
	arguments := []value.Value{value.NodeRef(node), w.modelOf(node)}
	for place, param := range call.params {
		var argument value.Value
		switch {
		case param.Options == nil:
			argument = w.FromLua(call.thread, call.name, param.Name, nil, call.argument(place))
		case param.Type == "table" || call.argument(place).Type() != lua.LTNumber:
			argument = call.options(place).Given()
		}
		arguments = append(arguments, argument)
	}
	return arguments
}

// getBonePose places in the world what the host knows in the model's space, so that it follows this pass's own moves.
func (w *worldBindings) getBonePose(call call, node value.Node) int {
	answer := call.askHost(w.animationArguments(call, node)...)[0]
	bone := geom.Identity()
	bone.Position = answer.Get("position").Vector()
	axis := answer.Get("axis").Vector()
	bone.Rotation = geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: answer.Get("w").Number()}
	placed := w.World.World(node).Compose(bone)
	angles := placed.Rotation.Angles()
	return call.plainResults([]value.Value{value.Vector(placed.Position), value.Number(angles.Yaw), value.Number(angles.Pitch), value.Number(angles.Roll)})
}

func (w *worldBindings) bindParticles() {
	w.dresser(protocol.ParticlesComponent, func(call call, node value.Node) int {
		w.writeComponent(call.thread, node, protocol.ParticlesComponent, call.options(0).Given())
		return call.result(w.Nodes.Component(node, protocol.ParticlesComponent))
	}, "setParticles")
	w.dresser(protocol.ParticlesComponent, func(call call, node value.Node) int {
		if w.Scheduler.Replaying() {
			return 0
		}
		if _, found := w.World.Record(node).Component(protocol.ParticlesComponent); !found {
			vm.Raise(call.thread, "%s: the node %q has no Particles; give it one with setParticles", call.name, w.World.Record(node).Name)
		}
		call.askHost(value.NodeRef(node), value.Vector(w.World.World(node).Position), value.Number(call.number(0)), call.options(1).Given())
		return 0
	}, "emitParticles")
	w.dresser(protocol.ParticlesComponent, func(call call, node value.Node) int {
		if w.Scheduler.Replaying() {
			return 0
		}
		call.askHost(value.NodeRef(node))
		return 0
	}, "clearParticles")
}
