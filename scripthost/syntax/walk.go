package syntax

// Walk calls visit for node and then, if visit returns true, for everything under it in source order. A nil
// Expression is skipped.
func Walk(node Node, visit func(Node) bool) {
	if node == nil || !visit(node) {
		return
	}
	switch node := node.(type) {
	case *Block:
		walkEach(node.Statements, visit)
	case Expression:
		walkExpression(node, visit)
	case Statement:
		walkStatement(node, visit)
	}
}

func walkEach[Child Node](children []Child, visit func(Node) bool) {
	for _, child := range children {
		Walk(child, visit)
	}
}

func walkExpression(node Expression, visit func(Node) bool) {
	switch node := node.(type) {
	case *Index:
		Walk(node.Object, visit)
		Walk(node.Key, visit)
	case *Call:
		Walk(node.Callee, visit)
		walkEach(node.Arguments, visit)
	case *Paren:
		Walk(node.Inner, visit)
	case *Unary:
		Walk(node.Operand, visit)
	case *Binary:
		Walk(node.Left, visit)
		Walk(node.Right, visit)
	case *Table:
		for _, field := range node.Fields {
			Walk(field.Key, visit)
			Walk(field.Value, visit)
		}
	case *Function:
		Walk(node.Body, visit)
	}
}

func walkStatement(node Statement, visit func(Node) bool) {
	switch node := node.(type) {
	case *Declare:
		walkEach(node.Values, visit)
	case *LocalFunction:
		Walk(node.Function, visit)
	case *Assign:
		walkEach(node.Targets, visit)
		walkEach(node.Values, visit)
	case *CompoundAssign:
		Walk(node.Target, visit)
		Walk(node.Value, visit)
	case *CallStatement:
		Walk(node.Call, visit)
	case *Do:
		Walk(node.Body, visit)
	case *If:
		for _, clause := range node.Clauses {
			Walk(clause.Condition, visit)
			Walk(clause.Body, visit)
		}
		if node.Else != nil {
			Walk(node.Else, visit)
		}
	case *While:
		Walk(node.Condition, visit)
		Walk(node.Body, visit)
	case *Repeat:
		Walk(node.Body, visit)
		Walk(node.Condition, visit)
	case *NumericFor:
		walkEach([]Expression{node.First, node.Limit, node.Step}, visit)
		Walk(node.Body, visit)
	case *GenericFor:
		walkEach(node.Values, visit)
		Walk(node.Body, visit)
	case *Return:
		walkEach(node.Values, visit)
	}
}
