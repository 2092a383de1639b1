package lower

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

const globalsName = "_ENV"

// literal returns Go's nil for an expression that is not one.
func literal(source syntax.Expression) lua.LValue {
	switch source := source.(type) {
	case *syntax.Nil:
		return lua.LNil
	case *syntax.Boolean:
		return lua.LBool(source.Value)
	case *syntax.Number:
		return lua.LNumber(source.Value)
	case *syntax.String:
		return lua.LString(source.Value)
	default:
		return nil
	}
}

func (f *function) registerOf(source syntax.Expression) (int, bool) {
	name, ok := source.(*syntax.Name)
	if !ok {
		return 0, false
	}
	register, ok := f.registers[name.Local]
	return register, ok
}

// value adds the code that must come first, and returns what then gives the
// value. The registers that this reads stay allocated.
func (f *function) value(source syntax.Expression) machine.Expression {
	if f.shapeOf(source).cut() {
		return machine.Register(f.push(source))
	}
	return f.uncut(source)
}

func (f *function) uncut(source syntax.Expression) machine.Expression {
	switch source := source.(type) {
	case *syntax.Call, *syntax.Function, *syntax.Vararg:
		return machine.Register(f.push(source))
	case *syntax.Paren:
		return f.uncut(source.Inner)
	case *syntax.Name:
		return f.read(source)
	case *syntax.Index:
		if field := f.variableField(source); field != nil {
			return field
		}
		parts := f.operands(source.Object, source.Key)
		return f.index(source, parts[0], parts[1])
	case *syntax.Unary:
		return f.unary(source)
	case *syntax.Binary:
		return f.binary(source)
	case *syntax.Table:
		return f.table(source)
	default:
		return machine.Constant(literal(source))
	}
}

// push leaves a value in the first free register, and allocates it.
func (f *function) push(source syntax.Expression) int {
	return f.pushNamed(source, "")
}

func (f *function) pushNamed(source syntax.Expression, name string) int {
	register := f.free
	switch source := source.(type) {
	case *syntax.Call, *syntax.Vararg:
		f.pushOpen(source, 1)
	case *syntax.Function:
		f.closure(f.allocate(), source, name)
	default:
		f.store(register, source)
		f.allocate()
	}
	return register
}

func (f *function) store(register int, source syntax.Expression) {
	free := f.free
	if from, ok := f.registerOf(source); ok {
		f.add(machine.Move(register, from))
	} else if constant := literal(source); constant != nil {
		f.add(machine.Load(register, constant))
	} else {
		f.add(machine.Store(register, f.uncut(source)))
	}
	f.free = free
}

// settled returns a value that no later code changes, except that a local is read late, as in Lua.
func (f *function) settled(source syntax.Expression) machine.Expression {
	if _, isLocal := f.registerOf(source); isLocal || literal(source) != nil {
		return f.uncut(source)
	}
	return machine.Register(f.push(source))
}

// operands returns values for one step to take in order.
func (f *function) operands(sources ...syntax.Expression) []machine.Expression {
	last := len(sources) - 1
	for last > 0 && !f.emits(sources[last]) {
		last--
	}
	values := make([]machine.Expression, len(sources))
	for place, source := range sources {
		if place < last {
			values[place] = f.settled(source)
		} else {
			values[place] = f.value(source)
		}
	}
	return values
}

func (f *function) read(name *syntax.Name) machine.Expression {
	if register, ok := f.registers[name.Local]; ok {
		return machine.Register(register)
	}
	switch {
	case name.Local != nil:
		return machine.Upvalue(f.upvalues[name.Local])
	case name.Name == globalsName:
		return machine.Environment()
	default:
		return machine.Global(name.Name, f.site(name.Line(), nil, nil))
	}
}

// variableField returns nil unless the source is a named field of a local or a global.
func (f *function) variableField(source *syntax.Index) machine.Expression {
	object, isVariable := source.Object.(*syntax.Name)
	key, isNamed := source.Key.(*syntax.String)
	if !isVariable || !isNamed {
		return nil
	}
	if register, ok := f.registerOf(object); ok {
		return machine.RegisterField(register, key.Value, f.site(source.LastLine(), object, nil))
	}
	if object.Local != nil || object.Name == globalsName {
		return nil
	}
	return machine.GlobalField(object.Name, f.site(object.Line(), nil, nil), key.Value, f.site(source.LastLine(), object, nil))
}

func (f *function) index(source *syntax.Index, object, key machine.Expression) machine.Expression {
	site := f.site(source.LastLine(), source.Object, nil)
	if name, ok := source.Key.(*syntax.String); ok {
		return machine.Field(object, name.Value, site)
	}
	return machine.Index(object, key, site)
}

func (f *function) unary(source *syntax.Unary) machine.Expression {
	operand := f.value(source.Operand)
	if source.Operator == syntax.Not {
		return machine.Boolean(machine.Test(operand, false))
	}
	site := f.site(source.Line(), source.Operand, nil)
	if source.Operator == syntax.Length {
		return machine.Length(operand, site)
	}
	return machine.Unary(source.Operator, operand, site)
}

