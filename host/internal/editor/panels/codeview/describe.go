package codeview

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// Describe shows what a name is, wrapped to a width in pixels. Any of the texts may be "".
func Describe(kit *ui.Kit, width float32, signature, doc, example string) {
	code := func(color ui.Color, shown string) {
		if shown != "" {
			imgui.PushFont(kit.Fonts.Mono, 0)
			ui.Text(color, strings.TrimSpace(shown))
			imgui.PopFont()
		}
	}
	imgui.PushTextWrapPosV(imgui.CursorPosX() + width)
	defer imgui.PopTextWrapPos()
	code(ui.Note, signature)
	if doc != "" {
		ui.Text(ui.Ink, strings.ReplaceAll(doc, "`", ""))
	}
	code(ui.Good, example)
}
