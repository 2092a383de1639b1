package gui

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/gui/canvas"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

const (
	// ringWidth and caretWidth are in points.
	ringWidth  = 2
	caretWidth = 1.5

	placeholderOpacity = 0.45
	selectionOpacity   = 0.45
	shadowOpacity      = 0.7
)

// AppendOverlay adds the picture of the widgets, if any are shown, to a frame's overlays. It paints only after a change.
func (s *System) AppendOverlay(overlays []*view.Overlay) []*view.Overlay {
	s.CatchUp()
	if s.stale == stalePaint {
		s.stale = fresh
		if s.canvas.Clear(); len(s.shown) > 0 {
			s.paint()
		}
		// Glyphs that are no longer in use may have crowded out some that are.
		if s.canvas.Crowded() {
			s.paint()
		}
	}
	return s.canvas.AppendOverlay(overlays)
}

func (s *System) paint() {
	s.counts.Paints++
	s.canvas.Begin(s.screen.Width, s.screen.Height, s.scale())
	for _, each := range s.shown {
		if each.faded == 0 {
			continue
		}
		s.canvas.Clip(each.visible)
		s.paintBox(each)
		if each == s.focus.widget {
			s.canvas.Box(each.rect(), canvas.Style{Radius: each.style.Radius, Border: ringWidth, BorderColor: each.accent.Faded(each.faded)})
		}
		switch each.kind {
		case barKind:
			s.paintFilling(each)
		case fieldKind:
			s.paintField(each)
			continue
		}
		if each.clips {
			s.canvas.Clip(each.visible.Intersect(each.rect()))
		}
		s.paintText(each, each.textBox(), each.align[across], each.faded)
	}
}

func (s *System) paintBox(w *widget) {
	style := w.style
	switch over := w == s.pointer.over && w.live; {
	case over && w == s.pointer.held || w == s.focus.widget && s.focus.pushed:
		style.Color = w.pressed
	case over || w == s.focus.widget:
		style.Color = w.hovered
	}
	style.Color, style.BorderColor = style.Color.Faded(w.faded), style.BorderColor.Faded(w.faded)
	s.canvas.Effect = w.effect
	if w.picture.Pixels != nil {
		s.canvas.Image(w.rect(), style, w.picture)
	} else if w.imagePath == "" {
		s.canvas.Box(w.rect(), style)
	}
	s.canvas.Effect = nil
}

// paintFilling uncovers a part of the whole filling, so that a nearly empty bar keeps its rounded end.
func (s *System) paintFilling(bar *widget) {
	whole := bar.inner().Inset(bar.style.Border, bar.style.Border)
	part := whole
	if whole.Height > whole.Width {
		part.Height *= bar.value
		part.Y += whole.Height - part.Height
	} else {
		part.Width *= bar.value
	}
	s.canvas.Clip(bar.visible.Intersect(part))
	s.canvas.Box(whole, canvas.Style{Color: bar.accent.Faded(bar.faded), Radius: max(bar.style.Radius-(whole.X-bar.corner[across]), 0)})
	s.canvas.Clip(bar.visible)
}

func (w *widget) textBox() canvas.Rect {
	box := w.inner()
	box.Y += (box.Height - w.paragraph.Height) * w.align[down]
	return box
}

func (s *System) paintText(w *widget, box canvas.Rect, align, opacity float64) {
	if w.shadow {
		shifted, shift := box, max(w.textSize/20, 1)
		shifted.X += shift
		shifted.Y += shift
		s.canvas.Paragraph(&w.paragraph, shifted, align, canvas.Color{0, 0, 0, shadowOpacity}.Faded(opacity))
	}
	s.canvas.Paragraph(&w.paragraph, box, align, w.textColor.Faded(opacity))
}

func (s *System) paintField(field *widget) {
	s.canvas.Clip(field.visible.Intersect(field.rect().Inset(field.padding[across]-caretWidth, 0)))
	box, line, focused := field.textBox(), &s.focus.editor, field == s.focus.widget
	box.X = s.textLeft(field)
	mark := func(from, to int, extra float64, color canvas.Color) {
		left, right := field.paragraph.CaretX(from), field.paragraph.CaretX(to)
		s.canvas.Box(canvas.Rect{X: box.X + left - extra/2, Y: box.Y, Width: right - left + extra, Height: field.paragraph.LineHeight}, canvas.Style{Color: color})
	}
	if from, to := line.selection(); focused {
		mark(from, to, 0, field.accent.Faded(field.faded*selectionOpacity))
	}
	opacity := field.faded
	if field.text == "" {
		opacity *= placeholderOpacity
	}
	s.paintText(field, box, 0, opacity)
	if focused && line.caretShows() {
		mark(line.caret, line.caret, caretWidth, field.textColor.Faded(field.faded))
	}
}
