package assist

import (
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// A place names a variable or a field of a script: ".speed" is a global, "#120" the local or the table constructor at
// that offset, and "#120.run" its field. The empty place holds the globals.
type place string

// longestPlace bounds the fields that are followed from a variable.
const longestPlace = 32

func (p place) field(name string) place { return p + "." + place(name) }

func placeAt(node syntax.Node) place {
	return place("#" + strconv.Itoa(int(node.Range().Start.Offset)))
}

// mention is one appearance of a name: a local, a member of object, a key of a table constructor, or else a global.
type mention struct {
	name   string
	offset int
	local  *syntax.Local
	object syntax.Expression
	table  *syntax.Table
}

// script is what one reading of a source tells. It never changes.
type script struct {
	lines
	path    string
	catalog catalog
	main    *syntax.Block

	mentions []mention
	// defined is the first assignment to each global and field, and fields lists them by their owner.
	defined map[place]mention
	fields  map[place][]string
	// values is the first thing other than nil that each place is given.
	values map[place]syntax.Expression
	// items is the list whose items a loop variable takes, and selves the table that each `self` stands for.
	items, selves map[*syntax.Local]syntax.Expression
	// kinds holds the types of the parameters of hooks.
	kinds  map[*syntax.Local]api.Type
	tables map[*syntax.Table]place
}

func (s *Service) read(path, source string) *script {
	read := &script{
		lines: newLines(source), path: path, catalog: s.nodeStyle, main: &syntax.Block{},
		defined: map[place]mention{}, fields: map[place][]string{}, values: map[place]syntax.Expression{},
		items: map[*syntax.Local]syntax.Expression{}, selves: map[*syntax.Local]syntax.Expression{},
		kinds: map[*syntax.Local]api.Type{}, tables: map[*syntax.Table]place{},
	}
	// Check reports an unknown style, and a source that is past the parser's limits.
	if objectStyle, _ := api.IsObjectStyle(source, s.options.ObjectStyle); objectStyle {
		read.catalog = s.objectStyle
	}
	if chunk, err := syntax.ParseLoosely(path, source); err == nil {
		read.main = chunk.Main.Body
		syntax.Walk(read.main, read.visit)
	}
	return read
}

func (s *Service) readCached(path, source string) *script {
	s.guard.Lock()
	defer s.guard.Unlock()
	if s.latest == nil || s.latest.path != path || s.latest.source != source {
		s.latest = s.read(path, source)
	}
	return s.latest
}

func (s *script) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Name, *syntax.Index:
		if found, isNamed := s.mentionOf(node); isNamed {
			s.mentions = append(s.mentions, found)
		}
	case *syntax.Call:
		if node.Method != "" {
			after := int(node.Callee.Range().End.Offset)
			s.mentions = append(s.mentions, mention{name: node.Method, offset: after + strings.Index(s.source[after:], node.Method), object: node.Callee})
		}
	case *syntax.Table:
		s.visitTable(node)
	case *syntax.Assign:
		s.visitAssign(node)
	case *syntax.Declare:
		s.declare(node.Locals...)
		for index := range min(len(node.Locals), len(node.Values)) {
			s.give(placeAt(node.Locals[index]), node.Values[index])
		}
	case *syntax.LocalFunction:
		s.declare(node.Local)
		s.give(placeAt(node.Local), node.Function)
	case *syntax.Function:
		s.declare(writtenParameters(node)...)
	case *syntax.NumericFor:
		s.declare(node.Variable)
	case *syntax.GenericFor:
		s.declare(node.Variables...)
		if call, isCall := node.Values[0].(*syntax.Call); isCall && len(node.Variables) > 1 && len(call.Arguments) == 1 {
			if name := syntax.GlobalName(call.Callee); name == "ipairs" || name == "pairs" {
				s.items[node.Variables[1]] = call.Arguments[0]
			}
		}
	}
	return true
}

func writtenParameters(function *syntax.Function) []*syntax.Local {
	if function.IsMethod {
		return function.Parameters[1:]
	}
	return function.Parameters
}

func mentionOfLocal(local *syntax.Local) mention {
	return mention{name: local.Name, offset: int(local.Start.Offset), local: local}
}

func (s *script) declare(locals ...*syntax.Local) {
	for _, local := range locals {
		s.mentions = append(s.mentions, mentionOfLocal(local))
	}
}

