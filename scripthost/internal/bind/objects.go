package bind

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// objectStyle is the API of object-style scripts. It adds nothing to the shared
// globals or to node handles, and does its work through the node-style bindings.
type objectStyle struct {
	*worldBindings
	// declared holds object style's declarations, whose names overlap those of node style.
	declared *Bindings
	// globals is what every object-style instance is given, and sceneGlobals what a scene script gets over that.
	globals, sceneGlobals []objectGlobal
	libraries             map[string][]*vm.Library
	variables             protocol.Variables
	drafts                map[draftVariable]value.Value
	// used says that an object-style script has run, or a module has called `multiplayer`. Until then, no pass does any work here.
	used    bool
	bus     busView
	gravity gravityView
	room    room
}

type objectGlobal struct {
	name string
	held lua.LValue
}

// sceneOnly stands for the scene script's table in objectStyle.libraries.
const sceneOnly = "scene script"

// bindObjectStyle must come last, since an object has every member that a node has.
func (w *worldBindings) bindObjectStyle(areas []api.Area, services []protocol.Service) {
	isObjectStyle := func(area api.Area) bool { return area.ObjectStyle }
	own := slices.DeleteFunc(slices.Clone(areas), func(area api.Area) bool { return !isObjectStyle(area) })
	o := &objectStyle{worldBindings: w, declared: &Bindings{Engine: w.Engine, unbound: index(own)}}
	o.makeLibraries()
	o.inheritMembers(index(slices.DeleteFunc(slices.Clone(areas), isObjectStyle)), services)
	o.bindLifecycle()
	o.bindHandles()
	o.bindVariables()
	o.bindScene()
	o.bindSceneScript()
	o.bindStorage()
	o.bindBus()
	o.bindMultiplayer()
	for _, name := range slices.Sorted(maps.Keys(o.declared.unbound)) {
		w.problem("object style's `%s` is declared but not bound", name)
	}
	w.problems = append(w.problems, o.declared.problems...)
}

func (o *objectStyle) makeLibraries() {
	o.libraries = map[string][]*vm.Library{}
	for _, name := range []string{"scene", "input", "gameStorage", "multiplayer"} {
		library, held := o.State.PrivateLibrary(name)
		o.libraries[name] = []*vm.Library{library}
		o.globals = append(o.globals, objectGlobal{name, held})
	}
	whole, held := o.State.PrivateLibrary("scene")
	o.libraries["scene"] = append(o.libraries["scene"], whole)
	o.libraries[sceneOnly] = []*vm.Library{whole}
	o.sceneGlobals = append(o.sceneGlobals, objectGlobal{"scene", held})
}

func (o *objectStyle) bindLifecycle() {
	for _, name := range instance.ObjectHookNames() {
		delete(o.declared.unbound, name)
	}
	o.declared.claim("gameObject")
	o.globals = append(o.globals, objectGlobal{"print", o.declared.wrap("print", 0, o.print)})
	for _, name := range []string{"spawn", "createNode"} {
		o.sceneGlobals = append(o.sceneGlobals, objectGlobal{name, o.State.Shared(name)})
		o.globals = append(o.globals, objectGlobal{name, o.State.NewFunction(func(thread *lua.LState) int {
			vm.Raise(thread, "%s: in object style only the scene script makes objects, with scene.createObject", name)
			return 0
		})})
	}
	o.Scheduler.Objects.ByDefault = o.Config.ObjectStyle
	o.Scheduler.Objects.Furnish = o.furnish
	o.Scheduler.Objects.FurnishModule = o.furnishModule
	o.Scheduler.Objects.Started = func(started *instance.Instance) { o.room.started(started) }
	nodeStyle := o.World.OnBegin
	o.World.OnBegin = func(changed []uint32) {
		nodeStyle(changed)
		if o.used {
			o.beginPass(len(changed) > 0)
		}
	}
}

func (o *objectStyle) beginPass(nodesChanged bool) {
	o.gravity = gravityView{}
	clear(o.drafts)
	o.showBus()
	if nodesChanged {
		o.variables.NodesChanged()
	}
}

func (o *objectStyle) use() {
	if !o.used {
		o.used = true
		o.beginPass(true)
	}
}

// furnishModule gives a module the tables whose names node style leaves free. Their functions go by the running instance's rights.
func (o *objectStyle) furnishModule(environment *vm.Environment) {
	for _, global := range o.globals {
		if global.name == "multiplayer" || global.name == "gameStorage" {
			environment.Set(global.name, global.held)
		}
	}
}

