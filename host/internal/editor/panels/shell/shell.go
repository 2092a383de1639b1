// Package shell is the editor's window about its panels: the frame loop, the
// docks, the menus and bars, the shortcuts and the dialogs.
package shell

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/cli"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/playroom"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/preferences"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
)

// The size of a first window, and the least that a remembered one may have, in points.
const (
	firstWidth, firstHeight = 1600, 950
	leastWidth, leastHeight = 640, 400
)

// autosaveEvery bounds the work that is lost if the editor is killed outright.
const autosaveEvery = time.Second

// remembered is the shell's part of the user's preferences.
type remembered struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Zoom   float32 `json:"zoom"`
	// UndoDepth is set only by editing the file.
	UndoDepth int `json:"undoDepth"`
	// Layout is ImGui's own account of its docks and windows.
	Layout string `json:"layout"`
	// Open is by a panel's id.
	Open map[string]bool `json:"open"`
}

// shell implements [panel.Shell].
type shell struct {
	editor      *panel.Editor
	kit         *ui.Kit
	document    *document.Document
	preferences *preferences.File
	remembered  remembered
	// frame is what the window is to be like.
	frame project.Window

	docks
	keys
	pace
	queue
	stopwatch
	dialogs     []dialog
	shownDialog dialog
	toasts      []toast
	log         *logbook.View
	// overrides are the toolbar's, for the next play.
	overrides document.PlayOptions
	quitting  bool
}

// Edit shows a project in the editor until the user quits or ctx ends. Unsaved work that the user has
// not given up is then kept for the next run to offer. Call it on the main goroutine.
func Edit(ctx context.Context, opened cli.Opened) (err error) {
	s := &shell{log: opened.Book.Tail().View(), remembered: remembered{Width: firstWidth, Height: firstHeight, Zoom: 1, UndoDepth: document.DefaultUndoDepth}}
	s.editor = &panel.Editor{Shell: s, Game: opened.Game, Project: opened.Project, Book: opened.Book.Branch("")}
	s.preferences, err = preferences.Open()
	s.Report(err)
	s.Remember("window", &s.remembered)

	folder, err := document.AutosaveFolder(opened.Project)
	if err != nil {
		s.Report(fmt.Errorf("unsaved work will not outlast a crash: %w", err))
	}
	moved, err := library.CatchUp(ctx, opened.Project)
	s.Report(err)
	s.document, err = document.Open(opened.Game, opened.Project, s.editor.Book, document.Options{
		Scene: opened.Scene, UndoDepth: s.remembered.UndoDepth, AutosaveFolder: folder, AutosaveEvery: autosaveEvery,
	})
	if err != nil {
		return err
	}
	defer s.document.Close()
	for _, moves := range moved {
		s.Report(s.document.RewriteOffers(moves.Files))
	}
	if err := s.openWindow(opened.Width, opened.Height); err != nil {
		return err
	}
	defer s.editor.Window.Close()
	if s.kit, err = ui.Open(s.editor.Window); err != nil {
		return err
	}
	defer s.kit.Close()
	s.editor.Kit, s.editor.Document = s.kit, s.document
	s.zoomTo(s.remembered.Zoom)
	s.registerCommands()
	s.editor.Room = playroom.New(ctx, s.document)
	s.Remember("room", &s.editor.Room.Settings)
	s.addPanels(panels(s.editor))
	defer s.closePanels()
	s.offerRecovery(s.document.Offers())
	s.loop(ctx)
	s.savePreferences()
	return nil
}

func (s *shell) openWindow(width, height int) (err error) {
	s.frame = project.Window{Title: s.windowTitle(), VSync: true}
	s.frame.Width = cmp.Or(width, max(s.remembered.Width, leastWidth))
	s.frame.Height = cmp.Or(height, max(s.remembered.Height, leastHeight))
	s.editor.Window, err = window.Open(window.Options{Title: s.frame.Title, Width: s.frame.Width, Height: s.frame.Height, Fit: width == 0})
	if err == nil {
		s.frame.Width, s.frame.Height = s.editor.Window.Size()
	}
	return err
}

func (s *shell) windowTitle() string {
	return s.document.Title() + " - " + s.editor.Project.Config.Name + " - Bulkhead"
}

func (s *shell) Remember(key string, settings any) {
	s.preferences.Keep(key, settings)
}

func (s *shell) savePreferences() {
	points := func(pixels int) int { return int(math.Round(float64(pixels) / s.editor.Window.Density())) }
	s.remembered.Width, s.remembered.Height = points(s.frame.Width), points(s.frame.Height)
	s.rememberLayout()
	if err := s.preferences.Save(); err != nil {
		s.warn(err)
	}
}

func (s *shell) warn(err error) {
	s.editor.Book.Logf(zerolog.WarnLevel, "%v", err)
}
