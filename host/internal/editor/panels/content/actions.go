package content

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/cabinet"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// mostNamed is how many things a question lists.
const mostNamed = 10

func (p *Panel) item(label, shortcut string, enabled bool) bool {
	return p.Kit.MenuItem(label, label, shortcut, false, enabled)
}

func (p *Panel) fileMenu(each *row) {
	if p.item("Open", "", true) {
		p.open(each)
	}
	if p.item("Rename", "F2", p.scope.Count() == 1) {
		p.askRename(each.Path)
	}
	if p.item("Copy path", "", true) {
		imgui.SetClipboardText(strings.Join(p.selected(), "\n"))
	}
	if p.item("Reimport", "", true) {
		p.reimport(p.selected())
	}
	if p.item("Delete", "Delete", true) {
		p.askDelete(p.selected())
	}
	imgui.Separator()
	p.folderMenu()
}

func (p *Panel) folderMenu() {
	if p.item("Import", "", true) {
		p.chooseImport()
	}
	if p.item("New folder", "", true) {
		p.askNewFolder(p.wanted.folder)
	}
	if p.item("Refresh", "", true) {
		p.assets.Refresh()
	}
}

func (p *Panel) reimport(paths []string) {
	var files []string
	for _, chosen := range paths {
		if !hasFolder(p.assets.Index(), chosen) {
			files = append(files, chosen)
		}
		for _, asset := range p.assets.Index().Below(chosen) {
			files = append(files, asset.Path)
		}
	}
	p.assets.Reimport(files, func(err error) { p.Report(err) })
}

func (p *Panel) chooseImport() {
	folder := p.wanted.folder
	p.Choose(panel.FileChoice{Title: "Import", Verb: "Import", Anywhere: true, Then: func(file string) { p.importFiles([]string{file}, folder) }})
}

// importFiles sorts what is meant for the top of the project into the usual folders, and shows the result.
func (p *Panel) importFiles(sources []string, folder string) {
	if folder == "." {
		folder = ""
	}
	p.cabinet.Import(sources, folder, func(imported []string) {
		var rows []row
		for _, file := range imported {
			if asset, found := p.assets.Index().ByPath(file); found {
				rows = append(rows, row{asset})
			}
		}
		if len(rows) > 0 {
			p.wanted.kind = ""
			p.enter(path.Dir(rows[0].Path))
			p.selectRows(rows)
			p.Show(panelID)
			p.Toast("Imported " + cabinet.Describe(imported))
		}
	})
}

// takeDrop makes the last widget a place to move files to. One that is selected brings the whole selection.
func (p *Panel) takeDrop(folder string) {
	dropped, ok := ui.Drop[panel.Asset](p.Kit)
	if !ok || dropped.Path == folder {
		return
	}
	paths := p.selected()
	if !slices.Contains(paths, dropped.Path) {
		paths = []string{dropped.Path}
	}
	moves := make([]library.Move, len(paths))
	for index, from := range paths {
		moves[index] = library.Move{From: from, To: path.Join(folder, path.Base(from))}
	}
	p.move(moves)
}

// move first asks about the scripts that name the files, if any do.
func (p *Panel) move(moves []library.Move) {
	p.assets.Literals(moves, func(literals []library.Literal) {
		if len(literals) == 0 {
			p.cabinet.Move(moves, false)
			return
		}
		p.Ask(panel.Question{Title: "Rewrite the scripts too?", Text: "These strings name what is about to move:" + listed(literals), Answers: []panel.Answer{
			{Label: "Move and rewrite", Then: func() { p.cabinet.Move(moves, true) }},
			{Label: "Only move", Then: func() { p.cabinet.Move(moves, false) }},
		}})
	})
}

// listed gives the first of some things a line each.
func listed[Thing any](things []Thing) (text string) {
	for _, each := range things[:min(len(things), mostNamed)] {
		text += fmt.Sprint("\n    ", each)
	}
	if len(things) > mostNamed {
		text += fmt.Sprintf("\n    and %d more", len(things)-mostNamed)
	}
	return text
}

func (p *Panel) askNewFolder(parent string) {
	name := "folder"
	p.Ask(panel.Question{Title: "New folder", Text: "Its name:", Field: &name, Answers: []panel.Answer{{
		Label: "Create", Then: func() { p.cabinet.MakeFolder(path.Join(parent, strings.TrimSpace(name))) },
	}}})
}

// askRename keeps a file's extension if the new name has none.
func (p *Panel) askRename(from string) {
	name := path.Base(from)
	p.Ask(panel.Question{Title: "Rename", Text: "A new name for " + from + ":", Field: &name, Answers: []panel.Answer{{Label: "Rename", Then: func() {
		if name = strings.TrimSpace(name); name == "" {
			return
		}
		if _, extension := library.SplitName(from); path.Ext(name) == "" && !hasFolder(p.assets.Index(), from) {
			name += extension
		}
		p.move([]library.Move{{From: from, To: path.Join(path.Dir(from), name)}})
	}}}})
}

func (p *Panel) askDelete(paths []string) {
	if len(paths) == 0 {
		return
	}
	p.assets.Users(paths, func(users []string) {
		if open := p.Document.Path(); !slices.Contains(users, open) && p.usedUnsaved(paths) {
			users = append([]string{"the open scene"}, users...)
		}
		text := "Move " + cabinet.Describe(paths) + " to " + library.TrashFolder + "?\n\n"
		if len(users) == 0 {
			text += "No other file names it."
		} else {
			text += "It is used by:" + listed(users)
		}
		p.Ask(panel.Question{Title: "Delete", Text: text, Answers: []panel.Answer{{Label: "Delete", Then: func() { p.cabinet.Delete(paths) }}}})
	})
}

// usedUnsaved reports whether unsaved changes name any of some files or folders.
func (p *Panel) usedUnsaved(paths []string) bool {
	if !p.Document.Dirty() {
		return false
	}
	text, err := p.Document.Bytes()
	return err == nil && library.SceneUses(text, paths)
}
