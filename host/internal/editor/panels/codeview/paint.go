package codeview

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

// inSight returns the first line that can be seen, and the one after the last.
func (v *View) inSight() (first, end int) {
	count := len(v.Buffer.Lines())
	return min(int(v.scroll.Y/v.cell.Y), count), min(int((v.scroll.Y+v.size.Y)/v.cell.Y)+1, count)
}

func (v *View) paint() {
	first, end := v.inSight()
	list, far := imgui.WindowDrawList(), v.corner.Add(v.size)
	cursor, selected := v.Buffer.Cursor(), v.Buffer.Selection()
	if top := v.spot(cursor.Line, 0).Y; selected.Empty() && !v.ReadOnly {
		list.AddRectFilled(imgui.Vec2{X: v.corner.X, Y: top}, imgui.Vec2{X: far.X, Y: top + v.cell.Y}, ui.Ink.Alpha(0.045).Packed())
	}
	if !v.NoGutter {
		v.paintGutter(first, end)
	}
	list.PushClipRectV(v.corner.Add(imgui.Vec2{X: v.gutter - v.cell.X/2}), far, true)
	defer list.PopClipRect()
	v.paintMatches(first, end)
	for line := first; line < end; line++ {
		v.paintSelection(line)
		v.paintLine(line)
	}
	if top, bottom := v.Place(cursor); v.focused {
		list.AddRectFilled(top.Sub(imgui.Vec2{X: 1}), bottom.Add(imgui.Vec2{X: v.kit.Px(1)}), ui.Accent.Packed())
	}
	for _, marker := range v.Markers {
		if at := marker.At; at.Line >= first && at.Line < end && at.Column <= len(v.Buffer.Lines()[at.Line]) {
			line := v.Buffer.Lines()[at.Line]
			at.Column = max(at.Column, len(line)-len(strings.TrimLeft(line, " \t")))
			least, most := v.box(v.Buffer.WordAt(at))
			list.AddRectFilled(imgui.Vec2{X: least.X, Y: most.Y - v.kit.Px(1.5)}, most, marker.Color.Alpha(0.8).Packed())
		}
	}
}

// box returns the corners of a range within one line.
func (v *View) box(part text.Range) (least, most imgui.Vec2) {
	least, _ = v.Place(part.From)
	_, most = v.Place(part.To)
	return least, most
}

// lead is the room above a line's letters.
func (v *View) lead() float32 {
	return float32(int(v.cell.Y-imgui.FontSize()+1) / 2)
}

func (v *View) paintGutter(first, end int) {
	for line := first; line < end; line++ {
		number, ink := strconv.Itoa(line+1), ui.Dim.Alpha(0.65)
		if line == v.Buffer.Cursor().Line {
			ink = ui.Ink
		}
		ui.Paint(imgui.Vec2{X: v.corner.X + v.gutter - float32(len(number)+2)*v.cell.X, Y: v.spot(line, 0).Y + v.lead()}, ink, number)
	}
	for _, marker := range v.Markers {
		if line := marker.At.Line; line >= first && line < end {
			centre := imgui.Vec2{X: v.corner.X + v.cell.X, Y: v.spot(line, 0).Y + v.cell.Y/2}
			imgui.WindowDrawList().AddCircleFilled(centre, v.kit.Px(3), marker.Color.Packed())
		}
	}
}

func (v *View) explainMarkers(line int) {
	imgui.PushFont(v.kit.Fonts.Regular, 0)
	defer imgui.PopFont()
	for _, marker := range v.Markers {
		if marker.At.Line == line {
			ui.Tooltip(marker.Note)
		}
	}
}

func (v *View) paintMatches(first, end int) {
	// Placing a match walks its line, so a minified file's one line gets only so many.
	const mostInLine = 200
	for line := first; line < end; line++ {
		matches := v.Matches[text.FirstFrom(v.Matches, text.Position{Line: line}):text.FirstFrom(v.Matches, text.Position{Line: line + 1})]
		for _, match := range matches[:min(len(matches), mostInLine)] {
			least, most := v.box(match)
			imgui.WindowDrawList().AddRectFilled(least, most, ui.Accent.Alpha(0.22).Packed())
		}
	}
	selected := v.Buffer.Selection()
	if index := text.FirstFrom(v.Matches, selected.From); index < len(v.Matches) && v.Matches[index] == selected {
		least, most := v.box(selected)
		edge := imgui.Vec2{X: 1, Y: 1}
		imgui.WindowDrawList().AddRectV(least.Sub(edge), most.Add(edge), ui.Accent.Packed(), 0, 0, v.kit.Px(1))
	}
}

func (v *View) paintSelection(line int) {
	part := v.Buffer.Selection()
	if part.Empty() || line < part.From.Line || line > part.To.Line {
		return
	}
	var ending float32
	if line > part.From.Line {
		part.From = text.Position{Line: line}
	}
	if line < part.To.Line {
		part.To, ending = text.Position{Line: line, Column: len(v.Buffer.Lines()[line])}, v.cell.X/2
	}
	least, most := v.box(part)
	imgui.WindowDrawList().AddRectFilled(least, most.Add(imgui.Vec2{X: ending}), ui.Selected.Packed())
}

// paintLine draws each run of ASCII in one colour at once, and puts any other character in its own cells.
func (v *View) paintLine(index int) {
	line, inkAt := v.Buffer.Lines()[index], v.inks(index)
	left, right := int(v.scroll.X/v.cell.X)-1, int((v.scroll.X+v.size.X)/v.cell.X)
	draw := func(cell int, ink ui.Color, shown string) {
		ui.Paint(v.spot(index, cell).Add(imgui.Vec2{Y: v.lead()}), ink, shown)
	}
	var run text.Glyph
	var runInk ui.Color
	for glyph := range text.Glyphs(line) {
		if v.widest = max(v.widest, glyph.Cell+glyph.Cells); glyph.Cell < left || glyph.Cell > right {
			continue
		}
		ink := inkAt(glyph.Column)
		character, _ := utf8.DecodeRuneInString(glyph.Text)
		switch {
		case character == '\t':
		case unicode.In(character, unicode.Cc, unicode.Cf):
			draw(glyph.Cell, ui.Bad, "¤")
		case len(glyph.Text) > 1:
			draw(glyph.Cell, ink, glyph.Text)
		case ink == runInk && run.Column+len(run.Text) == glyph.Column:
			run.Text = line[run.Column : glyph.Column+1]
		default:
			draw(run.Cell, runInk, run.Text)
			run, runInk = glyph, ink
		}
	}
	draw(run.Cell, runInk, run.Text)
}
