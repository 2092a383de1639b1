package lower

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// place is the target of an assignment, with its object and key if it is an index.
type place struct {
	target      syntax.Expression
	object, key machine.Expression
}

func (f *function) write(to place, value machine.Expression) {
	switch target := to.target.(type) {
	case *syntax.Index:
		site := f.site(target.LastLine(), target.Object, nil)
		if name, ok := target.Key.(*syntax.String); ok {
			f.add(machine.SetField(to.object, name.Value, value, site))
		} else {
			f.add(machine.SetIndex(to.object, to.key, value, site))
		}
	case *syntax.Name:
		f.add(f.writeName(target, value))
	}
}

func (f *function) writeName(name *syntax.Name, value machine.Expression) machine.Step {
	if register, ok := f.registers[name.Local]; ok {
		return machine.Store(register, value)
	}
	switch {
	case name.Local != nil:
		return machine.SetUpvalue(f.upvalues[name.Local], value)
	case name.Name == globalsName:
		return machine.SetEnvironment(value, f.site(name.Line(), nil, nil))
	default:
		return machine.SetField(machine.Environment(), name.Name, value, f.site(name.Line(), nil, nil))
	}
}

// placeOf evaluates the parts of a target, each with evaluate.
func placeOf(target syntax.Expression, evaluate func(syntax.Expression) machine.Expression) place {
	if index, ok := target.(*syntax.Index); ok {
		return place{target, evaluate(index.Object), evaluate(index.Key)}
	}
	return place{target: target}
}

func (f *function) assign(source *syntax.Assign) {
	if len(source.Targets) == 1 && len(source.Values) == 1 {
		f.assignOne(source.Targets[0], source.Values[0])
		return
	}
	places := make([]place, len(source.Targets))
	for index, target := range source.Targets {
		places[index] = placeOf(target, f.copied)
	}
	base := f.free
	f.pushExactly(source.Values, len(places))
	for index, to := range slices.Backward(places) {
		f.write(to, machine.Register(base+index))
	}
}

// copied returns a value that not even an assignment to a local changes.
func (f *function) copied(source syntax.Expression) machine.Expression {
	if literal(source) != nil {
		return f.uncut(source)
	}
	return machine.Register(f.push(source))
}

func (f *function) assignOne(target, value syntax.Expression) {
	if _, ok := value.(*syntax.Function); ok {
		to := placeOf(target, f.settled)
		f.write(to, machine.Register(f.pushNamed(value, f.variable(target).Name)))
	} else if index, ok := target.(*syntax.Index); ok {
		f.assignIndex(index, value)
	} else if register, ok := f.registerOf(target); ok {
		f.store(register, value)
	} else {
		f.write(place{target: target}, f.value(value))
	}
}

func (f *function) assignIndex(target *syntax.Index, value syntax.Expression) {
	register, isLocal := f.registerOf(target.Object)
	if name, isNamed := target.Key.(*syntax.String); isLocal && isNamed {
		f.add(machine.SetRegisterField(register, name.Value, f.value(value), f.site(target.LastLine(), target.Object, nil)))
		return
	}
	parts := f.operands(target.Object, target.Key, value)
	f.write(place{target, parts[0], parts[1]}, parts[2])
}

func (f *function) compoundAssign(source *syntax.CompoundAssign) {
	to := placeOf(source.Target, f.settled)
	var old machine.Expression
	if index, ok := source.Target.(*syntax.Index); ok {
		old = f.index(index, to.object, to.key)
	} else {
		old = f.value(source.Target)
	}
	if _, isLocal := f.registerOf(source.Target); !isLocal && f.emits(source.Value) {
		register := f.allocate()
		f.add(machine.Store(register, old))
		old = machine.Register(register)
	}
	operand := f.value(source.Value)
	site := f.site(f.line, source.Target, source.Value)
	if source.Operator == syntax.Concat {
		f.write(to, machine.Concat([]machine.Expression{old, operand}, []machine.Variable{site.Left, site.Right}, site))
	} else {
		f.write(to, f.arithmetic(source.Operator, old, operand, source.Value, site))
	}
}

func (f *function) declareAll(source *syntax.Declare) {
	base := f.free
	if len(source.Locals) == 1 && len(source.Values) == 1 {
		f.pushNamed(source.Values[0], source.Locals[0].Name)
	} else {
		f.pushExactly(source.Values, len(source.Locals))
	}
	for index, local := range source.Locals {
		f.declare(local, base+index)
		if local.Attribute == syntax.Close {
			f.markClosing(base+index, local.Name)
		}
	}
}
