package gui

import "math"

// disabledOpacity fades a widget that is disabled.
const disabledOpacity = 0.45

// layOut settles every width before any height, since the height of text depends on where it wraps.
func (s *System) layOut() {
	s.counts.Layouts++
	root := &s.root
	root.flow, root.faded = noAxis, 1
	root.extent = pair{s.screen.Width / s.scale(), s.screen.Height / s.scale()}
	root.visible = root.rect()
	for axis := range noAxis {
		for _, each := range root.children {
			each.measure(axis)
		}
		root.arrange(axis)
	}
	for _, each := range s.shown {
		parent := each.parent
		if each.visible = parent.visible; parent.clips {
			each.visible = parent.visible.Intersect(parent.rect())
		}
		if each.faded = parent.faded * each.opacity; each.disabled {
			each.faded *= disabledOpacity
		}
	}
}

// measure finds the natural sizes in a subtree along one axis.
func (w *widget) measure(axis int) {
	var children float64
	for index, child := range w.children {
		child.measure(axis)
		switch {
		case w.flow != axis:
			children = max(children, child.natural[axis]+math.Abs(child.offset[axis]))
		case index > 0:
			children += w.gap + child.natural[axis]
		default:
			children = child.natural[axis]
		}
	}
	content := max(children, w.textExtent(axis)) + 2*w.padding[axis]
	if w.size[axis] != 0 && w.share[axis] == 0 {
		w.natural[axis] = max(w.size[axis], 0)
	} else {
		w.natural[axis] = max(content, themeOf(w.kind).least[axis], w.imageExtent(axis))
	}
}

func (w *widget) textExtent(axis int) float64 {
	switch {
	case axis == across && w.kind == fieldKind:
		return 0
	case axis == across:
		return w.unwrapped
	case w.text == "" && w.kind != fieldKind && w.kind != labelKind:
		return 0
	}
	if w.wraps {
		w.setText(w.inner().Width)
	}
	return w.paragraph.Height
}

// imageExtent is a point a pixel, or what keeps the image's shape if the other side is given.
func (w *widget) imageExtent(axis int) float64 {
	if w.kind != imageKind || w.picture.Pixels == nil {
		return 0
	}
	size := w.picture.Pixels.Rect.Size()
	aspect := float64(size.X) / float64(size.Y)
	switch {
	case axis == down:
		return w.extent[across] / aspect
	case w.size[down] > 0 && w.share[down] == 0:
		return w.size[down] * aspect
	default:
		return float64(size.X)
	}
}

// arrange sizes and places the descendants along one axis.
func (w *widget) arrange(axis int) {
	start, room := w.corner[axis]+w.padding[axis], max(w.extent[axis]-2*w.padding[axis], 0)
	shared := room
	if w.flow == axis {
		shared = w.leftOver(axis, room)
	}
	for _, child := range w.children {
		extent := child.natural[axis]
		if child.share[axis] > 0 {
			extent = max(child.size[axis]+child.share[axis]*shared, 0)
		} else if axis == across && child.size[across] == 0 && child.wraps && child.text != "" {
			extent = min(extent, room)
		}
		child.extent[axis], child.corner[axis] = extent, start+child.offset[axis]
		if w.flow == axis {
			start += extent + w.gap
		} else {
			child.corner[axis] += child.pin[axis] * (room - extent)
		}
		child.arrange(axis)
	}
}

// leftOver returns what a share of 1 is worth in a row or a column.
func (w *widget) leftOver(axis int, room float64) float64 {
	room -= w.gap * float64(len(w.children)-1)
	var shares float64
	for _, child := range w.children {
		if shares += child.share[axis]; child.share[axis] > 0 {
			room -= child.size[axis]
		} else {
			room -= child.natural[axis]
		}
	}
	return max(room, 0) / max(shares, 1)
}

// hit returns the topmost widget that takes a click at a point, or nil.
func (s *System) hit(x, y float64) *widget {
	for index := len(s.shown) - 1; index >= 0; index-- {
		each := s.shown[index]
		if !each.solid || each.faded == 0 || !each.rect().Intersect(each.visible).Contains(x, y) {
			continue
		}
		// What is drawn on a button is part of it.
		for above := each; above != nil; above = above.parent {
			if above.solid && (above.kind == buttonKind || above.kind == fieldKind) {
				return above
			}
		}
		return each
	}
	return nil
}
