package gui

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui/canvas"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The kinds of widget.
const (
	panelKind  = "panel"
	labelKind  = "label"
	buttonKind = "button"
	imageKind  = "image"
	barKind    = "bar"
	fieldKind  = "field"
)

// longestText is how many bytes of a widget's text are shown.
const longestText = 1 << 16

// The axes, which index a pair.
const (
	across = iota
	down
	// noAxis is the flow of a widget whose children go by their pins.
	noAxis
)

type pair = [2]float64

// placing is the part of a widget that the tree is built from.
type placing struct {
	kind, imagePath     string
	order               int
	disabled, autofocus bool
}

// widget is a Widget component with every default settled, and where it has been put.
type widget struct {
	placing
	node     world.Node
	parent   *widget
	children []*widget
	// live is set for a widget that is shown, and that neither it nor one above it disables.
	shown, live, wasLive bool

	pin, offset, size, share, padding pair
	flow                              int
	gap                               float64
	clips, solid                      bool

	style                    canvas.Style
	hovered, pressed, accent canvas.Color
	opacity, value           float64
	picture                  canvas.Picture
	loadPixels               func() *image.NRGBA
	effect                   *view.Effect

	text, placeholder     string
	face                  *canvas.Face
	textSize              float64
	textColor             canvas.Color
	align                 pair
	wraps, shadow, secret bool
	maxLength             int
	paragraph             canvas.Paragraph
	// unwrapped is the width of the text with no limit.
	unwrapped float64

	// natural is the size that the widget asks for, and corner and extent what it was given.
	natural, corner, extent pair
	// visible is the part of the screen that its ancestors leave it.
	visible canvas.Rect
	// faded is its opacity with theirs.
	faded float64
}

// theme is what a kind of widget has when its fields say nothing.
type theme struct {
	color                 canvas.Color
	radius                float64
	padding, align, least pair
}

func themeOf(kind string) theme {
	switch kind {
	case buttonKind:
		return theme{color: canvas.Color{0.2, 0.25, 0.34, 1}, radius: 6, padding: pair{16, 8}, align: pair{0.5, 0.5}}
	case fieldKind:
		return theme{color: canvas.Color{0.04, 0.05, 0.07, 0.9}, radius: 6, padding: pair{10, 8}, align: pair{0, 0.5}, least: pair{200, 0}}
	case barKind:
		return theme{color: canvas.Color{0, 0, 0, 0.5}, radius: 4, align: pair{0.5, 0.5}, least: pair{160, 12}}
	case imageKind:
		return theme{color: canvas.Color{1, 1, 1, 0}}
	default:
		return theme{color: canvas.Color{0.07, 0.08, 0.11, 0}}
	}
}

func (w *widget) rect() canvas.Rect {
	return canvas.Rect{X: w.corner[across], Y: w.corner[down], Width: w.extent[across], Height: w.extent[down]}
}

func (w *widget) inner() canvas.Rect {
	return w.rect().Inset(w.padding[across], w.padding[down])
}

func (w *widget) focusable() bool {
	return w.live && (w.kind == buttonKind || w.kind == fieldKind)
}

// dress gives a widget its component's fields.
func (s *System) dress(w *widget, fields decl.Values) {
	path := fields.Get("image").Text()
	if path != w.imagePath {
		if w.picture.Pixels, w.picture.Path = nil, path; path != "" {
			w.loadPixels = s.Image(path)
		}
	}
	w.placing = placing{
		kind: fields.Get("kind").Text(), imagePath: path, order: fields.Get("order").Int(),
		disabled: fields.Get("disabled").Bool(), autofocus: fields.Get("autofocus").Bool(),
	}
	standard := themeOf(w.kind)
	w.readPlace(fields, &standard)
	w.readBox(fields, &standard)
	w.readText(fields, &standard)
	w.face = s.fonts.face(fields.Get("typeface").Text(), fields.Get("font"))
	if len(w.text) > longestText || len(w.placeholder) > longestText {
		s.Warn(fmt.Sprintf("the text of %q is cut off at the limit of %d bytes", s.World.Record(w.node).Name, longestText))
		w.text, w.placeholder = w.text[:min(len(w.text), longestText)], w.placeholder[:min(len(w.placeholder), longestText)]
	}
	w.setText(math.Inf(1))
	w.unwrapped = w.paragraph.Width
	switch {
	case fields.Has("solid"):
		w.solid = fields.Get("solid").Bool()
	case w.kind == panelKind:
		w.solid = w.style.Color[3] > 0
	default:
		w.solid = w.kind == buttonKind || w.kind == fieldKind || len(s.World.Record(w.node).Scripts) > 0
	}
	if s.Effect != nil {
		w.effect = s.Effect(w.node, fields)
	}
	if w == s.focus.widget {
		s.focus.editor.follow(w.text)
	}
}

