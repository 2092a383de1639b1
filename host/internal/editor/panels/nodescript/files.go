package nodescript

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// tendEvery is how often unsaved work is autosaved, and the graphs' files are looked at.
const tendEvery = time.Second

func (p *Panel) openBinder() {
	// The shell reports that there is no such folder.
	autosaves, err := document.AutosaveFolder(p.editor.Project)
	if err == nil {
		autosaves = filepath.Join(autosaves, "graphs")
	}
	p.binder = graph.NewBinder(p.editor.Project, autosaves)
	p.raise(p.binder.Sheets[0])
	p.editor.OfferRecovery(panel.Recovery{Title: "Recover a graph", Untitled: "an untitled graph", Recover: p.restore}, p.binder.Offers())
}

func (p *Panel) restore(offer autosave.Offer) (more bool) {
	p.present(p.binder.Recover(offer))
	return true
}

// Open shows a graph's file. It declines any other kind.
func (p *Panel) Open(file string, _ int) bool {
	if graph.IsNamed(file) {
		p.editor.Later(func() { p.present(p.binder.Open(file)) })
	}
	return graph.IsNamed(file)
}

func (p *Panel) present(sheet *graph.Sheet, err error) {
	if p.editor.Report(err); sheet != nil {
		p.editor.Show(panelID)
		p.raise(sheet)
	}
}

func (p *Panel) startNew() {
	p.editor.Later(func() { p.raise(p.binder.New()) })
}

func fileChoice(verb string, beside *graph.Sheet, then func(string)) panel.FileChoice {
	folder := path.Dir(cmp.Or(beside.Path, "scripts/"))
	return panel.FileChoice{Title: verb + " a graph", Verb: verb, Folder: folder, Suffixes: []string{graph.Extension}, Then: then}
}

func (p *Panel) chooseFile() {
	p.editor.Choose(fileChoice("Open", p.sheet, func(file string) { p.Open(file, 0) }))
}

// save asks whatever it must, and calls then, if that is not nil, once the graph is saved.
func (p *Panel) save(sheet *graph.Sheet, then func(scripted bool)) {
	switch {
	case sheet.Path == "":
		p.saveAs(sheet, then)
	case sheet.Stale():
		p.editor.Ask(panel.Question{Title: "Changed on disk", Text: sheet.Path + " has been changed by something else. Loading it can be undone.", Answers: []panel.Answer{
			{Label: "Save as", Then: func() { p.saveAs(sheet, then) }},
			{Label: "Overwrite", Then: func() { p.write(sheet, sheet.Path, then) }},
			{Label: "Load it", Then: func() { p.editor.Report(p.reload(sheet)) }},
		}})
	default:
		p.editor.Later(func() { p.write(sheet, sheet.Path, then) })
	}
}

// saveAs shows the graph, since the dialog does not say which of the untitled ones it is for.
func (p *Panel) saveAs(sheet *graph.Sheet, then func(scripted bool)) {
	p.raise(sheet)
	choice := fileChoice("Save", sheet, func(file string) { p.write(sheet, file, then) })
	choice.New, choice.Name = true, path.Base(cmp.Or(sheet.Path, "untitled"))
	p.editor.Choose(choice)
}

func (p *Panel) write(sheet *graph.Sheet, file string, then func(scripted bool)) {
	if p.editor.Report(p.binder.SaveAs(sheet, file)) {
		return
	}
	err := sheet.WriteScript()
	if err != nil {
		p.editor.Report(fmt.Errorf("the graph is saved, but %w", err))
	} else {
		p.editor.Toast("Saved " + sheet.Path + " and its script")
	}
	if then != nil {
		then(err == nil)
	}
}

func describe(sheet *graph.Sheet) string {
	return cmp.Or(sheet.Path, "the untitled graph")
}

// Unsaved names the graphs that have changes to lose.
func (p *Panel) Unsaved() string {
	var names []string
	for _, sheet := range p.binder.Sheets {
		if sheet.Dirty() {
			names = append(names, describe(sheet))
		}
	}
	return strings.Join(names, ", ")
}

// SaveThen saves one graph after another. It stops at one whose script was not written, so that the user sees why.
func (p *Panel) SaveThen(then func()) {
	index := slices.IndexFunc(p.binder.Sheets, (*graph.Sheet).Dirty)
	if index < 0 {
		then()
		return
	}
	sheet := p.binder.Sheets[index]
	p.save(sheet, func(scripted bool) {
		if scripted {
			p.SaveThen(then)
		} else {
			p.raise(sheet)
		}
	})
}

func (p *Panel) saveAndAttach() {
	sheet := p.sheet
	p.save(sheet, func(scripted bool) {
		if scripted {
			p.attach(graph.ScriptPath(sheet.Path))
		}
	})
}

func (p *Panel) attach(script string) {
	open := p.editor.Document
	lacking := slices.DeleteFunc(slices.Clone(open.Selected()), func(id string) bool {
		node, _ := open.Node(id)
		return slices.ContainsFunc(node.Scripts, func(attached scene.Script) bool { return attached.Path == script })
	})
	if len(lacking) == 0 {
		p.editor.Toast("The selection has " + script + " already")
	} else if !p.editor.Report(open.AddScript(lacking, script).Err()) {
		p.editor.Toast("Attached " + script)
	}
}

func (p *Panel) reload(sheet *graph.Sheet) error {
	err := sheet.Reload()
	if err == nil && sheet == p.sheet {
		p.choose(p.canvas.selected)
	}
	return err
}

// tend follows what other programs and the Content Browser have done to the open files, and autosaves.
func (p *Panel) tend() {
	for _, sheet := range p.binder.Sheets {
		if moved := p.tabOf(sheet).trail.Follow(p.assets.Index(), sheet.Path); graph.IsNamed(moved) && p.binder.Find(moved) == nil {
			sheet.Path = moved
		}
		if !sheet.Dirty() && sheet.Stale() {
			// A file that does not load may be half written. Saving over it asks first.
			_ = p.reload(sheet)
		}
	}
	if err := p.binder.Autosave(); err != nil && err.Error() != p.complaint {
		p.complaint = err.Error()
		p.editor.Report(err)
	}
}

// DiscardChanges has Close keep nothing.
func (p *Panel) DiscardChanges() {
	for _, sheet := range p.binder.Sheets {
		p.closeTab(sheet)
	}
}

// BeforePlay saves each graph that has a file, so that the game runs what is on the canvas. One with problems does not stop the play.
func (p *Panel) BeforePlay() (err error) {
	for _, sheet := range p.binder.Sheets {
		err = errors.Join(err, p.prepare(sheet))
	}
	return err
}

func (p *Panel) prepare(sheet *graph.Sheet) error {
	if sheet.Stale() {
		if sheet.Dirty() {
			return fmt.Errorf("%q is not saved: it has changed on disk since it was opened", sheet.Path)
		}
		if p.editor.Report(p.reload(sheet)) {
			return nil
		}
	}
	if sheet.Path != "" && sheet.Dirty() {
		p.write(sheet, sheet.Path, nil)
	} else if sheet.Outdated() {
		p.editor.Report(sheet.WriteScript())
	}
	return nil
}
