package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Icon is a small symbol, drawn from shapes so that it is sharp at any density.
type Icon int

// The icons.
const (
	IconPlay Icon = iota
	IconPause
	IconStep
	IconStepBack
	IconStop
	IconPlus
	IconCross
	IconClosed
	IconOpen
	IconCube
	IconCamera
	IconLight
	IconDot
)

// Draw draws the icon about a centre. The radius is half its height.
func (icon Icon) Draw(centre imgui.Vec2, radius float32, color Color) {
	list, ink, stroke := imgui.WindowDrawList(), color.Packed(), max(radius/4, 1)
	at := func(x, y float32) imgui.Vec2 { return imgui.Vec2{X: centre.X + x*radius, Y: centre.Y + y*radius} }
	switch icon {
	case IconPlay:
		list.AddTriangleFilled(at(-0.7, -1), at(1, 0), at(-0.7, 1), ink)
	case IconPause:
		list.AddRectFilled(at(-0.8, -0.9), at(-0.2, 0.9), ink)
		list.AddRectFilled(at(0.2, -0.9), at(0.8, 0.9), ink)
	case IconStep:
		list.AddTriangleFilled(at(-0.9, -0.9), at(0.4, 0), at(-0.9, 0.9), ink)
		list.AddRectFilled(at(0.45, -0.9), at(0.9, 0.9), ink)
	case IconStepBack:
		list.AddTriangleFilled(at(0.9, -0.9), at(0.9, 0.9), at(-0.4, 0), ink)
		list.AddRectFilled(at(-0.9, -0.9), at(-0.45, 0.9), ink)
	case IconStop:
		list.AddRectFilledV(at(-0.85, -0.85), at(0.85, 0.85), ink, radius/5, 0)
	case IconPlus:
		list.AddRectFilled(at(-0.9, -0.16), at(0.9, 0.16), ink)
		list.AddRectFilled(at(-0.16, -0.9), at(0.16, 0.9), ink)
	case IconCross:
		list.AddLineV(at(-0.7, -0.7), at(0.7, 0.7), ink, stroke)
		list.AddLineV(at(-0.7, 0.7), at(0.7, -0.7), ink, stroke)
	case IconClosed:
		list.AddTriangleFilled(at(-0.4, -0.7), at(0.6, 0), at(-0.4, 0.7), ink)
	case IconOpen:
		list.AddTriangleFilled(at(-0.7, -0.4), at(0.7, -0.4), at(0, 0.6), ink)
	case IconCube:
		list.AddQuadFilled(at(0, -1.1), at(1, -0.55), at(0, 0), at(-1, -0.55), ink)
		list.AddQuadFilled(at(-1, -0.55), at(0, 0), at(0, 1.1), at(-1, 0.55), color.Alpha(0.7).Packed())
		list.AddQuadFilled(at(0, 0), at(1, -0.55), at(1, 0.55), at(0, 1.1), color.Alpha(0.4).Packed())
	case IconCamera:
		list.AddRectFilledV(at(-1.1, -0.7), at(0.4, 0.7), ink, radius/4, 0)
		list.AddTriangleFilled(at(0.2, 0), at(1.2, -0.7), at(1.2, 0.7), ink)
	case IconLight:
		list.AddCircleFilled(centre, radius*1.15, color.Alpha(0.3).Packed())
		list.AddCircleFilled(centre, radius*0.65, ink)
	case IconDot:
		list.AddCircleV(centre, radius*0.65, ink, 0, stroke)
	}
}

// IconButton is a square button that a test finds as "button/NAME".
func (k *Kit) IconButton(name string, icon Icon, color Color) bool {
	side := imgui.FrameHeight()
	pressed := imgui.ButtonV("##"+name, imgui.Vec2{X: side * 1.25, Y: side})
	k.Mark("button", name)
	icon.Draw(imgui.ItemRectMin().Add(imgui.ItemRectMax()).Mul(0.5), k.Px(5.5), color)
	return pressed
}
