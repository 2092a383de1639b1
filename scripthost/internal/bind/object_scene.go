package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// gravityView is the gravity that this pass has set, if it has.
type gravityView struct {
	// turn is the only one that sees it. Outside a worker there is but one.
	turn    protocol.Turn
	set     bool
	gravity geom.Vec3
}

func (o *objectStyle) bindScene() {
	load := func(call call, name lua.LValue) int {
		call.relay("scene.load", name)
		call.relay("app.setPaused", lua.LFalse)
		return 0
	}
	o.tableFunction("scene.loadScene", func(call call) int { return load(call, lua.LString(call.fileName("scenes"))) })
	o.tableFunction("scene.restart", func(call call) int {
		call.relay("scene.current")
		return load(call, call.thread.Get(-1))
	})
	o.tableFunction("scene.pauseGame", func(call call) int { return call.relay("app.setPaused", lua.LTrue) })
	o.tableFunction("scene.resumeGame", func(call call) int { return call.relay("app.setPaused", lua.LFalse) })
	o.alias("scene.isPaused", "app.isPaused")
	o.tableFunction("scene.getActiveCamera", func(call call) int { return call.result(o.Nodes.Object(o.activeCamera())) })
	o.tableFunction("scene.setActiveCamera", o.setActiveCamera)
	o.tableFunction("scene.findPath", func(call call) int {
		from, next := o.triple(call, 0)
		to, next := o.triple(call, next)
		return call.relay("nav.findPath", call.from(next, o.Vectors.New(from), o.Vectors.New(to))...)
	})
	o.tableFunction("scene.getNearestNavPoint", func(call call) int {
		point, next := o.triple(call, 0)
		return call.relay("nav.nearestPoint", call.from(next, o.Vectors.New(point))...)
	})
	o.tableFunction("scene.playSound", func(call call) int { return call.relay("audio.play", call.argument(0), lua.LNil, call.argument(1)) })
	o.alias("scene.playMusic", "audio.playMusic")
	o.alias("scene.stopMusic", "audio.stopMusic")
	o.alias("scene.stopAllSounds", "audio.stopAll")
	o.alias("scene.setMusicVolume", "audio.setMusicVolume")
	o.alias("scene.setSfxVolume", "audio.setSfxVolume")
}

// activeCamera is the host's choice, unless this pass has made another.
func (o *objectStyle) activeCamera() value.Node {
	for _, camera := range o.World.Cameras() {
		if fields, _ := o.World.Record(camera).Component(protocol.CameraComponent); fields.Get("active").Bool() && o.World.Active(camera) {
			return camera
		}
	}
	if camera := o.World.Viewpoint(); o.World.Alive(camera) {
		return camera
	}
	return value.Node{}
}

func (o *objectStyle) setActiveCamera(call call) int {
	var camera value.Node
	switch given := call.argument(0).(type) {
	case lua.LString:
		camera = o.World.Find(string(given), true)
	case lua.LNumber:
		camera = o.objectWithID(call)
	default:
		camera = call.node(0)
	}
	if camera.IsZero() || protocol.TypeOf(o.World.Record(camera)) != "camera" {
		call.refuse(0, "a camera, or the id or the name of one")
	}
	o.writeComponent(call.thread, camera, protocol.CameraComponent, value.Table(value.Named("active", value.Bool(true))))
	return 0
}

func (o *objectStyle) bindSceneScript() {
	bind := func(name string, body func(call call) int) { o.addTo(sceneOnly, "scene."+name, body) }
	o.eachLookup(bind)
	bind("log", o.print)
	types := typeNames()
	bind("createObject", func(call call) int { return o.create(call, value.String(call.objectType(0, types)), value.Value{}) })
	bind("createFromPrefab", func(call call) int { return o.create(call, value.Value{}, value.String(call.fileName("prefabs"))) })
	bind("getGravity", func(call call) int {
		if o.gravity.set && o.gravity.turn == o.Host.Turn {
			return call.result(o.Vectors.New(o.gravity.gravity))
		}
		return call.result(o.Vectors.New(o.World.Gravity()))
	})
	bind("setGravity", func(call call) int {
		gravity := o.firstTriple(call)
		o.rights.require(call.thread, protocol.RightWorld, "change gravity")
		o.ask(call.thread, protocol.Command{Kind: protocol.CommandSetGravity, Data: value.Vector(gravity)})
		o.gravity = gravityView{set: true, gravity: gravity, turn: o.Host.Turn}
		return 0
	})
}

// create has the host make the nodes now, so that the script gets a handle that it can use.
func (o *objectStyle) create(call call, kind, prefab value.Value) int {
	options := call.options(1).Given()
	variables := options.Get("variables")
	if !variables.IsNil() && variables.Kind() != value.KindTable {
		vm.Raise(call.thread, "%s: `variables = %s` is not accepted; it takes a table of values by name", call.name, variables)
	}
	maker := value.NodeRef(o.Scheduler.Current().Node)
	results, err := o.Host.Call("", false, &wire.Call{
		Function: protocol.CallCreateObject, Arguments: []value.Value{kind, prefab, options, maker, value.Bool(o.inSetup())},
	})
	call.check(err)
	made := make([]value.Node, len(results))
	for index := range results {
		made[index] = results[index].Node()
	}
	o.admitMade(made)
	for name, held := range variables.Entries() {
		o.setVariable(call, protocol.Variable{Scope: protocol.ScopeObject, Node: made[0], Name: name.Text()}, held)
	}
	return call.result(o.Nodes.Object(made[0]))
}

// admitMade takes in nodes that the host has just made for this group.
func (o *objectStyle) admitMade(made []value.Node) {
	o.Scheduler.Admit(made)
	for _, node := range made {
		if o.rights.contained() {
			o.rights.made[node.Index] = node
		}
	}
}