// key returns a key that is written as a name, or as a name in quotes.
func (s *script) key(expression syntax.Expression) (mention, bool) {
	text, isString := expression.(*syntax.String)
	if !isString || !syntax.IsName(text.Value) {
		return mention{}, false
	}
	within := strings.Index(s.source[text.Start.Offset:text.End.Offset], text.Value)
	return mention{name: text.Value, offset: int(text.Start.Offset) + within}, within >= 0
}

func (s *script) mentionOf(node syntax.Node) (mention, bool) {
	switch node := node.(type) {
	case *syntax.Name:
		return mention{name: node.Name, offset: int(node.Start.Offset), local: node.Local}, node.Name != ""
	case *syntax.Index:
		found, isNamed := s.key(node.Key)
		found.object = node.Object
		return found, isNamed
	}
	return mention{}, false
}

// placeOf returns the place that an expression spells, following at most so many fields.
func (s *script) placeOf(expression syntax.Expression, most int) (place, bool) {
	found, isNamed := s.mentionOf(expression)
	switch {
	case !isNamed || most == 0:
		return "", false
	case s.selves[found.local] != nil:
		return s.placeOf(s.selves[found.local], most-1)
	case found.local != nil:
		return placeAt(found.local), true
	case found.object == nil:
		return place("").field(found.name), true
	}
	owner, isPlace := s.placeOf(found.object, most-1)
	return owner.field(found.name), isPlace
}

func (s *script) visitAssign(assign *syntax.Assign) {
	for index := range min(len(assign.Targets), len(assign.Values)) {
		at, isPlace := s.placeOf(assign.Targets[index], longestPlace)
		if !isPlace {
			continue
		}
		target, _ := s.mentionOf(assign.Targets[index])
		if target.local == nil {
			s.define(at[:len(at)-len(target.name)-1], target)
		}
		s.give(at, assign.Values[index])
		function, isFunction := assign.Values[index].(*syntax.Function)
		if !isFunction {
			continue
		}
		if function.IsMethod {
			s.selves[function.Parameters[0]] = target.object
		} else if hook, _ := s.catalog.find(globals, syntax.GlobalName(assign.Targets[index])); hook.Kind == KindHook {
			s.typeParameters(function, hook.params)
		}
	}
}

func (s *script) typeParameters(function *syntax.Function, params []api.Param) {
	for index := range min(len(function.Parameters), len(params)) {
		if s.kinds[function.Parameters[index]] = params[index].Type; params[index].Name == "hit" {
			s.kinds[function.Parameters[index]] = contactType
		}
	}
}

func (s *script) visitTable(table *syntax.Table) {
	if s.tables[table] == "" {
		s.tables[table] = placeAt(table)
	}
	for _, field := range table.Fields {
		if key, isNamed := s.key(field.Key); isNamed {
			key.table = table
			s.mentions = append(s.mentions, key)
			s.define(s.tables[table], key)
			s.give(s.tables[table].field(key.name), field.Value)
		}
	}
}

func (s *script) define(owner place, name mention) {
	// A key of a constructor, such as that of `defaults`, says more than an assignment further up.
	earlier, known := s.defined[owner.field(name.name)]
	if !known {
		s.fields[owner] = append(s.fields[owner], name.name)
	}
	if !known || earlier.table == nil && name.table != nil {
		s.defined[owner.field(name.name)] = name
	}
}

func (s *script) give(at place, value syntax.Expression) {
	if table, isTable := value.(*syntax.Table); isTable {
		s.tables[table] = at
	}
	if _, isNil := value.(*syntax.Nil); !isNil && s.values[at] == nil {
		s.values[at] = value
	}
}

// mentionAt returns the name that an offset is in or just after.
func (s *script) mentionAt(offset int) (mention, bool) {
	for _, found := range s.mentions {
		if found.name != "" && found.offset <= offset && offset <= found.offset+len(found.name) {
			return found, true
		}
	}
	return mention{}, false
}

// returned is the first value of a block's last statement, if that is a return.
func returned(block *syntax.Block) syntax.Expression {
	if count := len(block.Statements); count > 0 {
		if last, isReturn := block.Statements[count-1].(*syntax.Return); isReturn && len(last.Values) > 0 {
			return last.Values[0]
		}
	}
	return nil
}
