// Package canvas turns rectangles, images and text into a [view.Overlay]. It owns
// fonts, the setting of text and the glyph atlas, and needs neither nodes nor OpenGL.
//
// Lengths are in points. Text is measured without hinting, so it takes the same
// points at every scale, and its glyphs are rasterised for the pixels that they cover.
package canvas

import (
	"image"
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// Color is sRGB and opacity, from 0 to 1.
type Color [4]float32

// Faded returns the colour with its opacity multiplied.
func (c Color) Faded(opacity float64) Color {
	c[3] *= float32(opacity)
	return c
}

// Rect is a rectangle, placed by its top left corner.
type Rect struct {
	X, Y, Width, Height float64
}

// Inset returns the rectangle with a margin taken off each side.
func (r Rect) Inset(across, down float64) Rect {
	return Rect{r.X + across, r.Y + down, max(r.Width-2*across, 0), max(r.Height-2*down, 0)}
}

// Intersect returns the part that both rectangles cover.
func (r Rect) Intersect(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	return Rect{x, y, max(min(r.X+r.Width, other.X+other.Width)-x, 0), max(min(r.Y+r.Height, other.Y+other.Height)-y, 0)}
}

// Contains counts the left and top edges as inside, and the others as outside.
func (r Rect) Contains(x, y float64) bool {
	return x >= r.X && y >= r.Y && x < r.X+r.Width && y < r.Y+r.Height
}

// Centre returns the middle of the rectangle.
func (r Rect) Centre() (x, y float64) {
	return r.X + r.Width/2, r.Y + r.Height/2
}

// Style is how a rectangle is painted. The border lies inside it.
type Style struct {
	Color, BorderColor Color
	Radius, Border     float64
}

// Picture is an image, and how it is stretched.
type Picture struct {
	Pixels *image.NRGBA
	// Path is the file that they came from, if any.
	Path string
	// Slice is the width in texels of a frame whose corners keep their size, at a point a texel.
	Slice     float64
	Pixelated bool
}

// Canvas keeps what was drawn until the next Begin. The zero Canvas is empty and ready for Begin.
type Canvas struct {
	// Effect shades what is drawn while it is set.
	Effect *view.Effect

	overlay view.Overlay
	atlas   atlas
	screen  Rect
	scale   float64
	clip    [4]float32
	scratch Paragraph
}

// Begin empties the canvas, for a screen of a size in pixels that gives a point so many of them.
func (c *Canvas) Begin(width, height, scale float64) {
	c.Clear()
	c.screen, c.scale, c.Effect = Rect{Width: width / scale, Height: height / scale}, scale, nil
	c.Clip(c.screen)
	if c.atlas.pixels == nil || c.atlas.full {
		c.atlas.reset()
	}
}

// Clear empties the canvas.
func (c *Canvas) Clear() {
	clear(c.overlay.Batches)
	c.overlay.Quads, c.overlay.Batches = c.overlay.Quads[:0], c.overlay.Batches[:0]
}

// Screen returns the whole of the canvas.
func (c *Canvas) Screen() Rect {
	return c.screen
}

// Crowded reports that glyphs were left out for lack of room. The next Begin frees all that room.
func (c *Canvas) Crowded() bool {
	return c.atlas.full
}

// AppendOverlay adds what has been drawn, if anything, to a frame's overlays.
func (c *Canvas) AppendOverlay(overlays []*view.Overlay) []*view.Overlay {
	if len(c.overlay.Quads) == 0 {
		return overlays
	}
	c.overlay.Glyphs, c.overlay.GlyphVersion = c.atlas.pixels, c.atlas.version
	return append(overlays, &c.overlay)
}

// Clip keeps later drawing inside a rectangle.
func (c *Canvas) Clip(to Rect) {
	c.clip = c.snap(to.Intersect(c.screen))
}

// Box paints a rectangle, with its edges on whole pixels.
func (c *Canvas) Box(box Rect, style Style) {
	if style.Color[3] > 0 || style.Border > 0 || c.Effect != nil {
		c.add(c.quad(box, style), Picture{})
	}
}

// Image paints a picture over a rectangle, multiplied by the style's colour.
func (c *Canvas) Image(box Rect, style Style, picture Picture) {
	size := picture.Pixels.Rect.Size()
	width, height := float64(size.X), float64(size.Y)
	cut := min(picture.Slice, width/2, height/2)
	edge := min(cut, box.Width/2, box.Height/2)
	if cut > 0 {
		style = Style{Color: style.Color}
	}
	xs := [4]float64{box.X, box.X + edge, box.X + box.Width - edge, box.X + box.Width}
	ys := [4]float64{box.Y, box.Y + edge, box.Y + box.Height - edge, box.Y + box.Height}
	us := [4]float32{0, float32(cut), float32(width - cut), float32(width)}
	vs := [4]float32{0, float32(cut), float32(height - cut), float32(height)}
	for cell := range 9 {
		column, row := cell%3, cell/3
		quad := c.quad(Rect{xs[column], ys[row], xs[column+1] - xs[column], ys[row+1] - ys[row]}, style)
		quad.Source, quad.Fill = [4]float32{us[column], vs[row], us[column+1], vs[row+1]}, view.FillImage
		if picture.Pixelated {
			quad.Fill = view.FillPixelatedImage
		}
		c.add(quad, picture)
	}
}

// Text paints unwrapped text from its top left corner, and returns its width.
func (c *Canvas) Text(x, y float64, text string, face *Face, size float64, color Color) float64 {
	c.scratch.Set(text, face, size, math.Inf(1))
	c.Paragraph(&c.scratch, Rect{X: x, Y: y}, 0, color)
	return c.scratch.Width
}

// Paragraph paints text from the top of a rectangle. Each line is aligned in it, from 0 for the left to 1 for the right.
func (c *Canvas) Paragraph(text *Paragraph, box Rect, align float64, color Color) {
	reach := text.size * c.scale * 2
	for index, line := range text.lines {
		left := math.Round((box.X + (box.Width-line.width)*align) * c.scale)
		baseline := math.Round((box.Y + text.ascent + float64(index)*text.LineHeight) * c.scale)
		if baseline+reach < float64(c.clip[1]) || baseline-reach > float64(c.clip[3]) {
			continue
		}
		for _, placed := range text.glyphs[line.first:line.end] {
			if x := left + (placed.x-line.origin)*c.scale; !placed.blank && x+reach > float64(c.clip[0]) && x-reach < float64(c.clip[2]) {
				c.glyph(placed.glyph, text.size*c.scale, x, baseline, color)
			}
		}
	}
}

func (c *Canvas) glyph(shape *glyph, pixels, x, baseline float64, color Color) {
	steps := math.Round(x * phases)
	whole := math.Floor(steps / phases)
	stamp := c.atlas.stamp(shape, min(pixels, largestGlyph), uint8(steps-whole*phases))
	stretch := max(pixels/largestGlyph, 1)
	bounds, source := stamp.bounds, stamp.bounds.Add(stamp.shift)
	c.add(view.Quad{
		Box: [4]float32{
			float32(whole + float64(bounds.Min.X)*stretch), float32(baseline + float64(bounds.Min.Y)*stretch),
			float32(whole + float64(bounds.Max.X)*stretch), float32(baseline + float64(bounds.Max.Y)*stretch),
		},
		Source: [4]float32{float32(source.Min.X), float32(source.Min.Y), float32(source.Max.X), float32(source.Max.Y)},
		Color:  color,
		Fill:   view.FillGlyph,
	}, Picture{})
}

func (c *Canvas) snap(box Rect) [4]float32 {
	pixel := func(points float64) float32 { return float32(math.Round(points * c.scale)) }
	return [4]float32{pixel(box.X), pixel(box.Y), pixel(box.X + box.Width), pixel(box.Y + box.Height)}
}

func (c *Canvas) quad(box Rect, style Style) view.Quad {
	quad := view.Quad{Box: c.snap(box), Color: style.Color, BorderColor: style.BorderColor, Radius: float32(style.Radius * c.scale)}
	if style.Border > 0 {
		quad.Border = float32(max(math.Round(style.Border*c.scale), 1))
	}
	return quad
}

func (c *Canvas) add(quad view.Quad, picture Picture) {
	if max(quad.Box[0], c.clip[0]) >= min(quad.Box[2], c.clip[2]) || max(quad.Box[1], c.clip[1]) >= min(quad.Box[3], c.clip[3]) {
		return
	}
	quad.Clip = c.clip
	overlay, pixels := &c.overlay, picture.Pixels
	overlay.Version++
	overlay.Quads = append(overlay.Quads, quad)
	if count := len(overlay.Batches); count > 0 {
		if last := &overlay.Batches[count-1]; last.Effect == c.Effect && (pixels == nil || last.Image == nil || last.Image == pixels) {
			if last.Count++; pixels != nil {
				last.Image, last.Path = pixels, picture.Path
			}
			return
		}
	}
	overlay.Batches = append(overlay.Batches, view.QuadBatch{Count: 1, Image: pixels, Path: picture.Path, Effect: c.Effect})
}
