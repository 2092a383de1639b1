package canvas

import (
	"errors"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// measuringSize is the size at which fonts are asked for lengths, which are then kept in ems.
const measuringSize fixed.Int26_6 = 1 << 14

// Typeface names one of the built-in fonts, which are the Go fonts by Bigelow & Holmes.
type Typeface int

// The built-in fonts.
const (
	Regular Typeface = iota
	Bold
	Mono
)

// Font is one font file. It is not safe for concurrent use.
type Font struct {
	outlines       *sfnt.Font
	buffer         sfnt.Buffer
	ascent, height float64
	glyphs         map[sfnt.GlyphIndex]*glyph
	kerning        map[[2]sfnt.GlyphIndex]float64
}

type glyph struct {
	font    *Font
	index   sfnt.GlyphIndex
	advance float64
}

// ParseFont reads a TrueType or OpenType font, or the first of a collection. It keeps the data.
func ParseFont(data []byte) (*Font, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	parsed := &Font{glyphs: map[sfnt.GlyphIndex]*glyph{}, kerning: map[[2]sfnt.GlyphIndex]float64{}}
	if parsed.outlines, err = collection.Font(0); err != nil {
		return nil, err
	}
	metrics, err := parsed.outlines.Metrics(&parsed.buffer, measuringSize, font.HintingNone)
	if err != nil {
		return nil, err
	}
	if metrics.Height <= 0 {
		return nil, errors.New("its lines have no height")
	}
	parsed.height = max(ems(metrics.Height), leastLineHeight)
	parsed.ascent = ems(metrics.Ascent) + (parsed.height-ems(metrics.Ascent+metrics.Descent))/2
	return parsed, nil
}

// leastLineHeight, in ems, opens up fonts that ask for no gap between lines.
const leastLineHeight = 1.25

// Font returns a new copy of a built-in font.
func (t Typeface) Font() *Font {
	parsed, err := ParseFont([...][]byte{goregular.TTF, gobold.TTF, gomono.TTF}[t])
	if err != nil {
		panic(err)
	}
	return parsed
}

func ems(length fixed.Int26_6) float64 {
	return float64(length) / float64(measuringSize)
}

func (f *Font) glyph(index sfnt.GlyphIndex) *glyph {
	if f.glyphs[index] == nil {
		advance, _ := f.outlines.GlyphAdvance(&f.buffer, index, measuringSize, font.HintingNone) // A damaged glyph takes no room.
		f.glyphs[index] = &glyph{font: f, index: index, advance: max(ems(advance), 0)}
	}
	return f.glyphs[index]
}

// kern returns what to add, in ems, between an earlier glyph, which may be nil, and this one.
func (g *glyph) kern(earlier *glyph) float64 {
	if earlier == nil || earlier.font != g.font {
		return 0
	}
	pair := [2]sfnt.GlyphIndex{earlier.index, g.index}
	kerning, known := g.font.kerning[pair]
	if !known {
		found, _ := g.font.outlines.Kern(&g.font.buffer, pair[0], pair[1], measuringSize, font.HintingNone) // Most pairs have none.
		kerning = ems(found)
		g.font.kerning[pair] = kerning
	}
	return kerning
}

// Face takes each character from the first of its fonts that has it. It is not safe for concurrent use.
type Face struct {
	// Missing, if set, is told once of each character that no font has, which is drawn as a box.
	Missing func(character rune)

	fonts  []*Font
	glyphs map[rune]*glyph
}

// NewFace returns a face of at least one font. The first spaces the lines.
func NewFace(fonts ...*Font) *Face {
	return &Face{fonts: fonts, glyphs: map[rune]*glyph{}}
}

func (f *Face) glyph(character rune) *glyph {
	if known := f.glyphs[character]; known != nil {
		return known
	}
	for _, candidate := range f.fonts {
		if index, err := candidate.outlines.GlyphIndex(&candidate.buffer, character); err == nil && index != 0 {
			f.glyphs[character] = candidate.glyph(index)
			return f.glyphs[character]
		}
	}
	if f.Missing != nil {
		f.Missing(character)
	}
	f.glyphs[character] = f.fonts[len(f.fonts)-1].glyph(0)
	return f.glyphs[character]
}
