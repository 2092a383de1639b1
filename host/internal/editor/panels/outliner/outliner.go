// Package outliner is the World Outliner: the scene's nodes as a tree, or grouped by archetype.
package outliner

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/outline"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

const panelID = "outliner"

// Outliner is the panel.
type Outliner struct {
	editor   *panel.Editor
	kit      *ui.Kit
	document *document.Document
	rows     *outline.Outline

	view   outline.View
	search string
	// revealed is the primary node as it was last brought into sight, and anchor the one that Shift selects from.
	revealed, anchor string
	renaming         renaming
	// heldOver is where a drag would land. Since heldSince it has waited for that to open.
	heldOver  place
	heldSince time.Time
	// menuOn is the node whose menu is open, or "" for the panel's own.
	menuOn   string
	openMenu bool
}

// New returns the panel, and registers its commands.
func New(editor *panel.Editor) *Outliner {
	o := &Outliner{editor: editor, kit: editor.Kit, document: editor.Document}
	o.registerCommands()
	return o
}

// Info describes the panel.
func (o *Outliner) Info() panel.Info {
	return panel.Info{ID: panelID, Title: "World Outliner", Area: panel.Left}
}

// Draw draws only the rows that are in sight.
func (o *Outliner) Draw() {
	o.drawHeader()
	o.rows = o.document.Outline()
	o.rows.SetView(o.view)
	o.rows.SetSearch(o.search)

	imgui.BeginChildStrV("rows", imgui.Vec2{}, 0, 0)
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{})
	o.takeKeys()
	o.followSelection()
	count := o.rows.Len()
	o.kit.Fact("outliner rows", count)
	// What a row asks for waits until all are drawn, since it may change them.
	var asked []func()
	renameSeen := false
	for index := range o.kit.Rows(count, o.rowHeight()) {
		row := o.rows.Row(index)
		renameSeen = renameSeen || row.ID == o.renaming.id
		asked = o.drawRow(index, row, asked)
	}
	o.drawSpace(count)
	o.scrollWhileDragging()
	imgui.PopStyleVar()
	imgui.EndChild()
	if !renameSeen && o.renaming.begun {
		o.finishRenaming()
	}
	for _, work := range asked {
		work()
	}
	o.drawMenu()
}

func (o *Outliner) rowHeight() float32 {
	return imgui.FrameHeight() - float32(int(o.kit.Px(1)))
}

func (o *Outliner) drawHeader() {
	imgui.BeginDisabledV(o.document.Mode() != document.Editing)
	if o.kit.IconButton("create", ui.IconPlus, ui.Ink) {
		imgui.OpenPopupStr("create")
	}
	imgui.EndDisabled()
	ui.Tooltip("Create a node")
	if imgui.BeginPopup("create") {
		o.editor.CreateItems("")
		imgui.EndPopup()
	}
	imgui.SameLine()
	if o.kit.Search(panelID, &o.search, ui.Fill) && o.search == "" {
		o.revealed = ""
	}
	ui.Tooltip("Finds words in names, tags, components, scripts and models")
	for view, label := range []string{outline.Hierarchy: "Hierarchy", outline.Archetypes: "Archetypes"} {
		if view > 0 {
			imgui.SameLineV(0, o.kit.Px(2))
		}
		if ui.Chip(label, ui.Ink, o.view == outline.View(view)) {
			o.view = outline.View(view)
		}
		o.kit.Mark(panelID, label)
	}
}

// drawSpace is the room below the last row, which stands for the top of the tree.
func (o *Outliner) drawSpace(count int) {
	at, room := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	if imgui.InvisibleButton("space", imgui.Vec2{X: max(room.X, 1), Y: max(room.Y, o.rowHeight())}) && !imgui.CurrentIO().KeyCtrl() {
		o.document.Select(document.Replace)
	}
	o.kit.Mark(panelID, "space")
	if imgui.IsItemClickedV(imgui.MouseButtonRight) {
		o.menuOn, o.openMenu = "", true
	}
	if drop := o.takeDrop(func() place { return place{mark: markAbove} }, at.X); drop != nil {
		drop()
	}
	if count == 0 && o.search != "" {
		ui.Paint(at.Add(o.kit.Size(4, 4)), ui.Dim, "No node matches.")
	} else if count == 0 {
		ui.Paint(at.Add(o.kit.Size(4, 4)), ui.Dim, "The scene is empty.")
	}
}
