package syntax

import (
	"strconv"
	"unicode/utf8"
)

// Kind is the class of a [Token].
type Kind uint8

// The kinds of token. "continue" is a NameToken, since only the parser can tell when it is a keyword.
const (
	endOfSource Kind = iota
	NameToken
	KeywordToken
	SymbolToken
	NumberToken
	StringToken
	CommentToken
	ShebangToken
)

// Token is one word of a source.
type Token struct {
	Span
	Kind Kind
	// indent is the column of the first token on this one's line.
	indent int32
	// Text is the token as written, quotes and dashes included, so a string or comment never equals a keyword or symbol.
	Text string
}

// Scan calls visit for each token of source in order, comments and a shebang line included. Only whitespace and a byte
// order mark lie outside them. Its error is an *[Error].
func Scan(file, source string, visit func(Token)) (err error) {
	defer catch(&err)
	scanner := newLexer(file, source)
	for token := scanner.next(); token.Kind != endOfSource; token = scanner.next() {
		visit(token.Token)
	}
	return nil
}

// lexeme is a token with the value that it spells, if it is a literal.
type lexeme struct {
	Token
	decoded string
	number  float64
}

// IsKeyword reports whether a word is reserved. "continue" is not.
func IsKeyword(word string) bool {
	switch word {
	case "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
		"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while":
		return true
	}
	return false
}

// IsWordByte reports whether a character can be part of a name.
func IsWordByte(character byte) bool { return isLetter(character) || isDigit(character) }

// IsName reports whether a text can name a variable, or follow a dot.
func IsName(text string) bool {
	for index := range len(text) {
		if !IsWordByte(text[index]) {
			return false
		}
	}
	return text != "" && isLetter(text[0]) && !IsKeyword(text)
}

func (token Token) describe() string {
	if token.Kind == endOfSource {
		return "the end of the file"
	}
	return quote(token.Text)
}

// quote shortens a piece of source for a message, and escapes what a terminal would act on.
func quote(text string) string {
	const longest = 40
	quoted := []byte{'\''}
	for offset, character := range text {
		if offset >= longest {
			quoted = append(quoted, "..."...)
			break
		}
		if strconv.IsPrint(character) {
			quoted = utf8.AppendRune(quoted, character)
			continue
		}
		escaped := strconv.QuoteRune(character)
		quoted = append(quoted, escaped[1:len(escaped)-1]...)
	}
	return string(append(quoted, '\''))
}

// catch ends the panic by which the lexer and parser give up at their first fault.
func catch(err *error) {
	switch recovered := recover().(type) {
	case nil:
	case *Error:
		*err = recovered
	default:
		panic(recovered)
	}
}
