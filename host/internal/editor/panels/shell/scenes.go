package shell

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
)

const (
	sceneSuffix = ".scene.json"
	sceneFolder = "scenes"
)

// leaveScene stops play and runs then, once the user has said what is to become of any unsaved work.
func (s *shell) leaveScene(then func()) {
	s.stopPlay()
	if !s.document.Dirty() {
		then()
		return
	}
	s.askToSave(cmp.Or(s.document.Path(), "the new scene"), then, func() { s.save(then) })
}

func (s *shell) askToSave(what string, lose, save func()) {
	s.Ask(panel.Question{
		Title:   "Unsaved changes",
		Text:    fmt.Sprintf("Save the changes to %s? Otherwise they are lost.", what),
		Answers: []panel.Answer{{Label: "Save", Then: save}, {Label: "Don't save", Then: lose}},
	})
}

func (s *shell) newScene() {
	s.leaveScene(func() { s.Report(s.document.NewScene().Err()) })
}

func (s *shell) chooseScene() {
	s.Choose(panel.FileChoice{Title: "Open a scene", Verb: "Open", Folder: s.sceneFolder(), Suffixes: []string{sceneSuffix}, Then: s.openScene})
}

func (s *shell) openScene(file string) {
	s.leaveScene(func() { s.Report(s.document.OpenScene(file).Err()) })
}

func (s *shell) sceneFolder() string {
	return path.Dir(cmp.Or(s.document.Path(), sceneFolder+"/"))
}

// save runs then only if the scene was written.
func (s *shell) save(then func()) {
	switch {
	case s.document.Path() == "":
		s.saveAs(then)
	case s.document.ChangedOnDisk():
		s.askWhichToKeep(then)
	case !s.Report(s.document.Save().Err()):
		then()
	}
}

func (s *shell) saveTo(file string, then func()) {
	if !s.Report(s.document.SaveAs(file).Err()) {
		then()
	}
}

// askWhichToKeep suggests the answer that loses neither version.
func (s *shell) askWhichToKeep(then func()) {
	s.Ask(panel.Question{
		Title: "Changed on disk",
		Text:  s.document.Path() + " was changed outside the editor. Overwrite loses those changes, and Reload loses yours.",
		Answers: []panel.Answer{
			{Label: "Save as", Then: func() { s.saveAs(then) }},
			{Label: "Overwrite", Then: func() { s.saveTo(s.document.Path(), then) }},
			{Label: "Reload", Then: func() {
				if s.stopPlay(); !s.Report(s.document.OpenScene(s.document.Path()).Err()) {
					then()
				}
			}},
		},
	})
}

func (s *shell) stopPlay() {
	if s.document.Mode() != document.Editing {
		s.Report(s.document.Stop().Err())
	}
}

func (s *shell) saveAs(then func()) {
	s.Choose(panel.FileChoice{
		Title: "Save the scene", Verb: "Save", New: true, Suffixes: []string{sceneSuffix},
		Folder: s.sceneFolder(), Name: strings.TrimSuffix(path.Base(cmp.Or(s.document.Path(), "untitled")), sceneSuffix),
		Then: func(file string) { s.saveTo(file, then) },
	})
}

func (s *shell) quit() {
	s.dialogs = nil
	s.leavePanels(s.panels, func() {
		s.leaveScene(func() {
			s.document.DiscardChanges()
			for _, each := range s.panels {
				if discarder, discards := each.Panel.(panel.Discarder); discards {
					discarder.DiscardChanges()
				}
			}
			s.quitting = true
		})
	})
}

// leavePanels is leaveScene for the panels that hold work of their own.
func (s *shell) leavePanels(panels []*docked, then func()) {
	for index, each := range panels {
		saver, saves := each.Panel.(panel.Saver)
		if !saves || saver.Unsaved() == "" {
			continue
		}
		next := func() { s.leavePanels(panels[index+1:], then) }
		s.askToSave(saver.Unsaved(), next, func() {
			if !s.Report(saver.Save()) {
				next()
			}
		})
		return
	}
	then()
}

// heedClose treats the window's close button as Quit.
func (s *shell) heedClose() {
	if !s.editor.Window.Closed() {
		return
	}
	s.editor.Window.Native().SetShouldClose(false)
	s.Run("quit")
}

// offerRecovery asks about each offer in turn, until one is taken. Cancel leaves them for the next run.
func (s *shell) offerRecovery(offers []document.Offer) {
	if len(offers) == 0 {
		return
	}
	offer := offers[0]
	s.Ask(panel.Question{
		Title: "Recover unsaved work",
		Text: fmt.Sprintf("The editor ended with unsaved changes to %s, last kept on %s. Recover opens them, and leaves the file as it is until you save.",
			cmp.Or(offer.Scene, "a new scene"), offer.Time.Local().Format("2 January at 15:04")),
		Answers: []panel.Answer{
			{Label: "Recover", Then: func() { s.leaveScene(func() { s.Report(s.document.Recover(offer).Err()) }) }},
			{Label: "Discard", Then: func() {
				s.Report(s.document.Decline(offer))
				s.offerRecovery(offers[1:])
			}},
		},
	})
}
