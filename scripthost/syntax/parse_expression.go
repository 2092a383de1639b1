package syntax

import "slices"

// Precedences, loosest first.
const (
	orPrecedence = iota + 1
	andPrecedence
	comparisonPrecedence
	bitOrPrecedence
	bitXorPrecedence
	bitAndPrecedence
	shiftPrecedence
	concatPrecedence
	sumPrecedence
	productPrecedence
	unaryPrecedence
	powerPrecedence
)

// binaryOperator gives zeros if text is not a binary operator.
func binaryOperator(text string) (operator Operator, precedence int) {
	switch text {
	case "or":
		return Or, orPrecedence
	case "and":
		return And, andPrecedence
	case "==":
		return Equal, comparisonPrecedence
	case "~=":
		return NotEqual, comparisonPrecedence
	case "<":
		return Less, comparisonPrecedence
	case "<=":
		return LessEqual, comparisonPrecedence
	case ">":
		return Greater, comparisonPrecedence
	case ">=":
		return GreaterEqual, comparisonPrecedence
	case "|":
		return BitOr, bitOrPrecedence
	case "~":
		return BitXor, bitXorPrecedence
	case "&":
		return BitAnd, bitAndPrecedence
	case "<<":
		return ShiftLeft, shiftPrecedence
	case ">>":
		return ShiftRight, shiftPrecedence
	case "..":
		return Concat, concatPrecedence
	case "+":
		return Add, sumPrecedence
	case "-":
		return Subtract, sumPrecedence
	case "*":
		return Multiply, productPrecedence
	case "/":
		return Divide, productPrecedence
	case "//":
		return FloorDivide, productPrecedence
	case "%":
		return Modulo, productPrecedence
	case "^":
		return Power, powerPrecedence
	}
	return 0, 0
}

func unaryOperator(text string) Operator {
	switch text {
	case "-":
		return Negate
	case "not":
		return Not
	case "#":
		return Length
	case "~":
		return BitNot
	}
	return 0
}

// startChain begins counting links afresh, and returns the count to hand to endChain.
func (reader *parser) startChain() int {
	outer := reader.links
	reader.links = 0
	return outer
}

func (reader *parser) endChain(outer int) { reader.links = max(reader.links, outer) }

func (reader *parser) expressions() []Expression {
	list := []Expression{reader.expression()}
	for reader.accept(",") {
		list = append(list, reader.expression())
	}
	return list
}

func (reader *parser) expression() Expression { return reader.tighterThan(0) }

// nested reads an expression one level of nesting down.
func (reader *parser) nested(floor int) Expression {
	reader.descend()
	inner := reader.tighterThan(floor)
	reader.ascend()
	return inner
}

// tighterThan reads an expression up to the first operator whose precedence is floor or less.
func (reader *parser) tighterThan(floor int) Expression {
	outer := reader.startChain()
	left := reader.operand()
	for {
		operator, precedence := binaryOperator(reader.token.Text)
		switch {
		case precedence <= floor:
			reader.endChain(outer)
			return left
		case operator == Concat:
			left = reader.concatenation(left)
		default:
			left = reader.binary(left, operator, precedence)
		}
	}
}

func (reader *parser) binary(left Expression, operator Operator, precedence int) Expression {
	node := &Binary{Operator: operator, At: reader.advance().Start, Left: left}
	if operator == Power {
		node.Right = reader.nested(unaryPrecedence)
	} else {
		node.Right = reader.tighterThan(precedence)
	}
	node.Span = reader.since(left.Range().Start)
	reader.link()
	return node
}

// concatenation groups to the right without recursion, so that a long run of ".." does not count as nesting.
func (reader *parser) concatenation(last Expression) Expression {
	var run []*Binary
	for reader.at("..") && len(run) <= MaxChain {
		run = append(run, &Binary{Operator: Concat, At: reader.advance().Start, Left: last})
		last = reader.tighterThan(concatPrecedence)
	}
	for _, node := range slices.Backward(run) {
		node.Span = reader.since(node.Left.Range().Start)
		node.Right = last
		last = node
		reader.link()
	}
	return last
}

