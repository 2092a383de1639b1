package canvas

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	// The atlas doubles its side as it fills, in texels.
	firstAtlasSide = 512
	lastAtlasSide  = 4096
	// phases is how many places within a pixel a glyph can start at. More space letters more evenly, and fill the atlas sooner.
	phases = 4
	// largestGlyph is the most pixels an em that are rasterised. Larger text is stretched.
	largestGlyph = 384
)

// atlas packs rasterised glyphs in shelves, a texel apart.
type atlas struct {
	pixels  *image.Alpha
	version uint64
	stamps  map[stampKey]stamp
	// next is the free corner of the last shelf, which reaches down to bottom.
	next       image.Point
	bottom     int
	full       bool
	rasterizer vector.Rasterizer
}

type stampKey struct {
	glyph *glyph
	size  fixed.Int26_6
	phase uint8
}

// stamp is a glyph's bounds about its origin, and the shift from there to its place in the atlas.
type stamp struct {
	bounds image.Rectangle
	shift  image.Point
}

func (a *atlas) reset() {
	*a = atlas{pixels: image.NewAlpha(image.Rect(0, 0, firstAtlasSide, firstAtlasSide)), version: a.version + 1, stamps: map[stampKey]stamp{}}
}

// stamp is empty for a glyph that is damaged or finds no room.
func (a *atlas) stamp(shape *glyph, pixels float64, phase uint8) stamp {
	key := stampKey{shape, fixed.Int26_6(math.Round(pixels*4) * 16), phase}
	made, known := a.stamps[key]
	if !known {
		made = a.rasterise(key)
		a.stamps[key] = made
	}
	return made
}

func (a *atlas) rasterise(key stampKey) stamp {
	font := key.glyph.font
	outline, err := font.outlines.LoadGlyph(&font.buffer, key.glyph.index, key.size, nil)
	if err != nil || len(outline) == 0 {
		return stamp{}
	}
	nudge := fixed.Point26_6{X: fixed.Int26_6(key.phase) * 64 / phases}
	exact := outline.Bounds().Add(nudge)
	bounds := image.Rect(exact.Min.X.Floor(), exact.Min.Y.Floor(), exact.Max.X.Ceil(), exact.Max.Y.Ceil())
	if bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > 4*largestGlyph {
		return stamp{}
	}
	corner, found := a.reserve(bounds.Size())
	if !found {
		return stamp{}
	}
	a.rasterizer.Reset(bounds.Dx(), bounds.Dy())
	a.trace(outline, nudge.Sub(fixed.P(bounds.Min.X, bounds.Min.Y)))
	made := stamp{bounds: bounds, shift: corner.Sub(bounds.Min)}
	a.rasterizer.Draw(a.pixels, bounds.Add(made.shift), image.Opaque, image.Point{})
	a.version++
	return made
}

func (a *atlas) trace(outline sfnt.Segments, shift fixed.Point26_6) {
	for _, segment := range outline {
		var x, y [3]float32
		for index, point := range segment.Args {
			x[index], y[index] = float32(point.X+shift.X)/64, float32(point.Y+shift.Y)/64
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			a.rasterizer.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			a.rasterizer.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			a.rasterizer.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			a.rasterizer.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
}

func (a *atlas) reserve(size image.Point) (corner image.Point, found bool) {
	for {
		side := a.pixels.Rect.Dx()
		if a.next.X+size.X >= side {
			a.next = image.Pt(0, a.bottom)
		}
		if size.X < side && a.next.Y+size.Y < side {
			break
		}
		if side == lastAtlasSide {
			a.full = true
			return image.Point{}, false
		}
		larger := image.NewAlpha(image.Rect(0, 0, 2*side, 2*side))
		draw.Draw(larger, a.pixels.Rect, a.pixels, image.Point{}, draw.Src)
		a.pixels = larger
	}
	corner = a.next
	a.next.X += size.X + 1
	a.bottom = max(a.bottom, corner.Y+size.Y+1)
	return corner, true
}
