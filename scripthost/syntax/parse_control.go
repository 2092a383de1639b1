package syntax

func (reader *parser) ifStatement() Statement {
	opener := reader.advance()
	statement := &If{}
	for more := true; more; more = reader.accept("elseif") {
		condition := reader.expression()
		reader.expect("then")
		statement.Clauses = append(statement.Clauses, Clause{Condition: condition, Body: reader.scoped()})
	}
	if reader.accept("else") {
		statement.Else = reader.scoped()
	}
	reader.expectCloser("end", opener)
	statement.Span = reader.since(opener.Start)
	return statement
}

// loopBody reads "do ... end".
func (reader *parser) loopBody(opener Token, loop *Loop, variables ...*Local) {
	reader.expect("do")
	outer := reader.function.loop
	reader.function.loop = &loopScope{loop: loop}
	loop.Body = reader.scoped(variables...)
	reader.function.loop = outer
	reader.expectCloser("end", opener)
}

func (reader *parser) whileStatement() Statement {
	opener := reader.advance()
	statement := &While{Condition: reader.expression()}
	reader.loopBody(opener, &statement.Loop)
	statement.Span = reader.since(opener.Start)
	return statement
}

func (reader *parser) repeatStatement() Statement {
	opener := reader.advance()
	statement := &Repeat{}
	outer := reader.function.loop
	reader.function.loop = &loopScope{loop: &statement.Loop}
	reader.openBlock()
	statement.Body = reader.statements()
	reader.expectCloser("until", opener)
	reader.refuseIntruder()
	reader.markSkipped(reader.function.loop.firstContinue)
	statement.Condition = reader.expression()
	reader.closeBlock()
	reader.function.loop = outer
	statement.Span = reader.since(opener.Start)
	return statement
}

func (reader *parser) forStatement() Statement {
	opener := reader.advance()
	variable := reader.newLocal(reader.expectName())
	if reader.accept("=") {
		return reader.numericFor(opener, variable)
	}
	if !reader.at(",") && !reader.at("in") {
		reader.failExpecting("'=' or 'in'")
	}
	statement := &GenericFor{Variables: []*Local{variable}}
	for reader.accept(",") {
		statement.Variables = append(statement.Variables, reader.newLocal(reader.expectName()))
	}
	reader.expect("in")
	statement.Values = reader.expressions()
	reader.loopBody(opener, &statement.Loop, statement.Variables...)
	statement.Span = reader.since(opener.Start)
	return statement
}

func (reader *parser) numericFor(opener Token, variable *Local) Statement {
	statement := &NumericFor{Variable: variable, First: reader.expression()}
	reader.expect(",")
	statement.Limit = reader.expression()
	if reader.accept(",") {
		statement.Step = reader.expression()
	}
	reader.loopBody(opener, &statement.Loop, variable)
	statement.Span = reader.since(opener.Start)
	return statement
}

func (reader *parser) returnStatement() Statement {
	keyword := reader.advance()
	statement := &Return{}
	if !reader.atBlockEnd() && !reader.at(";") {
		statement.Values = reader.expressions()
	}
	statement.Span = reader.since(keyword.Start)
	reader.accept(";")
	if !reader.atBlockEnd() {
		reader.failHere("found %s after the 'return' at line %d, which must be the last statement of its block",
			reader.token.describe(), keyword.Line())
	}
	return statement
}

// enclosingLoop is the loop of the break or continue that is the current token.
func (reader *parser) enclosingLoop() *loopScope {
	if reader.function.loop == nil {
		reader.failHere("%s outside a loop", reader.token.describe())
		return &loopScope{loop: &Loop{}}
	}
	return reader.function.loop
}

func (reader *parser) breakStatement() Statement {
	loop := reader.enclosingLoop().loop
	loop.HasBreak = true
	return &Break{Span: reader.advance().Span, Loop: loop}
}

func (reader *parser) continueStatement() Statement {
	scope := reader.enclosingLoop()
	scope.loop.HasContinue = true
	statement := &Continue{Span: reader.advance().Span, Loop: scope.loop}
	if scope.firstContinue == nil {
		scope.firstContinue = statement
	}
	return statement
}

func (reader *parser) gotoStatement() Statement {
	start := reader.advance().Start
	jump := &Goto{Name: reader.expectName().Text}
	jump.Span = reader.since(start)
	reader.addGoto(jump)
	return jump
}

func (reader *parser) labelStatement() Statement {
	start := reader.advance().Start
	label := &Label{Name: reader.expectName().Text}
	reader.expect("::")
	label.Span = reader.since(start)
	reader.addLabel(label)
	return label
}
