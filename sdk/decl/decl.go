// Package decl describes components and Lua functions as data. One declaration
// gives the scene loader its checks, Lua its binding and refusals, and the
// tools their reference text, so none of them can disagree.
package decl

import (
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Kind is the sort of data that a Type accepts.
type Kind string

// The kinds of type.
const (
	KindBool     Kind = "boolean"
	KindNumber   Kind = "number"
	KindInteger  Kind = "integer"
	KindString   Kind = "string"
	KindPath     Kind = "path"
	KindEnum     Kind = "enum"
	KindVector   Kind = "vector"
	KindColor    Kind = "color"
	KindNode     Kind = "node"
	KindList     Kind = "list"
	KindTable    Kind = "table"
	KindData     Kind = "data"
	KindCallback Kind = "function"
	KindOneOf    Kind = "oneOf"
)

// Range is the span of numbers from Min to Max, both included.
type Range struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// Type says what a field or an argument accepts. Build one with [Number],
// [Enum], [TableOf] and their kin.
type Type struct {
	Kind Kind `json:"kind"`
	// Range bounds a number, or each component of a vector. Without one, any
	// number that is geom.Sane is accepted.
	Range *Range `json:"range,omitempty"`
	// Units is shown beside a number, such as "m/s".
	Units string `json:"units,omitempty"`
	// Names are the values of an enum.
	Names []string `json:"names,omitempty"`
	// Item is the type of a list's items.
	Item *Type `json:"item,omitempty"`
	// Fields are the only keys that a table may have.
	Fields []Field `json:"fields,omitempty"`
	// Shorthand names the field that a value stands for when it is given in
	// place of the whole table.
	Shorthand string `json:"shorthand,omitempty"`
	// Choices are the types of which a value may be any one.
	Choices []Type `json:"choices,omitempty"`
}

// Bool accepts true and false.
func Bool() Type { return Type{Kind: KindBool} }

// Number accepts a finite number.
func Number() Type { return Type{Kind: KindNumber} }

// Integer accepts a whole number.
func Integer() Type { return Type{Kind: KindInteger} }

// String accepts any string.
func String() Type { return Type{Kind: KindString} }

// Path accepts the path of a file, relative to the project.
func Path() Type { return Type{Kind: KindPath} }

// Enum accepts one of the names, in exactly that case.
func Enum(names ...string) Type { return Type{Kind: KindEnum, Names: names} }

// Vector accepts a vector, a list of three numbers, or a table of x, y and z.
// As an argument in Lua it also accepts a node, or three numbers in a row.
func Vector() Type { return Type{Kind: KindVector} }

// Color accepts a vector of red, green and blue, each from 0 to 1.
func Color() Type { return Type{Kind: KindColor, Range: &Range{0, 1}} }

// Node accepts a node handle.
func Node() Type { return Type{Kind: KindNode} }

// ListOf accepts a list, or one item, which stands for a list of one.
func ListOf(item Type) Type { return Type{Kind: KindList, Item: &item} }

// TableOf accepts a table with these fields and no others.
func TableOf(fields ...Field) Type { return Type{Kind: KindTable, Fields: fields} }

// Data accepts any plain data.
func Data() Type { return Type{Kind: KindData} }

// Callback accepts a Lua function, anywhere among the arguments of a function
// that is not read-only. A script may skip an optional one that is not last.
func Callback() Type { return Type{Kind: KindCallback} }

// OneOf accepts what any of the choices does, and reads it as the first that does.
func OneOf(choices ...Type) Type { return Type{Kind: KindOneOf, Choices: choices} }

// Within returns the type limited to a range.
func (t Type) Within(least, most float64) Type {
	t.Range = &Range{least, most}
	return t
}

// In returns the type with its units named.
func (t Type) In(units string) Type {
	t.Units = units
	return t
}

// OrJust returns a table type that also accepts the value of one field alone.
func (t Type) OrJust(field string) Type {
	t.Shorthand = field
	return t
}

// Field is one field of a component or a table, or one argument or result of a
// function. It is required unless it has a Default or is Optional.
type Field struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
	// Default is what the field reads as when it is not given.
	Default value.Value `json:"default"`
	// Optional lets a field with no default be left out. It then reads as nil.
	Optional bool `json:"optional,omitempty"`
	// Doc is one sentence for the reference.
	Doc string `json:"doc,omitempty"`
	// Aliases are further names by which Lua reads and writes a component's field.
	Aliases []Alias `json:"aliases,omitempty"`
	// Codes lets Lua write a component's enum as a number: 0 for the first of these names, and so on.
	Codes []string `json:"codes,omitempty"`
}

