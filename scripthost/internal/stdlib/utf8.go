package stdlib

import (
	"math"
	"math/bits"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
)

const (
	characterPattern = "[\x00-\x7F\xC2-\xFD][\x80-\xBF]*"
	invalidCode      = "invalid UTF-8 code"
	// maxSequenceBytes is the longest sequence: Lua goes past Unicode, up to 31 bits.
	maxSequenceBytes = 6
)

func utf8Functions() functions {
	return functions{"char": utf8Char, "codepoint": utf8CodePoint, "codes": utf8Codes, "len": utf8Length, "offset": utf8Offset}
}

// sequenceBytes returns the length of a code's shortest encoding. One of n bytes holds 5n + 1 bits.
func sequenceBytes(code int) int {
	if code < utf8.RuneSelf {
		return 1
	}
	return (bits.Len(uint(code)) + 3) / 5
}

// decode reads the sequence at an offset. Its size is zero if it is invalid.
// Only when lax does it accept surrogates, and codes that are beyond Unicode.
func decode(text string, offset int, lax bool) (code, size int) {
	size = bits.LeadingZeros8(^text[offset])
	if size == 0 {
		return int(text[offset]), 1
	}
	if size == 1 || size > maxSequenceBytes {
		return 0, 0
	}
	code = int(text[offset] & (0x7F >> size))
	for place := offset + 1; place < offset+size; place++ {
		if !continues(text, place) {
			return 0, 0
		}
		code = code<<6 | int(text[place]&0x3F)
	}
	if sequenceBytes(code) != size || !lax && !utf8.ValidRune(rune(code)) {
		return 0, 0
	}
	return code, size
}

func continues(text string, offset int) bool {
	return offset < len(text) && !utf8.RuneStart(text[offset])
}

// position reads a byte position that counts back from the end when negative.
func (c call) position(argument, fallback int, text string) int {
	position := c.optionalInteger(argument, fallback)
	if position < 0 {
		return max(0, len(text)+position+1)
	}
	return position
}

func utf8Char(c call) int {
	result := buffer{owner: c}
	for argument := 1; argument <= c.thread.GetTop(); argument++ {
		c.tick(argument)
		code := c.integer(argument)
		c.require(code >= 0 && code <= math.MaxInt32, argument, "value out of range")
		size := sequenceBytes(code)
		lead := byte(code >> (6 * (size - 1)))
		if size > 1 {
			lead |= 0xFF << (8 - size)
		}
		result.addByte(lead)
		for left := size - 2; left >= 0; left-- {
			result.addByte(0x80 | byte(code>>(6*left))&0x3F)
		}
	}
	return c.results(result.value())
}

func utf8CodePoint(c call) int {
	text := c.text(1)
	first := c.position(2, 1, text)
	last := c.position(3, first, text)
	lax := lua.LVAsBool(c.thread.Get(4))
	c.require(first >= 1, 2, "out of bounds")
	c.require(last <= len(text), 3, "out of bounds")
	if first > last {
		return 0
	}
	c.reserveResults(first, last, "stack overflow (string slice too long)")
	count := 0
	for offset := first - 1; offset < last; count++ {
		c.tick(count)
		code, size := decode(text, offset, lax)
		if size == 0 {
			c.raise(invalidCode)
		}
		c.thread.Push(c.integerValue(code))
		offset += size
	}
	return count
}

func utf8Length(c call) int {
	text := c.text(1)
	first, last := c.position(2, 1, text), c.position(3, -1, text)
	lax := lua.LVAsBool(c.thread.Get(4))
	c.require(first >= 1 && first <= len(text)+1, 2, "initial position out of bounds")
	c.require(last <= len(text), 3, "final position out of bounds")
	count := 0
	for offset := first - 1; offset < last; count++ {
		c.tick(count)
		_, size := decode(text, offset, lax)
		if size == 0 {
			return c.results(lua.LNil, c.integerValue(offset+1))
		}
		offset += size
	}
	return c.results(c.integerValue(count))
}

func utf8Offset(c call) int {
	text, count := c.text(1), c.integer(2)
	start := 1
	if count < 0 {
		start = len(text) + 1
	}
	offset := c.position(3, start, text) - 1
	c.require(offset >= 0 && offset <= len(text), 3, "position out of bounds")
	if count != 0 && continues(text, offset) {
		c.raise("initial position is a continuation byte")
	}
	direction, characters := -1, -count
	if count > 0 {
		direction, characters = 1, count-1
	}
	for characters != 0 || offset > 0 && continues(text, offset) {
		c.tick(offset)
		if offset += direction; offset < 0 || offset > len(text) {
			return c.results(lua.LNil)
		}
		if characters != 0 && (offset == 0 || !continues(text, offset)) {
			characters--
		}
	}
	return c.results(c.integerValue(offset + 1))
}

func utf8Codes(c call) int {
	c.require(!continues(c.text(1), 0), 1, invalidCode)
	shared, lax := c.runtime, lua.LVAsBool(c.thread.Get(2))
	iterator := func(thread *lua.LState) int { return call{shared, thread, "for iterator"}.nextCode(lax) }
	return c.results(c.state.NewFunction(iterator), c.thread.Get(1), c.integerValue(0))
}

func (c call) nextCode(lax bool) int {
	text, offset := c.text(1), c.optionalInteger(2, 0)
	for offset > 0 && continues(text, offset) {
		c.tick(offset)
		offset++
	}
	if offset < 0 || offset >= len(text) {
		return 0
	}
	code, size := decode(text, offset, lax)
	if size == 0 || continues(text, offset+size) {
		c.raise(invalidCode)
	}
	return c.results(c.integerValue(offset+1), c.integerValue(code))
}
