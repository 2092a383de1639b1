// Package debugger is the Debugger panel: tabs of plots about the game that is playing.
package debugger

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
)

// tab is one page of the panel.
type tab interface {
	title() string
	// follow is told in every frame whether the panel is in sight.
	follow(inSight bool)
	draw()
}

// Panel owns the process's ImPlot context.
type Panel struct {
	editor *panel.Editor
	tabs   []tab
	plots  *implot.Context
}

// New returns the panel.
func New(editor *panel.Editor) *Panel {
	return &Panel{editor: editor, plots: implot.CreateContext(), tabs: []tab{newFrames(editor), newNetwork(editor)}}
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: "debugger", Title: "Debugger", Area: panel.BottomRight}
}

// Update starts and stops collecting.
func (p *Panel) Update(inSight bool) {
	for _, page := range p.tabs {
		page.follow(inSight)
	}
}

// Draw fills the window.
func (p *Panel) Draw() {
	if !imgui.BeginTabBar("tabs") {
		return
	}
	for _, page := range p.tabs {
		if p.editor.Kit.Page(page.title()) {
			page.draw()
			imgui.EndTabItem()
		}
	}
	imgui.EndTabBar()
}

// Close ends ImPlot.
func (p *Panel) Close() {
	implot.DestroyContextV(p.plots)
}
