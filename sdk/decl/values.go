package decl

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Values is a table read through its declaration: a component's fields, a
// call's arguments or a plugin's options.
type Values struct {
	fields []Field
	// given is a table by name, or for a call a list in the order of the fields.
	given value.Value
}

// Read wraps a table that has already passed [Check] against the same fields.
func Read(fields []Field, checked value.Value) Values {
	return Values{fields, checked}
}

// Get returns a field's value, or its default when it was not given. It panics
// on a name that was not declared, since no input could ever set that field.
func (v Values) Get(name string) value.Value {
	if given := v.lookUp(name); !given.IsNil() {
		return given
	}
	return v.field(name).Default
}

// Has reports whether a field was given.
func (v Values) Has(name string) bool {
	return !v.lookUp(v.field(name).Name).IsNil()
}

// Table returns a field that was declared with [TableOf]. If it was not given,
// its own fields read as their defaults.
func (v Values) Table(name string) Values {
	return Values{v.field(name).Type.Fields, v.Get(name)}
}

// Tables returns a field that was declared as a list of tables.
func (v Values) Tables(name string) []Values {
	fields := v.field(name).Type.Item.Fields
	items := v.Get(name).Items()
	tables := make([]Values, len(items))
	for index, item := range items {
		tables[index] = Values{fields, item}
	}
	return tables
}

// Given returns what was given, without the defaults: a table, or for a call
// the list of its arguments.
func (v Values) Given() value.Value {
	return v.given
}

func (v *Values) lookUp(name string) value.Value {
	arguments := v.given.Items()
	for index := range arguments {
		if v.fields[index].Name == name {
			return arguments[index]
		}
	}
	return v.given.Get(name)
}

func (v Values) field(name string) *Field {
	field := findField(v.fields, name)
	if field == nil {
		panic(fmt.Sprintf("decl: reading %q, which is not among the declared fields %q", name, fieldNames(v.fields)))
	}
	return field
}

func findField(fields []Field, name string) *Field {
	for index := range fields {
		if fields[index].Name == name {
			return &fields[index]
		}
	}
	return nil
}

func fieldNames(fields []Field) []string {
	names := make([]string, len(fields))
	for index := range fields {
		names[index] = fields[index].Name
	}
	return names
}
