package text_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

// marked reads a text in which | is the cursor, and ^ the anchor if it is elsewhere.
func marked(content string) *text.Buffer {
	buffer := text.New(strings.NewReplacer("|", "", "^", "").Replace(content))
	cursor := positionAt(buffer, strings.Index(strings.ReplaceAll(content, "^", ""), "|"))
	anchor := cursor
	if offset := strings.Index(strings.ReplaceAll(content, "|", ""), "^"); offset >= 0 {
		anchor = positionAt(buffer, offset)
	}
	buffer.Select(anchor, cursor)
	return buffer
}

func positionAt(buffer *text.Buffer, offset int) text.Position {
	before := buffer.String()[:max(offset, 0)]
	return text.Position{Line: strings.Count(before, "\n"), Column: len(before) - strings.LastIndex(before, "\n") - 1}
}

func offsetOf(buffer *text.Buffer, at text.Position) int {
	return len(strings.Join(strings.SplitAfter(buffer.String(), "\n")[:at.Line], "")) + at.Column
}

func marks(buffer *text.Buffer) string {
	content, anchor, cursor := buffer.String(), offsetOf(buffer, buffer.Anchor()), offsetOf(buffer, buffer.Cursor())
	switch {
	case anchor < cursor:
		return content[:anchor] + "^" + content[anchor:cursor] + "|" + content[cursor:]
	case anchor > cursor:
		return content[:cursor] + "|" + content[cursor:anchor] + "^" + content[anchor:]
	}
	return content[:cursor] + "|" + content[cursor:]
}

type action = func(*text.Buffer)

func typing(typed string) action {
	return func(b *text.Buffer) {
		for index, line := range strings.Split(typed, "\n") {
			if index > 0 {
				b.NewLine()
			}
			b.Type(line)
		}
	}
}

func move(motion text.Motion) action  { return func(b *text.Buffer) { b.Move(motion, false) } }
func erase(motion text.Motion) action { return func(b *text.Buffer) { b.Erase(motion) } }
func lines(count int) action          { return func(b *text.Buffer) { b.MoveLines(count, false) } }
func shift(down bool) action          { return func(b *text.Buffer) { b.ShiftLines(down) } }

func match(wanted string, backward bool) action {
	return func(b *text.Buffer) { b.SelectMatch(b.Find(text.Query{Text: wanted}), backward) }
}

func all(actions ...action) action {
	return func(b *text.Buffer) {
		for _, each := range actions {
			each(b)
		}
	}
}

func cutAndPaste(between action) action {
	return func(b *text.Buffer) {
		copied, wholeLine := b.Copy()
		b.Cut()
		between(b)
		b.Paste(copied, wholeLine)
	}
}

type example struct {
	name, before string
	act          action
	after        string
}

