package text

import (
	"slices"
	"strings"
)

const (
	// defaultIndent is one level in a text that has no indented line to go by.
	defaultIndent = "  "
	// widestIndent is the most spaces that are taken for one level.
	widestIndent = 4
)

func indentOf(line string) string {
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indentUnit goes by the first line that is indented under a block.
func (b *Buffer) indentUnit() string {
	for index, line := range b.lines[1:] {
		indent := indentOf(line)
		switch {
		case indent == "" || indent == line || indentOf(b.lines[index]) != "" || !opensBlock(b.lines[index]):
		case indent[0] == '\t':
			return "\t"
		case len(indent) > 1 && len(indent) <= widestIndent:
			return indent
		}
	}
	return defaultIndent
}

// blockTokens returns a line's names and brackets, less those in its strings and its comment.
func blockTokens(line string) (tokens []string) {
	for at := 0; at < len(line) && !strings.HasPrefix(line[at:], commentMark); {
		end := max(runEnd(line, at, word), at+1)
		if quote := line[at]; quote == '"' || quote == '\'' || quote == '`' {
			for ; end < len(line) && line[end] != quote; end++ {
				if line[end] == '\\' {
					end++
				}
			}
			end++
		} else if quote != ' ' && quote != '\t' {
			tokens = append(tokens, line[at:end])
		}
		at = end
	}
	return tokens
}

// opensBlock reports whether a line of Lua leaves a block or a bracket open.
func opensBlock(line string) bool {
	depth := 0
	for _, token := range blockTokens(line) {
		switch token {
		case "then", "do", "function", "repeat", "{", "(":
			depth++
		case "end", "until", "elseif", "}", ")":
			depth = max(depth-1, 0)
		case "else":
			depth = max(depth, 1)
		}
	}
	return depth > 0
}

// aligned moves a line that closes a block one level out, unless it is out already.
func (b *Buffer) aligned(index int, line string) string {
	tokens := blockTokens(line)
	if len(tokens) == 0 || !slices.Contains([]string{"end", "else", "elseif", "until", "}", ")"}, tokens[0]) ||
		!strings.HasPrefix(line[len(indentOf(line)):], tokens[0]) {
		return line
	}
	for _, above := range slices.Backward(b.lines[:index]) {
		inside := indentOf(above)
		if inside == above {
			continue
		}
		unit := b.indentUnit()
		if opensBlock(above) {
			inside += unit
		}
		if indentOf(line) == inside {
			return outdented(line, unit)
		}
		break
	}
	return line
}

// Type replaces the selection with typed text. A word and the spaces after it are one step.
// A word that closes a block moves its line out, and back in if it turns out to be the start of a name.
func (b *Buffer) Type(typed string) {
	for _, character := range typed {
		selected := b.Selection()
		before := b.lines[selected.From.Line][:selected.From.Column]
		if classOf(character) != space && classBefore(before, len(before)) == space {
			b.merging = alone
		}
		head, code := before+string(character), before[len(indentOf(before)):]
		if selected.Empty() && selected.To == b.lineEnd(selected.To.Line) && runEnd(code, 0, word) == len(code) {
			if b.merging == typing && b.movedOut != "" && classOf(character) == word {
				head = b.movedOut + code + string(character)
			}
			moved := b.aligned(selected.From.Line, head)
			if b.movedOut = ""; moved != head {
				b.movedOut = indentOf(head)
			}
			b.replace(Range{Position{Line: selected.From.Line}, selected.To}, moved, typing)
			continue
		}
		b.movedOut = ""
		b.replace(selected, string(character), typing)
	}
}

// NewLine breaks the line and indents the new one, a level deeper if a block has been opened.
func (b *Buffer) NewLine() {
	selected := b.Selection()
	head, tail := b.lines[selected.From.Line][:selected.From.Column], b.lines[selected.To.Line][selected.To.Column:]
	outer := indentOf(head)
	lines := []string{head, outer}
	if outer == head {
		lines[0] = ""
	} else {
		tail = strings.TrimLeft(tail, " \t")
	}
	if opensBlock(head) {
		lines[1] += b.indentUnit()
		if strings.HasPrefix(tail, "}") || strings.HasPrefix(tail, ")") || tail[:runEnd(tail, 0, word)] == "end" {
			lines = append(lines, outer)
		}
	}
	at := Position{selected.From.Line + 1, len(lines[1])}
	lines[len(lines)-1] += tail
	b.edit(selected.From.Line, selected.To.Line, lines, selection{at, at}, alone)
}

// Erase removes the selection, or with none what a motion would pass. Left in the indentation removes a level.
func (b *Buffer) Erase(motion Motion) {
	if b.anchor != b.cursor {
		b.Replace(b.Selection(), "")
		return
	}
	to := b.reach(motion)
	if head := b.lines[b.cursor.Line][:b.cursor.Column]; motion == Left && head != "" && strings.Trim(head, " ") == "" {
		to.Column -= to.Column % len(b.indentUnit())
	}
	if to.Compare(b.cursor) < 0 {
		b.replace(Range{to, b.cursor}, "", erasing)
	} else {
		b.replace(Range{b.cursor, to}, "", erasing)
	}
}
