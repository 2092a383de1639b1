package assist

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// localsAt returns the locals that are in scope at an offset, the outermost first.
func (s *script) localsAt(offset int32) []*syntax.Local {
	var locals []*syntax.Local
	within := func(block *syntax.Block, own ...*syntax.Local) bool {
		isInside := block.Start.Offset <= offset && offset <= block.End.Offset
		if isInside {
			locals = append(locals, own...)
		}
		return isInside
	}
	syntax.Walk(s.main, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Block:
			return within(node)
		case *syntax.Declare:
			if node.End.Offset <= offset {
				locals = append(locals, node.Locals...)
			}
		case *syntax.LocalFunction:
			if node.Local.End.Offset <= offset {
				locals = append(locals, node.Local)
			}
		case *syntax.Function:
			within(node.Body, node.Parameters...)
		case *syntax.NumericFor:
			within(node.Body, node.Variable)
		case *syntax.GenericFor:
			within(node.Body, node.Variables...)
		case *syntax.Repeat:
			if node.Body.End.Offset < offset && offset < node.End.Offset {
				locals = append(locals, declaredIn(node.Body)...)
			}
		}
		return node.Range().Start.Offset <= offset
	})
	return locals
}

func declaredIn(block *syntax.Block) (locals []*syntax.Local) {
	for _, statement := range block.Statements {
		if declare, isDeclare := statement.(*syntax.Declare); isDeclare {
			locals = append(locals, declare.Locals...)
		}
	}
	return locals
}
