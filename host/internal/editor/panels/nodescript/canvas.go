package nodescript

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imnodes"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

const (
	// A pin's id is its node's times pinsPerNode, plus its index, plus firstOutput for an output.
	pinsPerNode, firstOutput = 16, 8
	// wheelStep is how far a notch of the wheel pans, in points.
	wheelStep = 48
	// sightMargin is how far outside the view a node is still drawn in full, in points. No node is as large.
	sightMargin = 320
	// zoomStep is what a notch multiplies the zoom by.
	zoomStep, leastZoom, mostZoom = 1.15, 0.3, 1.5
)

// canvas is what the view has beyond the graph. The graph is the truth: imnodes is told every place in every frame.
type canvas struct {
	selected      []int
	selectedLinks []graph.Link
	// wanted replaces the selection once its nodes are drawn, if choosing is set.
	wanted   []int
	choosing bool
	// home asks for the graph's corner to be shown, and centre for a node.
	home   bool
	centre int
	// corner and size are on the screen.
	corner, size imgui.Vec2
	hovered      bool
	// panning is as it was last drawn.
	panning imgui.Vec2
	// top is the node under the pointer, and active the one whose field is in use. Either may be 0.
	top, active int
	// fontSize is that of the rest of the editor, which the zoom multiplies.
	zoom, fontSize float32
}

// wire is a link as it is drawn. Its id is that of the pin that can have no other link.
type wire struct {
	graph.Link
	id, from, to int32
	carried      graph.Type
}

func setColors() {
	style := imnodes.GetStyle()
	colors := style.Colors()
	for item, color := range map[imnodes.Col]ui.Color{
		imnodes.ColGridBackground: ui.Well, imnodes.ColGridLine: ui.Surface,
		imnodes.ColNodeBackground: ui.Raised, imnodes.ColNodeBackgroundHovered: ui.Raised, imnodes.ColNodeBackgroundSelected: ui.Hover,
		imnodes.ColLinkHovered: ui.Accent, imnodes.ColLinkSelected: ui.Accent, imnodes.ColPinHovered: ui.Accent, imnodes.ColLink: ui.Dim,
		imnodes.ColBoxSelector: ui.Accent.Alpha(0.1), imnodes.ColBoxSelectorOutline: ui.Accent,
	} {
		colors[item] = color.Packed()
	}
	style.SetColors(&colors)
}

func (p *Panel) setSizes() {
	style := imnodes.GetStyle()
	style.SetGridSpacing(p.px(24))
	style.SetNodePadding(p.pixels([2]int{9, 4}))
	style.SetNodeCornerRounding(p.px(4))
	style.SetNodeBorderThickness(p.px(1.5))
	style.SetLinkThickness(p.px(2))
	style.SetPinCircleRadius(p.px(4.5))
	style.SetPinTriangleSideLength(p.px(11))
	style.SetPinHoverRadius(p.px(9))
}

// px turns points of the graph into pixels.
func (p *Panel) px(points float32) float32 {
	return p.kit.Px(points) * p.canvas.zoom
}

// choose replaces the selection. imnodes must forget a node before it vanishes.
func (p *Panel) choose(ids []int) {
	imnodes.ClearNodeSelection()
	imnodes.ClearLinkSelection()
	p.canvas.selected, p.canvas.selectedLinks, p.canvas.wanted, p.canvas.choosing = nil, nil, ids, true
}

func (p *Panel) goTo(id int) {
	p.choose([]int{id})
	p.canvas.centre = id
}

func (p *Panel) pixels(at [2]int) imgui.Vec2 {
	return imgui.Vec2{X: p.px(float32(at[0])), Y: p.px(float32(at[1]))}
}

func (p *Panel) points(at imgui.Vec2) [2]int {
	return [2]int{int(math.Round(float64(at.X / p.px(1)))), int(math.Round(float64(at.Y / p.px(1))))}
}

