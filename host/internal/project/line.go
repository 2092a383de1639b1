package project

import (
	"errors"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// lineOf returns the line of the value at a path in valid TOML, or of the
// nearest table or list around it. It is 0 when only the file itself is.
//
// The library keeps one position for each dotted key, so the last [[table]] of
// a list hides those before it. The text is cut short until the one wanted is
// the last.
func lineOf(text string, at keyPath) int {
	for {
		found, hiddenBy := locate(text, at)
		if hiddenBy == 0 {
			return found
		}
		lines := strings.SplitAfterN(text, "\n", hiddenBy)
		if !strings.HasPrefix(strings.TrimSpace(lines[len(lines)-1]), "[[") {
			return hiddenBy // The list is written inline, and this is where it starts.
		}
		text = strings.Join(lines[:len(lines)-1], "")
	}
}

// locate follows a path as far as it leads. If it passes through a list by an
// item that is not the last, hiddenBy is the line that the library has for the list.
func locate(text string, at keyPath) (line, hiddenBy int) {
	var current toml.Primitive
	meta, err := toml.Decode(text, &current)
	if err != nil {
		return 0, 0
	}
	for _, step := range at {
		var list []toml.Primitive
		if index, err := strconv.Atoi(step); err == nil && meta.PrimitiveDecode(current, &list) == nil && len(list) > 0 {
			if index < len(list)-1 {
				return 0, line
			}
			current = list[len(list)-1]
			continue
		}
		child, found := children(&meta, current)[step]
		if found {
			current = child
			line = firstLine(&meta, child)
		}
	}
	return line, 0
}

// children returns a table's values, and nothing for any other value.
func children(meta *toml.MetaData, parent toml.Primitive) map[string]toml.Primitive {
	var table map[string]toml.Primitive
	if meta.PrimitiveDecode(parent, &table) != nil {
		return nil
	}
	return table
}

// firstLine gives a table with no header of its own the line of its first key.
func firstLine(meta *toml.MetaData, held toml.Primitive) int {
	if probed, ok := errors.AsType[toml.ParseError](meta.PrimitiveDecode(held, &positionProbe{})); ok && probed.Position.Line > 0 {
		return probed.Position.Line
	}
	first := 0
	for _, child := range children(meta, held) {
		if line := firstLine(meta, child); first == 0 || line < first {
			first = line
		}
	}
	return first
}

// positionProbe refuses every value, because an error is the only place where
// the library tells a position.
type positionProbe struct{}

// UnmarshalTOML always fails.
func (*positionProbe) UnmarshalTOML(any) error {
	return errors.ErrUnsupported
}
