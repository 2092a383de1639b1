package nodescript

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// action is something that a key does while the panel has the keyboard.
type action struct {
	label, shortcut string
	do              func()
}

func (p *Panel) fileActions() []action {
	return []action{
		{shortcut: "Ctrl+S", do: func() { p.save(p.sheet, nil) }},
		{shortcut: "Ctrl+Shift+S", do: func() { p.saveAs(p.sheet, nil) }},
		{shortcut: "Ctrl+N", do: p.startNew},
		{shortcut: "Ctrl+O", do: p.chooseFile},
		{shortcut: "Ctrl+W", do: func() { p.askToClose(p.sheet) }},
		{shortcut: "Ctrl+PageDown", do: func() { p.raiseNext(1) }},
		{shortcut: "Ctrl+PageUp", do: func() { p.raiseNext(-1) }},
	}
}

func (p *Panel) selectionActions() []action {
	return []action{
		{"Cut", "Ctrl+X", func() {
			p.copy()
			p.remove()
		}},
		{"Copy", "Ctrl+C", p.copy},
		{"Duplicate", "Ctrl+D", func() { p.chooseMade(p.sheet.Duplicate(p.canvas.selected)) }},
		{"Delete", "Delete", p.remove},
	}
}

func (p *Panel) canvasActions() []action {
	return append(p.selectionActions(),
		action{shortcut: "Ctrl+V", do: func() { p.paste(p.spot()) }},
		action{shortcut: "Ctrl+Z", do: p.undo},
		action{shortcut: "Ctrl+Y", do: p.redo},
		action{shortcut: "Ctrl+Shift+Z", do: p.redo},
		action{shortcut: "Ctrl+A", do: p.selectAll},
		action{shortcut: "Ctrl+Shift+A", do: func() { p.choose(nil) }},
		action{shortcut: "F", do: p.focus},
	)
}

// takeKeys keeps only the panel's own keys from the scene, so the palette and the rest still work.
func (p *Panel) takeKeys() {
	if imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) || imgui.IsAnyMouseDown() {
		return
	}
	actions := p.fileActions()
	if !imgui.CurrentIO().WantTextInput() {
		actions = append(actions, p.canvasActions()...)
	}
	for _, each := range actions {
		chord, _ := ui.ParseChord(each.shortcut)
		key := imgui.Key(chord) &^ imgui.ModMask
		if imgui.CurrentIO().KeyMods() != chord&imgui.KeyChord(imgui.ModMask) || !imgui.IsKeyPressedBoolV(key, key == imgui.KeyZ || key == imgui.KeyY) {
			continue
		}
		p.editor.KeepKeys()
		// A field that is being typed in hands over its value as this frame draws it, and saving waits for the frame's end.
		imgui.InternalClearActiveID()
		each.do()
		return
	}
}

func (p *Panel) undo() {
	p.sheet.Undo()
	p.choose(p.canvas.selected)
}

func (p *Panel) redo() {
	p.sheet.Redo()
	p.choose(p.canvas.selected)
}

func (p *Panel) remove() {
	p.sheet.Delete(p.canvas.selected, p.canvas.selectedLinks...)
	p.choose(nil)
}

func (p *Panel) copy() {
	if len(p.canvas.selected) > 0 {
		imgui.SetClipboardText(string(p.sheet.Copy(p.canvas.selected)))
	}
}

func (p *Panel) paste(at [2]int) {
	p.chooseMade(p.sheet.Paste([]byte(imgui.ClipboardText()), at))
}

func (p *Panel) chooseMade(ids []int, err error) {
	if !p.refuse(err) {
		p.choose(ids)
	}
}

func (p *Panel) selectAll() {
	var ids []int
	for _, node := range p.sheet.Graph().Nodes {
		ids = append(ids, node.ID)
	}
	p.choose(ids)
}

func (p *Panel) focus() {
	if p.canvas.home = len(p.canvas.selected) == 0; !p.canvas.home {
		p.canvas.centre = p.canvas.selected[0]
	}
}
