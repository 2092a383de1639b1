package nodescript

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// keepEvery is how often unsaved work is autosaved, and the graph's file is looked at.
const keepEvery = time.Second

// keeping is what the panel does about the disk unasked.
type keeping struct {
	// keeper is nil if there is no place for autosaves, or once the user has quit.
	keeper *autosave.Keeper
	kept   *graph.Graph
	looked time.Time
	// asset is the id of the graph's file in the library, once that lists it.
	asset string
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
	p.editor.Ask(panel.Question{
		Title: "Unsaved changes", Text: "Save the changes to " + p.Unsaved() + "? Otherwise they are lost.",
		Answers: []panel.Answer{{Label: "Save", Then: func() { p.save(func(bool) { then() }) }}, {Label: "Don't save", Then: then}},
	})
}

// save asks whatever it must, and calls then, if that is not nil, once the graph is saved.
func (p *Panel) save(then func(scripted bool)) {
	switch {
	case p.sheet.Path == "":
		p.saveAs(then)
	case p.sheet.Stale():
		p.editor.Ask(panel.Question{Title: "Changed on disk", Text: p.sheet.Path + " has been changed by something else.", Answers: []panel.Answer{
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
	p.keeping.asset = ""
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

// Save writes the graph as the editor quits. If it has to ask something first, the quitting goes on after that.
func (p *Panel) Save() error {
	if p.sheet.Path == "" || p.sheet.Stale() {
		p.save(func(bool) { p.editor.Run("quit") })
		return errors.New("choose where the graph is to be saved")
	}
	if err := p.sheet.SaveAs(p.sheet.Path); err != nil {
		return err
	}
	return p.sheet.WriteScript()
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
	sheet, err := graph.OpenSheet(p.editor.Project, p.sheet.Path)
	if err == nil {
		p.sheet = sheet
		p.choose(nil)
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
	if offers := autosave.Offers(folder); len(offers) > 0 {
		p.editor.Later(func() { p.offer(offers[0]) })
	}
}

func (p *Panel) offer(offer autosave.Offer) {
	restore := func() {
		work, err := offer.Open()
		if p.editor.Report(err) {
			return
		}
		sheet, err := graph.RecoverSheet(p.editor.Project, offer.Scene, []byte(work.Text))
		if p.editor.Report(err) {
			return
		}
		p.show(sheet)
		p.editor.Show(panelID)
		if !p.editor.Report(p.autosave()) {
			p.editor.Report(offer.Delete())
		}
	}
	p.editor.Ask(panel.Question{
		Title:   "Recover a graph",
		Text:    fmt.Sprintf("The editor ended with unsaved changes to %s, from %s.", cmp.Or(offer.Scene, "an untitled graph"), offer.Time.Format("2 January, 15:04")),
		Answers: []panel.Answer{{Label: "Recover", Then: restore}, {Label: "Discard", Then: func() { p.editor.Report(offer.Delete()) }}},
	})
}

func (p *Panel) keepUp() {
	if time.Since(p.keeping.looked) < keepEvery {
		return
	}
	p.keeping.looked = time.Now()
	p.editor.Report(p.autosave())
	if asset, listed := p.assets.Index().ByPath(p.sheet.Path); listed {
		p.keeping.asset = asset.ID.String()
	} else if moved, found := p.assets.Index().ByID(p.keeping.asset); found && graph.IsNamed(moved.Path) {
		p.sheet.Path = moved.Path
	}
	if !p.sheet.Dirty() && p.sheet.Stale() {
		// A file that does not load may be half written. Saving over it asks first.
		_ = p.reload()
	}
}

func (p *Panel) autosave() error {
	switch state := &p.keeping; {
	case state.keeper == nil:
	case p.sheet.Dirty() && state.kept != p.sheet.Graph():
		state.kept = p.sheet.Graph()
		return state.keeper.Keep(p.sheet.Path, autosave.Work{Text: string(state.kept.Bytes())})
	case !p.sheet.Dirty() && state.kept != nil:
		state.kept = nil
		return state.keeper.Drop()
	}
	return nil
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
	if p.sheet.Path != "" && p.sheet.Dirty() && !p.sheet.Stale() {
		p.write(p.sheet.Path, nil)
	}
	return nil
}