// spot returns the place in the graph under the pointer, or else in the middle of the view.
func (p *Panel) spot() [2]int {
	within := p.canvas.size.Div(2)
	if p.canvas.hovered {
		within = imgui.MousePos().Sub(p.canvas.corner)
	}
	return p.points(within.Sub(imnodes.EditorContextGetPanning()))
}

func pinID(node *graph.Node, pins []graph.Pin, name string, first int) (int32, graph.Type) {
	index := slices.IndexFunc(pins, func(pin graph.Pin) bool { return pin.Name == name })
	return int32(node.ID*pinsPerNode + first + index), pins[index].Type
}

// pinAt returns the pin with an id, and whether it is an output. Its node is 0 if it is gone.
func pinAt(g *graph.Graph, id int32) (end graph.End, output bool) {
	node, index := g.Node(int(id/pinsPerNode)), int(id%pinsPerNode)
	if node == nil {
		return end, false
	}
	pins := node.Inputs()
	if output = index >= firstOutput; output {
		pins, index = node.Outputs(), index-firstOutput
	}
	if index >= len(pins) {
		return end, false
	}
	return graph.End{Node: node.ID, Pin: pins[index].Name}, output
}

func wiresOf(g *graph.Graph) []wire {
	wires := make([]wire, len(g.Links))
	for index, link := range g.Links {
		from, to, drawn := g.Node(link.From.Node), g.Node(link.To.Node), wire{Link: link}
		drawn.from, drawn.carried = pinID(from, from.Outputs(), link.From.Pin, firstOutput)
		drawn.to, _ = pinID(to, to.Inputs(), link.To.Pin, 0)
		if drawn.id = drawn.to; drawn.carried == graph.Flow {
			drawn.id = drawn.from
		}
		wires[index] = drawn
	}
	return wires
}

func (p *Panel) drawCanvas() {
	shown := p.sheet.Graph()
	wires, linked := wiresOf(shown), map[int32]bool{}
	for _, drawn := range wires {
		linked[drawn.from], linked[drawn.to] = true, true
	}
	p.canvas.corner, p.canvas.size = imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	p.kit.MarkRect(p.canvas.corner, p.canvas.corner.Add(p.canvas.size), "graph canvas")
	p.pan(shown)
	p.setSizes()

	imnodes.BeginNodeEditor()
	p.drawNodes(shown, linked)
	for _, drawn := range wires {
		imnodes.PushColorStyle(imnodes.ColLink, typeColor(drawn.carried).Packed())
		imnodes.Link(drawn.id, drawn.from, drawn.to)
		imnodes.PopColorStyle()
	}
	if len(shown.Nodes) < 2 {
		ui.Paint(p.canvas.corner.Add(imgui.Vec2{X: p.kit.Px(12), Y: p.canvas.size.Y - p.kit.Px(28)}), ui.Dim, "Right-click to add a node.")
	}
	p.canvas.hovered = imnodes.IsEditorHovered()
	imnodes.EndNodeEditor()

	p.canvas.panning = imnodes.EditorContextGetPanning()
	var top, active int32
	imnodes.IsNodeHovered(&top)
	imnodes.IsAnyAttributeActiveV(&active)
	p.canvas.top, p.canvas.active = int(top), int(active/pinsPerNode)
	p.readSelection(shown, wires)
	p.readLinks(shown, wires)
	p.drawMenu()
}

// drawNodes scales the style by the zoom, and puts back the padding that imnodes takes away.
func (p *Panel) drawNodes(shown *graph.Graph, linked map[int32]bool) {
	script := p.sheet.Script()
	p.canvas.fontSize = imgui.CurrentStyle().FontSizeBase()
	imgui.PushFont(p.kit.Fonts.Regular, p.canvas.fontSize*p.canvas.zoom)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, p.pixels([2]int{4, 2}))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, p.pixels([2]int{6, 4}))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, p.kit.Size(8, 6))
	panning := imnodes.EditorContextGetPanning()
	least, most := p.points(panning.Mul(-1)), p.points(p.canvas.size.Sub(panning))
	for index := range shown.Nodes {
		node := &shown.Nodes[index]
		if max(least[0]-node.At[0], least[1]-node.At[1], node.At[0]-most[0], node.At[1]-most[1]) > sightMargin {
			p.drawDistant(node, linked)
		} else {
			p.drawNode(node, &script, linked)
		}
	}
	imgui.PopStyleVarV(3)
	imgui.PopFont()
}

