package nodescript

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imnodes"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

const addMenu, editMenu = "add a node", "edit nodes"

// menu is the open menu of nodes to add.
type menu struct {
	at    [2]int
	words string
	// lit is the match that Enter adds.
	lit int
	// pin is where the link that opened the menu starts, or 0.
	pin int32
}

func (p *Panel) openMenu(pin int32) {
	p.menu = menu{at: p.spot(), pin: pin}
	imgui.OpenPopupStr(addMenu)
}

func (p *Panel) drawMenu() {
	if p.canvas.hovered && imgui.IsMouseReleased(imgui.MouseButtonRight) {
		p.rightClick()
	}
	if imgui.BeginPopup(addMenu) {
		p.drawKinds()
		imgui.EndPopup()
	}
	if !imgui.BeginPopup(editMenu) {
		return
	}
	for _, each := range p.selectionActions() {
		if p.kit.MenuItem("graph/"+each.label, each.label, each.shortcut, false, true) {
			each.do()
		}
	}
	imgui.EndPopup()
}

func (p *Panel) rightClick() {
	var id int32
	switch {
	case imnodes.IsNodeHovered(&id):
		if !slices.Contains(p.canvas.selected, int(id)) {
			p.choose([]int{int(id)})
		}
	case imnodes.IsLinkHovered(&id):
		p.choose(nil)
		imnodes.SelectLink(id)
	default:
		p.openMenu(0)
		return
	}
	imgui.OpenPopupStr(editMenu)
}

func (p *Panel) drawKinds() {
	if imgui.IsWindowAppearing() {
		imgui.SetKeyboardFocusHere()
	}
	if p.kit.Search("graph", &p.menu.words, p.kit.Px(190)) {
		p.menu.lit = 0
	}
	if p.menu.words == "" {
		p.drawCategories()
		return
	}
	found := graph.Search(p.menu.words)
	if len(found) == 0 {
		ui.Text(ui.Dim, "No node matches.")
		return
	}
	p.menu.lit = (p.menu.lit + ui.ArrowStep() + len(found)) % len(found)
	entered := imgui.IsKeyPressedBool(imgui.KeyEnter) || imgui.IsKeyPressedBool(imgui.KeyKeypadEnter)
	for index, kind := range found {
		if imgui.SelectableBoolV(kind.Title, index == p.menu.lit, 0, imgui.Vec2{}) || entered && index == p.menu.lit {
			p.add(kind)
			imgui.CloseCurrentPopup()
		}
		ui.Tooltip(kind.Help)
	}
}

func (p *Panel) drawCategories() {
	kinds := graph.Kinds()
	for index, first := range kinds {
		if index > 0 && kinds[index-1].Category == first.Category {
			continue
		}
		p.kit.Menu(first.Category, func() {
			for _, kind := range kinds {
				if kind.Category != first.Category {
					continue
				}
				if p.kit.MenuItem("graph/"+kind.Name, kind.Title, "", false, true) {
					p.add(kind)
				}
				ui.Tooltip(kind.Help)
			}
		})
	}
	imgui.Separator()
	if p.kit.MenuItem("graph/Paste", "Paste", "Ctrl+V", false, true) {
		p.paste(p.menu.at)
	}
}

// add makes a node, and joins the link that opened the menu to the first of its pins that takes it.
func (p *Panel) add(kind *graph.Kind) {
	id, err := p.sheet.Add(kind.Name, p.menu.at)
	if p.refuse(err) {
		return
	}
	p.choose([]int{id})
	start, output := pinAt(p.sheet.Graph(), p.menu.pin)
	if start.Node == 0 {
		return
	}
	pins := p.sheet.Graph().Node(id).Outputs()
	if output {
		pins = p.sheet.Graph().Node(id).Inputs()
	}
	for _, pin := range pins {
		link := graph.Link{From: graph.End{Node: id, Pin: pin.Name}, To: start}
		if output {
			link.From, link.To = link.To, link.From
		}
		if p.sheet.Connect(link) == nil {
			return
		}
	}
}
