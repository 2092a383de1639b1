package text

// Motion is a way to get from the cursor to another place.
type Motion int

// The motions. LineStart goes to the end of the indentation, or from there to the margin.
const (
	Left Motion = iota
	Right
	WordLeft
	WordRight
	LineStart
	LineEnd
	TextStart
	TextEnd
)

func (b *Buffer) reach(motion Motion) Position {
	at, line := b.cursor, b.lines[b.cursor.Line]
	switch {
	case (motion == Left || motion == WordLeft) && at.Column == 0 && at.Line > 0:
		return b.lineEnd(at.Line - 1)
	case (motion == Right || motion == WordRight) && at.Column == len(line):
		return b.clamp(Position{Line: at.Line + 1})
	}
	switch motion {
	case Left:
		at.Column = boundaryBefore(line, at.Column)
	case Right:
		at.Column = boundaryAfter(line, at.Column)
	case WordLeft:
		at.Column = runStart(line, at.Column, space)
		at.Column = runStart(line, at.Column, classBefore(line, at.Column))
	case WordRight:
		at.Column = runEnd(line, at.Column, space)
		at.Column = runEnd(line, at.Column, classAfter(line, at.Column))
	case LineStart:
		if at.Column = len(indentOf(line)); at == b.cursor {
			at.Column = 0
		}
	case LineEnd:
		at.Column = len(line)
	case TextStart:
		return Position{}
	case TextEnd:
		return b.End()
	}
	return at
}

// MoveTo moves the cursor, and unless extend is set the anchor too.
func (b *Buffer) MoveTo(to Position, extend bool) {
	if extend {
		b.Select(b.anchor, to)
	} else {
		b.Select(to, to)
	}
}

// Move is MoveTo by a motion. Left and Right leave a selection by its ends.
func (b *Buffer) Move(motion Motion, extend bool) {
	selected, to := b.Selection(), b.reach(motion)
	switch {
	case extend || selected.Empty():
	case motion == Left:
		to = selected.From
	case motion == Right:
		to = selected.To
	}
	b.MoveTo(to, extend)
}

// MoveLines moves down, or up if count is negative. The cursor finds its cell again after shorter lines.
func (b *Buffer) MoveLines(count int, extend bool) {
	goal, to := b.goal, Position{Line: b.cursor.Line + count}
	if goal < 0 {
		goal = CellOf(b.lines[b.cursor.Line], b.cursor.Column)
	}
	if to.Line >= 0 && to.Line < len(b.lines) {
		to.Column = ColumnAt(b.lines[to.Line], float32(goal))
	}
	b.MoveTo(to, extend)
	b.goal = goal
}

// WordAt returns the word that touches a position, or else the run of spaces or symbols there.
func (b *Buffer) WordAt(at Position) Range {
	line := b.lines[at.Line]
	of := classAfter(line, at.Column)
	if at.Column == len(line) || classBefore(line, at.Column) == word {
		of = classBefore(line, at.Column)
	}
	return Range{Position{at.Line, runStart(line, at.Column, of)}, Position{at.Line, runEnd(line, at.Column, of)}}
}

// WordStart returns where the word before the cursor begins, which is the cursor if there is none.
func (b *Buffer) WordStart() Position {
	return Position{b.cursor.Line, runStart(b.lines[b.cursor.Line], b.cursor.Column, word)}
}

// LineAt returns a position's line with its ending.
func (b *Buffer) LineAt(at Position) Range {
	return Range{Position{Line: at.Line}, b.clamp(Position{Line: at.Line + 1})}
}
