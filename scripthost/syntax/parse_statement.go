package syntax

import "strings"

func (reader *parser) atBlockEnd() bool {
	switch reader.token.Text {
	case "", "end", "else", "elseif", "until":
		return true
	}
	return false
}

// statements reads up to the end of a block whose scope the caller has opened.
func (reader *parser) statements() *Block {
	block := &Block{Span: Span{Start: reader.previous}}
	for !reader.atBlockEnd() {
		if reader.accept(";") {
			continue
		}
		if !reader.at("::") {
			reader.refuseIntruder()
		}
		start := reader.token.Start
		statement := reader.statement()
		if reader.token.Start == start {
			reader.advance() // Only a loose reading gets here, at a token that starts nothing.
			continue
		}
		block.Statements = append(block.Statements, statement)
	}
	block.End = reader.token.Start
	return block
}

// scoped reads a block that starts with locals in scope.
func (reader *parser) scoped(locals ...*Local) *Block {
	reader.openBlock()
	reader.declare(locals...)
	block := reader.statements()
	reader.closeBlock()
	return block
}

func (reader *parser) statement() Statement {
	switch reader.token.Text {
	case "local":
		return reader.localStatement()
	case "function":
		return reader.functionStatement()
	case "if":
		return reader.ifStatement()
	case "do":
		opener := reader.advance()
		body := reader.scoped()
		reader.expectCloser("end", opener)
		return &Do{Span: reader.since(opener.Start), Body: body}
	case "while":
		return reader.whileStatement()
	case "for":
		return reader.forStatement()
	case "repeat":
		return reader.repeatStatement()
	case "return":
		return reader.returnStatement()
	case "break":
		return reader.breakStatement()
	case "goto":
		return reader.gotoStatement()
	case "::":
		return reader.labelStatement()
	case "continue":
		if !continuesName(reader.peek().Token) {
			return reader.continueStatement()
		}
	}
	return reader.expressionStatement()
}

// continuesName reports whether a statement that starts with a name can go on with next.
func continuesName(next Token) bool {
	switch next.Text {
	case "(", "{", "[", ".", ":", ",", "=":
		return true
	}
	return next.Kind == StringToken || compoundOperator(next.Text) != 0
}

func compoundOperator(text string) Operator {
	switch text {
	case "+=", "-=", "*=", "/=", "//=", "%=", "^=", "..=":
		operator, _ := binaryOperator(strings.TrimSuffix(text, "="))
		return operator
	}
	return 0
}

func (reader *parser) expressionStatement() Statement {
	start := reader.token.Start
	if reader.token.Kind != NameToken && !reader.at("(") {
		reader.failExpecting("a statement")
	}
	first := reader.suffixed()
	if operator := compoundOperator(reader.token.Text); operator != 0 {
		reader.markAssigned(first, true)
		reader.advance()
		value := reader.expression()
		return &CompoundAssign{Span: reader.since(start), Operator: operator, Target: first, Value: value}
	}
	if !reader.at("=") && !reader.at(",") {
		call, isCall := first.(*Call)
		if !isCall {
			written := reader.lexer.source[start.Offset:max(start.Offset, reader.previous.Offset)]
			reader.lexer.fail(start, "expected '=' or a call after %s, found %s%s", quote(written), reader.token.describe(), reader.hint("'='"))
			return &Assign{Span: reader.since(start), Targets: []Expression{first}}
		}
		return &CallStatement{Span: call.Span, Call: call}
	}
	targets := []Expression{first}
	for reader.accept(",") {
		targets = append(targets, reader.suffixed())
	}
	reader.expect("=")
	for _, target := range targets {
		reader.markAssigned(target, false)
	}
	values := reader.expressions()
	return &Assign{Span: reader.since(start), Targets: targets, Values: values}
}

func (reader *parser) localStatement() Statement {
	start := reader.advance().Start
	if reader.at("function") {
		opener := reader.advance()
		local := reader.newLocal(reader.expectName())
		reader.declare(local)
		function := reader.functionBody(opener, &Function{Name: local.Name})
		return &LocalFunction{Span: reader.since(start), Local: local, Function: function}
	}
	statement := &Declare{}
	closes := false
	for more := true; more; more = reader.accept(",") {
		local := reader.newLocal(reader.expectName())
		local.Attribute = reader.attribute()
		if local.Attribute == Close && closes {
			reader.lexer.fail(local.Start, "only one variable of a 'local' statement can be <close>")
		}
		closes = closes || local.Attribute == Close
		statement.Locals = append(statement.Locals, local)
	}
	if reader.accept("=") {
		statement.Values = reader.expressions()
	}
	reader.declare(statement.Locals...)
	statement.Span = reader.since(start)
	return statement
}

func (reader *parser) attribute() Attribute {
	if !reader.accept("<") {
		return Plain
	}
	attribute := Const
	if reader.at("close") {
		attribute = Close
	} else if !reader.at("const") {
		reader.failExpecting("the attribute 'const' or 'close'")
	}
	reader.advance()
	reader.expect(">")
	return attribute
}

func (reader *parser) functionStatement() Statement {
	opener := reader.advance()
	first := reader.expectName()
	target := reader.resolve(first)
	function := &Function{}
	name := []string{first.Text}
	outer := reader.startChain()
	for !function.IsMethod && (reader.at(".") || reader.at(":")) {
		function.IsMethod = reader.at(":")
		separator := reader.advance()
		key := reader.nameAsString()
		name = append(name, separator.Text, key.Value)
		target = &Index{Span: reader.since(first.Start), Object: target, Key: key}
		reader.link()
	}
	reader.endChain(outer)
	reader.markAssigned(target, false)
	function.Name = strings.Join(name, "")
	reader.functionBody(opener, function)
	return &Assign{Span: function.Span, Targets: []Expression{target}, Values: []Expression{function}}
}

// functionBody reads from the parameters to "end" into function.
func (reader *parser) functionBody(opener Token, function *Function) *Function {
	function.Start = reader.token.Start // Until it closes, so that its own name is no use inside it.
	reader.openFunction(function)
	bracket := reader.expect("(")
	if function.IsMethod {
		function.Parameters = []*Local{reader.newLocal(Token{Span: bracket.Span, Text: "self"})}
	}
	for more := !reader.at(")"); more; more = !function.IsVararg && reader.accept(",") {
		function.IsVararg = reader.accept("...")
		if !function.IsVararg {
			function.Parameters = append(function.Parameters, reader.newLocal(reader.expectName()))
		}
	}
	reader.expectCloser(")", bracket)
	reader.declare(function.Parameters...)
	function.Body = reader.statements()
	reader.expectCloser("end", opener)
	reader.closeFunction()
	function.Span = reader.since(opener.Start)
	return function
}
