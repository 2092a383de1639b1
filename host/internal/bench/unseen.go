//go:build bench

package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	projects "github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// unseen is a game that was played in this process, with a window that plans every draw call and makes none.
type unseen struct {
	// firstView is how long the plugins took to show everything, and meanFrame the mean frame after that, in ms.
	firstView, meanFrame float64
	// resident counts the props on offer after the first view, and counts is the last frame's.
	resident int
	counts   view.Counts
	report   game.Report
}

// playHere runs use with a scene loaded in this process.
func (w workshop) playHere(scene []byte, use func(*game.Game) error) error {
	made, err := w.newSceneProject(scene)
	if err != nil {
		return err
	}
	return made.playHere(use)
}

// newSceneProject writes a project round the text of a scene.
func (w workshop) newSceneProject(scene []byte) (project, error) {
	folder, err := w.newFolder(map[string][]byte{"project.toml": []byte("name = \"Benchmark\"\nentry_scene = \"main.scene.json\"\n"), "main.scene.json": scene})
	return project{w, folder}, err
}

func (p project) playHere(use func(*game.Game) error) error {
	// A game looks for its children beside its own program, and then on PATH.
	if path := os.Getenv("PATH"); !strings.HasPrefix(path, p.shop.binaries) {
		if err := os.Setenv("PATH", p.shop.binaries+string(filepath.ListSeparator)+path); err != nil {
			return err
		}
	}
	files, err := projects.Open(p.folder)
	if err != nil {
		return err
	}
	defer func() { _ = files.Close() }()
	playing, err := game.Open(p.shop.ctx, files, logbook.New(io.Discard, zerolog.InfoLevel, false), game.Options{})
	if err != nil {
		return err
	}
	defer playing.Close()
	if err := playing.Begin(); err != nil {
		return err
	}
	return use(playing)
}

func (w workshop) playUnseen(scene []byte, frames int) (played unseen, err error) {
	err = w.playHere(scene, func(playing *game.Game) error {
		played, err = w.drawUnseen(playing, frames)
		return err
	})
	return played, err
}

func (w workshop) drawUnseen(playing *game.Game, frames int) (played unseen, err error) {
	window := &planningWindow{plan: plan.New(2048)}
	playing.Show(window, "", func() {})
	played.firstView = milliseconds(func() {
		playing.Frame(1.0 / tickRate)
		playing.DrawStill(w.ctx, 1.0/tickRate)
	})
	played.resident = window.resident()
	played.meanFrame = milliseconds(func() {
		for range frames {
			playing.Frame(1.0 / tickRate)
		}
	}) / float64(frames)
	if played.counts, played.report = window.plan.Counts(), playing.Finish(); !played.report.OK {
		return played, errors.New("the game logged an error")
	}
	return played, nil
}

func milliseconds(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds() * 1000
}

type planningWindow struct {
	plan  *plan.Plan
	frame *view.Frame
}

func (w *planningWindow) Draw(frame *view.Frame) view.Counts {
	w.frame = frame
	w.plan.Build(frame, 1920, 1080)
	return w.plan.Counts()
}

func (w *planningWindow) resident() (count int) {
	for _, group := range w.frame.Props {
		for _, patch := range group.Patches {
			count += len(patch.Copies)
		}
	}
	return count
}

func (*planningWindow) Poll(*protocol.Input) {}
func (*planningWindow) SetMouseLocked(bool)  {}
func (*planningWindow) Present()             {}
func (*planningWindow) Closed() bool         { return false }
