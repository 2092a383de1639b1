package shell

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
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
	s.register("new", "New Scene", "Ctrl+N", s.newScene)
	s.register("open", "Open Scene…", "Ctrl+O", s.chooseScene)
	s.register("save", "Save", "Ctrl+S", func() { s.save(func() {}) })
	s.register("saveAs", "Save As…", "Ctrl+Shift+S", func() { s.saveAs(func() {}) })
	s.register("quit", "Quit", "Ctrl+Q", s.quit)
	s.register("palette", "Command Palette…", "Ctrl+Shift+P", func() { s.dialogs = append(s.dialogs, &palette{shell: s}) })
	s.register("zoomIn", "Zoom In", "Ctrl+=", func() { s.zoomTo(s.kit.Zoom + zoomStep) })
	s.register("zoomOut", "Zoom Out", "Ctrl+-", func() { s.zoomTo(s.kit.Zoom - zoomStep) })
	s.register("zoomReset", "Reset Zoom", "Ctrl+0", func() { s.zoomTo(1) })
	s.register("resetLayout", "Reset Layout", "", func() { s.resetting = true })
	s.document.Register(document.Command{Name: "togglePlay", Title: "Play or Stop", Shortcut: "F1", Body: func(document.Context) error {
		s.Later(s.togglePlay)
		return nil
	}})
	editable := func(document.Context) (bool, error) { return s.document.Mode() == document.Editing, nil }
	s.document.Register(document.Command{Name: "play", Title: "Play", Enabled: editable, Body: func(document.Context) error {
		s.Later(s.togglePlay)
		return nil
	}})
	for _, template := range s.document.Templates() {
		s.document.Register(document.Command{
			Name: "create." + template.Name, Title: "Create " + template.Name, Enabled: editable,
			Body: func(document.Context) error { return s.editor.Create(template.Name, "") },
		})
	}
}

func (s *shell) Run(command string) {
	// A script that spins never lets the frame end, so this cannot wait for that.
	if s.document.Busy() && s.document.Mode() != document.Editing && (command == "stop" || command == "togglePlay") {
		s.Report(s.document.Stop().Err())
		return
	}
	s.Later(func() { s.Report(s.document.Run(command).Err()) })
}

func (s *shell) togglePlay() {
	if s.document.Mode() != document.Editing {
		s.Report(s.document.Stop().Err())
		return
	}
	s.keepWork()
	if !s.Report(s.document.Play(s.overrides).Err()) {
		s.Show("viewport")
	}
}

func (s *shell) zoomTo(zoom float32) {
	s.kit.Zoom = min(max(float32(math.Round(float64(zoom)/zoomStep)*zoomStep), leastZoom), mostZoom)
	s.remembered.Zoom = s.kit.Zoom
}
