package bind

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// bindComponents makes a class of handle from each declared component.
func (w *worldBindings) bindComponents() {
	for index := range w.Config.Components {
		declared := &w.Config.Components[index]
		class := object.NewClass(declared.Name, "userdata")
		w.Nodes.ComponentClasses[declared.Name] = class
		w.defineHandleMembers(class)
		for place := range declared.Fields {
			field := componentField{w, declared.Name, &declared.Fields[place]}
			w.defineComponentMember(class, field.Name, field.get, field.set)
			for _, alias := range field.Aliases {
				get, set := field.alias(alias)
				w.defineComponentMember(class, alias.Name, get, set)
			}
		}
	}
	w.reader(w.getComponent, "getComponent", "getcomponent")
	w.dresser(protocol.CameraComponent, w.setCamera, "setCamera")
	w.bindShaderParams()
	w.bindWidgets()
	w.borrowField("height", "RigidBody")
	w.borrowFieldAs("radius", "CelestialBody", "bodyRadius")
	w.borrowField("castShadow", "Mesh")
	w.borrowField("model", "Mesh")
	w.borrowField("material", "Mesh")
}

func asComponent(self object.Value) handle.Component {
	component, _ := self.(handle.Component)
	return component
}

// defineHandleMembers adds what every handle has, unless its component then declares the same name.
func (w *worldBindings) defineHandleMembers(class *object.Class) {
	class.Define("node", object.Member{Get: func(_ *lua.LState, self object.Value) lua.LValue { return asComponent(self).Node }})
	class.Define("valid", object.Member{Get: func(_ *lua.LState, self object.Value) lua.LValue {
		return lua.LBool(w.World.Alive(asComponent(self).Node.ID))
	}})
}

func (w *worldBindings) defineComponentMember(class *object.Class, name string, get getter, set setter) {
	class.Define(name, object.Member{
		Get: func(thread *lua.LState, self object.Value) lua.LValue {
			return get(asComponent(self).Node.Live(thread))
		},
		Set: func(thread *lua.LState, self object.Value, to lua.LValue) {
			node := asComponent(self).Node.Live(thread)
			w.rights.claimComponent(thread, node, class.Name, class.Name+"."+name)
			set(node, assignment{thread, name, to})
		},
	})
}

// getComponent gives nil for a name that nothing declares, since its plugin may
// be switched off, but raises if that name is a declared one in the wrong case.
func (w *worldBindings) getComponent(call call, node value.Node) int {
	name := call.text(0)
	if w.Nodes.ComponentClasses[name] == nil {
		names := slices.Sorted(maps.Keys(w.Nodes.ComponentClasses))
		if slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) }) {
			_, err := decl.Enum(names...).Check("name", value.String(name))
			call.check(err)
		}
	}
	return call.result(w.Nodes.Component(node, name))
}

// lookUpField returns a component's field, or false if none is declared.
func (w *worldBindings) lookUpField(component, name string) (componentField, bool) {
	for _, declared := range w.Config.Components {
		for place := range declared.Fields {
			if declared.Name == component && declared.Fields[place].Name == name {
				return componentField{w, component, &declared.Fields[place]}, true
			}
		}
	}
	return componentField{}, false
}

// borrowField makes a component's field one of the node itself. It is nil on a node without that component.
func (w *worldBindings) borrowField(name, component string) {
	w.borrowFieldAs(name, component, name)
}

func (w *worldBindings) borrowFieldAs(name, component, declaredName string) {
	field, declared := w.lookUpField(component, declaredName)
	has := func(node value.Node) bool {
		_, found := w.World.Record(node).Component(component)
		return found && declared
	}
	w.nodeField(name, func(node value.Node) lua.LValue {
		if !has(node) {
			return lua.LNil
		}
		return field.get(node)
	}, func(node value.Node, to assignment) {
		if !has(node) {
			vm.Raise(to.thread, "`%s` cannot be set: the node %q has no %s", name, w.World.Record(node).Name, component)
		}
		field.set(node, to)
	})
}

// assigned returns an assignment's value once it has passed a type's check. A flag may be given as 1 or 0.
func (w *worldBindings) assigned(to assignment, wanted *decl.Type) value.Value {
	if number, isNumber := to.held.(lua.LNumber); isNumber && wanted.Kind == decl.KindBool && (number == 0 || number == 1) {
		return value.Bool(number == 1)
	}
	checked, err := wanted.Check(to.field, w.FromLua(to.thread, "assignment", to.field, wanted, to.held))
	if err != nil {
		vm.Raise(to.thread, "%v", err)
	}
	return checked
}

