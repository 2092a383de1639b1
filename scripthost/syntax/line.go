package syntax

import "strings"

// LineState is the string or comment that is open at the end of a line. The zero value is none. States can be compared.
type LineState struct {
	kind   Kind
	closer string
}

// ScanLine calls visit for each token of one line, given without its line end, and returns the state that the next line
// starts in. Nothing is a fault: a stray character is a symbol, and an unfinished string ends with the line. Offsets
// count from the start of the line.
func ScanLine(line string, state LineState, visit func(Token)) LineState {
	scanner := lexer{source: line, loose: true, counted: Position{Line: 1, Column: 1}}
	if !strings.HasPrefix(line, "#!") {
		scanner.counted.Line++ // On any other line a leading # is the operator.
	}
	last := state.kind
	if state.closer != "" {
		start := scanner.position()
		scanner.resume(state.closer)
		visit(Token{Span: Span{Start: start, End: scanner.position()}, Kind: last, Text: line[:scanner.offset]})
	}
	for token := scanner.next(); token.Kind != endOfSource; token = scanner.next() {
		last = token.Kind
		visit(token.Token)
	}
	if scanner.unfinished == "" {
		return LineState{}
	}
	return LineState{kind: last, closer: scanner.unfinished}
}

// resume passes the rest of a string or comment that an earlier line began.
func (scanner *lexer) resume(closer string) {
	if len(closer) == 1 {
		scanner.restOfString(scanner.counted, closer[0])
	} else if end := strings.Index(scanner.source, closer); end >= 0 {
		scanner.offset = end + len(closer)
	} else {
		scanner.offset, scanner.unfinished = len(scanner.source), closer
	}
}