func isComparison(operator syntax.Operator) bool {
	return operator >= syntax.Equal && operator <= syntax.GreaterEqual
}

func (f *function) binary(source *syntax.Binary) machine.Expression {
	switch {
	case source.Operator == syntax.And || source.Operator == syntax.Or:
		return f.logical(source)
	case source.Operator == syntax.Concat:
		return f.concat(source)
	case isComparison(source.Operator):
		return machine.Boolean(f.compare(source, true))
	default:
		parts := f.operands(source.Left, source.Right)
		return f.arithmetic(source.Operator, parts[0], parts[1], source.Right, f.site(int(source.At.Line), source.Left, source.Right))
	}
}

// arithmetic picks the form that suits the source of the right operand.
func (f *function) arithmetic(operator syntax.Operator, left, right machine.Expression, source syntax.Expression, site *machine.Site) machine.Expression {
	if register, ok := f.registerOf(source); ok {
		return machine.ArithmeticByRegister(operator, left, register, site)
	}
	if numeral, ok := source.(*syntax.Number); ok {
		return machine.ArithmeticByNumber(operator, left, numeral.Value, site)
	}
	return machine.Arithmetic(operator, left, right, site)
}

func (f *function) compare(source *syntax.Binary, wanted bool) machine.Step {
	parts := f.operands(source.Left, source.Right)
	site := f.site(int(source.At.Line), nil, nil)
	if source.Operator == syntax.Equal || source.Operator == syntax.NotEqual {
		return machine.Equal(parts[0], parts[1], wanted == (source.Operator == syntax.Equal), site)
	}
	return machine.Order(source.Operator, parts[0], parts[1], wanted, site)
}

func (f *function) logical(source *syntax.Binary) machine.Expression {
	stopAt := source.Operator == syntax.Or
	if !f.emits(source.Right) {
		return machine.Logical(stopAt, f.value(source.Left), f.value(source.Right))
	}
	result := machine.Register(f.push(source.Left))
	end := &machine.Label{}
	f.jump(machine.Test(result, stopAt), end)
	f.free--
	f.push(source.Right)
	f.code.Place(end)
	return result
}

func (f *function) concat(source *syntax.Binary) machine.Expression {
	chain := []syntax.Expression{source.Left, source.Right}
	for len(chain) < machine.MaxConcat {
		rest, ok := chain[len(chain)-1].(*syntax.Binary)
		if !ok || rest.Operator != syntax.Concat || f.shapeOf(rest).cut() {
			break
		}
		chain = append(chain[:len(chain)-1], rest.Left, rest.Right)
	}
	variables := make([]machine.Variable, len(chain))
	for place, operand := range chain {
		variables[place] = f.variable(operand)
	}
	return machine.Concat(f.operands(chain...), variables, f.site(int(source.At.Line), nil, nil))
}

// branch jumps to a label if the condition's truth is as wanted.
func (f *function) branch(condition syntax.Expression, wanted bool, label *machine.Label) {
	free := f.free
	if comparison, ok := condition.(*syntax.Binary); ok && isComparison(comparison.Operator) {
		f.jump(f.compare(comparison, wanted), label)
	} else {
		f.jump(machine.Test(f.value(condition), wanted), label)
	}
	f.free = free
}

func (f *function) table(source *syntax.Table) machine.Expression {
	items, names := tableKeys(source)
	var entries []machine.Entry
	after := 0
	if !f.emits(source) {
		for _, field := range source.Fields {
			entries = append(entries, f.entry(field, &after))
		}
		return machine.Table(items, names, entries)
	}
	register := f.allocate()
	f.add(machine.Store(register, machine.Table(items, names, nil)))
	for place, field := range source.Fields {
		if place == len(source.Fields)-1 && field.Key == nil && isOpen(field.Value) {
			f.pushOpen(field.Value, lua.MultRet)
			f.add(machine.FillRest(register, after))
		} else {
			f.add(machine.Fill(register, f.entry(field, &after)))
		}
		f.free = register + 1
	}
	return machine.Register(register)
}

func tableKeys(source *syntax.Table) (items int, names []string) {
	seen := map[string]bool{}
	for _, field := range source.Fields {
		if field.Key == nil {
			items++
		} else if name, ok := field.Key.(*syntax.String); ok && !seen[name.Value] {
			seen[name.Value] = true
			names = append(names, name.Value)
		}
	}
	return items, names
}

// entry counts a positional field in items.
func (f *function) entry(field syntax.Field, items *int) machine.Entry {
	if field.Key == nil {
		*items++
		return machine.Item(*items-1, f.value(field.Value))
	}
	parts := f.operands(field.Key, field.Value)
	return machine.Keyed(parts[0], parts[1], f.site(field.Key.Line(), nil, nil))
}
