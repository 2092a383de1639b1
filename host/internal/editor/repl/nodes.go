package repl

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func placeFields() []decl.Field {
	return []decl.Field{
		service.Optional("name", decl.String()),
		described(service.Optional("parent", decl.String()), "A node's id. The default is the top."),
		described(service.Optional("before", decl.String()), "The id of the sibling to go ahead of."),
		described(service.Optional("position", decl.Vector()), "In the world. The default is the parent's origin."),
	}
}

func nodeEdits() []function {
	contents := append(placeFields(),
		described(service.Optional("components", decl.Data()), "Tables of fields by component, which replace the template's."),
		service.Optional("scripts", decl.ListOf(decl.Path())))
	pose := decl.TableOf(service.Optional("position", decl.Vector()),
		described(service.Optional("rotation", decl.Vector()), "Yaw, pitch and roll in radians."), service.Optional("scale", decl.Vector()))
	return []function{
		declare("create", "Adds a node from one of `editor.templates()`, or an empty one, and selects it. The record's `id` is the node's.",
			`local id = editor.create("Cube", { name = "Step", position = { 0, 1, 0 } }).id`,
			service.Optional("template", decl.String()), service.Optional("options", decl.TableOf(contents...))).acts((*call).create),
		declare("delete", "Removes nodes with their descendants.", `editor.delete(editor.find("Crate"))`, nodeIDs()).
			acts(func(c *call) *action.Record { return c.onlyNamed(action.Delete, c.document.Delete) }),
		declare("duplicate", "Copies nodes and selects the copies. Each row is a copy's.", `local copy = editor.duplicate(editor.find("Crate")).id`, nodeIDs()).
			acts(func(c *call) *action.Record { return c.onlyNamed(action.Duplicate, c.document.Duplicate) }),
		declare("rename", "Names a node.", `editor.rename(editor.find("Crate"), "Chest")`, nodeID(), service.Required("name", decl.String())).
			acts(func(c *call) *action.Record { return c.document.Rename(c.text("id"), c.text("name")) }),
		declare("reparent", "Moves nodes under a parent, or to the top, and ahead of a sibling. They keep their pose in the world.",
			`editor.reparent(editor.find("Crate"), editor.find("Floor"))`, nodeIDs(), service.Optional("parent", decl.String()), service.Optional("before", decl.String())).
			acts(func(c *call) *action.Record { return c.document.Reparent(c.ids(), c.text("parent"), c.text("before")) }),
		declare("setPose", "Places nodes in their parents' space. What is left out stays as it is.",
			`editor.setPose(editor.find("Crate"), { position = { 0, 2, 0 } })`, nodeIDs(), service.Required("pose", pose)).acts((*call).setPose),
		declare("setEnabled", "Switches nodes on or off.", `editor.setEnabled(editor.find("Crate"), false)`, nodeIDs(), service.Required("enabled", decl.Bool())).
			acts(func(c *call) *action.Record { return c.document.SetEnabled(c.ids(), c.Get("enabled").Bool()) }),
		declare("setTags", "Replaces nodes' tags.", `editor.setTags(editor.find("Crate"), { "loot" })`, nodeIDs(), service.Required("tags", decl.ListOf(decl.String()))).
			acts(func(c *call) *action.Record { return c.document.SetTags(c.ids(), texts(c.Get("tags"))) }),
		declare("setLayer", "Puts nodes in one of the project's layers.", `editor.setLayer(editor.find("Crate"), "Default")`, nodeIDs(), service.Required("layer", decl.String())).
			acts(func(c *call) *action.Record { return c.document.SetLayer(c.ids(), c.text("layer")) }),
		declare("select", "Changes which nodes are selected, as a click does. With no ids it selects none.", `editor.select(editor.findAll{ component = "Mesh" })`,
			service.Optional("ids", nodeIDs().Type), decl.Field{Name: "how", Type: decl.Enum("replace", "add", "toggle", "remove"), Default: value.String("replace")}).
			acts(func(c *call) *action.Record {
				ways := map[string]document.How{"replace": document.Replace, "add": document.Add, "toggle": document.Toggle, "remove": document.Remove}
				return c.document.Select(ways[c.text("how")], c.ids()...)
			}),
		declare("savePrefab", "Writes a node and its descendants as a new prefab.", `editor.savePrefab(editor.find("Crate"), "chest")`, nodeID(), service.Required("name", decl.String())).
			acts(func(c *call) *action.Record { return c.document.SavePrefab(c.text("id"), c.text("name")) }),
		declare("instantiate", "Adds a prefab, by name or path, and selects it.", `editor.instantiate("barrel", { position = { 2, 0, 0 } })`,
			service.Required("prefab", decl.String()), service.Optional("options", decl.TableOf(placeFields()...))).
			acts(func(c *call) *action.Record { return c.document.Instantiate(c.text("prefab"), c.spec()) }),
		declare("applyPrefab", "Writes an instance to its prefab.", `editor.applyPrefab(editor.instantiate("barrel").id)`, nodeID()).
			acts(func(c *call) *action.Record { return c.document.ApplyPrefab(c.text("id")) }),
		declare("revertPrefab", "Makes an instance like its prefab again.", `editor.revertPrefab(editor.instantiate("barrel").id)`, nodeID()).
			acts(func(c *call) *action.Record { return c.document.RevertPrefab(c.text("id")) }),
	}
}

// onlyNamed keeps an empty list from standing for the selection.
func (c *call) onlyNamed(kind action.Kind, act func(ids ...string) *action.Record) *action.Record {
	if ids := c.ids(); len(ids) > 0 {
		return act(ids...)
	}
	return c.decline(kind, string(kind), action.Noop, action.SelectionEmpty, "no nodes were named")
}

func (c *call) spec() document.Spec {
	options := c.Table("options")
	spec := document.Spec{Name: options.Get("name").Text(), Parent: options.Get("parent").Text(), Before: options.Get("before").Text()}
	if options.Has("position") {
		position := options.Get("position").Vector()
		spec.Position = &position
	}
	return spec
}

func (c *call) create() *action.Record {
	spec, options := c.spec(), c.Table("options")
	spec.Template, spec.Scripts = c.text("template"), texts(options.Get("scripts"))
	components := options.Get("components")
	if options.Has("components") && components.Kind() != value.KindTable {
		return c.decline(action.Command, "create", action.Refused, action.WriteRefused,
			fmt.Sprintf("`components = %s` is not accepted; it takes tables of fields by component, as in { Mesh = {} }", components))
	}
	for name, fields := range components.Entries() {
		spec.Components = append(spec.Components, scene.Component{Name: name.Text(), Fields: fields})
	}
	return c.document.Create(spec)
}

func (c *call) setPose() *action.Record {
	given, ids := c.Table("pose"), c.ids()
	poses := make([]document.Pose, len(ids))
	for index, id := range ids {
		node, found := c.document.Node(id)
		if !found {
			node.Scale = geom.V(1, 1, 1)
		}
		if given.Has("position") {
			node.Position = given.Get("position").Vector()
		}
		if turn := given.Get("rotation").Vector(); given.Has("rotation") {
			node.Angles = geom.Angles{Yaw: turn.X, Pitch: turn.Y, Roll: turn.Z}
		}
		if given.Has("scale") {
			node.Scale = given.Get("scale").Vector()
		}
		poses[index] = node.Pose
	}
	return c.document.SetPoses(ids, poses)
}
