package differential

import (
	"fmt"
	"math"
	"strconv"
)

func generatePatternCall(d dice) string {
	subject := d.several(0, 14, "", func() string {
		return d.pick("a", "a", "a", "b", "b", "B", "1", " ", "(", ")", "]", "-", "%", "^", `\0`, `\233`)
	})
	pattern := d.pick("", "", "", "^") + d.patternItems(2) + d.pick("", "", "", "$")
	switch d.IntN(5) {
	case 0:
		return fmt.Sprintf(`print(string.find("%s", "%s", %d, %t))`, subject, pattern, d.position(), d.oneIn(6))
	case 1:
		return fmt.Sprintf(`print(string.match("%s", "%s"))`, subject, pattern)
	case 2:
		return fmt.Sprintf(`for a, b in string.gmatch("%s", "%s", %d) do print(a, b) end print()`, subject, pattern, d.position())
	}
	replacement := d.pick(`"<%0>"`, `"%1%1"`, `"%%"`, `""`, `7`, `{a = "A", b = false, [2] = 2}`, `print`, `function(a, b) return b or a end`)
	return fmt.Sprintf(`print(string.gsub("%s", "%s", %s, %s))`, subject, pattern, replacement, d.word("nil nil 0 1 2"))
}

func (d dice) patternItems(depth int) string {
	return d.several(0, 3, "", func() string {
		switch roll := d.IntN(20); {
		case roll < 4 && depth > 0:
			return "(" + d.patternItems(depth-1) + ")"
		case roll == 4:
			return d.word(`%b() %baa %f[%w] %f[^a] %f[\0] (.)%1 () ) ( [ ] % ^ $ %f %b`)
		case roll < 8:
			members := d.several(1, 3, "", func() string { return d.word(`a b ] - ^ a-b %a %D %] %% 0-9 \200-\255`) })
			return "[" + d.pick("", "^") + members + "]" + d.pick("", "*", "+", "-", "?")
		}
		return d.word("a a b . . %a %A %c %d %g %l %p %s %S %u %w %W %x %( %-") + d.pick("", "", "*", "+", "-", "?")
	})
}

func generateFormatCall(d dice) string {
	verb := d.word("d i u o x X c s q a A e E f f g g G")
	flags := d.several(0, 2, "", func() string { return d.pick("-", "-", "0", "+", " ", "#") })
	width, precision := d.pick("", "", "1", "7", "24"), d.pick("", "", "", ".", ".0", ".1", ".3", ".12", ".20")
	var argument string
	switch verb {
	case "s", "q":
		argument = d.word(`"" "text" "h\195\169" "a\n1\r2\"\\" "\0011" true nil 12 -0.375`)
	case "d", "i", "u", "o", "x", "X", "c":
		argument = strconv.Itoa(d.position() << d.IntN(45))
	default:
		argument = d.float()
	}
	return fmt.Sprintf(`print(string.format("<%%%s%s%s%s>", %s))`, flags, width, precision, verb, argument)
}

func (d dice) float() string {
	if d.oneIn(3) {
		return d.word("0 1 0.5 1.5 2.5 0.125 99999.95 1e-4 1e-5 1e15 1e100 5e-324 1e-310 1/0 -1/0 123456 1234567")
	}
	return strconv.FormatFloat(d.NormFloat64()*math.Pow10(d.position()), 'e', d.IntN(17), 64)
}

func generatePackCall(d dice) string {
	arguments := ""
	format := d.several(1, 5, "", func() string {
		switch d.IntN(6) {
		case 0:
			return d.pick("<", ">", "=", "!", "!2", "!4", "!16", " ", "x", "Xi4", "Xd", "Xh")
		case 1:
			arguments += ", " + d.word(`"" "ab" "abc" "a\0b"`)
			return d.word("z s s1 s2 s9 c0 c3")
		case 2:
			arguments += ", " + d.float()
			return d.word("f d n")
		}
		arguments += ", " + strconv.Itoa((d.IntN(40)-6)<<(d.IntN(4)*d.IntN(8)))
		return d.word("b B h H i I l L j J T i3 I3 i7 i9 I9 i16 I16")
	})
	return fmt.Sprintf(`local packed = string.pack("%[1]s"%[2]s) print(packed) print(string.unpack("%[1]s", packed))
print(string.packsize("%[1]s")) print(string.unpack("%[1]s", packed, 2))`, format, arguments)
}

// generateRangeCall tries the functions that take positions.
func generateRangeCall(d dice) string {
	text := `"` + d.several(0, 5, "", func() string {
		return d.word(`a b c \u{e9} \u{20ac} \u{1f600} \u{e9} \u{20ac} \u{d800} \u{7fffffff} \x80 \xc0\x80 \xe2`)
	}) + `"`
	first, second, third := d.position(), d.position(), d.position()
	const list = "local list = { 1, 2, 3, 4, 5 } "
	const contents = " for index = -10, 30 do print(list[index]) end"
	switch d.IntN(8) {
	case 0, 1:
		return fmt.Sprintf("print(%s(%s, %d, %d))", d.word("string.sub string.byte"), text, first, second)
	case 2, 3:
		return fmt.Sprintf("print(%s(%s, %d, %d, %t))", d.word("utf8.len utf8.codepoint"), text, first, second, d.oneIn(2))
	case 4:
		return fmt.Sprintf("print(utf8.offset(%s, %d, %s))", text, first/2, d.pick("nil", strconv.Itoa(second)))
	case 5:
		return list + fmt.Sprintf("table.move(list, %d, %d, %d)", first, second, third) + contents
	case 6:
		return list + fmt.Sprintf("print((pcall(table.insert, list, %d, 9)), (pcall(table.remove, list, %d)))", first, second) + contents
	}
	return list + fmt.Sprintf(`print(table.unpack(list, %[1]d, %[2]d)) print(table.concat(list, "-", %[1]d, %[2]d))`, first, second)
}

func generateDateCall(d dice) string {
	const format = "%a %A %b %B %c %C %d %D %e %F %g %G %h %H %I %j %m %M %n %p %r %R %S %t %T %u %U %V %w %W %x %X %y %Y %z %Z %% %Ey %Od"
	return fmt.Sprintf(`local fields = { year = %d, month = %d, day = %d, hour = %d, sec = %d }
local time = os.time(fields)
print(time, os.date("%s", time), fields.year, fields.month, fields.day, fields.min, fields.yday, fields.wday, fields.isdst)`,
		1900+d.IntN(300), d.position()*d.IntN(3), d.position()*d.IntN(5), d.IntN(30), d.IntN(4000), format)
}