func (o *objectStyle) furnish(made *instance.Instance, environment *vm.Environment) {
	o.use()
	environment.Set("gameObject", o.Nodes.Object(made.Node))
	for _, global := range o.globals {
		environment.Set(global.name, global.held)
	}
	if made.IsSceneScript() {
		for _, global := range o.sceneGlobals {
			environment.Set(global.name, global.held)
		}
	}
}

func (o *objectStyle) print(call call) int {
	prefix := "[scene] "
	if speaker := o.Scheduler.Acting(); !speaker.IsSceneScript() {
		prefix = "[object] "
		if o.World.Alive(speaker.Node) {
			prefix = "[object " + o.World.Record(speaker.Node).Name + "] "
		}
	}
	return o.logLine(call, prefix, "\t")
}

// tableFunction binds a function such as "scene.getVar".
func (o *objectStyle) tableFunction(name string, body func(call call) int) {
	table, _, _ := strings.Cut(name, ".")
	o.addTo(table, name, body)
}

func (o *objectStyle) addTo(libraries, name string, body func(call call) int) {
	_, member, _ := strings.Cut(name, ".")
	function := o.declared.wrap(name, 0, body)
	for _, library := range o.libraries[libraries] {
		library.Set(member, function)
	}
}

// relay calls a function of node style, such as "audio.play", and leaves its results on the stack.
func (c call) relay(target string, arguments ...lua.LValue) int {
	table, member, _ := strings.Cut(target, ".")
	state, function := c.bindings.State, lua.LNil
	if library := state.Shared(table); library != lua.LNil {
		// Not options: it is a library of the engine.
		function = state.Index(c.thread, library, lua.LString(member))
	}
	if function == lua.LNil {
		vm.Raise(c.thread, "%s needs %s, which no plugin that is switched on declares", c.name, target)
	}
	top := c.thread.GetTop()
	c.thread.Push(function)
	for _, argument := range arguments {
		c.thread.Push(argument)
	}
	c.thread.Call(len(arguments), lua.MultRet)
	return c.thread.GetTop() - top
}

// from appends the arguments from a place on.
func (c call) from(place int, into ...lua.LValue) []lua.LValue {
	for ; place < c.count(); place++ {
		into = append(into, c.argument(place))
	}
	return into
}

// alias binds a function that is one of node style under another name.
func (o *objectStyle) alias(name, target string) {
	o.tableFunction(name, func(call call) int { return call.relay(target, call.from(0)...) })
}

// inheritMembers gives objects the fields and the methods of nodes.
func (o *objectStyle) inheritMembers(builtIn map[string]declaration, services []protocol.Service) {
	needs := map[string]bool{}
	for _, service := range services {
		for index := range service.Functions {
			if name, isMethod := service.Functions[index].Method(); isMethod {
				params := service.Functions[index].Params
				needs[name] = len(params) > 1 && params[1].Required()
			}
		}
	}
	for _, name := range o.Nodes.Class.Names() {
		if member := o.Nodes.Class.Member(name); member.Method == nil {
			o.Nodes.ObjectClass.Define(name, *member)
		} else {
			o.defineMethod(name, member.Method, needs[name] || needsArgument(builtIn["node:"+name].params))
		}
	}
}

func needsArgument(params []api.Param) bool {
	return len(params) > 0 && !params[0].Optional
}

// defineMethod lets an object's method, which takes a node first, be called with a dot or with a colon.
func (o *objectStyle) defineMethod(name string, method *lua.LFunction, needsArgument bool) {
	bindTo := func(self *handle.Node) *lua.LFunction {
		return o.State.NewFunction(func(thread *lua.LState) int {
			// In a.distanceTo(a) the one argument is not self.
			if thread.Get(1) == lua.LValue(self) && (!needsArgument || thread.GetTop() > 1) {
				thread.Remove(1)
			}
			thread.Insert(o.Nodes.Node(self.ID), 1)
			return method.GFunction(thread)
		})
	}
	o.Nodes.ObjectClass.Define(name, object.Member{Get: func(_ *lua.LState, self object.Value) lua.LValue {
		owner := asHandle(self)
		bound := owner.Bound[method]
		if bound == nil {
			if owner.Bound == nil {
				owner.Bound = map[*lua.LFunction]*lua.LFunction{}
			}
			bound = bindTo(owner)
			owner.Bound[method] = bound
		}
		return bound
	}})
}

// objectMethod binds a method of objects. The body's self is a node-style handle, which may be stale.
func (o *objectStyle) objectMethod(name string, body func(call call) int) {
	bound := &signature{bindings: o.Bindings, name: "gameObject." + name, params: o.declared.claim("object:" + name).params, selfCount: 1}
	method := o.State.NewFunction(o.guarded(bound.name, func(thread *lua.LState) int { return body(call{thread, bound}) }))
	o.defineMethod(name, method, needsArgument(bound.params))
}
