package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Menu is a menu that a test finds as "menu/LABEL". It calls items while it is open.
func (k *Kit) Menu(label string, items func()) {
	if imgui.BeginMenu(label) {
		items()
		imgui.EndMenu()
	}
	k.Mark("menu", label)
}

// MenuItem is an item that a test finds as "menu/NAME". It reports being chosen.
func (k *Kit) MenuItem(name, label, shortcut string, ticked, enabled bool) bool {
	defer k.Mark("menu", name)
	return imgui.MenuItemBoolV(Label(label), shortcut, ticked, enabled)
}

// Hovering is [Drop] for a target that draws its own mark: it also returns a load that is only held over the last widget.
func Hovering[Load any](k *Kit) (load Load, over, dropped bool) {
	load, fits := k.dragged.(Load)
	if fits && imgui.BeginDragDropTarget() {
		payload := imgui.AcceptDragDropPayloadV(dragKind, imgui.DragDropFlagsAcceptPeekOnly)
		over = payload.CData != nil
		dropped = over && payload.IsDelivery()
		imgui.EndDragDropTarget()
	}
	return load, over, dropped
}

// Dragging reports whether anything is being dragged.
func Dragging() bool {
	return imgui.DragDropPayload().CData != nil
}

// ArrowStep is 1 as the down arrow is pressed or repeats, -1 for the up arrow, and otherwise 0.
func ArrowStep() int {
	switch {
	case imgui.IsKeyPressedBool(imgui.KeyDownArrow):
		return 1
	case imgui.IsKeyPressedBool(imgui.KeyUpArrow):
		return -1
	}
	return 0
}
