package syntax

import "fmt"

// Parse reads source, which file names in errors. Its error is an *[Error], the first in the source. The tree's
// strings share source's memory. Time and memory are linear in the source.
func Parse(file, source string) (chunk *Chunk, err error) {
	defer catch(&err)
	return readChunk(newLexer(file, source)), nil
}

// ParseLoosely reads a source that is being typed. What is missing becomes a [Nil] or an empty name, what is astray is
// skipped, and an expression that stands alone is an [Assign] with no values. The tree is for looking at, not for
// running. It is the same as [Parse]'s for a source with no fault. Only a source past the limits gives an error.
func ParseLoosely(file, source string) (chunk *Chunk, err error) {
	defer catch(&err)
	scanner := newLexer(file, source)
	scanner.loose = true
	return readChunk(scanner), nil
}

func readChunk(scanner *lexer) *Chunk {
	reader := &parser{lexer: scanner, visible: map[string]*binding{}, depth: -1}
	reader.previous = reader.lexer.position()
	reader.token = reader.scan()

	main := &Function{Span: Span{Start: reader.previous}, IsVararg: true}
	reader.openFunction(main)
	main.Body = reader.statements()
	for reader.token.Kind != endOfSource {
		reader.failHere("unexpected %s: no block is open for it to close", reader.token.describe())
		reader.advance()
		rest := reader.statements()
		main.Body.Statements, main.Body.End = append(main.Body.Statements, rest.Statements...), rest.End
	}
	reader.closeFunction()
	main.End = reader.token.End
	return &Chunk{File: scanner.file, Main: main, Comments: reader.comments}
}

type parser struct {
	lexer *lexer
	token lexeme
	// ahead is the token after token, if hasAhead.
	ahead    lexeme
	hasAhead bool
	// previous is the end of the token before token.
	previous Position
	comments []Comment

	// depth counts open blocks and brackets; the top level is 0.
	depth int
	// links is the length of the longest chain in what has been read of the current expression.
	links int
	// suspect is the first opener whose "end" was indented less than it, and so may have taken another's.
	suspect Token

	function *functionScope
	block    *blockScope
	// visible holds the innermost local of each name, and active every local in scope in order of declaration.
	visible map[string]*binding
	active  []*binding
}

func (reader *parser) scan() lexeme {
	for {
		token := reader.lexer.next()
		if token.Kind == CommentToken {
			reader.comments = append(reader.comments, Comment{Span: token.Span, Text: token.Text})
		} else if token.Kind != ShebangToken {
			return token
		}
	}
}

// advance passes the current token and returns it.
func (reader *parser) advance() Token {
	passed := reader.token.Token
	reader.previous = passed.End
	reader.token = reader.peek()
	reader.hasAhead = false
	return passed
}

func (reader *parser) peek() lexeme {
	if !reader.hasAhead {
		reader.ahead = reader.scan()
		reader.hasAhead = true
	}
	return reader.ahead
}

func (reader *parser) at(text string) bool { return reader.token.Text == text }

func (reader *parser) accept(text string) bool {
	found := reader.at(text)
	if found {
		reader.advance()
	}
	return found
}

func (reader *parser) expect(text string) Token {
	if !reader.at(text) {
		reader.failExpecting(quote(text))
		return reader.missing()
	}
	return reader.advance()
}

func (reader *parser) expectName() Token {
	if reader.token.Kind == KeywordToken {
		reader.failHere("expected a name, found the reserved word %s", reader.token.describe())
	}
	if reader.token.Kind != NameToken {
		reader.failExpecting("a name")
		return reader.missing()
	}
	return reader.advance()
}

// missing stands for a token that a loose reading did not find.
func (reader *parser) missing() Token { return Token{Span: reader.since(reader.previous)} }

// expectCloser passes the token that closes opener.
func (reader *parser) expectCloser(closer string, opener Token) {
	if !reader.at(closer) {
		hint := reader.hint(quote(closer))
		if reader.token.Kind == endOfSource && reader.suspect.Start.Offset > opener.Start.Offset {
			hint = fmt.Sprintf("; by the indentation, it is %s at line %d that lacks its 'end'",
				reader.suspect.describe(), reader.suspect.Line())
		}
		reader.failHere("expected '%s' to close %s at line %d, found %s%s",
			closer, opener.describe(), opener.Line(), reader.token.describe(), hint)
		return
	}
	if closer == "end" && reader.token.indent < opener.indent && reader.suspect.Text == "" {
		reader.suspect = opener
	}
	reader.advance()
}

// since is the span from start to the end of the last token passed.
func (reader *parser) since(start Position) Span { return Span{Start: start, End: reader.previous} }

func (reader *parser) failHere(format string, arguments ...any) {
	reader.lexer.fail(reader.token.Start, format, arguments...)
}

func (reader *parser) failExpecting(wanted string) {
	reader.failHere("expected %s, found %s%s", wanted, reader.token.describe(), reader.hint(wanted))
}

// hint guesses which other language's habit put the current token where wanted should be.
func (reader *parser) hint(wanted string) string {
	adjoining := reader.lexer.source[reader.token.Start.Offset:]
	adjoining = adjoining[:min(2, len(adjoining))]
	switch {
	case reader.at("=") && reader.previous == reader.token.Start && wanted == "an expression":
		return "; the comparisons are '==', '~=', '<=' and '>='"
	case reader.at("=") && (wanted == "'then'" || wanted == "'do'" || wanted == "')'"):
		return "; '==' compares"
	case adjoining == "//", adjoining == "/*":
		return "; a comment starts with '--'"
	case adjoining == "++":
		return "; write '+= 1'"
	case wanted == "'}'" && reader.token.Kind != endOfSource && reader.token.Kind != KeywordToken:
		return "; a table's fields are written 'name = value', with commas between"
	}
	return ""
}

func (reader *parser) descend() {
	reader.depth++
	if reader.depth > MaxNesting {
		reader.lexer.refuse(reader.token.Start, "nested too deeply: the limit is %d levels", MaxNesting)
	}
}

func (reader *parser) ascend() { reader.depth-- }

// link counts one more node on top of the current expression.
func (reader *parser) link() {
	reader.links++
	if reader.links > MaxChain {
		reader.lexer.refuse(reader.token.Start, "the expression is too long: the limit is a chain of %d operators, calls and indexes", MaxChain)
	}
}
