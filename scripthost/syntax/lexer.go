package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// ByteOrderMark may start a source, and is skipped.
const ByteOrderMark = "\uFEFF"

type lexer struct {
	file, source string
	offset       int
	// counted is the last place whose column is known, so that no line is counted twice.
	counted Position
	// indent is the column of the first token of indentLine.
	indent, indentLine int32
	// loose makes reading go on after a fault. unfinished is then what closes the string or comment that the source ends in.
	loose      bool
	unfinished string
}

func newLexer(file, source string) *lexer {
	scanner := &lexer{file: file, source: source, counted: Position{Line: 1, Column: 1}}
	switch {
	case len(source) > MaxSourceBytes:
		scanner.fail(scanner.counted, "the source is %d bytes, over the limit of %d MB", len(source), MaxSourceBytes>>20)
	case strings.HasPrefix(source, "\xff\xfe"), strings.HasPrefix(source, "\xfe\xff"):
		scanner.fail(scanner.counted, "the source is UTF-16; save it as UTF-8")
	case strings.HasPrefix(source, "\x1bLua"):
		scanner.fail(scanner.counted, "the source is precompiled Lua; only text is accepted")
	case strings.HasPrefix(source, ByteOrderMark):
		scanner.offset = len(ByteOrderMark)
		scanner.counted.Offset = int32(scanner.offset)
	}
	return scanner
}

// fail gives up, unless the reading is loose: so its callers must be able to go on.
func (scanner *lexer) fail(at Position, format string, arguments ...any) {
	if !scanner.loose {
		scanner.refuse(at, format, arguments...)
	}
}

// refuse always gives up.
func (scanner *lexer) refuse(at Position, format string, arguments ...any) {
	panic(&Error{File: scanner.file, Line: int(at.Line), Column: int(at.Column), Message: fmt.Sprintf(format, arguments...)})
}

func (scanner *lexer) position() Position {
	scanner.counted.Column += int32(utf8.RuneCountInString(scanner.source[scanner.counted.Offset:scanner.offset]))
	scanner.counted.Offset = int32(scanner.offset)
	return scanner.counted
}

// peek is the byte so far ahead, or 0 past the end.
func (scanner *lexer) peek(ahead int) byte {
	if scanner.offset+ahead >= len(scanner.source) {
		return 0
	}
	return scanner.source[scanner.offset+ahead]
}

func (scanner *lexer) rest() string { return scanner.source[scanner.offset:] }

func (scanner *lexer) atEnd() bool { return scanner.offset >= len(scanner.source) }

func isLineEnd(character byte) bool { return character == '\n' || character == '\r' }

func isDigit(character byte) bool { return '0' <= character && character <= '9' }

func isLetter(character byte) bool {
	return 'a' <= character && character <= 'z' || 'A' <= character && character <= 'Z' || character == '_'
}

// skipLineEnd passes LF, CR, CRLF or LFCR, each of which is one line end in Lua.
func (scanner *lexer) skipLineEnd() {
	if isLineEnd(scanner.peek(1)) && scanner.peek(1) != scanner.peek(0) {
		scanner.offset++
	}
	scanner.offset++
	scanner.counted = Position{Offset: int32(scanner.offset), Line: scanner.counted.Line + 1, Column: 1}
}

func (scanner *lexer) skipSpace() {
	for {
		switch scanner.peek(0) {
		case ' ', '\t', '\v', '\f':
			scanner.offset++
		case '\n', '\r':
			scanner.skipLineEnd()
		default:
			return
		}
	}
}

func (scanner *lexer) skipToLineEnd() {
	for !scanner.atEnd() && !isLineEnd(scanner.peek(0)) {
		scanner.offset++
	}
}

func (scanner *lexer) next() lexeme {
	scanner.skipSpace()
	var token lexeme
	token.Start = scanner.position()
	if token.Start.Line != scanner.indentLine {
		scanner.indent = token.Start.Column
		scanner.indentLine = token.Start.Line
	}
	token.indent = scanner.indent
	token.Kind = scanner.read(&token)
	token.End = scanner.position()
	token.Text = scanner.source[token.Start.Offset:token.End.Offset]
	return token
}

// read passes one token, and fills in its value if it has one.
func (scanner *lexer) read(token *lexeme) Kind {
	first := scanner.peek(0)
	switch {
	case scanner.atEnd():
		return endOfSource
	case isLetter(first):
		return scanner.word()
	case isDigit(first), first == '.' && isDigit(scanner.peek(1)):
		token.number = scanner.numeral(token.Start)
		return NumberToken
	case first == '"', first == '\'':
		token.decoded = scanner.shortString(token.Start)
		return StringToken
	case first == '[' && scanner.longBracket() > 0:
		token.decoded = longStringValue(scanner.longText(token.Start, "string"))
		return StringToken
	case first == '-' && scanner.peek(1) == '-':
		scanner.comment(token.Start)
		return CommentToken
	case first == '#' && token.Start.Line == 1 && token.Start.Column == 1:
		scanner.skipToLineEnd()
		return ShebangToken
	}
	length := symbolLength(scanner.rest())
	if length == 0 {
		scanner.fail(token.Start, "%s", strayMessage(scanner.rest()))
		_, length = utf8.DecodeRuneInString(scanner.rest())
	}
	scanner.offset += length
	return SymbolToken
}

func (scanner *lexer) word() Kind {
	start := scanner.offset
	for IsWordByte(scanner.peek(0)) {
		scanner.offset++
	}
	if IsKeyword(scanner.source[start:scanner.offset]) {
		return KeywordToken
	}
	return NameToken
}

func (scanner *lexer) comment(start Position) {
	scanner.offset += len("--")
	if scanner.longBracket() > 0 {
		scanner.longText(start, "comment")
		return
	}
	scanner.skipToLineEnd()
	scanner.offset = len(strings.TrimRight(scanner.source[:scanner.offset], " \t"))
}

// symbolLength is the length of the symbol that starts text, or 0 if none does.
func symbolLength(text string) int {
	switch text[:min(3, len(text))] {
	case "...", "..=", "//=":
		return 3
	}
	switch text[:min(2, len(text))] {
	case "..", "//", "::", "<<", ">>", "==", "~=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^=":
		return 2
	case "&&", "||":
		return 0
	}
	if strings.IndexByte("+-*/%^#&~|<>=(){}[];:,.", text[0]) >= 0 {
		return 1
	}
	return 0
}

// strayMessage explains the character that starts text, which starts no token.
func strayMessage(text string) string {
	character, size := utf8.DecodeRuneInString(text)
	switch {
	case strings.HasPrefix(text, "!="):
		return "unexpected '!='; Lua writes \"not equal\" as '~='"
	case character == '!':
		return "unexpected '!'; Lua writes it as 'not'"
	case character == '&':
		return "unexpected '&&'; Lua writes it as 'and'"
	case character == '|':
		return "unexpected '||'; Lua writes it as 'or'"
	case strings.ContainsRune("“”„‘’«»`", character):
		return fmt.Sprintf("unexpected %c; a string takes straight quotes, \" or '", character)
	case strings.ContainsRune("–—−", character):
		return fmt.Sprintf("unexpected dash %c; a minus is the plain '-', and a comment starts with '--'", character)
	case character == utf8.RuneError && size == 1:
		return fmt.Sprintf("unexpected byte 0x%02X; save the source as UTF-8", text[0])
	case character >= utf8.RuneSelf:
		return fmt.Sprintf("unexpected character %#U; outside strings and comments, names and spaces are plain ASCII", character)
	}
	return "unexpected character " + quote(text[:1])
}
