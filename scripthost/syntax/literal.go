package syntax

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// numeral passes a number. Like Lua it takes every letter and dot that follows, so that "3x" is one bad numeral.
func (scanner *lexer) numeral(start Position) float64 {
	hexadecimal := scanner.peek(0) == '0' && (scanner.peek(1) == 'x' || scanner.peek(1) == 'X')
	exponent := "eE"
	if hexadecimal {
		exponent = "pP"
	}
	for IsWordByte(scanner.peek(0)) || scanner.peek(0) == '.' {
		if strings.IndexByte(exponent, scanner.peek(0)) >= 0 && (scanner.peek(1) == '+' || scanner.peek(1) == '-') {
			scanner.offset++
		}
		scanner.offset++
	}
	text := scanner.source[start.Offset:scanner.offset]
	value, valid := numeralValue(text, hexadecimal)
	if !valid {
		scanner.fail(start, "malformed number %s", quote(text))
	}
	return value
}

func numeralValue(text string, hexadecimal bool) (value float64, valid bool) {
	if hexadecimal && !strings.ContainsAny(text, "pP") {
		if !strings.Contains(text, ".") {
			return wholeHexadecimal(text[len("0x"):])
		}
		text += "p0"
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.Contains(text, "_")
}

// wholeHexadecimal wraps around at 64 bits, as Lua does: 0xffffffffffffffff is -1.
func wholeHexadecimal(digits string) (value float64, valid bool) {
	var whole int64
	for index := range len(digits) {
		digit := hexadecimalDigit(digits[index])
		if digit < 0 {
			return 0, false
		}
		whole = whole<<4 | int64(digit)
	}
	return float64(whole), digits != ""
}

// hexadecimalDigit is the digit's value, or -1.
func hexadecimalDigit(character byte) int {
	return max(strings.IndexByte("0123456789abcdef", character), strings.IndexByte("0123456789ABCDEF", character))
}

// longBracket is the length of the opening long bracket here, such as [==[, or 0.
func (scanner *lexer) longBracket() int {
	if scanner.peek(0) != '[' {
		return 0
	}
	length := 1
	for scanner.peek(length) == '=' {
		length++
	}
	if scanner.peek(length) != '[' {
		return 0
	}
	return length + 1
}

// longText passes a long string or comment, and returns what is between its brackets.
func (scanner *lexer) longText(start Position, what string) string {
	length := scanner.longBracket()
	closer := "]" + strings.Repeat("=", length-2) + "]"
	scanner.offset += length
	first := scanner.offset
	for scanner.peek(0) != ']' || !strings.HasPrefix(scanner.rest(), closer) {
		switch {
		case scanner.atEnd():
			scanner.fail(start, "unfinished long %s: no %s closes it", what, quote(closer))
			scanner.unfinished = closer
			return scanner.source[first:]
		case isLineEnd(scanner.peek(0)):
			scanner.skipLineEnd()
		default:
			scanner.offset++
		}
	}
	text := scanner.source[first:scanner.offset]
	scanner.offset += length
	return text
}

// longStringValue makes every line end LF, and drops one that comes first.
func longStringValue(text string) string {
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n").Replace(text)
	}
	return strings.TrimPrefix(text, "\n")
}

func (scanner *lexer) shortString(start Position) string {
	delimiter := scanner.peek(0)
	scanner.offset++
	return scanner.restOfString(start, delimiter)
}

func (scanner *lexer) restOfString(start Position, delimiter byte) string {
	plain := scanner.offset
	var decoded []byte
	for scanner.peek(0) != delimiter {
		switch {
		case scanner.atEnd(), isLineEnd(scanner.peek(0)):
			scanner.fail(start, "unfinished string: no %c closes it on its line", delimiter)
			return string(decoded) + scanner.source[plain:scanner.offset]
		case scanner.peek(0) == '\\':
			decoded = append(decoded, scanner.source[plain:scanner.offset]...)
			if rest := scanner.rest(); rest == `\` || strings.HasPrefix(rest, `\z`) && strings.TrimLeft(rest[2:], " \t") == "" {
				scanner.unfinished = string(delimiter)
			}
			decoded = scanner.escape(decoded)
			plain = scanner.offset
		default:
			scanner.offset++
		}
	}
	tail := scanner.source[plain:scanner.offset]
	scanner.offset++
	return string(decoded) + tail
}

// escape passes the escape sequence here and appends what it stands for.
func (scanner *lexer) escape(decoded []byte) []byte {
	start := scanner.position()
	scanner.offset++
	letter := scanner.peek(0)
	if index := strings.IndexByte(`abfnrtv\"'`, letter); index >= 0 {
		scanner.offset++
		return append(decoded, "\a\b\f\n\r\t\v\\\"'"[index])
	}
	switch {
	case scanner.atEnd():
		return decoded
	case isLineEnd(letter):
		scanner.skipLineEnd()
		return append(decoded, '\n')
	case letter == 'z':
		scanner.offset++
		scanner.skipSpace()
		return decoded
	case letter == 'x':
		return append(decoded, scanner.hexadecimalEscape(start))
	case letter == 'u':
		return appendCodePoint(decoded, scanner.unicodeEscape(start))
	case !isDigit(letter):
		character, _ := utf8.DecodeRuneInString(scanner.rest())
		scanner.fail(start, `invalid escape sequence %s; a backslash itself is written '\\'`, quote(`\`+string(character)))
	}
	return append(decoded, scanner.decimalEscape(start))
}

func (scanner *lexer) hexadecimalEscape(start Position) byte {
	high, low := hexadecimalDigit(scanner.peek(1)), hexadecimalDigit(scanner.peek(2))
	if high < 0 || low < 0 {
		scanner.fail(start, `the escape '\x' takes two hexadecimal digits`)
		return 0
	}
	scanner.offset += len("x00")
	return byte(high<<4 | low)
}

func (scanner *lexer) decimalEscape(start Position) byte {
	value := 0
	for digits := 0; digits < 3 && isDigit(scanner.peek(0)); digits++ {
		value = value*10 + int(scanner.peek(0)-'0')
		scanner.offset++
	}
	if value > 255 {
		scanner.fail(start, `the decimal escape '\%d' is too large; the most is 255`, value)
	}
	return byte(value)
}

func (scanner *lexer) unicodeEscape(start Position) uint32 {
	length := len("u{")
	for hexadecimalDigit(scanner.peek(length)) >= 0 {
		length++
	}
	if scanner.peek(1) == '{' && scanner.peek(length) == '}' {
		if value, err := strconv.ParseUint(scanner.rest()[len("u{"):length], 16, 31); err == nil {
			scanner.offset += length + 1
			return uint32(value)
		}
	}
	scanner.fail(start, `the escape '\u' is written '\u{XXX}', with hexadecimal digits up to 7FFFFFFF`)
	return 0
}

// appendCodePoint encodes in Lua's wide UTF-8, which unlike Go's takes surrogates and up to six bytes.
func appendCodePoint(decoded []byte, point uint32) []byte {
	if point < utf8.RuneSelf {
		return append(decoded, byte(point))
	}
	trailing := 1
	for point>>(5*trailing+6) != 0 {
		trailing++
	}
	decoded = append(decoded, byte(0xFF)<<(7-trailing)|byte(point>>(6*trailing)))
	for trailing--; trailing >= 0; trailing-- {
		decoded = append(decoded, 0x80|byte(point>>(6*trailing))&0x3F)
	}
	return decoded
}
