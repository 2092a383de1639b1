package manual

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/handbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// widestPoints keeps lines short enough to read.
const widestPoints = 860

// pageView is the page in sight, which is laid out again only when its setting changes.
type pageView struct {
	sheet handbook.Sheet
	setting
	// seeking asks for a scroll to the spot.
	seeking bool
	copied  string
}

type setting struct {
	page            int
	width, textSize float32
}

func (v *pageView) seek() { v.seeking = true }

func (m *Manual) drawPage() {
	view, spot := &m.page, m.spot()
	page := &m.book.Pages[spot.Page]
	if wanted := (setting{spot.Page, min(imgui.ContentRegionAvail().X, m.kit.Px(widestPoints)), imgui.FontSize()}); wanted != view.setting {
		view.setting, view.sheet = wanted, page.Layout(wanted.width, m.measure)
	}
	if view.seeking && spot.Block < len(view.sheet.Tops) {
		imgui.SetScrollYFloat(view.sheet.Tops[spot.Block])
	}
	view.seeking = false
	m.kit.Fact("docs", page.File)
	origin, top, height := imgui.CursorScreenPos(), imgui.ScrollY()-m.kit.Px(20), imgui.WindowHeight()
	// There is room below for the last heading to reach the top.
	imgui.Dummy(imgui.Vec2{X: view.width, Y: view.sheet.Height + height/2})
	corners := func(rect handbook.Rect) (least, most imgui.Vec2, inSight bool) {
		least = origin.Add(imgui.Vec2{X: float32(int(rect.X)), Y: float32(int(rect.Y))})
		return least, least.Add(imgui.Vec2{X: rect.Width, Y: rect.Height}), rect.Y+rect.Height > top && rect.Y < top+height+m.kit.Px(20)
	}
	for _, box := range view.sheet.Boxes {
		if least, most, inSight := corners(box.Rect); inSight {
			m.drawBox(box.Code, least, most)
		}
	}
	for index := range view.sheet.Pieces {
		if least, most, inSight := corners(view.sheet.Pieces[index].Rect); inSight {
			m.drawPiece(&view.sheet.Pieces[index], spot.Page, least, most)
		}
	}
}

func pointerIn(least, most imgui.Vec2) bool {
	return imgui.IsWindowHovered() && imgui.IsMouseHoveringRect(least, most)
}

func (m *Manual) drawBox(code string, least, most imgui.Vec2) {
	if code == "" {
		imgui.WindowDrawList().AddRectFilled(least, most, ui.Hover.Packed())
		return
	}
	imgui.WindowDrawList().AddRectFilledV(least, most, ui.Well.Packed(), m.kit.Px(4), 0)
	if !pointerIn(least, most) {
		return
	}
	if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		imgui.SetClipboardText(code)
		m.page.copied = code
	}
	if imgui.BeginTooltip() {
		if m.page.copied == code {
			ui.Text(ui.Good, "Copied")
		} else {
			ui.Text(ui.Dim, "Click to copy")
		}
		imgui.EndTooltip()
	}
}

func (m *Manual) drawPiece(piece *handbook.Piece, page int, least, most imgui.Vec2) {
	color := ui.Ink
	switch piece.Face {
	case handbook.Mono:
		color = ui.Warning
	case handbook.Code:
		color = codeview.ColorOf(piece.Class)
	case handbook.Subheading:
		color = ui.Accent
	}
	if piece.Link != "" {
		if target, isInBook := m.book.Follow(page, piece.Link); isInBook {
			color = ui.Note
			m.link(piece.Text, target, least, most)
		}
	}
	m.pushFace(piece.Face)
	ui.Paint(least, color, piece.Text)
	imgui.PopFont()
}

func (m *Manual) link(text string, target handbook.Spot, least, most imgui.Vec2) {
	m.kit.MarkRect(least, most, "docs", "link", text)
	if pointerIn(least, most) {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		imgui.WindowDrawList().AddLine(imgui.Vec2{X: least.X, Y: most.Y}, most, ui.Note.Packed())
		if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			m.visit(target)
		}
	}
}

func (m *Manual) pushFace(face handbook.Face) {
	font, scale := m.kit.Fonts.Bold, float32(1)
	switch face {
	case handbook.Regular:
		font = m.kit.Fonts.Regular
	case handbook.Mono, handbook.Code:
		font = m.kit.Fonts.Mono
	case handbook.Subheading:
		scale = 1.1
	case handbook.Heading:
		scale = 1.35
	case handbook.Title:
		scale = 1.8
	}
	imgui.PushFont(font, scale*imgui.CurrentStyle().FontSizeBase())
}

func (m *Manual) measure(face handbook.Face, text string) (width, height float32) {
	m.pushFace(face)
	defer imgui.PopFont()
	return ui.Width(text), imgui.FontSize()
}