// writeComponent gives a node's component a table of checked fields.
func (w *worldBindings) writeComponent(thread *lua.LState, node value.Node, component string, written value.Value) {
	if component == protocol.MultiplayerComponent {
		vm.Raise(thread, "no script can change the component %s", component)
	}
	if component == protocol.CameraComponent && written.Get("active").Bool() {
		w.takeView(thread, node)
	}
	fields, found := w.World.Record(node).Component(component)
	if !found {
		fields = value.Table()
	}
	changed := !found
	for name, held := range written.Entries() {
		if !held.Equal(fields.Get(name.Text())) {
			fields = fields.With(name.Text(), held)
			changed = true
		}
	}
	if changed {
		w.ask(thread, protocol.Command{Kind: protocol.CommandSetComponent, Node: node, Name: component, Data: written})
		w.World.SetComponent(node, component, fields)
	}
}

// takeView clears `active` on every camera but one.
func (w *worldBindings) takeView(thread *lua.LState, node value.Node) {
	w.rights.require(thread, protocol.RightWorld, "change the active camera")
	for _, other := range w.World.Cameras() {
		if fields, _ := w.World.Record(other).Component(protocol.CameraComponent); other != node && fields.Get("active").Bool() {
			w.writeComponent(thread, other, protocol.CameraComponent, value.Table(value.Named("active", value.Bool(false))))
		}
	}
}

func (w *worldBindings) setCamera(call call, node value.Node) int {
	given := call.options(0).Given()
	depth := func(name string) value.Value {
		if field, declared := w.lookUpField(protocol.CameraComponent, name); declared && given.Get(name).IsNil() {
			return field.read(node)
		}
		return given.Get(name)
	}
	if near, far := depth("near"), depth("far"); !far.IsNil() && near.Number() >= far.Number() {
		vm.Raise(call.thread, "%s: `near = %s` must be less than `far = %s`", call.name, near, far)
	}
	w.writeComponent(call.thread, node, protocol.CameraComponent, given)
	return 0
}

// componentField is one declared field of one component.
type componentField struct {
	bindings  *worldBindings
	component string
	*decl.Field
}

func (f componentField) read(node value.Node) value.Value {
	fields, _ := f.bindings.World.Record(node).Component(f.component)
	if given := fields.Get(f.Name); !given.IsNil() {
		return given
	}
	return f.Default
}

func (f componentField) write(thread *lua.LState, node value.Node, to value.Value) {
	f.bindings.writeComponent(thread, node, f.component, value.Table(value.Named(f.Name, to)))
}

// clear takes an optional field out, which a table of fields cannot say.
func (f componentField) clear(thread *lua.LState, node value.Node) {
	w := f.bindings
	if fields, _ := w.World.Record(node).Component(f.component); !fields.Get(f.Name).IsNil() {
		w.ask(thread, protocol.Command{Kind: protocol.CommandSetComponent, Node: node, Name: f.component, Data: value.String(f.Name)})
		w.World.SetComponent(node, f.component, fields.With(f.Name, value.Value{}))
	}
}

func (f componentField) get(node value.Node) lua.LValue {
	return f.bindings.ToLua(f.read(node))
}

func (f componentField) set(node value.Node, to assignment) {
	for code, name := range f.Codes {
		if to.held == lua.LNumber(code) {
			to.held = lua.LString(name)
		}
	}
	if to.held == lua.LNil && f.Optional {
		f.clear(to.thread, node)
		return
	}
	f.write(to.thread, node, f.bindings.assigned(to, &f.Type))
}

func (f componentField) alias(alias decl.Alias) (getter, setter) {
	switch {
	case alias.Axis != "":
		return f.axisAlias(axis(strings.Index("xyz", alias.Axis)))
	case alias.On != "":
		return f.flagAlias(alias.On, alias.Off)
	default:
		return f.get, f.set
	}
}

func (f componentField) axisAlias(axis axis) (getter, setter) {
	number := decl.Type{Kind: decl.KindNumber, Range: f.Type.Range, Units: f.Type.Units}
	get := func(node value.Node) lua.LValue { return axis.read(f.read(node).Vector()) }
	return get, func(node value.Node, to assignment) {
		components := f.read(node).Vector()
		*axis.of(&components) = f.bindings.assigned(to, &number).Number()
		f.write(to.thread, node, value.Vector(components))
	}
}

func (f componentField) flagAlias(on, off string) (getter, setter) {
	flag := decl.Bool()
	get := func(node value.Node) lua.LValue { return lua.LBool(f.read(node).Text() == on) }
	return get, func(node value.Node, to assignment) {
		if f.bindings.assigned(to, &flag).Bool() {
			f.write(to.thread, node, value.String(on))
		} else if f.read(node).Text() == on {
			f.write(to.thread, node, value.String(off))
		}
	}
}