func (reader *parser) operand() Expression {
	if operator := unaryOperator(reader.token.Text); operator != 0 {
		start := reader.advance().Start
		operand := reader.nested(unaryPrecedence)
		return &Unary{Span: reader.since(start), Operator: operator, Operand: operand}
	}
	switch {
	case reader.token.Kind == NumberToken:
		value := reader.token.number
		return &Number{Span: reader.advance().Span, Value: value}
	case reader.token.Kind == StringToken:
		value := reader.token.decoded
		return &String{Span: reader.advance().Span, Value: value}
	case reader.at("nil"):
		return &Nil{Span: reader.advance().Span}
	case reader.at("true"), reader.at("false"):
		word := reader.advance()
		return &Boolean{Span: word.Span, Value: word.Text == "true"}
	case reader.at("..."):
		if !reader.function.function.IsVararg {
			reader.failHere("cannot use '...' outside a vararg function")
		}
		reader.function.function.UsesVararg = true
		return &Vararg{Span: reader.advance().Span}
	case reader.at("{"):
		return reader.table()
	case reader.at("function"):
		return reader.functionBody(reader.advance(), &Function{})
	}
	return reader.suffixed()
}

// bracketed reads an expression between the current token and closer.
func (reader *parser) bracketed(closer string) Expression {
	opener := reader.advance()
	inner := reader.nested(0)
	reader.expectCloser(closer, opener)
	return inner
}

func (reader *parser) primary() Expression {
	if reader.token.Kind == NameToken {
		return reader.resolve(reader.advance())
	}
	if !reader.at("(") {
		reader.failExpecting("an expression")
		return &Nil{Span: reader.missing().Span}
	}
	start := reader.token.Start
	inner := reader.bracketed(")")
	return &Paren{Span: reader.since(start), Inner: inner}
}

// suffixed reads a name or a bracketed expression, with the indexes and calls that follow it.
func (reader *parser) suffixed() Expression {
	outer := reader.startChain()
	start := reader.token.Start
	node := reader.primary()
	for {
		switch {
		case reader.accept("."):
			key := reader.nameAsString()
			node = &Index{Span: reader.since(start), Object: node, Key: key}
		case reader.at("["):
			key := reader.bracketed("]")
			node = &Index{Span: reader.since(start), Object: node, Key: key}
		case reader.accept(":"):
			node = reader.call(node, reader.expectName().Text)
		case reader.at("("), reader.at("{"), reader.token.Kind == StringToken:
			node = reader.call(node, "")
		default:
			reader.endChain(outer)
			return node
		}
		reader.link()
	}
}

func (reader *parser) nameAsString() *String {
	name := reader.expectName()
	return &String{Span: name.Span, Value: name.Text}
}

func (reader *parser) call(callee Expression, method string) Expression {
	call := &Call{Callee: callee, Method: method, Open: reader.token.Start}
	switch {
	case reader.at("{"), reader.token.Kind == StringToken:
		call.Arguments = []Expression{reader.operand()}
	case reader.at("("):
		opener := reader.advance()
		if !reader.at(")") {
			reader.descend()
			call.Arguments = reader.expressions()
			reader.ascend()
		}
		reader.expectCloser(")", opener)
	default:
		reader.failExpecting("the arguments of the method " + quote(method))
	}
	call.Span = reader.since(callee.Range().Start)
	return call
}

func (reader *parser) table() Expression {
	reader.descend()
	opener := reader.advance()
	table := &Table{}
	for !reader.at("}") && !reader.atBlockEnd() {
		table.Fields = append(table.Fields, reader.field())
		if !reader.accept(",") && !reader.accept(";") {
			break
		}
	}
	reader.expectCloser("}", opener)
	reader.ascend()
	table.Span = reader.since(opener.Start)
	return table
}

func (reader *parser) field() Field {
	var key Expression
	switch {
	case reader.at("["):
		key = reader.bracketed("]")
	case reader.token.Kind == NameToken && reader.peek().Text == "=":
		key = reader.nameAsString()
	default:
		return Field{Value: reader.expression()}
	}
	reader.expect("=")
	return Field{Key: key, Value: reader.expression()}
}
