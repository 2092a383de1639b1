package handbook

import (
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
)

// Face is a style of type.
type Face int

// The faces. Code is that of a block of code, and Mono that of code within a sentence.
const (
	Regular Face = iota
	Bold
	Mono
	Code
	Subheading
	Heading
	Title
)

// Measure returns the size of some text in a face.
type Measure func(face Face, text string) (width, height float32)

// Rect is a part of a sheet, from its top left corner.
type Rect struct{ X, Y, Width, Height float32 }

// Piece is text on one line.
type Piece struct {
	Rect
	Text string
	Face Face
	// Link is for [Book.Follow], or "".
	Link string
	// Class colours Lua in the face Code.
	Class assist.Class
}

// Box lies behind the pieces. One with Code is the ground of that block of code; any other is a rule.
type Box struct {
	Rect
	Code string
}

// Sheet is a page, laid out.
type Sheet struct {
	Pieces []Piece
	Boxes  []Box
	// Tops holds the Y of each block, as a [Spot] counts them.
	Tops   []float32
	Height float32
}

type typesetter struct {
	Sheet
	measure Measure
	// em is the height of ordinary text, the unit of all spacing.
	em float32
}

// Layout sets a page in a width.
func (p *Page) Layout(width float32, measure Measure) Sheet {
	setter := &typesetter{measure: measure}
	_, setter.em = measure(Regular, "M")
	for index := range p.blocks {
		each := &p.blocks[index]
		left := float32(each.depth) * 1.5 * setter.em
		if index > 0 && each.kind == heading {
			setter.Height += setter.em
		} else if index > 0 && each.depth > 0 && p.blocks[index-1].depth > 0 {
			setter.Height -= setter.em / 2
		}
		setter.Tops = append(setter.Tops, setter.Height)
		setter.flow([]Piece{{Text: each.bullet}}, left-1.2*setter.em, setter.Height, width)
		switch each.kind {
		case code:
			setter.code(each, left, width-left)
		case table:
			setter.table(each.rows, left, width-left)
		default:
			setter.Height = setter.flow(pieces(each.runs), left, setter.Height, width-left)
		}
		setter.Height += 0.6 * setter.em
	}
	return setter.Sheet
}

func pieces(runs []run) []Piece {
	var made []Piece
	for _, each := range runs {
		if last := len(made) - 1; last >= 0 && made[last].Face == each.face && made[last].Link == each.link {
			made[last].Text += each.text
		} else {
			made = append(made, Piece{Text: each.text, Face: each.face, Link: each.link})
		}
	}
	return made
}

// words splits text after each blank, and inside a word that is wider than a line.
func (t *typesetter) words(piece Piece, width float32) (words []string) {
	for word := range strings.SplitAfterSeq(piece.Text, " ") {
		if wide, _ := t.measure(piece.Face, strings.TrimSuffix(word, " ")); wide > width {
			words = append(words, strings.Split(word, "")...)
		} else if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// flow sets text in lines, and returns the Y below the last.
func (t *typesetter) flow(text []Piece, left, y, width float32) float32 {
	const leading = 1.3
	x, tallest := left, t.em
	for _, piece := range text {
		continues := false
		for _, word := range t.words(piece, width) {
			wide, tall := t.measure(piece.Face, word)
			if x+wide > left+width && x > left {
				if bare, _ := t.measure(piece.Face, strings.TrimSuffix(word, " ")); x+bare > left+width {
					x, y, continues = left, y+leading*tallest, false
				}
			}
			if continues {
				last := &t.Pieces[len(t.Pieces)-1]
				last.Text += word
				last.Width, _ = t.measure(piece.Face, last.Text)
				x = last.X + last.Width
			} else {
				t.Pieces = append(t.Pieces, Piece{Rect{x, y, wide, tall}, word, piece.Face, piece.Link, piece.Class})
				x += wide
			}
			tallest, continues = max(tallest, tall), true
		}
	}
	return y + leading*tallest
}

func (t *typesetter) code(written *block, left, width float32) {
	padding, top := t.em/2, t.Height
	y := top + padding
	var state assist.State
	for _, line := range written.lines {
		line = strings.ReplaceAll(line, "\t", "    ")
		spans := []assist.Span{{End: len(line)}}
		if written.isLua {
			spans, state = assist.Highlight(nil, line, state)
		}
		var text []Piece
		done := 0
		for _, span := range spans {
			text = append(text, Piece{Text: line[done:span.End], Face: Code, Class: span.Class})
			done = span.End
		}
		y = t.flow(text, left+padding, y, width-2*padding)
	}
	t.Height = y + padding/2
	t.Boxes = append(t.Boxes, Box{Rect{left, top, width, t.Height - top}, strings.Join(written.lines, "\n") + "\n"})
}

func (t *typesetter) table(rows [][][]run, left, width float32) {
	widths := t.columnWidths(rows, width)
	for _, row := range rows {
		x, top := left, t.Height+t.em/4
		for column, cell := range row[:min(len(row), len(widths))] {
			t.Height = max(t.Height, t.flow(pieces(cell), x, top, widths[column]-t.em))
			x += widths[column]
		}
		t.Boxes = append(t.Boxes, Box{Rect: Rect{left, t.Height, x - left, 1}})
	}
}

// columnWidths gives narrow columns all that they want, and the others equal shares of the rest.
func (t *typesetter) columnWidths(rows [][][]run, room float32) []float32 {
	widths := make([]float32, len(rows[0]))
	for _, row := range rows {
		for column, cell := range row[:min(len(row), len(widths))] {
			wanted := 1.5 * t.em
			for _, each := range cell {
				wide, _ := t.measure(each.face, each.text)
				wanted += wide
			}
			widths[column] = max(widths[column], wanted)
		}
	}
	share := room
	for rank, wanted := range slices.Sorted(slices.Values(widths)) {
		if share = room / float32(len(widths)-rank); wanted > share {
			break
		}
		room -= wanted
	}
	for column := range widths {
		widths[column] = min(widths[column], share)
	}
	return widths
}