func (w *widget) readPlace(fields decl.Values, standard *theme) {
	pin := strings.ToLower(fields.Get("pin").Text())
	w.pin = pair{side(pin, "left", "right"), side(pin, "top", "bottom")}
	w.offset = pair{fields.Get("x").Number(), fields.Get("y").Number()}
	w.size = pair{fields.Get("width").Number(), fields.Get("height").Number()}
	w.share = pair{fields.Get("widthShare").Number(), fields.Get("heightShare").Number()}
	w.padding = pair{numberOr(fields, "padding", standard.padding[across]), numberOr(fields, "padding", standard.padding[down])}
	w.gap, w.clips = fields.Get("gap").Number(), fields.Get("clip").Bool()
	switch fields.Get("layout").Text() {
	case "row":
		w.flow = across
	case "column":
		w.flow = down
	default:
		w.flow = noAxis
	}
}

func (w *widget) readBox(fields decl.Values, standard *theme) {
	color := standard.color
	if w.imagePath != "" {
		color = canvas.Color{1, 1, 1, 1}
	}
	color = colorOr(fields, "color", color)
	color[3] = float32(numberOr(fields, "boxOpacity", float64(color[3])))
	w.style = canvas.Style{
		Color: color, BorderColor: opaque(fields.Get("borderColor")),
		Radius: numberOr(fields, "radius", standard.radius), Border: fields.Get("border").Number(),
	}
	w.hovered, w.pressed = color, color
	if w.kind == buttonKind {
		for channel := range 3 {
			w.hovered[channel] += (1 - color[channel]) * 0.15
			w.pressed[channel] *= 0.75
			if w.imagePath != "" {
				w.hovered[channel] = color[channel] * 0.9 // A tint cannot lighten an image.
			}
		}
	}
	w.hovered = colorOr(fields, "hoverColor", w.hovered)
	w.pressed = colorOr(fields, "pressedColor", w.pressed)
	w.accent = opaque(fields.Get("accentColor"))
	w.opacity, w.value = fields.Get("opacity").Number(), fields.Get("value").Number()
	w.picture.Slice, w.picture.Pixelated = fields.Get("slice").Number(), fields.Get("pixelated").Bool()
}

func (w *widget) readText(fields decl.Values, standard *theme) {
	w.text, w.placeholder = fields.Get("text").Text(), fields.Get("placeholder").Text()
	w.textSize, w.textColor = fields.Get("textSize").Number(), opaque(fields.Get("textColor"))
	w.shadow, w.secret = fields.Get("textShadow").Bool(), fields.Get("secret").Bool()
	w.wraps, w.maxLength = fields.Get("wrap").Bool() && w.kind != fieldKind, fields.Get("maxLength").Int()
	if w.align = standard.align; fields.Has("align") {
		w.align[across] = side(fields.Get("align").Text(), "left", "right")
	}
	if fields.Has("verticalAlign") {
		w.align[down] = side(fields.Get("verticalAlign").Text(), "top", "bottom")
	}
	if w.kind == fieldKind {
		w.text = oneLine(w.text)
	}
}

// setText sets what the widget shows, which for a field may be its placeholder or dots.
func (w *widget) setText(limit float64) {
	shown := w.text
	switch {
	case w.kind != fieldKind:
	case shown == "":
		shown = w.placeholder
	case w.secret:
		shown = strings.Repeat("•", len(characters(shown)))
	}
	w.paragraph.Set(shown, w.face, w.textSize, limit)
}

// side returns 0 for a name that holds the low word, 1 for the high one, and else the middle.
func side(name, low, high string) float64 {
	switch {
	case strings.Contains(name, low):
		return 0
	case strings.Contains(name, high):
		return 1
	default:
		return 0.5
	}
}

func numberOr(fields decl.Values, name string, standard float64) float64 {
	if fields.Has(name) {
		return fields.Get(name).Number()
	}
	return standard
}

func colorOr(fields decl.Values, name string, standard canvas.Color) canvas.Color {
	if fields.Has(name) {
		return opaque(fields.Get(name))
	}
	return standard
}

func opaque(color value.Value) canvas.Color {
	channels := color.Vector()
	return canvas.Color{float32(channels.X), float32(channels.Y), float32(channels.Z), 1}
}
