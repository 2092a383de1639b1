package ui

import (
	"iter"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Fill is the width or height of a widget that takes all the room that is left.
const Fill = -1e-6

// Text shows text in a colour.
func Text(color Color, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
	imgui.TextUnformatted(text)
	imgui.PopStyleColor()
}

// Wrapped shows text that wraps at the window's edge.
func Wrapped(color Color, text string) {
	imgui.PushTextWrapPos()
	Text(color, text)
	imgui.PopTextWrapPos()
}

// Tooltip explains the last widget, even a disabled one, once the pointer rests on it.
func Tooltip(text string) {
	if text != "" && imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip|imgui.HoveredFlagsAllowWhenDisabled) && imgui.BeginTooltip() {
		imgui.PushTextWrapPosV(imgui.FontSize() * 28)
		Text(Ink, text)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}

// Label makes a user's text safe as the label of an ImGui widget, which would hide all from "##" on.
func Label(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "##", "# #"), "##", "# #")
}

// Width returns how wide text is drawn.
func Width(text string) float32 {
	return imgui.CalcTextSize(text).X
}

// Paint draws text at a place in the window, and takes no room.
func Paint(at imgui.Vec2, color Color, text string) {
	if text != "" {
		imgui.WindowDrawList().AddTextVec2(at, color.Packed(), text)
	}
}

// Heading shows text in the bold face.
func (k *Kit) Heading(text string) {
	imgui.PushFont(k.Fonts.Bold, 0)
	Text(Ink, text)
	imgui.PopFont()
}

// Button is a button that a test finds as "button/LABEL".
func (k *Kit) Button(label string) bool {
	defer k.Mark("button", label)
	return imgui.Button(Label(label))
}

// Primary is the [Kit.Button] that a dialog suggests.
func (k *Kit) Primary(label string) bool {
	imgui.PushStyleColorVec4(imgui.ColButton, Accent.Alpha(0.88).Vec4())
	imgui.PushStyleColorVec4(imgui.ColButtonHovered, Accent.Vec4())
	imgui.PushStyleColorVec4(imgui.ColText, Void.Vec4())
	defer imgui.PopStyleColorV(3)
	return k.Button(label)
}

// Chip is a flat button that is lit while on. What follows "###" in its label is its id.
func Chip(label string, color Color, on bool) bool {
	face := Raised
	if !on {
		face, color = Clear, Dim
	}
	imgui.PushStyleColorVec4(imgui.ColButton, face.Vec4())
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
	defer imgui.PopStyleColorV(2)
	return imgui.Button(label)
}

// Search is a field for a filter, which a test finds as "search/NAME". It reports a change.
func (k *Kit) Search(name string, text *string, width float32) bool {
	imgui.SetNextItemWidth(width)
	defer k.Mark("search", name)
	return imgui.InputTextWithHint("##search "+name, "Search", text, imgui.InputTextFlagsEscapeClearsAll, nil)
}

// Number is a field that is dragged, or clicked to type in. The format is printf's.
// It keeps within the bounds if they differ, and reports a change.
func (k *Kit) Number(id string, number *float64, speed float32, least, most float64, format string) bool {
	*k.numbers = [3]float64{*number, least, most}
	changed := imgui.DragScalarV(id, imgui.DataTypeDouble, address(&k.numbers[0]), speed,
		address(&k.numbers[1]), address(&k.numbers[2]), format, imgui.SliderFlagsClampOnInput|imgui.SliderFlagsNoRoundToFormat)
	*number = k.numbers[0]
	return changed
}

// Slider is [Kit.Number] with a grip that shows where in its range the number is.
func (k *Kit) Slider(id string, number *float64, least, most float64, format string) bool {
	*k.numbers = [3]float64{*number, least, most}
	changed := imgui.SliderScalarV(id, imgui.DataTypeDouble, address(&k.numbers[0]),
		address(&k.numbers[1]), address(&k.numbers[2]), format, imgui.SliderFlagsClampOnInput)
	*number = k.numbers[0]
	return changed
}

// Rows yields the indices of those rows of a list that are in sight, and leaves room
// for the rest. Each row must take the given height, spacing included. Calls do not nest.
func (k *Kit) Rows(count int, height float32) iter.Seq[int] {
	return func(yield func(int) bool) {
		k.clipper.BeginV(int32(count), height)
		for k.clipper.Step() {
			for row := k.clipper.DisplayStart(); row < k.clipper.DisplayEnd(); row++ {
				if !yield(int(row)) {
					k.clipper.End()
					return
				}
			}
		}
	}
}

// Picture shows an OpenGL texture whose bottom row comes first. It is not a widget, and takes no room.
func (k *Kit) Picture(texture uint32, least, most imgui.Vec2) {
	k.texture.SetTexID(imgui.TextureID(texture))
	imgui.WindowDrawList().AddImageV(*k.texture, least, most, imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, math.MaxUint32)
}

// dragKind is the type of every ImGui payload. What is dragged stays on the Go side.
const dragKind = "bulkhead"

// Drag lets the last widget be dragged, carrying what load returns under a caption.
func Drag[Load any](k *Kit, caption string, load func() Load) {
	if imgui.BeginDragDropSource() {
		k.dragged = load()
		imgui.SetDragDropPayload(dragKind, 0, 0)
		Text(Ink, caption)
		imgui.EndDragDropSource()
	}
}

// Drop makes the last widget take loads of one type, and returns one that has just been let go on it.
func Drop[Load any](k *Kit) (load Load, dropped bool) {
	load, fits := k.dragged.(Load)
	if fits && imgui.BeginDragDropTarget() {
		dropped = imgui.AcceptDragDropPayload(dragKind).CData != nil
		imgui.EndDragDropTarget()
	}
	return load, dropped
}
