package viewport

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/guides"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// markerRadius is in points.
const markerRadius = 11

func (p *Panel) drawMarkers() {
	kit, list, nodes := p.editor.Kit, imgui.WindowDrawList(), p.document.World()
	radius := kit.Px(markerRadius)
	for _, marker := range p.picture.survey.Markers {
		at := p.onScreen(marker.At)
		icon, color := ui.IconDot, ui.Ink
		switch marker.Kind {
		case guides.Camera:
			icon = ui.IconCamera
		case guides.Light:
			icon, color = ui.IconLight, ui.Warning
		case guides.Water:
			icon, color = ui.IconCube, ui.Note
		}
		list.AddCircleFilled(at, radius, ui.Void.Alpha(0.55).Packed())
		icon.Draw(at, radius*0.55, color)
		if p.picture.IsLit(marker.Node.Index) {
			list.AddCircleV(at, radius, ui.Accent.Packed(), 0, kit.Px(2))
		}
		if kit.Probed() && nodes.Alive(marker.Node) {
			kit.MarkRect(at, at, "marker", nodes.Record(marker.Node).Name)
		}
	}
	marker, found := p.markerUnderPointer()
	if found && p.hovered && !imgui.IsAnyMouseDown() && nodes.Alive(marker.Node) {
		p.drawTag(p.onScreen(marker.At).Add(imgui.Vec2{X: 2 * radius, Y: -imgui.FontSize() / 2}), nodes.Record(marker.Node).Name)
	}
}

// markerUnderPointer returns the one that a click would select.
func (p *Panel) markerUnderPointer() (guides.Marker, bool) {
	primary, _ := p.document.Handle(p.document.Primary())
	return p.picture.survey.MarkerAt(p.pointer, float64(p.editor.Kit.Px(markerRadius)), primary)
}

// drawTag draws text on a dark plate, further left if the picture would cut it off.
func (p *Panel) drawTag(at imgui.Vec2, text string) {
	margin := p.editor.Kit.Size(6, 3)
	at.X = max(min(at.X, p.corner.X+float32(p.picture.sight.Width)-ui.Width(text)-margin.X), p.corner.X+margin.X)
	imgui.WindowDrawList().AddRectFilledV(at.Sub(margin), at.Add(imgui.CalcTextSize(text)).Add(margin), ui.Void.Alpha(0.8).Packed(), margin.Y, 0)
	ui.Paint(at, ui.Ink, text)
}

// drawPath draws a line through points of the world, over everything. Its width is in points.
func (p *Panel) drawPath(points []geom.Vec3, color ui.Color, width float32) {
	list := imgui.WindowDrawList()
	stroke := func() { list.PathStrokeV(color.Packed(), 0, p.editor.Kit.Px(width)) }
	for _, point := range points {
		if at, ahead := p.picture.sight.Project(point); ahead {
			list.PathLineTo(p.onScreen(at))
		} else {
			stroke()
		}
	}
	stroke()
}

// drawCompass shows the world's axes in a corner.
func (p *Panel) drawCompass() {
	kit, list, sight := p.editor.Kit, imgui.WindowDrawList(), &p.picture.sight
	centre := p.onScreen(lens.Pixel{Y: sight.Height}).Add(kit.Size(42, -42))
	inward := sight.Rotation.Inverse()
	arms := [...]geom.Vec3{inward.Rotate(geom.Vec3{X: 1}), inward.Rotate(geom.Vec3{Y: 1}), inward.Rotate(geom.Vec3{Z: 1})}
	order := []int{0, 1, 2}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(arms[a].Z, arms[b].Z) })
	list.AddCircleFilled(centre, kit.Px(34), ui.Void.Alpha(0.3).Packed())
	for _, axis := range order {
		tip, color, name := centre.Add(kit.Size(23*float32(arms[axis].X), -23*float32(arms[axis].Y))), axisColors()[axis], "XYZ"[axis:axis+1]
		list.AddLineV(centre, tip, color.Packed(), kit.Px(2))
		list.AddCircleFilled(tip, kit.Px(8), color.Packed())
		ui.Paint(tip.Sub(imgui.CalcTextSize(name).Mul(0.5)), ui.Void, name)
	}
}

// drawBorder frames a game that is playing, so that it is not taken for the scene being edited.
func (p *Panel) drawBorder(corner, size imgui.Vec2) {
	color := ui.Good
	if p.document.Mode() == document.Paused {
		color = ui.Warning
	}
	imgui.WindowDrawList().AddRectV(corner, corner.Add(size), color.Packed(), 0, 0, p.editor.Kit.Px(3))
}

// markSurfaces names the places of the first meshes for tests.
func (p *Panel) markSurfaces() {
	const most = 32
	if !p.editor.Kit.Probed() {
		return
	}
	nodes, instances := p.document.World(), p.picture.frame.Instances
	for _, instance := range instances[:min(len(instances), most)] {
		node := nodes.Table().Node(instance.Owner)
		if at, ahead := p.picture.sight.Project(instance.Transform.Position); ahead && p.picture.sight.Holds(at) && !node.IsZero() {
			p.editor.Kit.MarkRect(p.onScreen(at), p.onScreen(at), "mesh", nodes.Record(node).Name)
		}
	}
}
