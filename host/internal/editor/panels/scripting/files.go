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

// SaveThen saves one script after another, and asks about each that has changed on disk.
func (p *Panel) SaveThen(then func()) {
	if index := slices.IndexFunc(p.tabs, (*tab).Dirty); index >= 0 {
		p.saveThen(p.tabs[index], func() { p.SaveThen(then) })
	} else {
		then()
	}
}

// saveAll saves all that it can without asking.
func (p *Panel) saveAll() (err error) {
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
	return p.saveAll()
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
	p.AskToSave(script.Path, func() { p.saveThen(script, closeIt) }, closeIt)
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
	for _, each := range p.tabs {
		if moved := each.trail.Follow(p.assets.Index(), each.Path); p.files.Find(moved) == nil {
			p.files.Move(each.File, moved)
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

func (p *Panel) restore(offer autosave.Offer) (more bool) {
	files, err := p.files.Recover(offer)
	p.Report(err)
	for _, file := range files {
		p.open(file.Path)
	}
	return true
}
