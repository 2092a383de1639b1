package stdlib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxStringBytes is the longest string that the library makes.
const maxStringBytes = 1<<31 - 1

// buffer builds a string, and reserves the memory each time it grows.
type buffer struct {
	owner   call
	builder strings.Builder
}

func (b *buffer) makeRoom(more int) {
	if more <= b.builder.Cap()-b.builder.Len() {
		return
	}
	if more > maxStringBytes-b.builder.Len() {
		b.owner.raise("resulting string too large")
	}
	more = max(more, 32)
	// This is the size that Grow asks for.
	b.owner.reserve(2*b.builder.Cap()+more, 1)
	b.builder.Grow(max(more, b.builder.Cap()-b.builder.Len()+1))
}

func (b *buffer) add(text string) {
	b.makeRoom(len(text))
	b.builder.WriteString(text)
}

func (b *buffer) addByte(character byte) {
	b.makeRoom(1)
	b.builder.WriteByte(character)
}

// pad adds nothing when count is negative.
func (b *buffer) pad(character byte, count int) {
	b.makeRoom(count)
	for step := range count {
		b.owner.tick(step)
		b.builder.WriteByte(character)
	}
}

func (b *buffer) length() int {
	return b.builder.Len()
}

func (b *buffer) value() lua.LValue {
	return lua.LString(b.builder.String())
}

// slice returns part of a string. A small part is copied, so that it does not keep a large whole alive.
func (c call) slice(text string, start, end int) lua.LValue {
	switch length := end - start; {
	case length <= 0:
		return lua.LString("")
	case length == 1:
		return c.characters[text[start]]
	case len(text) > 256 && length < len(text)/2:
		c.reserve(length, 1)
		return lua.LString(strings.Clone(text[start:end]))
	}
	return lua.LString(text[start:end])
}
