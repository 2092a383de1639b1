package stdlib

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (f field) holdsValue() bool {
	return f.kind < paddingField
}

func stringPack(c call) int {
	fields := newLayout(c)
	result := buffer{owner: c}
	for argument := 2; fields.format != ""; {
		next := fields.next(result.length())
		result.pad(0, next.padding)
		if !next.holdsValue() {
			result.pad(0, next.size)
			continue
		}
		if next.kind <= floatField {
			fields.packNumber(&result, next, argument)
		} else {
			fields.packString(&result, next, argument)
		}
		argument++
	}
	return c.results(result.value())
}

func (l *layout) packNumber(result *buffer, next field, argument int) {
	c := l.owner
	switch {
	case next.kind == signedField:
		integer := c.integer(argument)
		excess := integer >> (8*next.size - 1)
		c.require(excess == 0 || excess == -1, argument, "integer overflow")
		l.write(result, uint64(integer), next.size, integer < 0)
	case next.kind == unsignedField:
		bits := uint64(c.integer(argument))
		c.require(bits>>(8*next.size) == 0, argument, "unsigned overflow")
		l.write(result, bits, next.size, false)
	case next.size == wordBytes:
		l.write(result, math.Float64bits(c.number(argument)), next.size, false)
	default:
		l.write(result, uint64(math.Float32bits(float32(c.number(argument)))), next.size, false)
	}
}

func (l *layout) packString(result *buffer, next field, argument int) {
	c := l.owner
	text := c.text(argument)
	zeros := 0
	switch next.kind {
	case fixedString:
		c.require(len(text) <= next.size, argument, "string longer than given size")
		zeros = next.size - len(text)
	case countedString:
		c.require(len(text)>>(8*next.size) == 0, argument, "string length does not fit in given size")
		l.write(result, uint64(len(text)), next.size, false)
	default:
		c.require(!strings.Contains(text, "\x00"), argument, "string contains zeros")
		zeros = 1
	}
	result.add(text)
	result.pad(0, zeros)
}

func stringPackSize(c call) int {
	fields := newLayout(c)
	total := 0
	for fields.format != "" {
		next := fields.next(total)
		c.require(next.kind != countedString && next.kind != terminatedString, 1, "variable-length format")
		total += next.padding + next.size
		c.require(total <= maxStringBytes, 1, "format result too large")
	}
	return c.results(c.integerValue(total))
}

func stringUnpack(c call) int {
	fields := newLayout(c)
	data := c.text(2)
	offset := startOffset(c.optionalInteger(3, 1), len(data))
	c.require(offset <= len(data), 3, "initial position out of string")
	c.reserve(min(len(fields.format), maxResults), valueBytes)
	count := 0
	for fields.format != "" {
		next := fields.next(offset)
		offset += next.padding
		c.require(offset+next.size <= len(data), 2, "data string too short")
		if !next.holdsValue() {
			offset += next.size
			continue
		}
		if count++; count == maxResults {
			c.raise("stack overflow (too many results)")
		}
		var held lua.LValue
		held, offset = fields.unpackField(next, data, offset)
		c.thread.Push(held)
	}
	return count + c.results(c.integerValue(offset+1))
}

func (l *layout) unpackField(next field, data string, start int) (held lua.LValue, end int) {
	c := l.owner
	end = start + next.size
	switch next.kind {
	case fixedString:
		return c.slice(data, start, end), end
	case terminatedString:
		length := strings.IndexByte(data[start:], 0)
		c.require(length >= 0, 2, "unfinished string for format 'z'")
		return c.slice(data, start, start+length), start + length + 1
	}
	integer := l.read(data[start:end], next.kind == signedField)
	switch {
	case next.kind == countedString:
		c.require(integer >= 0 && integer <= len(data)-end, 2, "data string too short")
		return c.slice(data, end, end+integer), end + integer
	case next.kind != floatField:
		return c.integerValue(integer), end
	case next.size == wordBytes:
		return lua.LNumber(math.Float64frombits(uint64(integer))), end
	}
	return lua.LNumber(math.Float32frombits(uint32(integer))), end
}
