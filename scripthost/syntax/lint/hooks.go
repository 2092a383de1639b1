package lint

import (
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// checkHooks flags a hook whose first parameter is evidently meant to be one of the later arguments.
func (checked *script) checkHooks() {
	numeric := checked.numericLocals()
	checked.eachAssignment(func(assigned assignment) {
		hook := checked.known.hooks[syntax.GlobalName(assigned.target)]
		function, isFunction := assigned.value.(*syntax.Function)
		if !isFunction || len(function.Parameters) == 0 || len(hook.Params) == 0 || hook.Params[0].Type != api.Node {
			return
		}
		var names []string
		for _, parameter := range hook.Params {
			names = append(names, parameter.Name)
		}
		first := function.Parameters[0]
		usedAsNumber := numeric[first] && len(function.Parameters) < len(names)
		if usedAsNumber || isTimeStep(first.Name) || slices.Contains(names[1:], first.Name) {
			checked.report(first, HookWithoutNode, "`%s` is called with the node first, so `%s` would be the node; write `function %[1]s(%[3]s)`",
				hook.Name, first.Name, strings.Join(names, ", "))
		}
	})
}

func isTimeStep(name string) bool {
	switch strings.ToLower(strings.ReplaceAll(name, "_", "")) {
	case "dt", "delta", "deltatime", "elapsed", "timestep":
		return true
	}
	return false
}

// numericLocals are those that are operands of arithmetic or of an ordering.
func (checked *script) numericLocals() map[*syntax.Local]bool {
	numeric := map[*syntax.Local]bool{}
	mark := func(operand syntax.Expression) {
		if name, isName := operand.(*syntax.Name); isName {
			numeric[name.Local] = true
		}
	}
	each(checked.Main, func(node syntax.Node) {
		switch node := node.(type) {
		case *syntax.CompoundAssign:
			if node.Operator != syntax.Concat {
				mark(node.Value)
			}
		case *syntax.Binary:
			if isArithmetic(node.Operator) || syntax.Less <= node.Operator && node.Operator <= syntax.GreaterEqual {
				mark(node.Left)
				mark(node.Right)
			}
		}
	})
	return numeric
}

func isArithmetic(operator syntax.Operator) bool {
	return syntax.Add <= operator && operator <= syntax.Power
}
