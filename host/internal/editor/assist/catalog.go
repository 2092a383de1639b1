package assist

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/reference"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// Kind says what an Entry is, in a word fit to show.
type Kind string

// The kinds of entry.
const (
	KindLocal    Kind = "local"
	KindGlobal   Kind = "global"
	KindParam    Kind = "param"
	KindField    Kind = "field"
	KindFunction Kind = "function"
	KindMethod   Kind = "method"
	KindTable    Kind = "table"
	KindHook     Kind = "hook"
	KindKeyword  Kind = "keyword"
)

// Entry is a name that can be typed, with its documentation.
type Entry struct {
	Name string
	Kind Kind
	// Signature is the name in full, with its parameters and types.
	Signature    string
	Doc, Example string
}

// declared is something that the engine, a plugin or Lua provides.
type declared struct {
	Entry
	// yields is the type of a field, or of a function's first result.
	yields api.Type
	params []api.Param
}

// catalog holds the members of each type, as one script style sees them.
type catalog map[api.Type][]declared

// These stand in a catalog beside the classes. A table's and a component's type is its name after the prefix.
const (
	globals         api.Type = "globals"
	keywords        api.Type = "keywords"
	tablePrefix     api.Type = "table "
	componentPrefix api.Type = "component "
)

// standardLibrary has a line for each keyword and each function of Lua's: signature, doc and example, between " | ".
//
//go:embed standard.txt
var standardLibrary string

func newCatalog(all *reference.Reference, objectStyle bool) catalog {
	made := catalog{}
	// The first of a name stands, so object style's own come before those that it shares.
	for _, own := range []bool{true, false} {
		for index := range all.Areas {
			if area := &all.Areas[index]; area.ObjectStyle == own && (objectStyle || !own) {
				made.addArea(area, objectStyle && !own)
			}
		}
	}
	for _, component := range all.Components {
		made.addComponent(component)
	}
	made.addStandard()
	if objectStyle {
		for _, member := range made[api.Node] {
			made.add(api.Object, member)
		}
	}
	return made
}

func (c catalog) find(owner api.Type, name string) (declared, bool) {
	if index := slices.IndexFunc(c[owner], func(known declared) bool { return known.Name == name }); index >= 0 {
		return c[owner][index], true
	}
	return declared{}, false
}

func (c catalog) add(owner api.Type, member declared) {
	if _, taken := c.find(owner, member.Name); !taken {
		c[owner] = append(c[owner], member)
	}
}

// addArea enters an area. One that is borrowed is node style's, as object style sees it.
func (c catalog) addArea(area *api.Area, borrowed bool) {
	for _, hook := range area.Hooks {
		if borrowed {
			if hook.Name == "start" || hook.Name == "onDestroy" {
				continue
			}
			hook.Params = hook.Params[min(1, len(hook.Params)):]
			hook.Example = fmt.Sprintf("function %s(%s) print(gameObject.name) end", hook.Name, paramNames(hook.Params))
		}
		c.add(globals, describeFunction(KindHook, "function ", hook))
	}
	for _, function := range area.Functions {
		c.add(globals, describeFunction(KindFunction, "", function))
	}
	for _, table := range area.Tables {
		if borrowed && (table.Name == "scene" || table.Name == "input") {
			continue
		}
		c.addTable(table, area)
	}
	for _, global := range area.Globals {
		if table, name, inTable := strings.Cut(global.Name, "."); inTable {
			global.Name = name
			c.add(tablePrefix+api.Type(table), describeField(KindField, table+".", global))
		} else {
			c.add(globals, describeField(KindGlobal, "", global))
		}
	}
	for _, class := range area.Classes {
		for _, field := range class.Fields {
			c.add(api.Type(class.Name), describeField(KindField, class.Name+".", field))
		}
		for _, method := range class.Methods {
			c.add(api.Type(class.Name), describeFunction(KindMethod, class.Name+":", method))
		}
	}
}

