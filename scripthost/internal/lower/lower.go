// Package lower turns a parsed chunk into a prototype for gopher-lua's virtual
// machine, in one pass and without that library's compiler. Calls, returns,
// closures and varargs become its instructions, and the rest steps of package
// machine.
//
// The language is Lua 5.4 with compound assignment and continue, except that:
//
//   - Every number is a float. A whole one up to 2^53 prints without a point,
//     and x // 0 and x % 0 give inf or nan where integers would raise.
//   - Bit operators take whole numbers up to 2^53 either side of zero. A left
//     shift that leaves that range, and a right shift of a negative number, work
//     on the low 53 bits.
//   - There is no __gc, and __mode is ignored.
//   - A coroutine cannot yield inside a metamethod (other than __call), an xpcall
//     handler or a library function's callback. It can inside pcall and iterators.
//   - An xpcall handler that raises is not called again: its error is returned.
//   - "local _ENV" works. Assigning to a chunk's own _ENV takes only a table, and
//     affects the running function and those that it makes afterwards.
//   - load takes only text, and only a table as its environment.
//   - Only tables have metatables that Lua can get or set, and that of _G is fixed.
//     The libraries are read-only, and are not tables to rawget, rawset or setmetatable.
//   - Calls nest 16,000 deep, and pcalls, coroutines and metamethods together 200.
//   - Where a table has holes, # may give another of its borders.
//   - Code that is stopped for its time budget closes no <close> variables.
package lower

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// What one function may have, from the widths of an instruction's operands.
const (
	maxRegisters = 254
	maxUpvalues  = 255
	maxFunctions = 1 << 18
)

// unit is the lowering of one chunk.
type unit struct {
	machine *machine.Machine
	file    string
	shapes  map[syntax.Expression]shape
	failure error
}

// function is the lowering of one function.
type function struct {
	*unit
	code      *machine.Function
	prototype *lua.FunctionProto
	// line is that of the statement being lowered.
	line int

	registers map[*syntax.Local]int
	upvalues  map[*syntax.Local]int
	// free is the first register not in use, and most the highest that it has been.
	free, most int
	scope      scope
	labels     map[*syntax.Label]*machine.Label
	loops      map[*syntax.Loop]loopLabels
}

// Chunk returns the prototype of a chunk's top-level code, which runs only on
// that machine. Its error is a *[syntax.Error].
func Chunk(target *machine.Machine, chunk *syntax.Chunk) (*lua.FunctionProto, error) {
	whole := &unit{machine: target, file: chunk.File, shapes: map[syntax.Expression]shape{}}
	prototype := whole.lower(chunk.Main, "top-level code")
	return prototype, whole.failure
}

func (u *unit) lower(source *syntax.Function, name string) *lua.FunctionProto {
	f := &function{
		unit: u, line: source.Line(),
		registers: map[*syntax.Local]int{},
		upvalues:  map[*syntax.Local]int{},
		labels:    map[*syntax.Label]*machine.Label{},
		loops:     map[*syntax.Loop]loopLabels{},
	}
	f.code, f.prototype = u.machine.NewFunction(name)
	f.prototype.SourceName = u.file
	if source.Parent != nil {
		f.prototype.LineDefined = source.Line()
		f.prototype.LastLineDefined = source.LastLine()
	}
	if source.UsesVararg {
		f.prototype.IsVarArg = lua.VarArgIsVarArg
	}
	f.prototype.NumParameters = uint8(len(source.Parameters))
	f.prototype.NumUpvalues = uint8(len(source.Upvalues))
	if len(source.Upvalues) > maxUpvalues {
		f.refuse("a function uses more than %d locals of the functions around it", maxUpvalues)
	}
	for index, local := range source.Upvalues {
		f.upvalues[local] = index
		f.prototype.DbgUpvalues = append(f.prototype.DbgUpvalues, local.Name)
	}
	for _, parameter := range source.Parameters {
		f.declare(parameter, f.allocate())
	}
	f.statements(source.Body)
	f.line = source.LastLine()
	f.returnValues(nil)
	f.code.Finish(f.most)
	return f.prototype
}

// closure leaves a function in a register. The name is that of what it is assigned to, if anything.
func (f *function) closure(register int, source *syntax.Function, name string) {
	if source.Name != "" {
		name = source.Name
	}
	shown := fmt.Sprintf("function '%.60s'", name)
	if name == "" {
		shown = fmt.Sprintf("the function at line %d", source.Line())
	}
	index := len(f.prototype.FunctionPrototypes)
	if index == maxFunctions {
		f.refuse("a function has more than %d functions in it", maxFunctions)
	}
	f.prototype.FunctionPrototypes = append(f.prototype.FunctionPrototypes, f.lower(source, shown))
	f.code.Instruct(f.line, lua.OP_CLOSURE, register, index, 0)
	for _, local := range source.Upvalues {
		if own, ok := f.registers[local]; ok {
			f.code.Instruct(f.line, lua.OP_MOVE, 0, own, 0)
		} else {
			f.code.Instruct(f.line, lua.OP_GETUPVAL, 0, f.upvalues[local], 0)
		}
	}
}

func (f *function) refuse(format string, arguments ...any) {
	if f.failure == nil {
		f.failure = &syntax.Error{File: f.file, Line: f.line, Column: 1, Message: fmt.Sprintf(format, arguments...)}
	}
}

func (f *function) allocate() int {
	if f.free == maxRegisters {
		f.refuse("a function needs more than %d locals, arguments and temporary values at once", maxRegisters)
	}
	f.free++
	f.most = max(f.most, f.free)
	return f.free - 1
}

func (f *function) add(step machine.Step) {
	f.code.Add(f.line, step, nil)
}

func (f *function) jump(step machine.Step, label *machine.Label) {
	f.code.Add(f.line, step, label)
}

// site returns a site whose operands, which may be nil, are those expressions.
func (f *function) site(line int, left, right syntax.Expression) *machine.Site {
	return f.code.NewSite(line, f.variable(left), f.variable(right))
}

func (f *function) variable(source syntax.Expression) machine.Variable {
	switch source := source.(type) {
	case *syntax.Name:
		kind := "upvalue"
		if source.Local == nil {
			kind = "global"
		} else if _, own := f.registers[source.Local]; own {
			kind = "local"
		}
		return machine.Variable{Kind: kind, Name: source.Name}
	case *syntax.Index:
		if key, ok := source.Key.(*syntax.String); ok {
			return machine.Variable{Kind: "field", Name: key.Value}
		}
		return machine.Variable{Kind: "field", Name: "?"}
	case *syntax.String:
		return machine.Variable{Kind: "constant", Name: source.Value}
	case *syntax.Paren:
		return f.variable(source.Inner)
	default:
		return machine.Variable{}
	}
}
