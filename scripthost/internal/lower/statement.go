package lower

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// scope is what must be known to leave a block.
type scope struct {
	// level is the block's first register.
	level int
	// mustLeave says that one of its locals is captured or to be closed.
	mustLeave bool
	// closing says that a variable of it, or of a block around it, is to be closed.
	closing bool
}

type loopLabels struct {
	next, end *machine.Label
}

// scoped runs lower in a scope of its own.
func (f *function) scoped(lower func()) {
	outer := f.scope
	f.scope = scope{level: f.free, closing: outer.closing}
	lower()
	if f.scope.mustLeave {
		f.add(machine.Leave(&machine.Label{Level: f.scope.level}, false, f.site(f.line, nil, nil)))
	}
	f.free = f.scope.level
	f.scope = outer
}

func (f *function) declare(local *syntax.Local, register int) {
	f.registers[local] = register
	f.scope.mustLeave = f.scope.mustLeave || local.Captured
}

func (f *function) markClosing(register int, name string) {
	f.add(machine.MarkClosing(register, f.code.NewSite(f.line, machine.Variable{Name: name}, machine.Variable{})))
	f.scope.mustLeave = true
	f.scope.closing = true
}

func (f *function) block(source *syntax.Block) {
	f.scoped(func() { f.statements(source) })
}

func (f *function) statements(source *syntax.Block) {
	for _, statement := range source.Statements {
		f.line = statement.Line()
		switch statement := statement.(type) {
		case *syntax.Declare:
			f.declareAll(statement)
		case *syntax.LocalFunction:
			f.declare(statement.Local, f.allocate())
			f.closure(f.free-1, statement.Function, statement.Local.Name)
		default:
			free := f.free
			f.statement(statement)
			f.free = free
		}
	}
}

func (f *function) statement(source syntax.Statement) {
	switch source := source.(type) {
	case *syntax.Assign:
		f.assign(source)
	case *syntax.CompoundAssign:
		f.compoundAssign(source)
	case *syntax.CallStatement:
		f.pushOpen(source.Call, 0)
	case *syntax.Do:
		f.block(source.Body)
	case *syntax.If:
		f.choose(source)
	case *syntax.While:
		f.while(source)
	case *syntax.Repeat:
		f.repeat(source)
	case *syntax.NumericFor:
		f.numericFor(source)
	case *syntax.GenericFor:
		f.scoped(func() { f.genericFor(source) })
	case *syntax.Return:
		f.returnValues(source.Values)
	case *syntax.Break:
		f.leave(f.loops[source.Loop].end)
	case *syntax.Continue:
		f.leave(f.loops[source.Loop].next)
	case *syntax.Goto:
		f.leave(f.labelOf(source.Label))
	case *syntax.Label:
		f.place(f.labelOf(source))
	}
}

func (f *function) labelOf(source *syntax.Label) *machine.Label {
	if f.labels[source] == nil {
		f.labels[source] = &machine.Label{}
	}
	return f.labels[source]
}

func (f *function) place(label *machine.Label) *machine.Label {
	label.Level = f.free
	f.code.Place(label)
	return label
}

// leave jumps to a label, out of any scopes in between.
func (f *function) leave(label *machine.Label) {
	f.jump(machine.Leave(label, true, f.site(f.line, nil, nil)), label)
}

func (f *function) choose(source *syntax.If) {
	end := &machine.Label{}
	for index, clause := range source.Clauses {
		otherwise := &machine.Label{}
		f.line = clause.Condition.Line()
		f.branch(clause.Condition, false, otherwise)
		f.block(clause.Body)
		if index < len(source.Clauses)-1 || source.Else != nil {
			f.jump(machine.Jump, end)
		}
		f.place(otherwise)
	}
	if source.Else != nil {
		f.block(source.Else)
	}
	f.place(end)
}

func (f *function) newLoop(source *syntax.Loop) loopLabels {
	f.loops[source] = loopLabels{&machine.Label{}, &machine.Label{}}
	return f.loops[source]
}

func (f *function) while(source *syntax.While) {
	loop := f.newLoop(&source.Loop)
	f.place(loop.next)
	f.branch(source.Condition, false, loop.end)
	f.block(source.Body)
	f.line = source.Line()
	f.jump(machine.Jump, loop.next)
	f.place(loop.end)
}

func (f *function) repeat(source *syntax.Repeat) {
	loop := f.newLoop(&source.Loop)
	start := f.place(&machine.Label{})
	f.scoped(func() {
		f.statements(source.Body)
		f.place(loop.next)
		f.line = source.Condition.Line()
		if !f.scope.mustLeave {
			f.branch(source.Condition, false, start)
			return
		}
		done := &machine.Label{}
		f.branch(source.Condition, true, done)
		f.leave(start)
		f.place(done)
	})
	f.place(loop.end)
}

// loopBody lowers the body of a for, whose variables are fresh in each round, and returns its start.
func (f *function) loopBody(source *syntax.Loop, variables []*syntax.Local) *machine.Label {
	line := f.line
	start := f.place(&machine.Label{})
	f.scoped(func() {
		for _, variable := range variables {
			f.declare(variable, f.allocate())
		}
		f.statements(source.Body)
	})
	f.line = line
	f.place(f.loops[source].next)
	return start
}

func (f *function) numericFor(source *syntax.NumericFor) {
	loop := f.newLoop(&source.Loop)
	base := f.push(source.First)
	f.push(source.Limit)
	if source.Step == nil {
		f.add(machine.Load(f.allocate(), lua.LNumber(1)))
	} else {
		f.push(source.Step)
	}
	f.jump(machine.StartCount(base, f.site(f.line, nil, nil)), loop.end)
	f.jump(machine.Count(base), f.loopBody(&source.Loop, []*syntax.Local{source.Variable}))
	f.place(loop.end)
}

func (f *function) genericFor(source *syntax.GenericFor) {
	const controls, callRegisters = 4, 3
	loop := f.newLoop(&source.Loop)
	base := f.free
	f.pushExactly(source.Values, controls)
	f.markClosing(base+controls-1, "(for state)")
	f.jump(machine.Jump, loop.next)
	start := f.loopBody(&source.Loop, source.Variables)
	for range callRegisters {
		f.allocate()
	}
	called := &machine.Label{}
	f.jump(machine.Iterate(base, len(source.Variables)), called)
	f.code.Instruct(f.line, lua.OP_CALL, base+controls, callRegisters, len(source.Variables)+1)
	f.code.NameCallee(machine.Variable{Kind: "for iterator", Name: "for iterator"})
	f.free = base + controls
	f.place(called)
	f.jump(machine.Iterated(base), start)
	f.place(loop.end)
}
