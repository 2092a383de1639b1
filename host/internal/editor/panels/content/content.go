// Package content is the Content Browser: the project's folders and files, as the asset database knows them.
package content

import (
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/cabinet"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
)

const panelID = "content"

// Panel is the Content Browser. It owns the project's asset database.
type Panel struct {
	*panel.Editor
	cabinet *cabinet.Cabinet
	assets  *library.Library
	scope   *selection.Scope

	// wanted is what the table should list, and listed what rows holds.
	wanted, listed query
	rows           []row
	// anchor is the row from which Shift extends the selection.
	anchor int
	// unfolded holds the folders whose own folders the tree shows.
	unfolded map[string]bool
	tree     []branch
	// pointed says that the pointer is over the panel in this frame.
	pointed bool
}

// New returns the panel, and starts to read the project's files.
func New(editor *panel.Editor) *Panel {
	p := &Panel{Editor: editor, scope: editor.Document.Selection().Scope(selection.Asset), wanted: query{folder: "."}, unfolded: map[string]bool{}}
	p.cabinet = cabinet.Open(editor.Document, editor)
	p.assets = p.cabinet.Library()
	for _, command := range []struct {
		name, title string
		run         func()
	}{{"assets.import", "Import Asset", p.chooseImport}, {"assets.refresh", "Refresh Assets", p.assets.Refresh}} {
		editor.Document.Register(document.Command{Name: command.name, Title: command.title, Body: func(document.Context) error {
			command.run()
			return nil
		}})
	}
	return p
}

// Library returns the asset database.
func (p *Panel) Library() *library.Library {
	return p.assets
}

// Info describes the panel to the shell.
func (*Panel) Info() panel.Info {
	return panel.Info{ID: panelID, Title: "Content Browser", Area: panel.Bottom}
}

// Update hears from the database, and imports what the desktop has dropped anywhere on the window.
func (p *Panel) Update(bool) {
	if p.cabinet.Poll(); p.assets.Busy() {
		p.Animate()
	}
	if dropped := p.Kit.Dropped; len(dropped) > 0 {
		folder := "."
		if p.Kit.Dropped = nil; p.pointed {
			folder = p.wanted.folder
		}
		p.importFiles(dropped, folder)
	}
	p.pointed = false
	p.Kit.Fact("assets", len(p.assets.Index().Assets))
}

// Close stops the database.
func (p *Panel) Close() {
	p.assets.Close()
}

// Draw shows the bar, the tree of folders and the table.
func (p *Panel) Draw() {
	p.pointed = imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows)
	p.drawBar()
	p.list()
	if imgui.BeginChildStrV("folders", p.Kit.Size(125, 0), imgui.ChildFlagsResizeX, 0) {
		p.drawTree()
	}
	imgui.EndChild()
	imgui.SameLine()
	p.drawTable()
	p.takeKeys()
	p.Kit.Fact("content/folder", p.wanted.folder)
	p.Kit.Fact("content/rows", len(p.rows))
}

func (p *Panel) drawBar() {
	if p.Kit.Button("Import") {
		p.chooseImport()
	}
	ui.Tooltip("Copy a file into the project. Files and folders can be dropped from the desktop too.")
	imgui.SameLine()
	if p.Kit.Button("New folder") {
		p.askNewFolder(p.wanted.folder)
	}
	imgui.SameLine()
	p.drawFilter()
	imgui.SameLine()
	p.Kit.Search(panelID, &p.wanted.words, min(p.Kit.Px(200), imgui.ContentRegionAvail().X/2))
	imgui.SameLine()
	if p.assets.Busy() {
		ui.Text(ui.Accent, "Working…")
		return
	}
	ui.Text(ui.Dim, strings.ReplaceAll(path.Join("Project", p.wanted.folder), "/", " / "))
}

func (p *Panel) drawFilter() {
	name := func(kind library.Kind) string {
		if kind == "" {
			return "All types"
		}
		return string(kind)
	}
	imgui.SetNextItemWidth(p.Kit.Px(105))
	if !imgui.BeginComboV("##type", name(p.wanted.kind), imgui.ComboFlagsHeightLarge) {
		p.Kit.Mark("content", "filter")
		return
	}
	for _, kind := range append([]library.Kind{""}, library.Kinds()...) {
		if imgui.SelectableBoolV(name(kind), kind == p.wanted.kind, 0, imgui.Vec2{}) {
			p.wanted.kind = kind
		}
		p.Kit.Mark("option", name(kind))
	}
	imgui.EndCombo()
}

// takeKeys keeps Delete and the like from the scene's nodes while the panel has the keyboard.
func (p *Panel) takeKeys() {
	if !imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows) || imgui.CurrentIO().WantTextInput() {
		return
	}
	pressed := func(key imgui.Key) bool { return imgui.IsKeyPressedBoolV(key, false) }
	switch {
	case pressed(imgui.KeyDelete):
		p.askDelete(p.selected())
	case pressed(imgui.KeyF2) && len(p.selected()) == 1:
		p.askRename(p.selected()[0])
	case pressed(imgui.KeyBackspace):
		p.enter(path.Dir(p.wanted.folder))
	case pressed(imgui.KeyA) && imgui.CurrentIO().KeyCtrl():
		p.selectRows(p.rows)
	default:
		return
	}
	p.KeepKeys()
}

// enter lists a folder, and unfolds the tree down to it.
func (p *Panel) enter(folder string) {
	p.wanted.folder, p.wanted.words, p.tree = folder, "", nil
	for above := path.Dir(folder); above != "."; above = path.Dir(above) {
		p.unfolded[above] = true
	}
}

// selected returns the paths of the selection, less those inside a selected folder.
func (p *Panel) selected() (paths []string) {
	for _, ref := range p.scope.Get() {
		if asset, found := p.assets.Index().ByID(ref.ID); found {
			paths = append(paths, asset.Path)
		} else if ref.Kind == folderKind {
			paths = append(paths, ref.ID)
		}
	}
	return slices.DeleteFunc(paths, func(file string) bool {
		for above := path.Dir(file); above != "."; above = path.Dir(above) {
			if p.scope.Contains(selection.Ref{Kind: folderKind, ID: above}) {
				return true
			}
		}
		return false
	})
}