func (p *Panel) pan(shown *graph.Graph) {
	panning, keys := imnodes.EditorContextGetPanning(), imgui.CurrentIO()
	switch {
	case p.canvas.home:
		panning = p.kit.Size(24, 24).Sub(p.pixels(shown.Corner()))
	case shown.Node(p.canvas.centre) != nil:
		panning = p.canvas.size.Div(2).Sub(p.pixels(shown.Node(p.canvas.centre).At)).Sub(p.kit.Size(60, 40))
	case p.canvas.hovered && keys.KeyCtrl() && !imgui.IsAnyMouseDown():
		// What is under the pointer stays there.
		before, pointer := p.canvas.zoom, imgui.MousePos().Sub(p.canvas.corner)
		p.canvas.zoom = min(max(before*float32(math.Pow(zoomStep, float64(keys.MouseWheel()))), leastZoom), mostZoom)
		panning = pointer.Sub(pointer.Sub(panning).Mul(p.canvas.zoom / before))
	case p.canvas.hovered && keys.KeyShift():
		panning.X += keys.MouseWheel() * p.kit.Px(wheelStep)
	case p.canvas.hovered:
		panning = panning.Add(p.kit.Size(keys.MouseWheelH(), keys.MouseWheel()).Mul(wheelStep))
	}
	p.canvas.home, p.canvas.centre = false, 0
	imnodes.EditorContextResetPanning(panning)
}

// readSelection also takes the places of nodes that are being dragged.
func (p *Panel) readSelection(shown *graph.Graph, wires []wire) {
	if p.canvas.choosing {
		imnodes.ClearNodeSelection()
		for _, id := range p.canvas.wanted {
			if shown.Node(id) != nil {
				imnodes.SelectNode(int32(id))
			}
		}
	}
	p.canvas.selected, p.canvas.selectedLinks, p.canvas.choosing = nil, nil, false
	moved := map[int][2]int{}
	for _, node := range shown.Nodes {
		if !imnodes.IsNodeSelected(int32(node.ID)) {
			continue
		}
		p.canvas.selected = append(p.canvas.selected, node.ID)
		if at := p.points(imnodes.GetNodeGridSpacePos(int32(node.ID))); at != node.At && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
			moved[node.ID] = at
		}
	}
	if len(moved) > 0 {
		p.sheet.Move(moved)
	}
	for _, drawn := range wires {
		if imnodes.IsLinkSelected(drawn.id) {
			p.canvas.selectedLinks = append(p.canvas.selectedLinks, drawn.Link)
		}
	}
}

func (p *Panel) readLinks(shown *graph.Graph, wires []wire) {
	var id, other int32
	if imnodes.IsLinkDestroyed(&id) {
		if index := slices.IndexFunc(wires, func(drawn wire) bool { return drawn.id == id }); index >= 0 {
			imnodes.ClearLinkSelection()
			p.sheet.Delete(nil, wires[index].Link)
		}
	}
	if imnodes.IsLinkCreatedBoolPtr(&id, &other) {
		from, output := pinAt(shown, id)
		to, _ := pinAt(shown, other)
		if !output {
			from, to = to, from
		}
		p.refuse(p.sheet.Connect(graph.Link{From: from, To: to}))
	}
	if imnodes.IsLinkDroppedV(&id, false) && p.canvas.hovered && !imnodes.IsPinHovered(&other) && !imnodes.IsNodeHovered(&other) {
		p.openMenu(id)
	}
}

// refuse shows why an edit was not made. That is no fault, so it stays out of the log.
func (p *Panel) refuse(err error) (refused bool) {
	if err != nil {
		p.editor.Toast("Refused: " + err.Error())
	}
	return err != nil
}
