package shell

import (
	"cmp"
	"path"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

const sceneFolder = "scenes"

// leaveScene stops play and runs then, once the user has said what is to become of any unsaved work.
func (s *shell) leaveScene(then func()) {
	s.stopPlay()
	if !s.document.Dirty() {
		then()
		return
	}
	s.editor.AskToSave(cmp.Or(s.document.Path(), "the new scene"), func() { s.save(then) }, then)
}

func (s *shell) newScene() {
	s.leaveScene(func() { s.Report(s.document.NewScene().Err()) })
}

func (s *shell) chooseScene() {
	s.Choose(panel.FileChoice{Title: "Open a scene", Verb: "Open", Folder: s.sceneFolder(), Suffixes: []string{scene.Extension}, Then: s.openScene})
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
		Title: "Save the scene", Verb: "Save", New: true, Suffixes: []string{scene.Extension},
		Folder: s.sceneFolder(), Name: strings.TrimSuffix(path.Base(cmp.Or(s.document.Path(), "untitled")), scene.Extension),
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
		s.editor.AskToSave(saver.Unsaved(), func() { saver.SaveThen(next) }, next)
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
	s.editor.OfferRecovery(panel.Recovery{Title: "Recover unsaved work", Untitled: "a new scene", Recover: func(offer document.Offer) bool {
		s.leaveScene(func() { s.Report(s.document.Recover(offer).Err()) })
		return false
	}}, offers)
}
