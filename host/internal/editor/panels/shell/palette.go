package shell

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/sahilm/fuzzy"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

const paletteRows = 12

// palette is a dialog that finds a command by some of the letters of its title.
type palette struct {
	shell  *shell
	search string
	chosen int
}

// matches returns the best first, but those that do not apply last.
func (p *palette) matches() []document.Command {
	found := p.shell.document.Commands()
	if search := strings.TrimSpace(p.search); search != "" {
		all, titles := found, []string(nil)
		for _, command := range all {
			titles = append(titles, command.Title)
		}
		found = nil
		for _, match := range fuzzy.Find(search, titles) {
			found = append(found, all[match.Index])
		}
	}
	var usable, rest []document.Command
	for _, command := range found {
		if command.Name == "palette" {
			continue
		}
		if p.shell.document.Enabled(command.Name) {
			usable = append(usable, command)
		} else {
			rest = append(rest, command)
		}
	}
	return slices.Concat(usable, rest)
}

func (p *palette) draw(first bool) (done bool) {
	kit := p.shell.kit
	if first || !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(ui.Fill)
	moved := imgui.InputTextWithHint("##palette", "Type a command", &p.search, 0, nil)
	kit.Mark("palette")
	if moved {
		p.chosen = 0
	}
	found := p.matches()
	if len(found) == 0 {
		ui.Text(ui.Dim, "No command has those letters.")
		return clickedAway()
	}
	if step := ui.ArrowStep(); step != 0 {
		p.chosen, moved = (p.chosen+step+len(found))%len(found), true
	}
	p.chosen = min(p.chosen, len(found)-1)
	picked := !first && enterPressed()
	height := imgui.TextLineHeightWithSpacing() + kit.Px(4)
	imgui.BeginChildStrV("commands", imgui.Vec2{Y: float32(min(len(found), paletteRows)) * height}, 0, 0)
	for index, command := range found {
		if p.drawRow(command, index == p.chosen, height) {
			p.chosen, picked = index, true
		}
		if index == p.chosen && moved {
			imgui.SetScrollHereY()
		}
	}
	imgui.EndChild()
	if picked && p.shell.document.Enabled(found[p.chosen].Name) {
		p.shell.Run(found[p.chosen].Name)
		return true
	}
	return !first && clickedAway()
}

func (p *palette) drawRow(command document.Command, chosen bool, height float32) (clicked bool) {
	kit, at, width := p.shell.kit, imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	size := imgui.Vec2{Y: height - imgui.CurrentStyle().ItemSpacing().Y}
	clicked = imgui.SelectableBoolV("##"+command.Name, chosen, imgui.SelectableFlagsNoAutoClosePopups, size)
	kit.Mark("palette", command.Name)
	ink := ui.Ink
	if !p.shell.document.Enabled(command.Name) {
		ink = ui.Dim.Alpha(0.7)
	}
	ui.Paint(at.Add(kit.Size(7, 2)), ink, command.Title)
	ui.Paint(at.Add(kit.Size(-7, 2)).Add(imgui.Vec2{X: width - ui.Width(command.Shortcut)}), ui.Dim, command.Shortcut)
	return clicked
}

func clickedAway() bool {
	return imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && !imgui.IsMouseHoveringRectV(imgui.WindowPos(), imgui.WindowPos().Add(imgui.WindowSize()), false)
}