// Alias is another name for a component's field in Lua. With only a Name it is the whole field.
type Alias struct {
	Name string `json:"name"`
	// Axis is "x", "y" or "z", and makes the alias that number of a vector or a colour.
	Axis string `json:"axis,omitempty"`
	// On makes the alias a flag that says whether an enum has this value.
	// Clearing the flag while it is set gives the enum the value Off.
	On  string `json:"on,omitempty"`
	Off string `json:"off,omitempty"`
}

// Required reports whether leaving the field out is refused.
func (f *Field) Required() bool {
	return !f.Optional && f.Default.IsNil()
}

// Component is a named set of fields that a node can carry.
type Component struct {
	Name   string  `json:"name"`
	Doc    string  `json:"doc,omitempty"`
	Fields []Field `json:"fields,omitempty"`
	// Storage is the component's tier. Without one, its fields reach the players of a room as Temporal ones do.
	Storage Storage `json:"storage,omitempty"`
}

// Function is a function that Lua and other plugins can call.
type Function struct {
	// Name is a global, "raycast", a member of a global table, "wind.at", or a
	// method of every node, "node:applyForce". A method's first parameter is its node.
	Name    string  `json:"name"`
	Doc     string  `json:"doc,omitempty"`
	Example string  `json:"example,omitempty"`
	Params  []Field `json:"params,omitempty"`
	Results []Field `json:"results,omitempty"`
	// ReadOnly promises that a call changes nothing that a later call or phase
	// could notice. Such a call goes straight to the plugin, and other plugins
	// may make it. Every other call passes through the host.
	ReadOnly bool `json:"readOnly,omitempty"`
	// Confined promises that a call changes only the nodes among its arguments, as
	// a method always does. A script group that may change those nodes can then
	// make the call without the slot in its `allow`.
	Confined bool `json:"confined,omitempty"`
	// Asks promises that a call with no arguments changes nothing that the players
	// of a room share. It is not repeated for them, and their own scripts may make it.
	Asks bool `json:"asks,omitempty"`
	// Part names one of the manifest's Parts. The host charges it with what a call
	// leaves for the end of the pass: its edits, and its second delivery.
	Part string `json:"part,omitempty"`
}

// Method returns the name of a method of nodes without its "node:", and whether the function is one.
func (f *Function) Method() (name string, isMethod bool) {
	return strings.CutPrefix(f.Name, "node:")
}

// Manifest is all that a plugin declares.
type Manifest struct {
	// Name and Version identify the plugin in logs and reports.
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	// Options are the keys of the plugin's options table in project.toml.
	Options    []Field     `json:"options,omitempty"`
	Components []Component `json:"components,omitempty"`
	Functions  []Function  `json:"functions,omitempty"`
	// Watches names components of others whose nodes the plugin is told about,
	// as it is about nodes with its own.
	Watches []string `json:"watches,omitempty"`
	// Uses names the slots whose read-only functions the plugin calls. In a
	// phase that both take part in, the plugin runs after them. Slots cannot
	// use each other in a circle.
	Uses []string `json:"uses,omitempty"`
	// Parts names the kinds of work into which the plugin splits its time, for the profiler.
	Parts []string `json:"parts,omitempty"`
	// Lacks names what others in the plugin's slot do, and it does not.
	Lacks []Lack `json:"lacks,omitempty"`
	// Shares says how the state that the plugin keeps beyond the world reaches the players of a room.
	Shares Sharing `json:"shares,omitempty"`
}
