package scripting

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/drafts"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// What a new script holds, in each style.
const (
	nodeStyleScript   = "function start(node)\nend\n\nfunction update(node, dt)\nend\n"
	objectStyleScript = "function init()\nend\n\nfunction update(deltaTime)\nend\n"
)

func (p *Panel) folder() string {
	if p.current != nil {
		return path.Dir(p.current.Path)
	}
	return library.Script.Home()
}

func (p *Panel) chooseOpen() {
	p.Choose(panel.FileChoice{Title: "Open a script", Verb: "Open", Folder: p.folder(), Suffixes: []string{suffix}, Then: func(file string) { p.open(file) }})
}

func (p *Panel) chooseNew() {
	p.Choose(panel.FileChoice{Title: "New script", Verb: "Create", New: true, Folder: p.folder(), Name: "script", Suffixes: []string{suffix}, Then: p.create})
}

// create leaves a script that exists on disk as it is, and replaces its text as an edit that can be undone.
func (p *Panel) create(file string) {
	content := nodeStyleScript
	if p.Project.Config.ScriptStyle == project.StyleObject {
		content = objectStyleScript
	}
	if !p.Project.Exists(file) && p.Report(p.Project.Replace(file, []byte(content))) {
		return
	}
	if opened := p.open(file); opened != nil {
		opened.Buffer.SetText(content)
	}
}

func (p *Panel) save(script *tab) error {
	if p.kept.FormatOnSave {
		_ = script.format() // A script that does not parse is saved as it is, and its error is on show.
	}
	err := p.files.Save(script.File)
	if err == nil {
		p.failures.forget(script.Path)
	}
	return err
}

// saveThen asks what is to become of a conflict, and runs then only if the script was written.
func (p *Panel) saveThen(script *tab, then func()) {
	err := p.save(script)
	if !errors.Is(err, drafts.ErrConflict) {
		if !p.Report(err) {
			then()
		}
		return
	}
	p.askConflict(script, panel.Answer{Label: "Overwrite", Then: func() {
		if !p.Report(p.files.Overwrite(script.File)) {
			then()
		}
	}})
}

func (p *Panel) askConflict(script *tab, keep panel.Answer) {
	p.Ask(panel.Question{
		Title:   "Changed on disk",
		Text:    fmt.Sprintf("Another program has changed %s, and it has unsaved edits here. Reload takes the file's text, and can be undone.", script.Path),
		Answers: []panel.Answer{keep, {Label: "Reload", Then: func() { p.Report(p.files.Reload(script.File)) }}},
	})
}

// Unsaved names the scripts that have unsaved edits.
func (p *Panel) Unsaved() string {
	return strings.Join(slices.Sorted(maps.Keys(p.files.Unsaved())), ", ")
}

// Save saves all of them that it can.
func (p *Panel) Save() (err error) {
	for _, each := range p.tabs {
		if each.Dirty() {
			err = errors.Join(err, p.save(each))
		}
	}
	return err
}

// BeforePlay saves every script, so that what runs is what is shown.
func (p *Panel) BeforePlay() error {
	p.failures.follow()
	clear(p.failures.latest)
	return p.Save()
}

// DiscardChanges has Close keep nothing.
func (p *Panel) DiscardChanges() {
	for len(p.tabs) > 0 {
		p.closeTab(p.tabs[0])
	}
}

func (p *Panel) askToClose(script *tab) {
	closeIt := func() { p.closeTab(script) }
	if !script.Dirty() {
		closeIt()
		return
	}
	p.Ask(panel.Question{
		Title: "Unsaved changes", Text: fmt.Sprintf("Save the changes to %s? Otherwise they are lost.", script.Path),
		Answers: []panel.Answer{{Label: "Save", Then: func() { p.saveThen(script, closeIt) }}, {Label: "Don't save", Then: closeIt}},
	})
}

func (p *Panel) closeTab(script *tab) {
	index := slices.Index(p.tabs, script)
	if index < 0 {
		return
	}
	p.files.Drop(script.File)
	p.tabs = slices.Delete(p.tabs, index, index+1)
	if len(p.tabs) == 0 {
		p.raise(nil)
	} else if p.current == script {
		p.raise(p.tabs[min(index, len(p.tabs)-1)])
	}
}

// tend follows what other programs and the Content Browser have done to the open files, and autosaves.
func (p *Panel) tend() {
	index := p.assets.Index()
	for _, each := range p.tabs {
		if asset, found := index.ByID(each.asset); found && asset.Path != each.Path && p.files.Find(asset.Path) == nil {
			p.files.Move(each.File, asset.Path)
		} else if asset, found := index.ByPath(each.Path); found {
			each.asset = asset.ID.String()
		}
	}
	conflicts, err := p.files.Poll()
	for _, file := range conflicts {
		p.askConflict(p.tabOf(file), panel.Answer{Label: "Keep my edits", Then: func() { p.files.KeepEdits(file) }})
	}
	if err = errors.Join(err, p.files.Autosave()); err != nil && err.Error() != p.complaint {
		p.complaint = err.Error()
		p.Report(err)
	}
}

// offerRecovery asks about each offer in turn. Cancel leaves the rest for the next run.
func (p *Panel) offerRecovery(offers []autosave.Offer) {
	if len(offers) == 0 {
		return
	}
	offer := offers[0]
	recoverIt := func() {
		files, err := p.files.Recover(offer)
		p.Report(err)
		for _, file := range files {
			p.open(file.Path)
		}
		p.offerRecovery(offers[1:])
	}
	discard := func() {
		p.Report(offer.Delete())
		p.offerRecovery(offers[1:])
	}
	p.Ask(panel.Question{
		Title: "Recover unsaved scripts",
		Text: fmt.Sprintf("The editor ended with unsaved changes to %s, last kept on %s. Recover opens them, and leaves the files as they are until you save.",
			offer.Scene, offer.Time.Local().Format("2 January at 15:04")),
		Answers: []panel.Answer{{Label: "Recover", Then: recoverIt}, {Label: "Discard", Then: discard}},
	})
}
