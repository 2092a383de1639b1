package nodescript

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// keepEvery is how often unsaved work is autosaved, and the graph's file is looked at.
const keepEvery = time.Second

// keeping is what the panel does about the disk unasked.
type keeping struct {
	// keeper is nil if there is no place for autosaves, or once the user has quit.
	keeper *autosave.Keeper
	kept   snapshot
	looked time.Time
	trail  library.Trail
	// complaint is the last error of autosaving, which is reported only once.
	complaint string
}

// snapshot is a graph and where it belongs. The zero value is no work.
type snapshot struct {
	graph *graph.Graph
	path  string
}

// Open shows a graph's file, after asking about unsaved work.
func (p *Panel) Open(file string, _ int) bool {
	if !graph.IsNamed(file) {
		return false
	}
	if p.editor.Show(panelID); file == p.sheet.Path {
		return true
	}
	p.leave(func() {
		if sheet, err := graph.OpenSheet(p.editor.Project, file); !p.editor.Report(err) {
			p.show(sheet)
		}
	})
	return true
}

func (p *Panel) startNew() {
	p.leave(func() { p.show(graph.NewSheet(p.editor.Project)) })
}

func (p *Panel) fileChoice(verb string, then func(string)) panel.FileChoice {
	folder := path.Dir(cmp.Or(p.sheet.Path, "scripts/"))
	return panel.FileChoice{Title: verb + " a graph", Verb: verb, Folder: folder, Suffixes: []string{graph.Extension}, Then: then}
}

func (p *Panel) chooseFile() {
	p.editor.Choose(p.fileChoice("Open", func(file string) { p.Open(file, 0) }))
}

func (p *Panel) leave(then func()) {
	if !p.sheet.Dirty() {
		p.editor.Later(then)
		return
	}
	p.editor.AskToSave(p.Unsaved(), func() { p.save(func(bool) { then() }) }, then)
}

// save asks whatever it must, and calls then, if that is not nil, once the graph is saved.
func (p *Panel) save(then func(scripted bool)) {
	switch {
	case p.sheet.Path == "":
		p.saveAs(then)
	case p.sheet.Stale():
		p.editor.Ask(panel.Question{Title: "Changed on disk", Text: p.sheet.Path + " has been changed by something else. Loading it can be undone.", Answers: []panel.Answer{
			{Label: "Save as", Then: func() { p.saveAs(then) }},
			{Label: "Overwrite", Then: func() { p.write(p.sheet.Path, then) }},
			{Label: "Load it", Then: func() { p.editor.Report(p.reload()) }},
		}})
	default:
		p.editor.Later(func() { p.write(p.sheet.Path, then) })
	}
}

func (p *Panel) saveAs(then func(scripted bool)) {
	choice := p.fileChoice("Save", func(file string) { p.write(file, then) })
	choice.New, choice.Name = true, path.Base(cmp.Or(p.sheet.Path, "untitled"))
	p.editor.Choose(choice)
}

func (p *Panel) write(file string, then func(scripted bool)) {
	if p.editor.Report(p.sheet.SaveAs(file)) {
		return
	}
	err := p.sheet.WriteScript()
	if err != nil {
		p.editor.Report(fmt.Errorf("the graph is saved, but %w", err))
	} else {
		p.editor.Toast("Saved " + p.sheet.Path + " and its script")
	}
	if then != nil {
		then(err == nil)
	}
}

// Unsaved names the graph while it has changes to lose.
func (p *Panel) Unsaved() string {
	if !p.sheet.Dirty() {
		return ""
	}
	return cmp.Or(p.sheet.Path, "the untitled graph")
}

// SaveThen stops short of then if the script was not written, so that the user sees why.
func (p *Panel) SaveThen(then func()) {
	p.save(func(scripted bool) {
		if scripted {
			then()
		}
	})
}

func (p *Panel) attach(scripted bool) {
	if !scripted {
		return
	}
	script, open := graph.ScriptPath(p.sheet.Path), p.editor.Document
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

func (p *Panel) reload() error {
	err := p.sheet.Reload()
	if err == nil {
		p.choose(p.canvas.selected)
	}
	return err
}

func (p *Panel) startKeeping() {
	folder, err := document.AutosaveFolder(p.editor.Project)
	if err != nil {
		// The scene has the same trouble, and reports it.
		return
	}
	folder = filepath.Join(folder, "graphs")
	p.keeping.keeper = autosave.NewKeeper(folder)
	p.editor.OfferRecovery(panel.Recovery{Title: "Recover a graph", Untitled: "an untitled graph", Recover: p.restore}, autosave.Offers(folder))
}

// restore has room for another offer only if this one does not open.
func (p *Panel) restore(offer autosave.Offer) (more bool) {
	work, err := offer.Open()
	if p.editor.Report(err) {
		return true
	}
	sheet, err := graph.RecoverSheet(p.editor.Project, offer.Scene, work)
	if p.editor.Report(err) {
		return true
	}
	p.show(sheet)
	p.editor.Show(panelID)
	if !p.editor.Report(p.autosave()) {
		p.editor.Report(offer.Delete())
	}
	return false
}

func (p *Panel) keepUp() {
	if time.Since(p.keeping.looked) < keepEvery {
		return
	}
	p.keeping.looked = time.Now()
	if moved := p.keeping.trail.Follow(p.assets.Index(), p.sheet.Path); graph.IsNamed(moved) {
		p.sheet.Path = moved
	}
	if err := p.autosave(); err != nil && err.Error() != p.keeping.complaint {
		p.keeping.complaint = err.Error()
		p.editor.Report(err)
	}
	if !p.sheet.Dirty() && p.sheet.Stale() {
		// A file that does not load may be half written. Saving over it asks first.
		_ = p.reload()
	}
}

// autosave tries again whatever failed the last time.
func (p *Panel) autosave() (err error) {
	var unsaved snapshot
	if p.sheet.Dirty() {
		unsaved = snapshot{p.sheet.Graph(), p.sheet.Path}
	}
	switch keeper := p.keeping.keeper; {
	case keeper == nil || unsaved == p.keeping.kept:
		return nil
	case unsaved.graph == nil:
		err = keeper.Drop()
	default:
		err = keeper.Keep(unsaved.path, p.sheet.Work())
	}
	if err == nil {
		p.keeping.kept = unsaved
	}
	return err
}

// DiscardChanges deletes the autosave.
func (p *Panel) DiscardChanges() {
	if keeper := p.keeping.keeper; keeper != nil {
		p.editor.Report(keeper.Drop())
		keeper.Close()
		p.keeping.keeper = nil
	}
}

func (p *Panel) stopKeeping() {
	if p.keeping.keeper != nil {
		p.editor.Report(p.autosave())
		p.keeping.keeper.Close()
	}
}

// BeforePlay saves a graph that has a file, so that the game runs what is on the canvas. One with problems does not stop the play.
func (p *Panel) BeforePlay() error {
	if p.sheet.Stale() {
		if p.sheet.Dirty() {
			return fmt.Errorf("%q is not saved: it has changed on disk since it was opened", p.sheet.Path)
		}
		if p.editor.Report(p.reload()) {
			return nil
		}
	}
	if p.sheet.Path != "" && p.sheet.Dirty() {
		p.write(p.sheet.Path, nil)
	} else if p.sheet.Outdated() {
		p.editor.Report(p.sheet.WriteScript())
	}
	return nil
}
