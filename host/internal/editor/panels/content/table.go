package content

import (
	"cmp"
	"path"
	"sort"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
)

// In points: the room for an icon, and the width below which the table scrolls.
const nameIndent, leastTableWidth = 19, 330

func (p *Panel) drawTree() {
	tree := p.tree
	for index := range p.Kit.Rows(len(tree), imgui.TextLineHeightWithSpacing()) {
		p.drawBranch(tree[index])
	}
}

func (p *Panel) drawBranch(each branch) {
	corner := imgui.CursorScreenPos().Add(p.Kit.Size(12*float32(max(each.depth-1, 0)), 0))
	if imgui.SelectableBoolV("##"+ui.Label(each.folder), each.folder == p.wanted.folder, 0, imgui.Vec2{}) {
		if each.forks && imgui.MousePos().X < corner.X+p.Kit.Px(14) {
			p.unfolded[each.folder], p.tree = !p.unfolded[each.folder], nil
		} else {
			p.enter(each.folder)
		}
	}
	p.Kit.Mark("folder", each.folder)
	p.takeDrop(each.folder)
	if each.depth == 0 {
		ui.Paint(corner.Add(p.Kit.Size(3, 0)), ui.Ink, "Project")
		return
	}
	p.offer(&row{library.Asset{Path: each.folder}})
	if arrow := ui.IconClosed; each.forks {
		if p.unfolded[each.folder] {
			arrow = ui.IconOpen
		}
		arrow.Draw(corner.Add(imgui.Vec2{X: p.Kit.Px(7), Y: imgui.FontSize() / 2}), p.Kit.Px(4.5), ui.Dim)
	}
	p.paintName(corner.Add(p.Kit.Size(14, 0)), "", path.Base(each.folder))
}

func (p *Panel) drawTable() {
	// A border in the body would take the drags that are meant for a row.
	const flags = imgui.TableFlagsScrollY | imgui.TableFlagsRowBg | imgui.TableFlagsResizable | imgui.TableFlagsNoBordersInBody |
		imgui.TableFlagsSortable | imgui.TableFlagsHideable | imgui.TableFlagsPadOuterX
	// A narrow table scrolls, so that the other columns do not squeeze out the paths.
	scrolling, width := imgui.TableFlagsNone, float32(0)
	if least := p.Kit.Px(leastTableWidth); imgui.ContentRegionAvail().X < least {
		scrolling, width = imgui.TableFlagsScrollX, least
	}
	if !imgui.BeginTableV("files", columns, flags|scrolling, imgui.Vec2{}, width) {
		return
	}
	imgui.TableSetupScrollFreeze(0, 1)
	imgui.TableSetupColumnV("Path", imgui.TableColumnFlagsWidthStretch|imgui.TableColumnFlagsNoHide, 0, 0)
	imgui.TableSetupColumnV("Type", imgui.TableColumnFlagsWidthFixed, p.Kit.Px(50), 0)
	imgui.TableSetupColumnV("Size", imgui.TableColumnFlagsWidthFixed|imgui.TableColumnFlagsDefaultHide, p.Kit.Px(56), 0)
	imgui.TableSetupColumnV("Id", imgui.TableColumnFlagsWidthFixed, p.Kit.Px(64), 0)
	imgui.TableSetupColumnV("Flags", imgui.TableColumnFlagsWidthFixed, p.Kit.Px(46), 0)
	imgui.TableHeadersRow()
	if order := imgui.TableGetSortSpecs(); order.CData != nil && order.SpecsCount() > 0 {
		p.wanted.column, p.wanted.descending = int(order.Specs().ColumnIndex()), order.Specs().SortDirection() == imgui.SortDirectionDescending
	}
	for index := range p.Kit.Rows(len(p.rows), -1) {
		p.drawRow(index)
	}
	if len(p.rows) == 0 && !p.assets.Busy() {
		imgui.TableNextColumn()
		ui.Text(ui.Dim, "No files here")
	}
	if imgui.BeginPopupContextWindowV("background", imgui.PopupFlagsMouseButtonRight|imgui.PopupFlagsNoOpenOverItems) {
		p.folderMenu()
		imgui.EndPopup()
	}
	imgui.EndTable()
}

