package stage

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// OfType returns a prefab of one node with the components of a type of object. [Stage.Vary] checks them.
func OfType(name string) (*Prefab, error) {
	for _, known := range protocol.ObjectTypes() {
		if known.Name != name {
			continue
		}
		prefab := Empty(name)
		for part, fields := range known.Components.Entries() {
			prefab.root.Components = append(prefab.root.Components, scene.Component{Name: part.Text(), Fields: fields})
		}
		return prefab, nil
	}
	return nil, fmt.Errorf("%.60q is not a type of object", name)
}

// Vary returns a prefab whose root has been changed by api.CreationOptions, all but its place.
func (s *Stage) Vary(base *Prefab, options decl.Values) (*Prefab, error) {
	root := *base.root
	if options.Has("name") {
		root.Name = options.Get("name").Text()
	}
	if angles := options.Get("rotation").Vector(); options.Has("rotation") {
		root.Angles = geom.Angles{Yaw: angles.X, Pitch: angles.Y, Roll: angles.Z}
	}
	switch scale := options.Get("scale"); scale.Kind() {
	case value.KindNumber:
		root.Scale = geom.V(1, 1, 1).Scale(scale.Number())
	case value.KindVector:
		root.Scale = scale.Vector()
	}
	if options.Has("script") {
		path, err := s.files.Find(options.Get("script").Text())
		if err != nil {
			return nil, fmt.Errorf("cannot use the script: %w", err)
		}
		root.Scripts = []scene.Script{{Path: path, Params: value.Table()}}
	}
	var err error
	root.Components, err = s.varyComponents(root.Components, options)
	return &Prefab{Nodes: base.Nodes, root: &root}, err
}

func (s *Stage) varyComponents(base []scene.Component, options decl.Values) ([]scene.Component, error) {
	parts := map[string]value.Value{}
	for _, part := range base {
		parts[part.Name] = part.Fields
	}
	if err := overlay(parts, options.Get("components")); err != nil {
		return nil, err
	}
	looks := component.MeshName
	if !parts[protocol.WidgetComponent].IsNil() {
		looks = protocol.WidgetComponent
	}
	for _, shorthand := range [...]struct{ option, part string }{{"color", looks}, {"model", component.MeshName}, {"text", protocol.WidgetComponent}} {
		if !options.Has(shorthand.option) {
			continue
		}
		if parts[shorthand.part].IsNil() {
			return nil, fmt.Errorf("`%s` is not accepted: the object has no %s", shorthand.option, shorthand.part)
		}
		parts[shorthand.part] = parts[shorthand.part].With(shorthand.option, options.Get(shorthand.option))
	}
	var varied []scene.Component
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		checked, err := s.catalog.Check(name, parts[name])
		if err != nil {
			return nil, fmt.Errorf("in `components`, %w", err)
		}
		varied = append(varied, scene.Component{Name: name, Fields: checked.Given()})
	}
	return varied, nil
}

// mostFields is past what any component declares, and keeps merging them quick.
const mostFields = 256

// overlay lays a table of components over others. False takes one out.
func overlay(parts map[string]value.Value, given value.Value) error {
	if !given.IsNil() && given.Kind() != value.KindTable {
		return fmt.Errorf("`components = %s` is not accepted; it takes a table, as in { RigidBody = { mass = 2 } }", given)
	}
	for key, fields := range given.Entries() {
		name := key.Text()
		switch {
		case fields.Equal(value.Bool(false)):
			delete(parts, name)
		case fields.Kind() != value.KindTable || parts[name].IsNil() || fields.Len() > mostFields:
			parts[name] = fields
		default:
			for field, held := range fields.Entries() {
				parts[name] = parts[name].With(field.Text(), held)
			}
		}
	}
	return nil
}
