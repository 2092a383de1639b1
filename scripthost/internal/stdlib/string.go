package stdlib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func stringFunctions() functions {
	return functions{
		"byte": stringByte, "char": stringChar, "len": stringLength, "rep": stringRepeat, "sub": stringSub,
		"lower": mapBytes(lowerByte), "upper": mapBytes(upperByte), "reverse": stringReverse, "format": stringFormat,
		"find": stringFind, "match": stringMatch, "gmatch": stringMatchAll, "gsub": stringSubstitute,
		"pack": stringPack, "packsize": stringPackSize, "unpack": stringUnpack,
	}
}

// startOffset turns the position where a range starts, which counts back from
// the end when negative, into an offset. It may lie past the end.
func startOffset(position, length int) int {
	if position < 0 {
		return max(0, length+position)
	}
	return max(0, position-1)
}

// endOffset turns the position where a range ends into the offset just after it.
func endOffset(position, length int) int {
	if position < 0 {
		return max(0, length+position+1)
	}
	return min(position, length)
}

func stringLength(c call) int {
	return c.results(c.integerValue(len(c.text(1))))
}

func stringSub(c call) int {
	text := c.text(1)
	return c.results(c.slice(text, startOffset(c.integer(2), len(text)), endOffset(c.optionalInteger(3, -1), len(text))))
}

func stringByte(c call) int {
	text := c.text(1)
	first := c.optionalInteger(2, 1)
	start, end := startOffset(first, len(text)), endOffset(c.optionalInteger(3, first), len(text))
	if start >= end {
		return 0
	}
	c.reserveResults(start+1, end, "stack overflow (string slice too long)")
	for place := start; place < end; place++ {
		c.tick(place)
		c.thread.Push(c.integers[text[place]])
	}
	return end - start
}

func stringChar(c call) int {
	result := buffer{owner: c}
	for argument := 1; argument <= c.thread.GetTop(); argument++ {
		c.tick(argument)
		code := c.integer(argument)
		c.require(code >= 0 && code <= 255, argument, "value out of range")
		result.addByte(byte(code))
	}
	return c.results(result.value())
}

func stringRepeat(c call) int {
	text, count, separator := c.text(1), c.integer(2), c.optionalText(3, "")
	period := len(text) + len(separator)
	if count <= 0 || period == 0 {
		return c.results(lua.LString(""))
	}
	if period > maxStringBytes/count {
		c.raise("resulting string too large")
	}
	total := period*count - len(separator)
	result := buffer{owner: c}
	result.makeRoom(total)
	result.add(text)
	if count > 1 {
		result.add(separator)
	}
	// What is there already is copied, a whole number of periods at a time.
	const mostAtOnce = 64 << 10
	for run := period; result.length() < total; {
		result.add(result.builder.String()[:min(run, total-result.length())])
		if run < mostAtOnce {
			run = result.length()
		} else {
			c.state.Poll(c.thread)
		}
	}
	return c.results(result.value())
}

func stringReverse(c call) int {
	text := c.text(1)
	result := buffer{owner: c}
	result.makeRoom(len(text))
	for place := len(text) - 1; place >= 0; place-- {
		c.tick(place)
		result.builder.WriteByte(text[place])
	}
	return c.results(result.value())
}

func mapBytes(change func(byte) byte) func(call) int {
	return func(c call) int {
		text := c.text(1)
		c.reserve(len(text), 1)
		var result strings.Builder
		result.Grow(len(text))
		for place := range len(text) {
			c.tick(place)
			result.WriteByte(change(text[place]))
		}
		return c.results(lua.LString(result.String()))
	}
}

func lowerByte(character byte) byte {
	if character >= 'A' && character <= 'Z' {
		return character + ('a' - 'A')
	}
	return character
}

func upperByte(character byte) byte {
	if character >= 'a' && character <= 'z' {
		return character - ('a' - 'A')
	}
	return character
}

func isDigit(character byte) bool {
	return character >= '0' && character <= '9'
}
