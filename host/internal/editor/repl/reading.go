package repl

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func nodeID() decl.Field {
	return service.Required("id", decl.String())
}

func nodeIDs() decl.Field {
	return service.Required("ids", decl.ListOf(decl.String()))
}

func readers() []function {
	filter := decl.TableOf(
		service.Optional("name", decl.String()), service.Optional("tag", decl.String()), service.Optional("component", decl.String()),
		described(service.Optional("script", decl.String()), "A script's path."),
		described(service.Optional("under", decl.String()), "The id of an ancestor."),
	).OrJust("name")
	names := decl.ListOf(decl.String())
	return []function{
		declare("find", "Returns the id of the first node that has a name or passes a filter, or nil.",
			`local crate = editor.find("Crate")`, service.Required("filter", filter)).
			reads(decl.Data(), func(c *call) value.Value {
				for id := range c.matches {
					return value.String(id)
				}
				return value.Value{}
			}),
		declare("findAll", "Returns the ids of all the nodes that pass a filter, in the outliner's order.",
			`local bodies = editor.findAll{ component = "RigidBody" }`, service.Optional("filter", filter)).
			reads(names, func(c *call) value.Value { return service.List(slices.Collect(c.matches), value.String) }),
		declare("node", "Returns a copy of a node, or nil: id, name, parent, position, rotation, scale, worldPosition, tags, layer, enabled, prefab, components and scripts.",
			`print(editor.node(editor.find("Crate")).position.y)`, nodeID()).reads(decl.Data(), (*call).node),
		declare("children", "Returns the ids below a node, or with none those at the top.", `print(#editor.children())`, service.Optional("id", decl.String())).
			reads(names, func(c *call) value.Value { return service.List(c.document.Children(c.text("id")), value.String) }),
		declare("selected", "Returns the ids of the selected nodes, in the order chosen.", `editor.delete(editor.selected())`).
			reads(names, func(c *call) value.Value { return service.List(c.document.Selected(), value.String) }),
		declare("scene", "Returns the open scene's path, name, gravity, script, defaultState, defaultMode, dirty, mode, nodes, undo and redo.",
			`print(editor.scene().path)`).reads(decl.Data(), (*call).scene),
		declare("templates", "Returns the kinds of node that `editor.create` can make.", `print(editor.templates())`).
			reads(names, func(c *call) value.Value {
				return service.List(c.document.Templates(), func(template document.Template) value.Value { return value.String(template.Name) })
			}),
		declare("components", "Returns the names of the components that are declared.", `print(editor.components())`).
			reads(names, func(c *call) value.Value { return service.List(c.document.Catalog().Names(), value.String) }),
	}
}

// matches yields the ids of the nodes that pass the call's filter.
func (c *call) matches(yield func(string) bool) {
	filter := c.Table("filter")
	top, found := c.document.Handle(filter.Get("under").Text())
	if filter.Has("under") && !found {
		return
	}
	if !found {
		top = world.Node{}
	}
	for handle := range c.document.World().Subtree(top) {
		id := c.document.IDOf(handle)
		if node, listed := c.document.Node(id); listed && handle != top && passes(&node, filter) && !yield(id) {
			return
		}
	}
}

func passes(node *document.Node, filter decl.Values) bool {
	_, hasComponent := node.Component(filter.Get("component").Text())
	return (!filter.Has("name") || node.Name == filter.Get("name").Text()) &&
		(!filter.Has("tag") || slices.Contains(node.Tags, filter.Get("tag").Text())) &&
		(!filter.Has("component") || hasComponent) &&
		(!filter.Has("script") || scriptIndex(node, filter.Get("script")) >= 0)
}

// scriptIndex finds a script by its path or its place from 1. It is -1 if there is none.
func scriptIndex(node *document.Node, which value.Value) int {
	if which.Kind() == value.KindNumber && which.Int() <= len(node.Scripts) {
		return which.Int() - 1
	}
	return slices.IndexFunc(node.Scripts, func(script scene.Script) bool { return script.Path == which.Text() })
}

func (c *call) node() value.Value {
	node, found := c.document.Node(c.text("id"))
	if !found {
		return value.Value{}
	}
	placed, _ := c.document.WorldPose(node.ID)
	var components []value.Entry
	for _, component := range node.Components {
		components = append(components, value.Named(component.Name, c.withDefaults(component)))
	}
	return withoutHandles(c.document, value.Table(
		value.Named("id", value.String(node.ID)), value.Named("name", value.String(node.Name)), value.Named("parent", service.TextOrNil(node.Parent)),
		value.Named("position", value.Vector(node.Position)),
		value.Named("rotation", value.Vector(geom.V(node.Angles.Yaw, node.Angles.Pitch, node.Angles.Roll))),
		value.Named("scale", value.Vector(node.Scale)), value.Named("worldPosition", value.Vector(placed.Position)),
		value.Named("tags", service.List(node.Tags, value.String)), value.Named("layer", service.TextOrNil(node.Layer)),
		value.Named("enabled", value.Bool(node.Enabled)), value.Named("prefab", service.TextOrNil(node.Prefab)),
		value.Named("components", value.Table(components...)),
		value.Named("scripts", service.List(node.Scripts, func(script scene.Script) value.Value {
			return value.Table(value.Named("path", value.String(script.Path)), value.Named("params", c.params(script)))
		}))))
}

func (c *call) withDefaults(component scene.Component) value.Value {
	declared, known := c.document.Catalog().Lookup(component.Name)
	if !known {
		return component.Fields
	}
	fields := decl.Read(declared.Fields, component.Fields)
	var entries []value.Entry
	for _, field := range declared.Fields {
		entries = append(entries, value.Named(field.Name, fields.Get(field.Name)))
	}
	return value.Table(entries...)
}

// params lays a node's own values over the script's defaults. A script that cannot be read has none of those.
func (c *call) params(script scene.Script) value.Value {
	declared, _ := c.document.Params(script.Path)
	merged := script.Params
	for _, param := range declared {
		if given := merged.Get(param.Name); given.IsNil() {
			merged = merged.With(param.Name, param.Default)
		} else if checked, err := param.Type.Check(param.Name, given); err == nil {
			merged = merged.With(param.Name, checked)
		}
	}
	return merged
}

func (c *call) scene() value.Value {
	open := c.document
	settings := open.Settings()
	mode := map[document.Mode]string{document.Editing: "editing", document.Playing: "playing", document.Paused: "paused"}[open.Mode()]
	return value.Table(
		value.Named("path", service.TextOrNil(open.Path())), value.Named("name", value.String(settings.Name)),
		value.Named("gravity", value.Vector(settings.Gravity)), value.Named("script", service.TextOrNil(settings.Script)),
		value.Named("defaultState", service.TextOrNil(settings.DefaultState)), value.Named("defaultMode", service.TextOrNil(settings.DefaultMode)),
		value.Named("dirty", value.Bool(open.Dirty())), value.Named("mode", value.String(mode)), value.Named("nodes", count(open.Count())),
		value.Named("undo", service.TextOrNil(open.UndoLabel())), value.Named("redo", service.TextOrNil(open.RedoLabel())))
}
