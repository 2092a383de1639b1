package text

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/width"
)

// tabCells is the distance between tab stops.
const tabCells = 4

// Glyph is what a reader takes for one character, and where it lies in a line drawn on a grid.
type Glyph struct {
	Text string
	// Column counts the bytes before it, and Cell the cells.
	Column, Cell int
	Cells        int
}

// Glyphs yields the characters of a line.
func Glyphs(line string) iter.Seq[Glyph] {
	return func(yield func(Glyph) bool) {
		for glyph := (Glyph{}); glyph.Column < len(line); {
			rest := line[glyph.Column:]
			switch {
			case rest[0] == '\t':
				glyph.Text, glyph.Cells = rest[:1], tabCells-glyph.Cell%tabCells
			case rest[0] < utf8.RuneSelf && (len(rest) == 1 || rest[1] < utf8.RuneSelf):
				glyph.Text, glyph.Cells = rest[:1], 1
			default:
				glyph.Text = graphemes.FromString(rest).First()
				glyph.Cells = cellsIn(glyph.Text)
			}
			if !yield(glyph) {
				return
			}
			glyph.Column += len(glyph.Text)
			glyph.Cell += glyph.Cells
		}
	}
}

func cellsIn(character string) int {
	if properties, _ := width.LookupString(character); properties.Kind() == width.EastAsianWide || properties.Kind() == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// CellOf returns how many cells of a line come before a column.
func CellOf(line string, column int) (cells int) {
	for glyph := range Glyphs(line) {
		if glyph.Column >= column {
			break
		}
		cells += glyph.Cells
	}
	return cells
}

// ColumnAt returns the place between two characters that is nearest to a distance in cells.
func ColumnAt(line string, cells float32) int {
	for glyph := range Glyphs(line) {
		if cells < float32(glyph.Cell)+float32(glyph.Cells)/2 {
			return glyph.Column
		}
	}
	return len(line)
}

// boundaryBefore returns the last start of a character that is less than column, or 0.
func boundaryBefore(line string, column int) (start int) {
	for glyph := range Glyphs(line) {
		if glyph.Column >= column {
			break
		}
		start = glyph.Column
	}
	return start
}

func boundaryAfter(line string, column int) int {
	for glyph := range Glyphs(line[column:]) {
		return column + len(glyph.Text)
	}
	return len(line)
}

type class int

const (
	space class = iota
	word
	symbol
)

func classOf(character rune) class {
	switch {
	case unicode.IsSpace(character):
		return space
	case character == '_' || unicode.In(character, unicode.Letter, unicode.Digit, unicode.Mark):
		return word
	}
	return symbol
}

func classAfter(line string, column int) class {
	character, _ := utf8.DecodeRuneInString(line[column:])
	return classOf(character)
}

func classBefore(line string, column int) class {
	character, _ := utf8.DecodeLastRuneInString(line[:column])
	return classOf(character)
}

// runStart and runEnd go from a column over all characters of one class.
func runStart(line string, column int, of class) int {
	for column > 0 && classBefore(line, column) == of {
		_, size := utf8.DecodeLastRuneInString(line[:column])
		column -= size
	}
	return column
}

func runEnd(line string, column int, of class) int {
	for column < len(line) && classAfter(line, column) == of {
		column = boundaryAfter(line, column)
	}
	return column
}
