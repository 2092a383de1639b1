package plugins

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/rack"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

func (p *Panel) drawPrograms(slot string) {
	for _, use := range p.programs[slot] {
		if imgui.MenuItemBool(ui.Label(logbook.Headline(use))) {
			p.consider(slot, use)
		}
		p.kit.Mark("program", use)
	}
	if imgui.MenuItemBool("Another file…") {
		p.editor.Choose(panel.FileChoice{
			Title: "A plugin for " + slot, Verb: "Swap", Folder: p.editor.Project.Dir, Anywhere: true,
			Then: func(path string) { p.consider(slot, path) },
		})
	}
	p.kit.Mark("plugins", "browse")
	imgui.Separator()
	p.kit.Tick("Keep in project.toml", &p.keep)
}

// consider reads the program away from the window's goroutine, and asks the user if it has to.
func (p *Panel) consider(slot, use string) {
	keep := p.keep
	go func() {
		request := p.rack.Consider(slot, use)
		p.editor.Later(func() {
			p.editor.AskToRun(request, func(answer rack.Answer) {
				answer.Keep = keep
				p.rack.Swap(request, answer)
			})
		})
	}()
}
