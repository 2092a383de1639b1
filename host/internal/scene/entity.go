package scene

import (
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// entities reads a list of entities whose level in the tree is depth.
func (r *reader) entities(key string, depth int) []Entity {
	if !r.open('[', key, "a list of entities") {
		return nil
	}
	var entities []Entity
	for r.more() {
		r.nodes++
		switch {
		case r.nodes > MaxNodes:
			r.refuse(r.here(), "the scene has more nodes than the limit of 1,000,000")
		case depth > MaxDepth:
			r.refuse(r.here(), "`children` nest deeper than the limit of %d levels", MaxDepth)
		default:
			if len(entities) == cap(entities) {
				// Doubling copies a long list far less often than append's own growth.
				entities = slices.Grow(entities, len(entities))
			}
			entities = append(entities, Entity{Scale: geom.V(1, 1, 1), Enabled: true})
			r.entity(&entities[len(entities)-1], depth)
		}
	}
	return entities
}

func (r *reader) entity(entity *Entity, depth int) {
	start := r.here()
	if !r.open('{', "entity", `an object, as in {"name": "Crate"}`) {
		return
	}
	named := false
	for key, at := range r.keys() {
		switch key {
		case "id":
			entity.ID = r.id(at)
		case "name":
			named = true
			entity.Name = r.field(key, decl.String()).Text()
		case "prefab":
			entity.Prefab = r.field(key, decl.Path()).Text()
		case "position":
			entity.Position = r.field(key, decl.Vector()).Vector()
		case "rotation":
			entity.Angles = r.angles(at)
		case "scale":
			entity.Scale = r.field(key, decl.Vector()).Vector()
		case "tags":
			entity.Tags = r.tags()
		case "layer":
			layers := decl.Enum(append([]string{project.DefaultLayer}, r.files.Config.Layers...)...)
			if layer := r.field(key, layers).Text(); layer != project.DefaultLayer {
				entity.Layer = layer
			}
		case "enabled":
			entity.Enabled = r.field(key, decl.Bool()).Bool()
		case "components":
			entity.Components = r.components()
		case "scripts":
			entity.Scripts = r.scriptList()
			r.checkStyles(entity.Scripts, at)
		case "children":
			entity.Children = r.entities(key, depth+1)
		default:
			r.refuseKey(key, at, "id", "name", "position", "rotation", "scale", "tags", "layer", "enabled", "components", "scripts", "children", "prefab")
		}
	}
	if !named {
		r.refuse(start, "the entity's `name` is missing; it takes a string")
	}
}

func (r *reader) id(at int) string {
	id := r.field("id", decl.String())
	if r.ids[id.Text()] {
		r.refuse(at, "`id = %s` is already that of another entity; change it or leave it out", id)
	}
	r.ids[id.Text()] = id.Text() != ""
	return id.Text()
}

// angles takes only a list: with the keys x, y and z, the first would seem to turn about X.
func (r *reader) angles(at int) geom.Angles {
	given := r.value("rotation")
	checked, err := decl.Vector().Check("rotation", given)
	if err != nil || given.Kind() != value.KindList {
		r.refuse(at, "`rotation = %s` is not accepted; it takes [yaw, pitch, roll] in radians", given)
	}
	angles := checked.Vector()
	return geom.Angles{Yaw: angles.X, Pitch: angles.Y, Roll: angles.Z}
}

// tags keeps the first of any that are the same.
func (r *reader) tags() []string {
	items := r.field("tags", decl.ListOf(decl.String())).Items()
	tags := make([]string, 0, len(items))
	seen := map[string]bool{}
	for _, item := range items {
		if tag := item.Text(); !seen[tag] {
			seen[tag] = true
			tags = append(tags, tag)
		}
	}
	return tags
}

func (r *reader) components() []Component {
	if !r.open('{', "components", `an object, as in {"Mesh": {"primitive": "box"}}`) {
		return nil
	}
	var components []Component
	for name := range r.keys() {
		start := r.here()
		given := r.value(name)
		if r.draft && r.catalog.Owner(name) == "" && given.Kind() == value.KindTable {
			components = append(components, Component{Name: name, Fields: given})
			continue
		}
		fields, err := r.catalog.Check(name, given)
		if err != nil {
			prefix := ""
			if _, known := r.catalog.Lookup(name); known && given.Kind() == value.KindTable {
				prefix = "in " + name + ", "
			}
			r.refuseValue(start, prefix, err)
		}
		components = append(components, Component{Name: name, Fields: fields.Given()})
	}
	slices.SortFunc(components, func(a, b Component) int { return strings.Compare(a.Name, b.Name) })
	return components
}

func (r *reader) scriptList() []Script {
	if !r.open('[', "scripts", `a list, as in [{"path": "scripts/spin.lua"}]`) {
		return nil
	}
	var scripts []Script
	for r.more() {
		scripts = append(scripts, r.script())
	}
	return scripts
}

func (r *reader) script() Script {
	script := Script{Params: value.Table()}
	start := r.here()
	if !r.open('{', "script", `an object, as in {"path": "scripts/spin.lua"}`) {
		return script
	}
	for key, at := range r.keys() {
		switch key {
		case "path":
			script.Path = r.findScript(r.field(key, decl.Path()).Text(), at)
		case "params":
			if script.Params = r.data(key); script.Params.Kind() != value.KindTable {
				r.refuse(at, "`params = %s` is not accepted; it takes an object, as in {\"speed\": 2}", script.Params)
			}
		default:
			r.refuseKey(key, at, "path", "params")
		}
	}
	if script.Path == "" {
		r.refuse(start, "the script's `path` is missing; it takes a path in the project")
	}
	return script
}
