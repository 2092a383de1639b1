package assist

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// mostSteps bounds the work of following one name to its value, which may lead in a circle.
const mostSteps = 200

// home is a place in a script at which fields of a value are assigned.
type home struct {
	script *script
	place  place
}

// shape is what is known of a value: its declared type, and where scripts give it fields.
type shape struct {
	kind  api.Type
	homes []home
}

func (s shape) with(other shape) shape {
	if len(choices(s.kind)) == 0 {
		s.kind = other.kind
	}
	return shape{s.kind, slices.Concat(s.homes, other.homes)}
}

// symbol is what a mention means: something that a script defines, something declared, or both, as with a hook.
type symbol struct {
	home
	definition mention
	declared   declared
}

func (s *symbol) exists() bool { return s.script != nil || s.declared.Name != "" }

func (s *symbol) is(other *symbol) bool {
	if s.script != nil || other.script != nil {
		return s.home == other.home
	}
	return s.declared.Signature == other.declared.Signature
}

// inquiry is one question, and the scripts that have been read for it.
type inquiry struct {
	service *Service
	scripts map[string]*script
	paths   []string
	steps   int
}

func (s *Service) inquire(path, source string) (*inquiry, *script) {
	read := s.readCached(path, source)
	return &inquiry{service: s, scripts: map[string]*script{path: read}}, read
}

// meaning returns the symbol of a mention, with a fresh allowance of steps.
func (q *inquiry) meaning(in *script, found mention) symbol {
	q.steps = 0
	return q.symbolOf(in, found)
}

func (q *inquiry) symbolOf(in *script, found mention) symbol {
	switch {
	case found.local != nil:
		return symbol{home: home{in, placeAt(found.local)}, definition: mentionOfLocal(found.local)}
	case found.object != nil:
		return member(in, q.shapeOf(in, found.object), found.name)
	case found.table != nil:
		return member(in, shape{homes: []home{{in, in.tables[found.table]}}}, found.name)
	}
	return member(in, shape{globals, []home{{in, ""}}}, found.name)
}

func member(in *script, owner shape, name string) symbol {
	var found symbol
	members := in.catalog.membersOf(owner.kind)
	if index := slices.IndexFunc(members, func(known declared) bool { return known.Name == name }); index >= 0 {
		found.declared = members[index]
		if owner.kind != globals {
			return found // Assigning to node.x does not define it.
		}
	}
	// The last home is where the value was made, and the others are variables that it was passed to.
	for _, candidate := range slices.Backward(owner.homes) {
		if definition, known := candidate.script.defined[candidate.place.field(name)]; known {
			found.home, found.definition = home{candidate.script, candidate.place.field(name)}, definition
			break
		}
	}
	return found
}

func (q *inquiry) shapeOf(in *script, expression syntax.Expression) shape {
	if q.steps++; q.steps > mostSteps {
		return shape{}
	}
	if found, isNamed := in.mentionOf(expression); isNamed {
		return q.shapeOfSymbol(in, q.symbolOf(in, found))
	}
	switch expression := expression.(type) {
	case *syntax.Index:
		return shape{kind: itemType(q.shapeOf(in, expression.Object).kind)}
	case *syntax.Call:
		return q.shapeOfCall(in, expression)
	case *syntax.Table:
		return shape{homes: []home{{in, in.tables[expression]}}}
	case *syntax.Paren:
		return q.shapeOf(in, expression.Inner)
	case *syntax.String:
		return shape{kind: api.String}
	case *syntax.Number:
		return shape{kind: api.Number}
	case *syntax.Boolean:
		return shape{kind: api.Boolean}
	case *syntax.Unary:
		if expression.Operator == syntax.Negate {
			return q.shapeOf(in, expression.Operand)
		}
	case *syntax.Binary:
		return q.shapeOfBinary(in, expression)
	}
	return shape{}
}

func (q *inquiry) shapeOfBinary(in *script, binary *syntax.Binary) shape {
	switch binary.Operator {
	case syntax.Concat:
		return shape{kind: api.String}
	case syntax.And:
		return q.shapeOf(in, binary.Right)
	case syntax.Or:
		return q.shapeOf(in, binary.Left).with(q.shapeOf(in, binary.Right))
	case syntax.Add, syntax.Subtract, syntax.Multiply, syntax.Divide:
		for _, side := range []syntax.Expression{binary.Right, binary.Left} {
			if kind := q.shapeOf(in, side).kind; slices.Contains(choices(kind), api.Vec3) || kind == "vec2" {
				return shape{kind: kind}
			}
		}
	}
	return shape{}
}

func (q *inquiry) shapeOfSymbol(in *script, found symbol) shape {
	known := shape{kind: found.declared.yields}
	if found.declared.Kind == KindGlobal && found.declared.Name == "params" {
		return shape{homes: []home{{in, ".params"}, {in, ".defaults"}}}
	}
	if found.script == nil {
		return known
	}
	in, local := found.script, found.definition.local
	known.homes = []home{found.home}
	switch {
	case in.selves[local] != nil:
		return q.shapeOf(in, in.selves[local])
	case in.items[local] != nil:
		known.kind = itemType(q.shapeOf(in, in.items[local]).kind)
	case in.kinds[local] != "":
		known.kind = in.kinds[local]
	case local != nil && local.Name == "node" && in.values[found.place] == nil:
		known.kind = api.Node
	}
	return known.with(q.shapeOf(in, in.values[found.place]))
}

func (q *inquiry) shapeOfCall(in *script, call *syntax.Call) shape {
	callee, isNamed := mention{name: call.Method, object: call.Callee}, true
	if call.Method == "" {
		callee, isNamed = in.mentionOf(call.Callee)
	}
	if !isNamed {
		return shape{}
	}
	found := q.symbolOf(in, callee)
	if found.script != nil {
		if function, isFunction := found.script.values[found.place].(*syntax.Function); isFunction {
			return q.shapeOf(found.script, returned(function.Body))
		}
		return shape{}
	}
	known := shape{kind: found.declared.yields}
	switch argument := firstText(call); callee.name {
	case "getComponent", "getcomponent", "componentref":
		if kind := componentPrefix + api.Type(argument); in.catalog[kind] != nil {
			known.kind = kind
		}
	case "noderef":
		known.kind = api.Node
	case "require":
		if module := q.module(argument); module != nil {
			return q.shapeOf(module, returned(module.main))
		}
	case "getScript", "getscript", "findScript", "scriptref":
		known.kind = "scriptHandle"
		if other := q.scriptOfKind(argument); other != nil {
			known.homes = []home{{other, ""}}
		}
	case "setmetatable":
		if len(call.Arguments) == 2 {
			return q.shapeOf(in, call.Arguments[0]).with(q.shapeOfSymbol(in, member(in, q.shapeOf(in, call.Arguments[1]), "__index")))
		}
	}
	return known
}

// firstText returns a call's first argument, if that is a string.
func firstText(call *syntax.Call) string {
	if len(call.Arguments) > 0 {
		if text, isString := call.Arguments[0].(*syntax.String); isString {
			return text.Value
		}
	}
	return ""
}
