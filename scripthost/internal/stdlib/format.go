package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// maxDirectiveBytes is the most flags and digits that a directive may hold.
const maxDirectiveBytes = 20

// directive is one conversion of a format, such as %-8.3f.
type directive struct {
	verb  byte
	flags string
	width int
	// precision is -1 when none is given.
	precision int
}

func (d *directive) has(flag byte) bool {
	return strings.IndexByte(d.flags, flag) >= 0
}

func stringFormat(c call) int {
	format := c.text(1)
	result := buffer{owner: c}
	for step, argument := 0, 1; ; step++ {
		c.tick(step)
		literal, rest, more := strings.Cut(format, "%")
		result.add(literal)
		if !more {
			return c.results(result.value())
		}
		if strings.HasPrefix(rest, "%") {
			result.addByte('%')
			format = rest[1:]
			continue
		}
		argument++
		c.require(argument <= c.thread.GetTop(), argument, "no value")
		next, width := c.parseDirective(rest)
		c.convert(&result, &next, argument)
		format = rest[width:]
	}
}

// parseDirective reads what follows a percent sign.
func (c call) parseDirective(format string) (parsed directive, width int) {
	for width < len(format) && strings.IndexByte("-+ #.0123456789", format[width]) >= 0 {
		width++
	}
	if width > maxDirectiveBytes {
		c.raise("invalid format (too long)")
	}
	modifiers, spelling := format[:width], format[:min(width+1, len(format))]
	if width < len(format) {
		parsed.verb = format[width]
	}
	flags, precise, known := allowedModifiers(parsed.verb)
	if !known {
		c.raise("invalid conversion '%%%s' to 'format'", spelling)
	}
	if parsed.verb == 'q' && modifiers != "" {
		c.raise("specifier '%%q' cannot have modifiers")
	}
	rest := strings.TrimLeft(modifiers, flags)
	parsed.flags = modifiers[:len(modifiers)-len(rest)]
	if !strings.HasPrefix(rest, "0") {
		parsed.width, rest = cutTwoDigits(rest)
	}
	parsed.precision = -1
	if precise && strings.HasPrefix(rest, ".") {
		parsed.precision, rest = cutTwoDigits(rest[1:])
	}
	if rest != "" {
		c.raise("invalid conversion specification: '%%%s'", spelling)
	}
	return parsed, width + 1
}

func allowedModifiers(verb byte) (flags string, precision, known bool) {
	switch verb {
	case 'c', 'p', 'q':
		return "-", false, true
	case 's':
		return "-", true, true
	case 'd', 'i':
		return "-+ 0", true, true
	case 'u':
		return "-0", true, true
	case 'o', 'x', 'X':
		return "-#0", true, true
	case 'a', 'A', 'e', 'E', 'f', 'g', 'G':
		return "-+ #0", true, true
	}
	return "", false, false
}

func cutTwoDigits(text string) (number int, rest string) {
	for count := 0; count < 2 && text != "" && isDigit(text[0]); count++ {
		number = number*10 + int(text[0]-'0')
		text = text[1:]
	}
	return number, text
}

func (c call) convert(result *buffer, d *directive, argument int) {
	switch d.verb {
	case 'c':
		d.justify(result, "", string([]byte{byte(c.integer(argument))}), false)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		d.addInteger(result, c.integer(argument))
	case 'p':
		d.justify(result, "", address(c.thread.Get(argument)), false)
	case 'q':
		c.addLiteral(result, argument)
	case 's':
		text := c.state.ToString(c.thread, c.thread.Get(argument))
		if d.flags != "" || d.width > 0 || d.precision >= 0 {
			c.require(!strings.Contains(text, "\x00"), argument, "string contains zeros")
		}
		if d.precision >= 0 {
			text = text[:min(len(text), d.precision)]
		}
		d.justify(result, "", text, false)
	default:
		d.addFloat(result, c.number(argument))
	}
}

// justify pads to the width. Zeros, where they are asked for and allowed, go between prefix and body.
func (d *directive) justify(result *buffer, prefix, body string, allowZeros bool) {
	padding := d.width - len(prefix) - len(body)
	switch {
	case d.has('-'):
		result.add(prefix)
		result.add(body)
		result.pad(' ', padding)
	case allowZeros && d.has('0'):
		result.add(prefix)
		result.pad('0', padding)
		result.add(body)
	default:
		result.pad(' ', padding)
		result.add(prefix)
		result.add(body)
	}
}

func address(held lua.LValue) string {
	switch held := held.(type) {
	case *lua.LTable, *lua.LFunction, *lua.LState, *lua.LUserData:
		return fmt.Sprintf("%p", held)
	case lua.LString:
		return fmt.Sprintf("%p", unsafe.StringData(string(held)))
	}
	return "(null)"
}

// addLiteral writes a value as source that reads back the same.
func (c call) addLiteral(result *buffer, argument int) {
	switch held := c.thread.Get(argument).(type) {
	case lua.LString:
		c.addQuoted(result, string(held))
	case lua.LNumber:
		result.add(numberLiteral(float64(held)))
	case lua.LBool, *lua.LNilType:
		result.add(held.String())
	default:
		c.refuse(argument, "value has no literal form")
	}
}

func numberLiteral(number float64) string {
	switch {
	case math.IsNaN(number):
		return "(0/0)"
	case math.IsInf(number, 1):
		return "1e9999"
	case math.IsInf(number, -1):
		return "-1e9999"
	case isExactInteger(number):
		return strconv.Itoa(int(number))
	case number < 0:
		return "-0x" + hexadecimalDigits(-number, -1)
	}
	return "0x" + hexadecimalDigits(number, -1)
}

func (c call) addQuoted(result *buffer, text string) {
	result.addByte('"')
	for place := range len(text) {
		c.tick(place)
		switch character := text[place]; {
		case character == '"' || character == '\\' || character == '\n':
			result.addByte('\\')
			result.addByte(character)
		case character < ' ' || character == 0x7f:
			code := strconv.Itoa(int(character))
			result.addByte('\\')
			if place+1 < len(text) && isDigit(text[place+1]) {
				result.pad('0', 3-len(code))
			}
			result.add(code)
		default:
			result.addByte(character)
		}
	}
	result.addByte('"')
}
