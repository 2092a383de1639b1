// Package params reads a script's `defaults`, and the --@ comments among them, from its source. It runs nothing.
package params

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Param is one entry of a script's `defaults`, with what the comments above it say.
type Param struct {
	// Field has the name, the type with its range, units or options, the default and the description.
	decl.Field
	// Header begins a section at this param.
	Header string
	// Reference is "node", "script" or "component" for a param that holds the name of a node, else "".
	Reference string
	// Options name the values 0, 1 and so on of a number. Those of a string are an enum's Names.
	Options                   []string
	Step                      float64
	Slider, Multiline, Hidden bool
	// Computed says that the default is not a literal, so its value and type are not known.
	Computed bool
}

// Read returns a script's params in the order written. The error is one of syntax.
func Read(file, source string) ([]Param, error) {
	chunk, err := syntax.Parse(file, source)
	if err != nil {
		return nil, err
	}
	return paramsOf(chunk), nil
}

func paramsOf(chunk *syntax.Chunk) []Param {
	table := findDefaults(chunk)
	if table == nil {
		return nil
	}
	var found []Param
	places := map[string]int{}
	comments := chunk.Comments
	for len(comments) > 0 && comments[0].Start.Offset < table.Start.Offset {
		comments = comments[1:]
	}
	for _, field := range table.Fields {
		key, named := field.Key.(*syntax.String)
		if !named {
			continue
		}
		param := describe(key.Value, field.Value)
		for last := field.Value.Range().LastLine(); len(comments) > 0 && comments[0].Line() <= last; comments = comments[1:] {
			param.annotate(comments[0].Text)
		}
		if place, repeated := places[key.Value]; repeated {
			found[place] = param
		} else {
			places[key.Value], found = len(found), append(found, param)
		}
	}
	return found
}

// findDefaults returns the last table that file scope gives to the global.
func findDefaults(chunk *syntax.Chunk) (table *syntax.Table) {
	for _, statement := range chunk.Main.Body.Statements {
		assign, assigns := statement.(*syntax.Assign)
		if !assigns {
			continue
		}
		index := slices.IndexFunc(assign.Targets, func(target syntax.Expression) bool { return syntax.GlobalName(target) == "defaults" })
		if index >= 0 && index < len(assign.Values) {
			table, _ = assign.Values[index].(*syntax.Table)
		}
	}
	return table
}

func describe(name string, given syntax.Expression) Param {
	param := Param{Field: decl.Field{Name: name, Type: decl.Data(), Optional: true}}
	if call, isCall := given.(*syntax.Call); isCall {
		references := map[string]string{"noderef": "node", "scriptref": "script", "componentref": "component"}
		if param.Reference = references[syntax.GlobalName(call.Callee)]; param.Reference != "" {
			param.Type, param.Default = decl.String(), value.String("")
			return param
		}
	}
	param.Default = literal(given, 0)
	switch param.Default.Kind() {
	case value.KindNil:
		param.Computed = true
	case value.KindBool:
		param.Type = decl.Bool()
	case value.KindNumber:
		param.Type = decl.Number()
	case value.KindString:
		param.Type = decl.String()
	case value.KindVector:
		param.Type = decl.Vector()
	}
	return param
}

// literal returns nil for what only running the script could tell.
func literal(given syntax.Expression, depth int) value.Value {
	switch given := given.(type) {
	case *syntax.Boolean:
		return value.Bool(given.Value)
	case *syntax.Number:
		return value.Number(given.Value)
	case *syntax.String:
		return value.String(given.Value)
	case *syntax.Unary:
		if number, isNumber := given.Operand.(*syntax.Number); isNumber && given.Operator == syntax.Negate {
			return value.Number(-number.Value)
		}
	case *syntax.Call:
		return literalVector(given)
	case *syntax.Table:
		if depth < value.MaxDepth {
			return literalTable(given, depth+1)
		}
	}
	return value.Value{}
}

func literalVector(call *syntax.Call) value.Value {
	var parts [3]float64
	if syntax.GlobalName(call.Callee) != "vec3" || call.Method != "" || len(call.Arguments) > len(parts) {
		return value.Value{}
	}
	for index, argument := range call.Arguments {
		number := literal(argument, value.MaxDepth)
		if number.Kind() != value.KindNumber {
			return value.Value{}
		}
		parts[index] = number.Number()
	}
	if len(call.Arguments) == 1 {
		parts[1], parts[2] = parts[0], parts[0]
	}
	return value.Vector(geom.V(parts[0], parts[1], parts[2]))
}

// literalTable takes a list or a table of names, as a scene's file can hold no other.
func literalTable(table *syntax.Table, depth int) value.Value {
	var items []value.Value
	var entries []value.Entry
	seen := map[string]bool{}
	for _, field := range table.Fields {
		held := literal(field.Value, depth)
		key, named := field.Key.(*syntax.String)
		switch {
		case held.IsNil() || field.Key != nil && (!named || seen[key.Value]):
			return value.Value{}
		case named:
			seen[key.Value], entries = true, append(entries, value.Named(key.Value, held))
		default:
			items = append(items, held)
		}
	}
	switch {
	case len(items) == 0:
		return value.Table(entries...)
	case len(entries) == 0:
		return value.List(items...)
	}
	return value.Value{}
}