func (c catalog) addTable(table api.Table, area *api.Area) {
	entry := Entry{Name: table.Name, Kind: KindTable, Signature: table.Name, Doc: cmp.Or(table.Doc, area.Doc)}
	for _, function := range table.Functions {
		if area.SceneScript {
			function.Doc += " Only the scene script has it."
		}
		member := describeFunction(KindFunction, table.Name+".", function)
		entry.Example = cmp.Or(entry.Example, member.Example)
		c.add(tablePrefix+api.Type(table.Name), member)
	}
	if entry.Example == "" && len(area.Globals) > 0 {
		entry.Example = area.Globals[0].Example
	}
	c.add(globals, declared{Entry: entry, yields: tablePrefix + api.Type(table.Name)})
}

func (c catalog) addComponent(component decl.Component) {
	add := func(name string, kind api.Type, doc string) {
		example := fmt.Sprintf("log(node:getComponent(%q).%s)", component.Name, name)
		field := api.Field{Name: name, Type: kind, Writable: true, Doc: strings.TrimSpace(doc), Example: example}
		c.add(componentPrefix+api.Type(component.Name), describeField(KindField, component.Name+".", field))
	}
	for _, field := range component.Fields {
		add(field.Name, reference.TypeOf(field.Type), field.Doc+" It takes "+field.Type.Accepts()+".")
		for _, alias := range field.Aliases {
			switch {
			case alias.Axis != "":
				add(alias.Name, api.Number, "The "+alias.Axis+" of `"+field.Name+"`. "+field.Doc)
			case alias.On != "":
				add(alias.Name, api.Boolean, "Whether `"+field.Name+"` is "+alias.On+".")
			default:
				add(alias.Name, reference.TypeOf(field.Type), "Another name for `"+field.Name+"`. "+field.Doc)
			}
		}
	}
	add("node", api.Node, "The node that has the component.")
	add("valid", api.Boolean, "False once the component or its node is gone.")
}

func (c catalog) addStandard() {
	for line := range strings.Lines(standardLibrary) {
		parts := strings.SplitN(strings.TrimSpace(line), " | ", 3)
		full, _, isFunction := strings.Cut(parts[0], "(")
		entry := Entry{Name: full, Kind: KindFunction, Signature: parts[0], Doc: parts[1], Example: parts[2]}
		table, name, inTable := strings.Cut(full, ".")
		switch {
		case inTable:
			entry.Name = name
			if !isFunction {
				entry.Kind = KindField
			}
			c.add(tablePrefix+api.Type(table), declared{Entry: entry})
			library := Entry{table, KindTable, table, "Lua's " + table + " library.", entry.Example}
			c.add(globals, declared{Entry: library, yields: tablePrefix + api.Type(table)})
			if table == "string" {
				entry.Kind = KindMethod
				c.add(api.String, declared{Entry: entry})
			}
		case isFunction:
			c.add(globals, declared{Entry: entry})
		default:
			entry.Kind = KindKeyword
			c.add(keywords, declared{Entry: entry})
		}
	}
}

func paramNames(params []api.Param) string {
	names := make([]string, len(params))
	for index, param := range params {
		if names[index] = param.Name; param.Optional && param.Name != "..." {
			names[index] += "?"
		}
	}
	return strings.Join(names, ", ")
}

func describeFunction(kind Kind, prefix string, function api.Function) declared {
	call := prefix + function.Name + "(" + paramNames(function.Params) + ")"
	made := declared{Entry: Entry{function.Name, kind, call, function.Doc, cmp.Or(function.Example, strings.ReplaceAll(call, "?", ""))}, params: function.Params}
	separator := " -> "
	for _, result := range function.Results {
		made.yields = cmp.Or(made.yields, result)
		made.Signature += separator + brief(result)
		separator = ", "
	}
	return made
}

func describeField(kind Kind, prefix string, field api.Field) declared {
	return declared{Entry: Entry{field.Name, kind, prefix + field.Name + ": " + brief(field.Type), field.Doc, field.Example}, yields: field.Type}
}
