package document

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func componentAspect(name string) aspect {
	return func(entity *scene.Entity) value.Value {
		fields, _ := fieldsOf(entity.Components, name)
		return fields
	}
}

// setComponent gives content a component with exactly these fields, if its declaration accepts them.
func (d *Document) setComponent(c *content, name string, fields value.Value) error {
	if fields.IsNil() {
		fields = value.Table()
	}
	checked, err := d.Catalog().Check(name, fields)
	if err == nil {
		err = scene.Storable(checked.Given(), false)
	}
	if err != nil {
		return err
	}
	index, found := slices.BinarySearchFunc(c.Components, name, func(held scene.Component, name string) int { return cmp.Compare(held.Name, name) })
	if c.Components = slices.Clone(c.Components); !found {
		c.Components = slices.Insert(c.Components, index, scene.Component{Name: name})
	}
	c.Components[index].Fields = checked.Given()
	return nil
}

// AddComponent gives nodes a component. Fields may be nil; required ones that are left out get a plain value.
// A node that has the component already keeps it, unless fields are given.
func (d *Document) AddComponent(ids []string, name string, fields value.Value) *action.Record {
	complete := fields
	if declared, known := d.Catalog().Lookup(name); known && (fields.IsNil() || fields.Kind() == value.KindTable) {
		complete = withRequired(fields, declared.Fields)
	}
	return d.alter(alteration{name: "addComponent", label: "Add " + name, aspect: componentAspect(name)}, ids, func(c *content) error {
		if _, has := fieldsOf(c.Components, name); has && fields.Len() == 0 {
			return nil
		}
		return d.setComponent(c, name, complete)
	})
}

func withRequired(given value.Value, declared []decl.Field) value.Value {
	if given.IsNil() {
		given = value.Table()
	}
	for _, field := range declared {
		if field.Required() && given.Get(field.Name).IsNil() {
			given = given.With(field.Name, PlainValue(field.Type))
		}
	}
	return given
}

// PlainValue returns something that a type accepts, for the user to change. It is nil if a file can hold none.
func PlainValue(kind decl.Type) value.Value {
	number := 0.0
	if kind.Range != nil && (kind.Range.Min > 0 || kind.Range.Max < 0) {
		number = min(max(1, kind.Range.Min), kind.Range.Max)
	}
	switch kind.Kind {
	case decl.KindBool:
		return value.Bool(false)
	case decl.KindNumber:
		return value.Number(number)
	case decl.KindInteger:
		return value.Number(math.Ceil(number))
	case decl.KindVector:
		return value.Vector(geom.V(number, number, number))
	case decl.KindColor:
		return value.Vector(geom.V(1, 1, 1))
	case decl.KindNode, decl.KindCallback:
		return value.Value{}
	case decl.KindEnum:
		return value.String(kind.Names[0])
	case decl.KindList:
		return value.List()
	case decl.KindTable, decl.KindData:
		return withRequired(value.Value{}, kind.Fields)
	case decl.KindOneOf:
		for _, choice := range kind.Choices {
			if plain := PlainValue(choice); !plain.IsNil() {
				return plain
			}
		}
		return value.Value{}
	}
	return value.String("")
}

// RemoveComponent takes a component off nodes, whether or not its plugin is loaded.
func (d *Document) RemoveComponent(ids []string, name string) *action.Record {
	return d.alter(alteration{name: "removeComponent", label: "Remove " + name, aspect: componentAspect(name)}, ids, func(c *content) error {
		c.Components = slices.DeleteFunc(slices.Clone(c.Components), func(held scene.Component) bool { return held.Name == name })
		return nil
	})
}

// SetField sets one field of a component, or with nil puts it back to its default. It merges.
func (d *Document) SetField(ids []string, component, field string, to value.Value) *action.Record {
	return d.SetFields(ids, component, field, slices.Repeat([]value.Value{to}, len(ids)))
}

// SetFields is SetField with one value for each node.
func (d *Document) SetFields(ids []string, component, field string, to []value.Value) *action.Record {
	spelled := component + "." + field
	how := alteration{name: "setField", label: "Set " + spelled, merges: spelled, aspect: func(entity *scene.Entity) value.Value {
		return componentAspect(component)(entity).Get(field)
	}}
	return alterEach(d, how, ids, to, func(c *content, to value.Value) error {
		fields, has := fieldsOf(c.Components, component)
		if !has {
			return fmt.Errorf("%s has no component %s", value.String(c.Name), value.String(component))
		}
		return d.setComponent(c, component, fields.With(field, to))
	})
}
