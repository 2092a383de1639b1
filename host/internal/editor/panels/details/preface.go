package details

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// drawPreface shows what a script says about itself, and its buttons. Those work only during play, when it has a process.
func (p *Panel) drawPreface(nodes *chosen, script string) {
	preface := p.Document.Preface(script)
	if preface.About != "" {
		ui.Wrapped(ui.Dim, preface.About)
		p.Kit.Fact("about/"+script, preface.About)
	}
	editing := p.Document.Mode() == document.Editing
	for index, button := range preface.Buttons {
		if index > 0 {
			ui.Flow(ui.Width(button.Label) + 2*imgui.CurrentStyle().FramePadding().X)
		}
		imgui.PushIDInt(int32(index))
		imgui.BeginDisabledV(editing)
		pressed := imgui.Button(ui.Label(button.Label))
		p.Kit.Mark("script button", button.Function)
		imgui.EndDisabled()
		imgui.PopID()
		ui.Tooltip("Calls " + button.Function + "(node) while the scene plays")
		if ids := nodes.ids; pressed {
			p.Later(func() {
				for _, id := range ids {
					handle, _ := p.Document.Handle(id)
					p.Game.PressButton(handle, script, button.Function)
				}
			})
		}
	}
}
