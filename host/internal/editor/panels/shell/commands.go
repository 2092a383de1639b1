package shell

import (
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The bounds of the zoom, and the step of its commands.
const (
	leastZoom, mostZoom = 0.6, 3
	zoomStep            = 0.1
)

// register adds a command that is the window's own. Its work runs after the document has recorded it.
func (s *shell) register(name, title, shortcut string, work func()) {
	s.document.Register(document.Command{Name: name, Title: title, Shortcut: shortcut, Body: func(document.Context) error {
		s.Later(work)
		return nil
	}})
}

func (s *shell) registerCommands() {
	s.document.BeforePlay(s.prepareToPlay)
	s.document.OnDeed(s.Toast)
	s.register("new", "New Scene", "Ctrl+N", s.newScene)
	s.register("open", "Open Scene…", "Ctrl+O", s.chooseScene)
	s.document.Register(document.Command{Name: "save", Title: "Save", Shortcut: "Ctrl+S", Body: func(document.Context) error {
		if s.document.Path() == "" || s.document.ChangedOnDisk() {
			s.save(func() {})
			return nil
		}
		return s.document.Save().Err()
	}})
	s.register("saveAs", "Save As…", "Ctrl+Shift+S", func() { s.saveAs(func() {}) })
	s.register("recover", "Recover Unsaved Work…", "", func() {
		if offers := s.document.Offers(); len(offers) > 0 {
			s.offerRecovery(offers)
		} else {
			s.Toast("There is no work to recover.")
		}
	})
	s.register("quit", "Quit", "Ctrl+Q", s.quit)
	s.register("palette", "Command Palette…", "Ctrl+Shift+P", func() { s.dialogs = append(s.dialogs, &palette{shell: s}) })
	s.register("zoomIn", "Zoom In", "Ctrl+=", func() { s.zoomTo(s.kit.Zoom + zoomStep) })
	s.register("zoomOut", "Zoom Out", "Ctrl+-", func() { s.zoomTo(s.kit.Zoom - zoomStep) })
	s.register("zoomReset", "Reset Zoom", "Ctrl+0", func() { s.zoomTo(1) })
	s.register("resetLayout", "Reset Layout", "", func() { s.resetting = true })
	editable := func(document.Context) (bool, error) { return s.document.Mode() == document.Editing, nil }
	for _, template := range s.document.Templates() {
		s.document.Register(document.Command{
			Name: "create." + template.Name, Title: "Create " + template.Name, Enabled: editable,
			Body: func(document.Context) error { return s.editor.Create(template.Name, "") },
		})
	}
}

func (s *shell) Run(command string) {
	// A script that spins never lets the frame end, so what stops play cannot wait for that.
	if s.document.Busy() && s.document.Mode() != document.Editing {
		switch command {
		case "stop", "togglePlay":
			s.Report(s.document.Stop().Err())
			return
		case "quit", "new":
			s.Report(s.document.Stop().Err())
		}
	}
	s.Later(func() {
		if command != "play" && command != "togglePlay" {
			s.Report(s.document.Run(command).Err())
			return
		}
		s.Report(s.document.Run(command, value.String(s.overrides.State), value.String(s.overrides.Mode)).Err())
		if s.document.Mode() != document.Editing {
			s.Show("viewport")
		}
	})
}

func (s *shell) prepareToPlay() error {
	for _, each := range s.panels {
		if preparer, prepares := each.Panel.(panel.Preparer); prepares {
			if err := preparer.BeforePlay(); err != nil {
				return fmt.Errorf("cannot play: %w", err)
			}
		}
	}
	return nil
}

func (s *shell) zoomTo(zoom float32) {
	s.kit.Zoom = min(max(float32(math.Round(float64(zoom)/zoomStep)*zoomStep), leastZoom), mostZoom)
	s.remembered.Zoom = s.kit.Zoom
}
