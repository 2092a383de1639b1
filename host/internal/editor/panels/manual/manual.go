// Package manual is the Docs page: a search box, the list of pages, and one page.
package manual

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/handbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/reference"
)

const listPoints = 240

// Manual is a widget.
type Manual struct {
	kit      *ui.Kit
	declared *reference.Reference
	// book is read when it is first drawn.
	book *handbook.Book

	query, searched string
	hits            []handbook.Hit
	// trail is the spots that have been visited, the one shown last.
	trail []handbook.Spot
	page  pageView
}

// New returns the Docs page of a project with these declarations.
func New(kit *ui.Kit, declared *reference.Reference) *Manual {
	return &Manual{kit: kit, declared: declared, trail: []handbook.Spot{{}}}
}

// Search fills the search box, and shows the best hit.
func (m *Manual) Search(text string) { m.query = text }

func (m *Manual) spot() handbook.Spot { return m.trail[len(m.trail)-1] }

func (m *Manual) visit(spot handbook.Spot) {
	if spot != m.spot() {
		m.trail = append(m.trail, spot)
	}
	m.page.seek()
}

// Draw fills the room that is left.
func (m *Manual) Draw() {
	if m.book == nil {
		m.book = handbook.New(m.declared)
	}
	width := min(m.kit.Px(listPoints), imgui.ContentRegionAvail().X*0.4)
	imgui.BeginGroup()
	imgui.BeginDisabledV(len(m.trail) == 1)
	if m.kit.Button("Back") {
		m.trail = m.trail[:len(m.trail)-1]
		m.page.seek()
	}
	imgui.EndDisabled()
	imgui.SameLine()
	m.kit.Search("docs", &m.query, width-imgui.ItemRectSize().X-imgui.CurrentStyle().ItemSpacing().X)
	m.search()
	if imgui.BeginChildStrV("docs list", imgui.Vec2{X: width}, 0, 0) {
		if strings.TrimSpace(m.query) == "" {
			m.drawPages()
		} else {
			m.drawHits()
		}
	}
	imgui.EndChild()
	imgui.EndGroup()
	imgui.SameLine()
	if imgui.BeginChildStrV("docs page", imgui.Vec2{}, imgui.ChildFlagsAlwaysUseWindowPadding, imgui.WindowFlagsAlwaysVerticalScrollbar) {
		m.drawPage()
	}
	imgui.EndChild()
}

func (m *Manual) search() {
	if m.query == m.searched {
		return
	}
	// While a query grows, its best hits take each other's place in the trail.
	if len(m.hits) > 0 && m.spot() == m.hits[0].Spot && len(m.trail) > 1 && m.query != "" {
		m.trail = m.trail[:len(m.trail)-1]
	}
	if m.searched, m.hits = m.query, m.book.Search(m.query); len(m.hits) > 0 {
		m.visit(m.hits[0].Spot)
	}
}

func (m *Manual) drawPages() {
	for index, page := range m.book.Pages {
		if index == 0 || page.Group != m.book.Pages[index-1].Group {
			imgui.SeparatorText(page.Group)
		}
		if imgui.SelectableBoolV(ui.Label(page.Title)+"###"+page.File, index == m.spot().Page, 0, imgui.Vec2{}) {
			m.visit(handbook.Spot{Page: index})
		}
		m.kit.Mark("docs", "page", page.File)
	}
}

func (m *Manual) drawHits() {
	if len(m.hits) == 0 {
		ui.Wrapped(ui.Dim, "No page has all those words.")
	}
	line := imgui.TextLineHeight()
	for index := range m.kit.Rows(len(m.hits), 2*line+imgui.CurrentStyle().ItemSpacing().Y) {
		hit, at := m.hits[index], imgui.CursorScreenPos()
		imgui.PushIDInt(int32(index))
		if imgui.SelectableBoolV("##hit", hit.Spot == m.spot(), 0, imgui.Vec2{Y: 2 * line}) {
			m.visit(hit.Spot)
		}
		imgui.PopID()
		m.kit.Mark("docs", "hit", hit.Title)
		ui.Paint(at, ui.Ink, hit.Title)
		ui.Paint(imgui.Vec2{X: at.X, Y: at.Y + line}, ui.Dim, m.book.Pages[hit.Page].Title+": "+hit.Excerpt)
	}
}
