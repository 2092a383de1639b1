package gui

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

// editor is one line that is being typed. Places count characters as a reader does, so a letter keeps its accents.
type editor struct {
	characters []string
	// The selection lies between the anchor and the caret.
	caret, anchor int
	// scroll is how many points of the text are hidden to the left.
	scroll float64
	// idle is the seconds since the caret moved.
	idle float64
}

func characters(text string) []string {
	var split []string
	var segments segmenter.Segmenter
	segments.Init([]rune(text))
	for graphemes := segments.GraphemeIterator(); graphemes.Next(); {
		split = append(split, string(graphemes.Grapheme().Text))
	}
	return split
}

// oneLine makes spaces of line breaks and tabs, and drops other control characters.
func oneLine(text string) string {
	return strings.Map(func(character rune) rune {
		switch {
		case character == '\n' || character == '\t' || unicode.In(character, unicode.Zl, unicode.Zp):
			return ' '
		case unicode.IsControl(character):
			return -1
		default:
			return character
		}
	}, text)
}

func (e *editor) text() string {
	return strings.Join(e.characters, "")
}

// follow takes a text that a script may have changed, and then puts the caret at its end.
func (e *editor) follow(text string) {
	if text != e.text() {
		e.characters = characters(text)
		e.move(len(e.characters), false)
	}
}

func (e *editor) selection() (from, to int) {
	return min(e.caret, e.anchor), max(e.caret, e.anchor)
}

func (e *editor) selected() string {
	from, to := e.selection()
	return strings.Join(e.characters[from:to], "")
}

func (e *editor) move(to int, extending bool) {
	if e.caret, e.idle = min(max(to, 0), len(e.characters)), 0; !extending {
		e.anchor = e.caret
	}
}

func (e *editor) selectAll() {
	e.anchor, e.caret = 0, len(e.characters)
}

func (e *editor) selectWord() {
	e.anchor, e.caret = e.skip(e.caret, -1, false), e.skip(e.caret, 1, false)
}

// skip passes over spaces, or over all else, in a direction of 1 or -1.
func (e *editor) skip(place, direction int, spaces bool) int {
	for {
		next := place + min(direction, 0)
		if next < 0 || next >= len(e.characters) || (e.characters[next] == " ") != spaces {
			return place
		}
		place += direction
	}
}

// beside returns the place a character or a word from the caret.
func (e *editor) beside(direction int, word bool) int {
	if word {
		return e.skip(e.skip(e.caret, direction, true), direction, false)
	}
	return e.caret + direction
}

func (e *editor) arrow(direction int, word, extending bool) {
	from, to := e.selection()
	switch {
	case from == to || extending || word:
		e.move(e.beside(direction, word), extending)
	case direction < 0:
		e.move(from, false)
	default:
		e.move(to, false)
	}
}

func (e *editor) erase(direction int, word bool) {
	if e.caret == e.anchor {
		e.move(e.beside(direction, word), true)
	}
	e.insert("", 0)
}

// insert replaces the selection with as much of a text as keeps the line within a limit.
func (e *editor) insert(text string, limit int) {
	from, to := e.selection()
	after := strings.Join(e.characters[to:], "")
	before := strings.Join(e.characters[:from], "")
	room := max(longestText-len(before)-len(after), 0)
	// An accent joins the letter before it, so the characters are counted afresh.
	head := characters(before + oneLine(strings.ToValidUTF8(text[:min(len(text), room)], "")))
	head = slices.Clip(head[:min(len(head), max(limit-(len(e.characters)-to), from))])
	e.characters = characters(strings.Join(head, "") + after)
	e.move(len(head), false)
}
