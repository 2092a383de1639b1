//go:build bench

package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	projects "github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	forestProps  = 117_000
	forestFrames = 1200
	forestScene  = `{"entities": [
		{"name": "Floor", "position": [0, -1, 0], "components": {"RigidBody": {"mode": "static", "halfExtents": [5000, 1, 5000]}}},
		{"name": "Eye", "position": [0, 2, 0], "components": {"Camera": {"far": 1000}},
			"scripts": [{"path": "forest.lua", "params": {"perChunk": %d, "speed": %d}}]}]}`
)

// scatter plays in this process, with a window that plans every draw call and makes none.
func scatter(shop workshop) (contest, error) {
	// A game looks for its children beside its own program, and then on PATH.
	if err := os.Setenv("PATH", shop.binaries+string(filepath.ListSeparator)+os.Getenv("PATH")); err != nil {
		return contest{}, err
	}
	forest := func(perChunk, speed int) func() (sample, error) {
		return func() (sample, error) { return shop.playForest(perChunk, speed) }
	}
	return contest{
		about: fmt.Sprintf("A whole frame up to its draw calls, shadows included, with over %d props resident: the mean of %d.", forestProps, forestFrames),
		peer:  contender{name: "No props", measure: forest(0, 0)},
		contenders: []contender{
			{name: "Standing", limit: 1, measure: forest(26, 0)},
			{name: "Moving at 30 m/s", limit: 1, measure: forest(26, 30)},
		},
		outcome: outcome{"draws =", 5, 3},
	}, nil
}

func (w workshop) playForest(perChunk, speed int) (sample, error) {
	folder, err := w.newFolder(map[string][]byte{
		"project.toml":    []byte("name = \"Forest\"\nentry_scene = \"main.scene.json\"\n"),
		"main.scene.json": fmt.Appendf(nil, forestScene, perChunk, speed),
	})
	if err != nil {
		return sample{}, err
	}
	files, err := projects.Open(folder)
	if err != nil {
		return sample{}, err
	}
	defer func() { _ = files.Close() }()
	playing, err := game.Open(w.ctx, files, logbook.New(io.Discard, zerolog.InfoLevel, false), game.Options{})
	if err != nil {
		return sample{}, err
	}
	defer playing.Close()
	if err := playing.Begin(); err != nil {
		return sample{}, err
	}
	window := &planningWindow{plan: plan.New(2048)}
	playing.Show(window, "", func() {})
	playing.Frame(1.0 / tickRate)
	playing.DrawStill(w.ctx, 1.0/tickRate)
	if resident := window.resident(); perChunk > 0 && resident < forestProps {
		return sample{}, fmt.Errorf("only %d props are resident", resident)
	}
	began := time.Now()
	for range forestFrames {
		playing.Frame(1.0 / tickRate)
	}
	taken := time.Since(began)
	if !playing.Finish().OK || perChunk > 0 && window.plan.Counts().Props < forestProps/10 {
		return sample{}, errors.New("the forest logged an error, or was not in sight")
	}
	return sample{taken.Seconds() * 1000 / forestFrames, float64(window.plan.Counts().Draws)}, nil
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
