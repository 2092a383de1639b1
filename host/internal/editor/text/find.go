package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Query is a text to find within a line. It is not a pattern.
type Query struct {
	Text      string
	MatchCase bool
}

// folded is in lower case but for the few letters whose length that would change, so that columns hold.
func folded(line string) string {
	return strings.Map(func(character rune) rune {
		if lower := unicode.ToLower(character); utf8.RuneLen(lower) == utf8.RuneLen(character) {
			return lower
		}
		return character
	}, line)
}

// Find returns every match, in order.
func (b *Buffer) Find(query Query) (matches []Range) {
	wanted := query.Text
	if wanted == "" {
		return nil
	}
	if !query.MatchCase {
		wanted = folded(wanted)
	}
	for index, line := range b.lines {
		if !query.MatchCase {
			line = folded(line)
		}
		for column := 0; ; column += len(wanted) {
			found := strings.Index(line[column:], wanted)
			if found < 0 {
				break
			}
			column += found
			matches = append(matches, Range{Position{index, column}, Position{index, column + len(wanted)}})
		}
	}
	return matches
}

// FirstFrom returns the index of the first match that starts at a position or later, or their number.
func FirstFrom(matches []Range, at Position) int {
	index, _ := slices.BinarySearchFunc(matches, at, func(match Range, at Position) int { return match.From.Compare(at) })
	return index
}

// SelectMatch selects the match after the selection, or the one before. It goes round at the ends.
func (b *Buffer) SelectMatch(matches []Range, backward bool) {
	if len(matches) == 0 {
		return
	}
	index := FirstFrom(matches, b.Selection().To)
	if backward {
		index = FirstFrom(matches, b.Selection().From) - 1 + len(matches)
	}
	b.Select(matches[index%len(matches)].From, matches[index%len(matches)].To)
}

// ReplaceAll replaces every match as one step, and returns how many there were.
func (b *Buffer) ReplaceAll(query Query, with string) int {
	var changed strings.Builder
	matches, at := b.Find(query), Position{}
	for _, match := range matches {
		changed.WriteString(b.Slice(Range{at, match.From}))
		changed.WriteString(with)
		at = match.To
	}
	b.SetText(changed.String() + b.Slice(Range{at, b.End()}))
	return len(matches)
}
