// Package api declares the Lua API that is built into the script host, as data,
// with one file for each area. The script host binds exactly what is declared
// here, and tools read it to write stubs and reference pages.
//
// Lua's standard library is not declared, and plugins declare their own
// functions with package decl.
package api

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Areas returns the whole API, in the order of the reference.
func Areas() []Area {
	return slices.Concat(scriptAreas(), worldAreas(), mathAreas(), []Area{input(), widgets(), audio(), animation(), particles(), net()}, objectStyleAreas())
}

// Area is one topic of the API.
type Area struct {
	Name string
	Doc  string
	// ObjectStyle says that only object-style scripts see the area, and SceneScript that only the scene's does.
	ObjectStyle, SceneScript bool
	// Hooks are functions that a script defines and the engine calls.
	Hooks     []Function
	Globals   []Field
	Tables    []Table
	Functions []Function
	Classes   []Class
}

// Type is a type as LuaLS spells it, such as "number", "node|nil" or "fun(root: node)".
type Type string

// The common types.
const (
	Any     Type = "any"
	Boolean Type = "boolean"
	Integer Type = "integer"
	Number  Type = "number"
	String  Type = "string"
	Node    Type = "node"
	Vec3    Type = "vec3"
	// VectorLike is a vec3, a node, which stands for its pos, or a table of x, y and perhaps z.
	VectorLike Type = "vec3|node|{x: number, y: number, z: number?}"
)

// OrNil returns the type with nil added.
func (t Type) OrNil() Type {
	return t + "|nil"
}

// Param is one argument. The name "..." stands for any number of them.
type Param struct {
	Name     string
	Type     Type
	Optional bool
	// Options are the only keys that an options table may have.
	Options []decl.Field
}

// Function is a global function, a table's function, a method or a hook.
type Function struct {
	// Name leaves out the table or the class.
	Name    string
	Params  []Param
	Results []Type
	// Doc is one sentence.
	Doc string
	// Example is a whole script. It runs without error on a node that has a RigidBody.
	Example string
}

// Field is a global variable, or a field of a class. Doc and Example are as in [Function].
type Field struct {
	Name     string
	Type     Type
	Writable bool
	Doc      string
	Example  string
}

// Table is a read-only global table of functions. Several areas may add to one.
type Table struct {
	Name      string
	Doc       string
	Functions []Function
}

// Class is a kind of value with fields and methods. Several areas may add to one.
type Class struct {
	Name    string
	Doc     string
	Fields  []Field
	Methods []Function
}

func arg(name string, kind Type) Param {
	return Param{Name: name, Type: kind}
}

func optional(name string, kind Type) Param {
	return Param{Name: name, Type: kind, Optional: true}
}

func options(fields ...decl.Field) Param {
	return Param{Name: "options", Type: "table", Optional: true, Options: fields}
}

func preset(name string, accepted decl.Type, standard value.Value, doc string) decl.Field {
	return decl.Field{Name: name, Type: accepted, Default: standard, Doc: doc}
}

func maybe(name string, accepted decl.Type, doc string) decl.Field {
	return decl.Field{Name: name, Type: accepted, Optional: true, Doc: doc}
}

func function(name, doc, example string, params ...Param) Function {
	return Function{Name: name, Doc: doc, Example: example, Params: params}
}

func (f Function) returns(results ...Type) Function {
	f.Results = results
	return f
}

func readOnly(name string, kind Type, doc, example string) Field {
	return Field{Name: name, Type: kind, Doc: doc, Example: example}
}

func writable(name string, kind Type, doc, example string) Field {
	return Field{Name: name, Type: kind, Writable: true, Doc: doc, Example: example}
}