func (p *Panel) drawRow(index int) {
	each := &p.rows[index]
	imgui.TableNextRow()
	imgui.TableNextColumn()
	corner, name := imgui.CursorScreenPos(), strings.TrimPrefix(each.Path, p.listed.folder+"/")
	fitted := elide(name, imgui.ContentRegionAvail().X-p.Kit.Px(nameIndent))
	// A click counts when it is let go, so a drag leaves the Details panel on the node that it is meant for.
	if imgui.SelectableBoolV("##"+ui.Label(each.Path), p.scope.Contains(each.ref()), imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{}) {
		p.click(index)
	}
	p.Kit.Mark("file", each.Path)
	if fitted != name || each.Flags != 0 {
		ui.Tooltip(strings.TrimSpace(each.Path + "\n" + each.Flags.String()))
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		p.open(each)
	}
	if each.isFolder() {
		p.takeDrop(each.Path)
	}
	p.offer(each)
	p.paintName(corner, each.Kind, fitted)
	imgui.TableNextColumn()
	ui.Text(ui.Dim, cmp.Or(string(each.Kind), "Folder"))
	if each.isFolder() {
		return
	}
	imgui.TableNextColumn()
	ui.Text(ui.Dim, library.SpellSize(each.Size))
	imgui.TableNextColumn()
	id := each.ID.String()
	if imgui.ContentRegionAvail().X < ui.Width(id) {
		id = id[:8]
	}
	ui.Text(ui.Dim, id)
	imgui.TableNextColumn()
	ui.Text(ui.Warning, each.Flags.String())
	p.Kit.Fact("flags/"+each.Path, each.Flags)
}

// elide drops the start of a path that is too wide, since its end says more.
func elide(name string, width float32) string {
	if ui.Width(name) <= width {
		return name
	}
	letters := []rune(name)
	dropped := sort.Search(len(letters), func(start int) bool { return ui.Width("…"+string(letters[start:])) <= width })
	return "…" + string(letters[dropped:])
}

// paintName draws a folder, or a sheet in its kind's colour, and then the name.
func (p *Panel) paintName(corner imgui.Vec2, kind library.Kind, name string) {
	box := func(left, top, right, bottom float32, color ui.Color) {
		middle := corner.Add(imgui.Vec2{Y: imgui.FontSize() / 2})
		imgui.WindowDrawList().AddRectFilledV(middle.Add(p.Kit.Size(left, top)), middle.Add(p.Kit.Size(right, bottom)), color.Packed(), p.Kit.Px(1.5), 0)
	}
	if kind == "" {
		box(0, -5, 6, 0, ui.Dim)
		box(0, -3, 13, 5, ui.Dim)
	} else {
		box(2, -6, 11, 6, tint(kind))
		box(4, -2, 9, -1, ui.Surface)
		box(4, 1, 9, 2, ui.Surface)
	}
	ui.Paint(corner.Add(p.Kit.Size(nameIndent, 0)), ui.Ink, name)
}

func tint(kind library.Kind) ui.Color {
	switch kind {
	case library.Scene:
		return ui.Accent
	case library.Prefab, library.Model:
		return ui.Note
	case library.Script, library.Graph, library.Shader:
		return ui.Good
	case library.Texture, library.Material, library.Terrain:
		return ui.Violet
	case library.Sound:
		return ui.Bad
	}
	return ui.Dim
}

func (p *Panel) click(index int) {
	switch keys := imgui.CurrentIO(); {
	case keys.KeyShift():
		p.selectRows(p.rows[min(index, p.anchor) : max(index, p.anchor)+1])
		return
	case keys.KeyCtrl():
		p.scope.Toggle(p.rows[index].ref())
	default:
		p.scope.Set(p.rows[index].ref())
	}
	p.anchor = index
}

func (p *Panel) selectRows(rows []row) {
	refs := make([]selection.Ref, len(rows))
	for index := range rows {
		refs[index] = rows[index].ref()
	}
	p.scope.Set(refs...)
}

func (p *Panel) open(each *row) {
	if each.isFolder() {
		p.enter(each.Path)
	} else {
		p.OpenFile(each.Path, 0)
	}
}

// offer lets the last widget be dragged, and gives it its menu.
func (p *Panel) offer(each *row) {
	ui.Drag(p.Kit, path.Base(each.Path), func() panel.Asset {
		return panel.Asset{Path: each.Path, Kind: panel.AssetKind(cmp.Or(strings.ToLower(string(each.Kind)), folderKind))}
	})
	if imgui.BeginPopupContextItem() {
		if !p.scope.Contains(each.ref()) {
			p.scope.Set(each.ref())
		}
		p.fileMenu(each)
		imgui.EndPopup()
	}
}