func examples() []example {
	undo, comment := (*text.Buffer).Undo, (*text.Buffer).ToggleComment
	return []example{
		{"an accent goes with its letter", "e\u0301|x", move(text.Left), "|e\u0301x"},
		{"a joined emoji is rubbed out whole", "a👩‍👩‍👧|", erase(text.Left), "a|"},
		{"left leaves a selection by its start", "a^bc|", move(text.Left), "a|bc"},
		{"a word ends at a dot", "|größe.x", move(text.WordRight), "größe|.x"},
		{"a word is rubbed out with its spaces", "one two  |", erase(text.WordLeft), "one |"},
		{"home stops at the indentation", "  ab|", move(text.LineStart), "  |ab"},
		{"home then goes to the margin", "  |ab", move(text.LineStart), "|  ab"},
		{"the column outlasts a short line", "abcd|\n\n日本語", all(lines(1), lines(1)), "abcd\n\n日本|語"},
		{"delete joins lines", "a|\nb", erase(text.Right), "a|b"},
		{"backspace takes a level", "    |a", erase(text.Left), "  |a"},
		{"blocks indent and close", "|", typing("function f()\nif a then\nb()\nelseif c then\nd()\nelse\ne()\nend\nend"),
			"function f()\n  if a then\n    b()\n  elseif c then\n    d()\n  else\n    e()\n  end\nend|"},
		{"a name may start like end", "do\n  |", typing("ending = 1"), "do\n  ending = 1|"},
		{"an end that is out stays", "do\n  do\n    a()\n  |", typing("end"), "do\n  do\n    a()\n  end|"},
		{"a closed block does not indent", "if a then b() end|", typing("\n"), "if a then b() end\n|"},
		{"strings and comments do not indent", `a = "\"do" -- then|`, typing("\n"), "a = \"\\\"do\" -- then\n|"},
		{"tabs are followed", "do\n\tdo|", typing("\n"), "do\n\tdo\n\t\t|"},
		{"braces open out", "a = {|}", typing("\n"), "a = {\n  |\n}"},
		{"undo takes a word", "|", all(typing("one two"), undo), "one |"},
		{"moving ends a step", "|", all(typing("ab"), move(text.Left), typing("c"), undo), "a|b"},
		{"undo selects again", "^ab|c", all(typing("xy"), undo), "^ab|c"},
		{"lines are duplicated", "^a\nb|\nc", (*text.Buffer).DuplicateLines, "a\nb\n^a\nb|\nc"},
		{"the last line is deleted", "a\nb|", (*text.Buffer).DeleteLines, "a|"},
		{"the only line is emptied", "a|", (*text.Buffer).DeleteLines, "|"},
		{"a line moves down", "a|\nb", shift(true), "b\na|"},
		{"the top line stays", "a|\nb", shift(false), "a|\nb"},
		{"comments line up", "^  a\n\n    b\n|c", comment, "^  -- a\n\n  --   b\n|c"},
		{"comments come off", "^  -- a\n--b|", comment, "^  a\nb|"},
		{"several lines indent", "^a\nb|", (*text.Buffer).Indent, "^  a\n  b|"},
		{"several lines outdent", "^   a\n b|", (*text.Buffer).Outdent, "^ a\nb|"},
		{"a cut line is pasted above", "a\nb|b\nc", cutAndPaste(lines(-1)), "bb\na|\nc"},
		{"pasted endings are made plain", "|", func(b *text.Buffer) { b.Paste("a\r\nb\rc", false) }, "a\nb\nc|"},
		{"finding goes round in any case", "É é|", match("é", false), "^É| é"},
		{"finding goes back", "a a ^a|", match("a", true), "a ^a| a"},
		{"replacing does not feed itself", "|a A\naa", func(b *text.Buffer) { b.ReplaceAll(text.Query{Text: "a", MatchCase: true}, "ab") }, "|ab A\nabab"},
		{"a new text keeps the cursor by its words", "a\nb|c", func(b *text.Buffer) { b.SetText("x\ny\na\nbc") }, "x\ny\na\nb|c"},
	}
}

func TestEachCommandLeavesTheTextAndSelectionAsExpected(t *testing.T) {
	for _, each := range examples() {
		buffer := marked(each.before)
		if each.act(buffer); marks(buffer) != each.after {
			t.Errorf("%s: got %q, want %q", each.name, marks(buffer), each.after)
		}
	}
}

func TestAnyRunOfCommandsIsUndoneAndRedone(t *testing.T) {
	const start, length = "do\n\ta = 'é'\nend\n", 60
	actions := examples()
	for seed := range uint64(300) {
		random, buffer := rand.New(rand.NewPCG(seed, 0)), text.New(start)
		anywhere := func() text.Position { return text.Position{Line: random.IntN(8) - 1, Column: random.IntN(12)} }
		for range length {
			if random.IntN(3) == 0 {
				buffer.Select(anywhere(), anywhere())
			}
			actions[random.IntN(len(actions))].act(buffer)
			if shown := marks(buffer); !utf8.ValidString(shown) || strings.Count(buffer.Slice(buffer.Selection()), "\r") > 0 {
				t.Fatalf("seed %d: a character is cut in %q", seed, shown)
			}
		}
		buffer.Type("z")
		end := buffer.String()
		for _, leg := range []struct {
			step action
			want string
		}{{(*text.Buffer).Undo, start}, {(*text.Buffer).Redo, end}} {
			for range length * 40 {
				leg.step(buffer)
			}
			if buffer.String() != leg.want {
				t.Fatalf("seed %d: got %q, want %q", seed, buffer.String(), leg.want)
			}
		}
	}
}
