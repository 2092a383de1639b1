package nodescript

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imnodes"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// Widths, in points.
const (
	narrowNode, wideNode = 108, 140
	partWidth            = 44
)

func typeColor(carried graph.Type) ui.Color {
	switch carried {
	case graph.Number:
		return ui.Good
	case graph.Bool:
		return ui.Bad
	case graph.Vector:
		return ui.Warning
	case graph.Text:
		return ui.Violet
	}
	return ui.Ink
}

func categoryColor(category string) ui.Color {
	switch category {
	case graph.Events:
		return 0x8c3f3cff
	case graph.Properties:
		return 0x5a4a8aff
	case graph.Math:
		return 0x37684aff
	case graph.Vectors:
		return 0x77622aff
	case graph.Entity:
		return 0x315d8cff
	}
	return 0x4c5462ff
}

func shape(carried graph.Type, linked bool) imnodes.PinShape {
	switch {
	case carried == graph.Flow && linked:
		return imnodes.PinShapeTriangleFilled
	case carried == graph.Flow:
		return imnodes.PinShapeTriangle
	case linked:
		return imnodes.PinShapeCircleFilled
	}
	return imnodes.PinShapeCircle
}

// box is one node as it is being drawn.
type box struct {
	*Panel
	node   *graph.Node
	linked map[int32]bool
	name   string
	width  float32
}

func (p *Panel) drawNode(node *graph.Node, script *graph.Script, linked map[int32]bool) {
	b := box{p, node, linked, strconv.Itoa(node.ID), p.px(narrowNode)}
	if node.Kind.Category == graph.Properties || node.Kind.Category == graph.Entity || node.Type == graph.Vector || node.Kind.Name == "scale" {
		b.width = p.px(wideNode)
	}
	b.width = max(b.width, ui.Width(node.Label()))
	title, outline, help := categoryColor(node.Kind.Category), ui.Void, node.Kind.Help
	if !script.Used[node.ID] {
		title, help = title.Alpha(0.35), help+"\nNo event leads to it, so it is not in the script."
	}
	if slices.Contains(p.canvas.selected, node.ID) {
		outline = ui.Accent
	}
	for _, problem := range script.Problems {
		if problem.Node == node.ID {
			outline, help = ui.Bad, help+"\n"+problem.Message
		}
	}
	colors := map[imnodes.Col]ui.Color{imnodes.ColTitleBar: title, imnodes.ColTitleBarHovered: title, imnodes.ColTitleBarSelected: title, imnodes.ColNodeOutline: outline}
	for item, color := range colors {
		imnodes.PushColorStyle(item, color.Packed())
	}
	imnodes.SetNodeGridSpacePos(int32(node.ID), p.pixels(node.At))
	imnodes.BeginNode(int32(node.ID))
	// ImGui knows nothing of which node is on top, and would give the pointer to a field that is covered.
	imgui.PushItemFlag(imgui.ItemFlags(imgui.ItemFlagsDisabled), p.canvas.top != 0 && node.ID != p.canvas.top && node.ID != p.canvas.active)
	b.drawTitle(help)
	b.drawSettings()
	b.drawPins()
	imgui.PopItemFlag()
	imnodes.EndNode()
	for range colors {
		imnodes.PopColorStyle()
	}
}

// drawDistant stands in for a node that is out of sight, so that it can stay selected and its links have ends.
func (p *Panel) drawDistant(node *graph.Node, linked map[int32]bool) {
	imnodes.SetNodeGridSpacePos(int32(node.ID), p.pixels(node.At))
	imnodes.BeginNode(int32(node.ID))
	imgui.Dummy(p.pixels([2]int{narrowNode, partWidth}))
	for index := range int32(pinsPerNode) {
		switch id := int32(node.ID*pinsPerNode) + index; {
		case !linked[id]:
		case index < firstOutput:
			imnodes.BeginInputAttribute(id)
			imnodes.EndInputAttribute()
		default:
			imnodes.BeginOutputAttribute(id)
			imnodes.EndOutputAttribute()
		}
	}
	imnodes.EndNode()
}

func (b box) drawTitle(help string) {
	imnodes.BeginNodeTitleBar()
	ui.Text(ui.Ink, b.node.Kind.Title)
	b.kit.Mark("graph node", b.name)
	b.explain(help)
	imgui.SameLine()
	ui.Text(ui.Ink.Alpha(0.45), "#"+b.name)
	imnodes.EndNodeTitleBar()
}

// explain is a tooltip that the canvas's zoom does not shrink.
func (b box) explain(text string) {
	if imgui.IsItemHovered() {
		imgui.PushFont(b.kit.Fonts.Regular, b.canvas.fontSize)
		ui.Tooltip(text)
		imgui.PopFont()
	}
}

func (b box) drawSettings() {
	if len(b.node.Kind.Types) == 0 {
		return
	}
	// As an attribute, a widget that is in use does not drag the node.
	imnodes.BeginStaticAttribute(int32(b.node.ID*pinsPerNode + firstOutput - 1))
	defer imnodes.EndStaticAttribute()
	if b.node.Kind.Category == graph.Properties {
		b.drawProperty()
	}
	imgui.SetNextItemWidth(b.width)
	if imgui.BeginCombo("##type", string(b.node.Type)) {
		for _, option := range b.node.Kind.Types {
			if imgui.SelectableBoolV(string(option), option == b.node.Type, 0, imgui.Vec2{}) {
				b.refuse(b.sheet.SetType(b.node.ID, option))
			}
			b.kit.Mark("option", string(option))
		}
		imgui.EndCombo()
	} else {
		b.kit.Mark("graph field", b.name, "type")
	}
	if b.node.Kind.Name == "getProperty" && b.node.Declares() {
		b.drawInput(graph.Pin{Name: graph.DefaultValue, Type: b.node.Type}, true)
	}
}

