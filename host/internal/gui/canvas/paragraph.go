package canvas

import (
	"math"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/text/unicode/norm"
)

const (
	tabSpaces = 4
	newlines  = "\n\r\v\f\u0085\u2028\u2029"
	// wrapSlack, in points, lets text fit a box that was sized from its own width, despite rounding.
	wrapSlack = 1e-3
)

// Paragraph is text that has been set in lines. The zero Paragraph is empty.
type Paragraph struct {
	// Width is that of the widest line, without the spaces at its end.
	Width, Height, LineHeight float64

	text        string
	face        *Face
	size, limit float64
	ascent      float64
	glyphs      []placedGlyph
	clusters    []cluster
	lines       []line
	length      float64
}

// placedGlyph lies at x along the text, as if that were one line.
type placedGlyph struct {
	*glyph
	x     float64
	blank bool
}

// cluster is what a reader takes for one character.
type cluster struct {
	firstGlyph  int
	left, right float64
	blank       bool
	// A line may end after a cluster with mayBreak, and does after one with newline.
	mayBreak, newline bool
}

// line is a span of glyphs that begins at origin along the text.
type line struct {
	first, end    int
	origin, width float64
}

// Set lays out text at a size, in lines no wider than a limit. It repeats no work that the last call did.
func (p *Paragraph) Set(text string, face *Face, size, limit float64) {
	if text != p.text || face != p.face || size != p.size {
		p.text, p.face, p.size = text, face, size
		p.shape()
	} else if limit == p.limit {
		return
	}
	p.limit = limit
	p.wrap()
}

func (p *Paragraph) shape() {
	p.ascent, p.LineHeight = p.face.fonts[0].ascent*p.size, p.face.fonts[0].height*p.size
	p.glyphs, p.clusters, p.length = p.glyphs[:0], p.clusters[:0], 0
	var segments segmenter.Segmenter
	segments.Init([]rune(p.text))
	lines, lineEnd := segments.LineIterator(), 0
	for graphemes := segments.GraphemeIterator(); graphemes.Next(); {
		grapheme := graphemes.Grapheme()
		first, end := grapheme.Text[0], grapheme.Offset+len(grapheme.Text)
		for lineEnd < end && lines.Next() {
			lineEnd = lines.Line().Offset + len(lines.Line().Text)
		}
		added := cluster{
			firstGlyph: len(p.glyphs), left: p.length,
			blank: unicode.IsSpace(first), mayBreak: end == lineEnd, newline: strings.ContainsRune(newlines, first),
		}
		if !added.newline {
			p.place(norm.NFC.String(string(grapheme.Text)))
		}
		added.right = p.length
		p.clusters = append(p.clusters, added)
	}
}

// place adds the glyphs of one cluster. A cluster that the face lacks is one box, and marks that it lacks are left out.
func (p *Paragraph) place(characters string) {
	for index, character := range characters {
		blank, repeats := unicode.IsSpace(character), 1.0
		if character == '\t' {
			repeats = tabSpaces
		}
		if blank {
			character = ' '
		} else if unicode.In(character, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
			continue
		}
		shape := p.face.glyph(character)
		if shape.index == 0 && index > 0 {
			continue
		}
		if count := len(p.glyphs); count > 0 {
			p.length += shape.kern(p.glyphs[count-1].glyph) * p.size
		}
		p.glyphs = append(p.glyphs, placedGlyph{glyph: shape, x: p.length, blank: blank})
		p.length += shape.advance * p.size * repeats
	}
}

// wrap ends each line at the last break that Unicode allows, or inside a word that is wider than a line.
func (p *Paragraph) wrap() {
	p.lines, p.Width = p.lines[:0], 0
	start, lastBreak := 0, 0
	for index, each := range p.clusters {
		for !each.blank && index > start && each.right-p.clusters[start].left > p.limit+wrapSlack {
			end := index
			if lastBreak > start {
				end = lastBreak
			}
			p.addLine(start, end)
			start = end
		}
		if each.newline {
			p.addLine(start, index+1)
			start = index + 1
		} else if each.mayBreak {
			lastBreak = index + 1
		}
	}
	p.addLine(start, len(p.clusters))
	p.Height = float64(len(p.lines)) * p.LineHeight
}

func (p *Paragraph) addLine(start, end int) {
	for end > start && p.clusters[end-1].blank {
		end--
	}
	var added line
	if end > start {
		added = line{first: p.clusters[start].firstGlyph, end: len(p.glyphs), origin: p.clusters[start].left}
		added.width = p.clusters[end-1].right - added.origin
		if end < len(p.clusters) {
			added.end = p.clusters[end].firstGlyph
		}
	}
	p.lines = append(p.lines, added)
	p.Width = max(p.Width, added.width)
}

// CaretX returns how far along a single line a caret stands after so many characters.
func (p *Paragraph) CaretX(characters int) float64 {
	if characters < len(p.clusters) {
		return p.clusters[characters].left
	}
	return p.length
}

// CaretNear returns how many characters of a single line lie before the caret nearest to x.
func (p *Paragraph) CaretNear(x float64) int {
	nearest := 0
	for characters := range len(p.clusters) + 1 {
		if math.Abs(p.CaretX(characters)-x) < math.Abs(p.CaretX(nearest)-x) {
			nearest = characters
		}
	}
	return nearest
}
