// Package text is the model of a code editor: lines, a selection, undo, and the commands that change them.
// It knows nothing of windows or files.
package text

import (
	"cmp"
	"slices"
	"strings"
)

// Position is a place between two characters. Both count from 0, and Column counts bytes.
type Position struct {
	Line, Column int
}

// Compare orders positions as [cmp.Compare] does numbers.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
}

// Range is the text between two positions, of which From is not the later.
type Range struct {
	From, To Position
}

// Empty reports whether the range holds nothing.
func (r Range) Empty() bool {
	return r.From == r.To
}

// selection has its cursor at the end that moves.
type selection struct {
	anchor, cursor Position
}

// Buffer is a text with one selection. Its lines end in "\n" alone, whatever it is given.
type Buffer struct {
	selection
	history
	lines    []string
	revision uint64
	// goal is the cell that moving up and down aims for, or -1.
	goal int
	// movedOut is the indentation that the last character typed took from its line, or "".
	movedOut string
}

// New returns a buffer with the cursor at its start and nothing to undo.
func New(content string) *Buffer {
	return &Buffer{lines: split(content), revision: 1, goal: -1}
}

func split(content string) []string {
	content = strings.ReplaceAll(strings.ToValidUTF8(content, "\uFFFD"), "\r\n", "\n")
	return strings.Split(strings.ReplaceAll(content, "\r", "\n"), "\n")
}

// Lines returns the lines, of which there is at least one. The next edit may change the slice.
func (b *Buffer) Lines() []string {
	return b.lines
}

// String returns the whole text.
func (b *Buffer) String() string {
	return strings.Join(b.lines, "\n")
}

// Revision rises whenever the text changes, and is never 0.
func (b *Buffer) Revision() uint64 {
	return b.revision
}

// Cursor returns the end of the selection that moves.
func (b *Buffer) Cursor() Position {
	return b.cursor
}

// Anchor returns the end of the selection that stays.
func (b *Buffer) Anchor() Position {
	return b.anchor
}

// Selection returns what is selected.
func (b *Buffer) Selection() Range {
	if b.anchor.Compare(b.cursor) > 0 {
		return Range{b.cursor, b.anchor}
	}
	return Range{b.anchor, b.cursor}
}

// End returns the place after the last character.
func (b *Buffer) End() Position {
	return b.lineEnd(len(b.lines) - 1)
}

func (b *Buffer) lineEnd(line int) Position {
	return Position{line, len(b.lines[line])}
}

// clamp returns the nearest place that exists, and is not inside a character.
func (b *Buffer) clamp(at Position) Position {
	switch {
	case at.Line < 0:
		return Position{}
	case at.Line >= len(b.lines):
		return b.End()
	case at.Column >= len(b.lines[at.Line]):
		return b.lineEnd(at.Line)
	}
	return Position{at.Line, boundaryBefore(b.lines[at.Line], at.Column+1)}
}

// Select selects from one place to another, or as near as exists.
func (b *Buffer) Select(anchor, cursor Position) {
	b.selection = selection{b.clamp(anchor), b.clamp(cursor)}
	b.goal, b.merging = -1, alone
}

// Slice returns a part of the text.
func (b *Buffer) Slice(part Range) string {
	if part.From.Line == part.To.Line {
		return b.lines[part.From.Line][part.From.Column:part.To.Column]
	}
	lines := slices.Clone(b.lines[part.From.Line : part.To.Line+1])
	lines[0], lines[len(lines)-1] = lines[0][part.From.Column:], lines[len(lines)-1][:part.To.Column]
	return strings.Join(lines, "\n")
}

// Replace puts text in the place of a range as one step, and leaves the cursor after it.
func (b *Buffer) Replace(part Range, with string) {
	b.replace(part, with, alone)
}

func (b *Buffer) replace(part Range, with string, kind editKind) {
	if part.Empty() && with == "" {
		return
	}
	lines := split(with)
	last := len(lines) - 1
	lines[0] = b.lines[part.From.Line][:part.From.Column] + lines[0]
	end := Position{part.From.Line + last, len(lines[last])}
	lines[last] += b.lines[part.To.Line][part.To.Column:]
	b.edit(part.From.Line, part.To.Line, lines, selection{end, end}, kind)
}

// SetText replaces the whole text as one step. The cursor stays by the same words, as far as it can.
func (b *Buffer) SetText(content string) {
	lines := split(content)
	shared := min(len(lines), len(b.lines))
	head, tail := 0, 0
	for head < shared && lines[head] == b.lines[head] {
		head++
	}
	for head+tail < shared && lines[len(lines)-1-tail] == b.lines[len(b.lines)-1-tail] {
		tail++
	}
	at := b.cursor
	if at.Line >= len(b.lines)-tail {
		at.Line += len(lines) - len(b.lines)
	} else if at.Line < len(lines) {
		at.Column = max(at.Column+len(indentOf(lines[at.Line]))-len(indentOf(b.lines[at.Line])), 0)
	}
	if head < len(lines) || head < len(b.lines) {
		b.edit(head, len(b.lines)-1-tail, lines[head:len(lines)-tail], selection{at, at}, alone)
		b.Select(at, at)
	}
}
