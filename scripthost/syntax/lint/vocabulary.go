package lint

import "github.com/bulkhead-engine/bulkhead/scripthost/api"

// vocabulary is the engine's API, by name. Fields and methods of every class share one map, since lint does not know
// what an object is.
type vocabulary struct {
	hooks     map[string]api.Function
	functions map[string]api.Function
	methods   map[string]api.Function
	globals   map[string]api.Type
	fields    map[string]api.Type
}

func readVocabulary(objectStyle bool) vocabulary {
	known := vocabulary{
		hooks: map[string]api.Function{}, functions: map[string]api.Function{}, methods: map[string]api.Function{},
		globals: map[string]api.Type{}, fields: map[string]api.Type{},
	}
	for _, area := range api.Areas() {
		if area.ObjectStyle && !objectStyle {
			continue
		}
		addFunctions(known.hooks, area.Hooks)
		addFunctions(known.functions, area.Functions)
		addFields(known.globals, area.Globals)
		for _, class := range area.Classes {
			addFunctions(known.methods, class.Methods)
			addFields(known.fields, class.Fields)
		}
	}
	return known
}

func addFunctions(byName map[string]api.Function, functions []api.Function) {
	for _, function := range functions {
		byName[function.Name] = function
	}
}

func addFields(byName map[string]api.Type, fields []api.Field) {
	for _, field := range fields {
		if earlier, taken := byName[field.Name]; taken && earlier != field.Type {
			field.Type = api.Any
		}
		byName[field.Name] = field.Type
	}
}
