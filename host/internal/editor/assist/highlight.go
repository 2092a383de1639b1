package assist

import (
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// Class is what a stretch of code is coloured as.
type Class uint8

// The classes. A Directive is a comment that starts with --@, a Call a name that is called or defined as a function,
// and a Member any other name after a dot or a colon.
const (
	Plain Class = iota
	Keyword
	Number
	String
	Comment
	Directive
	Call
	Member
	Symbol
)

// Span is a token of a line, from the byte Start up to End. Only blanks lie between spans.
type Span struct {
	Start, End int
	Class      Class
}

// State is what a line hands to the next. It is zero at the top of a file. After an edit, lines need colouring again
// only until one ends in the state that it ended in before.
type State = syntax.LineState

// Highlight appends the spans of a line that starts in state, and returns the state that it ends in.
func Highlight(spans []Span, line string, state State) ([]Span, State) {
	var previous syntax.Token
	state = syntax.ScanLine(line, state, func(token syntax.Token) {
		if previous.Kind == syntax.NameToken {
			if token.Text == "(" || token.Text == "{" || token.Kind == syntax.StringToken {
				spans[len(spans)-1].Class = Call
			} else if previous.Text == "continue" && (token.Text == "=" || isAccess(token)) {
				spans[len(spans)-1].Class = Plain
			}
		}
		spans = append(spans, Span{int(token.Start.Offset), int(token.End.Offset), classify(token, previous)})
		previous = token
	})
	return spans, state
}

func isAccess(token syntax.Token) bool {
	return token.Kind == syntax.SymbolToken && (token.Text == "." || token.Text == ":")
}

func classify(token, previous syntax.Token) Class {
	switch token.Kind {
	case syntax.KeywordToken:
		return Keyword
	case syntax.NumberToken:
		return Number
	case syntax.StringToken:
		return String
	case syntax.SymbolToken:
		return Symbol
	case syntax.CommentToken, syntax.ShebangToken:
		if strings.HasPrefix(token.Text, "--@") {
			return Directive
		}
		return Comment
	}
	if isAccess(previous) {
		return Member
	}
	if token.Text == "continue" && (previous.Kind != syntax.SymbolToken || strings.Contains(")]};", previous.Text)) && previous.Text != "goto" && previous.Text != "local" {
		return Keyword
	}
	return Plain
}

// typing describes the word that ends at a column.
type typing struct {
	// start is the column at which the word begins. The word may be empty.
	start int
	// before is the token in front of it on its line.
	before syntax.Token
}

// typingAt reports false inside a string, a comment or a number.
func typingAt(line string, column int, state State) (typing, bool) {
	// A letter put at the cursor becomes part of whatever the cursor is in.
	var before, last syntax.Token
	syntax.ScanLine(line[:min(max(column, 0), len(line))]+"_", state, func(token syntax.Token) { before, last = last, token })
	return typing{int(last.Start.Offset), before}, last.Kind == syntax.NameToken
}

// OpensByItself reports whether a cursor is just after a dot or a colon that asks for a member. The line starts in state.
func OpensByItself(line string, column int, state State) bool {
	word, inCode := typingAt(line, column, state)
	return inCode && isAccess(word.before) && int(word.before.End.Offset) == column
}
