package project

import (
	"errors"
	"slices"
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
	var key toml.Key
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
			key = append(key, step)
			line = firstLine(&meta, key, child)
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

// firstLine returns the line of the value held under a key. A table with no
// header of its own has that of the first key in it.
func firstLine(meta *toml.MetaData, key toml.Key, held toml.Primitive) int {
	if line := probe(meta, held); line > 0 {
		return line
	}
	for _, first := range meta.Keys() {
		if len(first) >= len(key) && slices.Equal(first[:len(key)], key) {
			for _, step := range first[len(key):] {
				held = children(meta, held)[step]
			}
			break
		}
	}
	return probe(meta, held)
}

func probe(meta *toml.MetaData, held toml.Primitive) int {
	probed, _ := errors.AsType[toml.ParseError](meta.PrimitiveDecode(held, &positionProbe{}))
	return probed.Position.Line
}

// positionProbe refuses every value, because an error is the only place where
// the library tells a position.
type positionProbe struct{}

// UnmarshalTOML always fails.
func (*positionProbe) UnmarshalTOML(any) error {
	return errors.ErrUnsupported
}
