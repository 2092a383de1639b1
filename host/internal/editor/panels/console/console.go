// Package console is the Log panel: the game's log as it comes, with filters.
package console

import (
	"fmt"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

const (
	// detailBytes is how much of the chosen line is shown. All of it is copied.
	detailBytes = 16 << 10
	// detailShare is the most of the panel's height that the chosen line takes.
	detailShare = 0.4
)

type level struct {
	name  string
	color ui.Color
}

func levels() [logbook.Levels]level {
	return [...]level{{"Trace", ui.Dim}, {"Debug", ui.Note}, {"Info", ui.Ink}, {"Warn", ui.Warning}, {"Error", ui.Bad}, {"Fatal", ui.Violet}}
}

// Panel draws only the rows that are in sight.
type Panel struct {
	editor *panel.Editor
	kit    *ui.Kit
	view   *logbook.View
	search string
	kept   struct {
		Hidden     [logbook.Levels]bool `json:"hidden"`
		AutoScroll bool                 `json:"autoScroll"`
	}
	// chosen has the serial 0 while there is none. Its detail is "" if its row shows it all.
	chosen logbook.Line
	detail string
	// jump scrolls to the end once, even if the user has scrolled up.
	jump bool
}

// New returns the panel.
func New(editor *panel.Editor) *Panel {
	p := &Panel{editor: editor, kit: editor.Kit, view: editor.Book.Tail().View()}
	p.kept.AutoScroll = true
	editor.Remember("log", &p.kept)
	return p
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: "log", Title: "Log", Area: panel.Bottom}
}

// Draw fills the window.
func (p *Panel) Draw() {
	p.drawBar()
	p.view.Refresh(logbook.Filter{Hidden: p.kept.Hidden, Search: p.search})
	p.kit.Fact("log/lines", p.view.Len())
	imgui.PushFont(p.kit.Fonts.Mono, 0)
	defer imgui.PopFont()
	var rows imgui.Vec2
	if p.detail != "" {
		room := imgui.ContentRegionAvail()
		rows.Y = -min(imgui.CalcTextSizeV(p.detail, false, room.X-p.kit.Px(16)).Y+p.kit.Px(8), room.Y*detailShare)
	}
	imgui.PushStyleColorVec4(imgui.ColChildBg, ui.Well.Vec4())
	if imgui.BeginChildStrV("rows", rows, 0, 0) {
		p.drawRows()
	}
	imgui.EndChild()
	imgui.PopStyleColor()
	if rows.Y != 0 {
		if imgui.BeginChildStr("detail") {
			ui.Wrapped(ui.Ink, p.detail)
		}
		imgui.EndChild()
	}
}

func (p *Panel) drawBar() {
	for place, level := range levels() {
		label := fmt.Sprintf("%s %d", level.name, p.view.Counts[place])
		if ui.Chip(label+"###"+level.name, level.color, !p.kept.Hidden[place]) {
			p.kept.Hidden[place] = !p.kept.Hidden[place]
		}
		p.kit.Mark("log", level.name)
		p.kit.Fact("log/"+level.name, p.view.Counts[place])
		ui.Flow(p.kit.Px(70))
	}
	if p.kit.Button("Clear") {
		p.editor.Book.Tail().Clear()
		p.chosen, p.detail = logbook.Line{}, ""
	}
	ui.Flow(p.kit.Px(50))
	if p.kit.Button("Copy") {
		imgui.SetClipboardText(p.view.Text())
		p.editor.Toast(fmt.Sprintf("Copied %d lines", p.view.Len()))
	}
	ui.Tooltip("Copies every line that passes the filters.")
	ui.Flow(p.kit.Px(100))
	p.jump = p.kit.Tick("Auto-scroll", &p.kept.AutoScroll) || p.jump
	ui.Flow(p.kit.Px(90))
	p.kit.Search("log", &p.search, ui.Fill)
}

func (p *Panel) drawRows() {
	if p.view.Dropped > 0 {
		ui.Text(ui.Dim, fmt.Sprintf(" %d earlier lines are forgotten", p.view.Dropped))
	}
	for index := range p.kit.Rows(p.view.Len(), imgui.TextLineHeightWithSpacing()) {
		line := p.view.Line(index)
		imgui.PushIDInt(int32(line.Serial))
		p.drawRow(line)
		imgui.PopID()
	}
	if p.kept.AutoScroll && (p.jump || imgui.ScrollY() >= imgui.ScrollMaxY()) {
		imgui.SetScrollHereYV(1)
	}
	p.jump = false
	if p.chosen.Serial != 0 && imgui.IsWindowFocused() && imgui.IsKeyChordPressed(imgui.KeyChord(imgui.ModCtrl|imgui.KeyC)) {
		imgui.SetClipboardText(p.chosen.Text())
	}
}

func (p *Panel) drawRow(line *logbook.Line) {
	corner, width, gap := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X, p.kit.Px(8)
	message, source := logbook.Headline(line.Message), logbook.Headline(line.Source())
	if line.Count > 1 {
		source = fmt.Sprintf("×%d  %s", line.Count, source)
	}
	messageX, sourceX := ui.Width(time.TimeOnly)+2*gap, max(width-ui.Width(source)-gap, width/2)
	sideX := messageX
	if line.Side != "" {
		messageX += ui.Width(line.Side) + gap
		p.kit.Fact("log/"+line.Side+"/"+message, true)
	}
	if imgui.SelectableBoolV("##row", line.Serial == p.chosen.Serial, imgui.SelectableFlagsAllowDoubleClick, imgui.Vec2{}) {
		p.choose(line, message == line.Message && ui.Width(message) < sourceX-messageX-gap)
	}
	p.kit.Mark("log", "line", message)
	p.kit.Fact("log/line/"+message, source)
	p.drawMenu(line)
	ui.Paint(corner.Add(imgui.Vec2{X: gap}), ui.Dim, line.Time.Format(time.TimeOnly))
	ui.Paint(corner.Add(imgui.Vec2{X: sideX}), ui.Violet, line.Side)
	ui.Paint(corner.Add(imgui.Vec2{X: sourceX}), ui.Dim, source)
	imgui.WindowDrawList().PushClipRectV(corner, corner.Add(imgui.Vec2{X: sourceX - gap, Y: imgui.TextLineHeightWithSpacing()}), true)
	ui.Paint(corner.Add(imgui.Vec2{X: messageX}), levels()[line.Place()].color, message)
	imgui.WindowDrawList().PopClipRect()
}

func (p *Panel) choose(line *logbook.Line, fits bool) {
	if imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		p.open(line)
	}
	if p.chosen, p.detail = *line, ""; !fits || line.Trace != "" {
		p.detail = logbook.Excerpt(strings.TrimSpace(line.Message+"\n"+line.Trace), detailBytes)
	}
}

func (p *Panel) open(line *logbook.Line) {
	if line.Script != "" {
		p.editor.OpenFile(line.Script, line.Line)
	}
}

func (p *Panel) drawMenu(line *logbook.Line) {
	if !imgui.BeginPopupContextItem() {
		return
	}
	imgui.PushFont(p.kit.Fonts.Regular, 0)
	if imgui.MenuItemBoolV("Copy line", "Ctrl+C", false, true) {
		imgui.SetClipboardText(line.Text())
	}
	if imgui.MenuItemBoolV("Open source", "Double-click", false, line.Script != "") {
		p.open(line)
	}
	imgui.PopFont()
	imgui.EndPopup()
}
