// Package reference turns declarations into stubs for the Lua language server
// and into Markdown pages. What a plugin wrote stays text in both.
package reference

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// Reference is all that a project's scripts and scenes can use.
type Reference struct {
	Areas      []api.Area
	Components []decl.Component
}

// New returns the script host's API and the components.
func New(components []decl.Component) *Reference {
	return &Reference{Areas: api.Areas(), Components: components}
}

// Add enters, as an area, the functions of a plugin or of a table of the host.
func (r *Reference) Add(name, doc string, functions []decl.Function) {
	area := api.Area{Name: name, Doc: doc}
	for index := range functions {
		function := convert(&functions[index])
		if method, isMethod := functions[index].Method(); isMethod {
			if area.Classes == nil {
				area.Classes = []api.Class{{Name: string(api.Node)}}
			}
			function.Name, function.Params = method, function.Params[1:]
			area.Classes[0].Methods = append(area.Classes[0].Methods, function)
			continue
		}
		table, member, inTable := strings.Cut(function.Name, ".")
		if !inTable {
			area.Functions = append(area.Functions, function)
			continue
		}
		place := slices.IndexFunc(area.Tables, func(known api.Table) bool { return known.Name == table })
		if place < 0 {
			place = len(area.Tables)
			area.Tables = append(area.Tables, api.Table{Name: table})
		}
		function.Name = member
		area.Tables[place].Functions = append(area.Tables[place].Functions, function)
	}
	if len(functions) > 0 {
		r.Areas = append(r.Areas, area)
	}
}

func convert(declared *decl.Function) api.Function {
	function := api.Function{Name: declared.Name, Doc: declared.Doc, Example: declared.Example}
	for _, param := range declared.Params {
		converted := api.Param{Name: param.Name, Type: luaType(&param.Type, api.VectorLike), Optional: !param.Required(), Options: param.Type.Fields}
		function.Params = append(function.Params, converted)
		if param.Doc != "" {
			function.Doc += " `" + param.Name + "`: " + param.Doc
		}
	}
	for _, result := range declared.Results {
		kind := luaType(&result.Type, api.Vec3)
		if result.Optional && kind != api.Any {
			kind = kind.OrNil()
		}
		function.Results = append(function.Results, kind)
		if result.Doc != "" {
			function.Doc += " Result `" + result.Name + "`: " + result.Doc
		}
	}
	return function
}

// luaType spells a type for the language server, with vector as the type of vectors.
func luaType(declared *decl.Type, vector api.Type) api.Type {
	switch declared.Kind {
	case decl.KindBool, decl.KindNumber, decl.KindInteger, decl.KindString, decl.KindNode, decl.KindCallback:
		return api.Type(declared.Kind)
	case decl.KindPath:
		return api.String
	case decl.KindVector, decl.KindColor:
		return vector
	case decl.KindEnum:
		names := make([]string, len(declared.Names))
		for index, name := range declared.Names {
			names[index] = strings.ReplaceAll(strconv.Quote(name), "`", `\096`)
		}
		return api.Type(strings.Join(names, "|"))
	case decl.KindList:
		item := luaType(declared.Item, vector)
		if strings.Contains(string(item), "|") {
			item = "(" + item + ")"
		}
		if vector == api.VectorLike {
			// What is passed in may be one item for a list of one.
			return item + "[]|" + item
		}
		return item + "[]"
	case decl.KindOneOf:
		choices := make([]string, len(declared.Choices))
		for index := range declared.Choices {
			choices[index] = string(luaType(&declared.Choices[index], vector))
		}
		return api.Type(strings.Join(choices, "|"))
	case decl.KindTable:
		return tableType(declared, vector)
	}
	return api.Any
}

func tableType(declared *decl.Type, vector api.Type) api.Type {
	var fields []string
	var shorthand api.Type
	for _, field := range declared.Fields {
		kind := luaType(&field.Type, vector)
		fields = append(fields, field.Name+mark(!field.Required())+": "+string(kind))
		if field.Name == declared.Shorthand {
			shorthand = "|" + kind
		}
	}
	return api.Type("{"+strings.Join(fields, ", ")+"}") + shorthand
}

// paramType spells out an options table that was declared as just "table".
func paramType(param *api.Param) api.Type {
	if param.Type != "table" || len(param.Options) == 0 {
		return param.Type
	}
	options := decl.TableOf(param.Options...)
	return luaType(&options, api.VectorLike)
}

func mark(optional bool) string {
	if optional {
		return "?"
	}
	return ""
}

// TypeOf spells the type that a field has when a script reads it.
func TypeOf(declared decl.Type) api.Type {
	return luaType(&declared, api.Vec3)
}