func (b box) drawProperty() {
	name := b.node.Property
	imgui.SetNextItemWidth(b.width - imgui.FrameHeight())
	if imgui.InputTextWithHint("##property", "property", &name, 0, nil) {
		b.refuse(b.sheet.SetProperty(b.node.ID, name))
	}
	b.kit.Mark("graph field", b.name, "property")
	b.explain("A field of the node, such as y; of a component, such as RigidBody.mass; params.NAME, which shows in Details; or vars.NAME, which the script keeps.")
	imgui.SameLineV(0, 0)
	if !imgui.BeginComboV("##fields", "", imgui.ComboFlagsNoPreview|imgui.ComboFlagsHeightLarge) {
		return
	}
	for _, field := range graph.Fields() {
		if (!field.ReadOnly || b.node.Kind.Name == "getProperty") && imgui.SelectableBool(field.Name) {
			b.refuse(b.sheet.SetProperty(b.node.ID, field.Name))
			b.refuse(b.sheet.SetType(b.node.ID, field.Type))
		}
	}
	imgui.EndCombo()
}

// drawPins puts the flow's way in beside the first output, so that a path reads straight across.
func (b box) drawPins() {
	inputs, left := b.node.Inputs(), imgui.CursorScreenPos().X
	pin := func(index int, pin graph.Pin) {
		id := int32(b.node.ID*pinsPerNode + index)
		imnodes.PushColorStyle(imnodes.ColPin, typeColor(pin.Type).Packed())
		side, x := "in", left-b.px(9)
		if index < firstOutput {
			imnodes.PushAttributeFlag(imnodes.AttributeFlagsEnableLinkDetachWithDragClick)
			imnodes.BeginInputAttributeV(id, shape(pin.Type, b.linked[id]))
			b.drawInput(pin, !b.linked[id] && !pin.Required && pin.Type != graph.Flow)
			imnodes.EndInputAttribute()
			imnodes.PopAttributeFlag()
		} else {
			side, x = "out", left+b.width+b.px(9)
			imgui.SetCursorScreenPos(imgui.Vec2{X: left + b.width - ui.Width(pin.Name), Y: imgui.CursorScreenPos().Y})
			imnodes.BeginOutputAttributeV(id, shape(pin.Type, b.linked[id]))
			ui.Text(ui.Ink, pin.Name)
			imnodes.EndOutputAttribute()
		}
		imnodes.PopColorStyle()
		if b.kit.Probed() {
			b.kit.MarkRect(imgui.Vec2{X: x - 1, Y: imgui.ItemRectMin().Y}, imgui.Vec2{X: x + 1, Y: imgui.ItemRectMax().Y}, "graph "+side, b.name, pin.Name)
		}
	}
	first := 0
	if len(inputs) > 0 && (inputs[0].Type == graph.Flow || inputs[0].Required) {
		pin(0, inputs[0])
		imgui.SameLine()
		first++
	}
	for index, output := range b.node.Outputs() {
		pin(firstOutput+index, output)
	}
	for index := first; index < len(inputs); index++ {
		pin(index, inputs[index])
	}
}

func (b box) drawInput(pin graph.Pin, editable bool) {
	left := imgui.CursorScreenPos().X
	if editable && pin.Type != graph.Vector {
		imgui.AlignTextToFramePadding()
	}
	if ui.Text(ui.Ink, pin.Name); !editable {
		return
	}
	if pin.Type != graph.Vector {
		imgui.SameLine()
		imgui.SetNextItemWidth(left + b.width - imgui.CursorScreenPos().X)
	}
	literal, changed := b.node.Value(pin.Name), false
	if pin.Name == graph.DefaultValue {
		literal = b.sheet.Graph().Default(b.node)
	}
	switch pin.Type {
	case graph.Number:
		changed = b.kit.Number("##"+pin.Name, &literal.Numbers[0], 0.02, 0, 0, "%g")
	case graph.Bool:
		changed = imgui.Checkbox("##"+pin.Name, &literal.Bool)
	case graph.Text:
		changed = imgui.InputTextWithHint("##"+pin.Name, "", &literal.Text, 0, nil)
	case graph.Vector:
		changed = b.drawVector(pin.Name, &literal.Numbers)
	}
	b.kit.Mark("graph field", b.name, pin.Name)
	if changed {
		b.refuse(b.sheet.SetValue(b.node.ID, pin.Name, literal))
	}
}

func (b box) drawVector(name string, parts *[3]float64) (changed bool) {
	for axis := range parts {
		if axis > 0 {
			imgui.SameLineV(0, b.px((wideNode-3*partWidth)/2))
		}
		imgui.SetNextItemWidth(b.px(partWidth))
		changed = b.kit.Number(fmt.Sprint("##", name, axis), &parts[axis], 0.02, 0, 0, "%g") || changed
		b.kit.Mark("graph field", b.name, name, "xyz"[axis:axis+1])
	}
	return changed
}
