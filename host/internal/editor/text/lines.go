package text

import (
	"slices"
	"strings"
)

const commentMark = "--"

// selectedLines leaves out a last line of which nothing is selected.
func (b *Buffer) selectedLines() (first, last int) {
	selected := b.Selection()
	if selected.To.Column == 0 && selected.To.Line > selected.From.Line {
		return selected.From.Line, selected.To.Line - 1
	}
	return selected.From.Line, selected.To.Line
}

func (s selection) lowered(lines int) selection {
	s.anchor.Line += lines
	s.cursor.Line += lines
	return s
}

// DuplicateLines repeats the selected lines, and moves the selection to the copy.
func (b *Buffer) DuplicateLines() {
	first, last := b.selectedLines()
	b.edit(first, last, slices.Repeat(b.lines[first:last+1], 2), b.lowered(last+1-first), alone)
}

// DeleteLines removes the selected lines.
func (b *Buffer) DeleteLines() {
	first, last := b.selectedLines()
	var left []string
	if last+1-first == len(b.lines) {
		left = []string{""}
	}
	at := Position{first, b.cursor.Column}
	b.edit(first, last, left, selection{at, at}, alone)
	b.Select(at, at)
}

// ShiftLines swaps the selected lines with the one below them, or above.
func (b *Buffer) ShiftLines(down bool) {
	first, last := b.selectedLines()
	switch {
	case down && last+1 < len(b.lines):
		b.edit(first, last+1, slices.Concat(b.lines[last+1:last+2], b.lines[first:last+1]), b.lowered(1), alone)
	case !down && first > 0:
		b.edit(first-1, last, slices.Concat(b.lines[first:last+1], b.lines[first-1:first]), b.lowered(-1), alone)
	}
	b.Select(b.anchor, b.cursor)
}

// rewriteLines changes the start of each selected line, and keeps the same text selected.
func (b *Buffer) rewriteLines(rewrite func(string) string) {
	first, last := b.selectedLines()
	lines := slices.Clone(b.lines[first : last+1])
	for index, line := range lines {
		lines[index] = rewrite(line)
	}
	follow := func(at Position) Position {
		if at.Line <= last && (at.Column > 0 || b.anchor == b.cursor) {
			at.Column = max(at.Column+len(lines[at.Line-first])-len(b.lines[at.Line]), 0)
		}
		return at
	}
	if !slices.Equal(lines, b.lines[first:last+1]) {
		b.edit(first, last, lines, selection{follow(b.anchor), follow(b.cursor)}, alone)
	}
}

// Indent moves a selection of several lines one level in. Otherwise it types up to the next level.
func (b *Buffer) Indent() {
	unit, selected := b.indentUnit(), b.Selection()
	if selected.From.Line == selected.To.Line {
		b.Replace(selected, unit[CellOf(b.lines[selected.From.Line], selected.From.Column)%len(unit):])
		return
	}
	b.rewriteLines(func(line string) string {
		if line == "" {
			return line
		}
		return unit + line
	})
}

// Outdent moves the selected lines one level out.
func (b *Buffer) Outdent() {
	unit := b.indentUnit()
	b.rewriteLines(func(line string) string { return outdented(line, unit) })
}

func outdented(line, unit string) string {
	if rest, tabbed := strings.CutPrefix(line, "\t"); tabbed {
		return rest
	}
	return line[min(len(line)-len(strings.TrimLeft(line, " ")), CellOf(unit, len(unit))):]
}

// ToggleComment comments the selected lines out, or back in if they all are. It skips blank ones.
func (b *Buffer) ToggleComment() {
	first, last := b.selectedLines()
	commented, margin := true, -1
	for _, line := range b.lines[first : last+1] {
		if indent := len(indentOf(line)); indent < len(line) {
			commented = commented && strings.HasPrefix(line[indent:], commentMark)
			if margin < 0 || indent < margin {
				margin = indent
			}
		}
	}
	b.rewriteLines(func(line string) string {
		indent := indentOf(line)
		switch {
		case indent == line:
			return line
		case commented:
			return indent + strings.TrimPrefix(line[len(indent)+len(commentMark):], " ")
		}
		return line[:margin] + commentMark + " " + line[margin:]
	})
}

// Copy returns the selection. With none it returns the cursor's whole line, and says so.
func (b *Buffer) Copy() (copied string, wholeLine bool) {
	if b.anchor == b.cursor {
		return b.lines[b.cursor.Line] + "\n", true
	}
	return b.Slice(b.Selection()), false
}

// Cut removes what Copy returns.
func (b *Buffer) Cut() {
	if b.anchor == b.cursor {
		b.DeleteLines()
	} else {
		b.Replace(b.Selection(), "")
	}
}

// Paste replaces the selection. With none, a whole line goes above the cursor's.
func (b *Buffer) Paste(pasted string, wholeLine bool) {
	if !wholeLine || b.anchor != b.cursor {
		b.Replace(b.Selection(), pasted)
		return
	}
	lines := split(pasted + b.lines[b.cursor.Line])
	b.edit(b.cursor.Line, b.cursor.Line, lines, b.lowered(len(lines)-1), alone)
}
