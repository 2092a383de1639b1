package lint

import (
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// guess is what an expression seems to hold. A variable takes the highest guess of all that it is given.
type guess uint8

const (
	nothingYet guess = iota
	notVector
	unknown
	vector
)

// variable is a local, or else a global by name.
type variable struct {
	local *syntax.Local
	name  string
}

// guesser tells vectors from nodes and tables by where they came from, in one pass and with no flow analysis.
type guesser struct {
	known     vocabulary
	variables map[variable]guess
}

// checkVectors lists what behaves differently once vectors are fast.
func (checked *script) checkVectors() {
	guesses := guesser{known: checked.known, variables: map[variable]guess{}}
	each(checked.Main, guesses.learn)
	checked.eachAssignment(func(assigned assignment) {
		if index, isIndex := assigned.target.(*syntax.Index); isIndex {
			checked.checkComponent(index, assigned, guesses.of(index.Object))
		}
	})
	const fix = "`%s` is \"vector\" for a fast vec3; accept that too, or test for a field such as `.x`"
	each(checked.Main, func(node syntax.Expression) {
		if argument := typeArgument(node); argument != nil && guesses.of(argument) == vector {
			checked.report(node, Vec3Type, fix, checked.text(node))
		}
		if test := tableTest(node); test != nil && guesses.of(typeArgument(test)) == unknown {
			checked.report(test, Vec3Type, fix, checked.text(test))
		}
	})
}

func (checked *script) checkComponent(target *syntax.Index, assigned assignment, object guess) {
	component := stringValue(target.Key)
	if object == notVector || component != "x" && component != "y" && component != "z" {
		return
	}
	value := "..."
	if compound := assigned.compound; compound != nil {
		operand := checked.text(compound.Value)
		if _, isBinary := compound.Value.(*syntax.Binary); isBinary {
			operand = "(" + operand + ")"
		}
		value = checked.text(target) + " " + compound.Operator.String() + " " + operand
	} else if assigned.value != nil {
		value = checked.text(assigned.value)
	}
	name := checked.text(target.Object)
	doubt := ""
	if object == unknown {
		doubt = "if `" + name + "` is a vec3, "
	}
	checked.report(target, Vec3Assignment, "%sassigning `%s` raises with fast vectors; write `%s = %[3]s:with%s(%s)`",
		doubt, checked.text(target), name, strings.ToUpper(component), value)
}

// typeArgument is v if expression is type(v), and otherwise nil.
func typeArgument(expression syntax.Expression) syntax.Expression {
	if call, isCall := expression.(*syntax.Call); isCall && call.Method == "" && syntax.GlobalName(call.Callee) == "type" {
		return valueAt(call.Arguments, 0)
	}
	return nil
}

// tableTest is the call of type if expression compares one with "table" or "userdata", and otherwise nil.
func tableTest(expression syntax.Expression) syntax.Expression {
	comparison, isBinary := expression.(*syntax.Binary)
	if !isBinary || comparison.Operator != syntax.Equal && comparison.Operator != syntax.NotEqual {
		return nil
	}
	call, literal := comparison.Left, comparison.Right
	if typeArgument(call) == nil {
		call, literal = literal, call
	}
	if name := stringValue(literal); typeArgument(call) == nil || name != "table" && name != "userdata" {
		return nil
	}
	return call
}

func (guesses guesser) learn(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.Declare:
		for index, local := range node.Locals[:min(len(node.Locals), len(node.Values))] {
			guesses.note(variable{local, local.Name}, guesses.of(node.Values[index]))
		}
	case *syntax.Assign:
		for index, target := range node.Targets {
			if name, isName := target.(*syntax.Name); isName {
				guesses.note(variable{name.Local, name.Name}, guesses.of(valueAt(node.Values, index)))
			}
			guesses.learnParameters(valueAt(node.Values, index), guesses.known.hooks[syntax.GlobalName(target)].Params)
		}
	case *syntax.Call:
		// Every callback of the API that is given a node has it first.
		for _, parameter := range guesses.callee(node).Params {
			if strings.HasPrefix(string(parameter.Type), "fun(") && strings.Contains(string(parameter.Type), ": node") {
				for _, argument := range node.Arguments {
					guesses.learnParameters(argument, []api.Param{{Type: api.Node}})
				}
			}
		}
	case *syntax.GenericFor:
		guesses.learnElement(node)
	}
}

func (guesses guesser) learnParameters(expression syntax.Expression, declared []api.Param) {
	if function, isFunction := expression.(*syntax.Function); isFunction {
		for index, local := range function.Parameters[:min(len(function.Parameters), len(declared))] {
			guesses.note(variable{local, local.Name}, guessOfType(declared[index].Type))
		}
	}
}

// learnElement handles "for _, element in ipairs(call())" over a list from the API.
func (guesses guesser) learnElement(loop *syntax.GenericFor) {
	iterator, isCall := loop.Values[0].(*syntax.Call)
	if !isCall || len(loop.Variables) < 2 {
		return
	}
	if list, isCall := valueAt(iterator.Arguments, 0).(*syntax.Call); isCall && len(guesses.callee(list).Results) > 0 {
		if element, isList := strings.CutSuffix(string(guesses.callee(list).Results[0]), "[]"); isList {
			guesses.note(variable{loop.Variables[1], loop.Variables[1].Name}, guessOfType(api.Type(element)))
		}
	}
}

func (guesses guesser) note(assigned variable, value guess) {
	guesses.variables[assigned] = max(guesses.variables[assigned], value)
}

// callee is the API's function that call seems to call, or the zero Function.
func (guesses guesser) callee(call *syntax.Call) api.Function {
	if call.Method != "" {
		return guesses.known.methods[call.Method]
	}
	return guesses.known.functions[syntax.GlobalName(call.Callee)]
}

func (guesses guesser) of(expression syntax.Expression) guess {
	switch expression := expression.(type) {
	case *syntax.Nil, *syntax.Boolean, *syntax.Number, *syntax.String, *syntax.Table, *syntax.Function:
		return notVector
	case *syntax.Paren:
		return guesses.of(expression.Inner)
	case *syntax.Unary:
		return guesses.of(expression.Operand)
	case *syntax.Binary:
		return max(guesses.of(expression.Left), guesses.of(expression.Right))
	case *syntax.Index:
		return guessOfType(guesses.known.fields[stringValue(expression.Key)])
	case *syntax.Call:
		if results := guesses.callee(expression).Results; len(results) > 0 {
			return guessOfType(results[0])
		}
		if syntax.GlobalName(expression.Callee) == "setmetatable" {
			return notVector
		}
	case *syntax.Name:
		if learned := guesses.variables[variable{expression.Local, expression.Name}]; learned != nothingYet {
			return learned
		}
		if expression.Name == "node" || expression.Name == "self" {
			return notVector
		}
		return guessOfType(guesses.known.globals[syntax.GlobalName(expression)])
	}
	return unknown
}

func guessOfType(declared api.Type) guess {
	switch {
	case declared == api.Vec3, declared == api.Vec3.OrNil():
		return vector
	case declared == "", declared == api.Any, strings.Contains(string(declared), string(api.Vec3)):
		return unknown
	}
	return notVector
}
