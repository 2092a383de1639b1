//go:build bench

package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

// tickRate is the engine's default, at which each frame has one tick. The peers are told it.
const tickRate = 60

// An entity is a node in a scene file.
type entity struct {
	Name       string     `json:"name"`
	Position   [3]float64 `json:"position"`
	Components components `json:"components,omitzero"`
	Scripts    []script   `json:"scripts,omitempty"`
}

type components struct {
	RigidBody *rigidBody `json:",omitempty"`
}

// A rigidBody is by default a box that never sleeps.
type rigidBody struct {
	Mode           string     `json:"mode,omitempty"`
	Shape          string     `json:"shape,omitempty"`
	Model          string     `json:"model,omitempty"`
	HalfExtents    [3]float64 `json:"halfExtents,omitzero"`
	Mass           float64    `json:"mass,omitempty"`
	Friction       float64    `json:"friction"`
	LinearDamping  float64    `json:"linearDamping"`
	AngularDamping float64    `json:"angularDamping"`
	CanSleep       bool       `json:"canSleep"`
}

type script struct {
	Path   string             `json:"path"`
	Params map[string]float64 `json:"params,omitempty"`
}

// floor is a static slab whose top is at y = 0.
func floor(friction float64) entity {
	slab := &rigidBody{Mode: "static", HalfExtents: [3]float64{50, 1, 50}, Friction: friction}
	return entity{Name: "Floor", Position: [3]float64{0, -1, 0}, Components: components{slab}}
}

// A project is a folder that the engine can run.
type project struct {
	shop   workshop
	folder string
}

// newProject writes a project with one scene. With 0 threads, physics uses every core.
func (w workshop) newProject(entities []entity, threads int) (project, error) {
	scene, err := json.Marshal(map[string][]entity{"entities": entities})
	if err != nil {
		return project{}, err
	}
	const config = "name = \"Benchmark\"\nentry_scene = \"main.scene.json\"\n\n[plugins.physics.options]\nthreads = %d\n"
	folder, err := w.newFolder(map[string][]byte{"project.toml": fmt.Appendf(nil, config, threads), "main.scene.json": scene})
	return project{w, folder}, err
}

// A report is the part of `bulkhead run --json` that benchmarks read.
type report struct {
	Frames     int
	Timing     struct{ Mean, P50 float64 }
	CrossingMs float64
	Log        []struct{ Message string }
	Processes  []supervisor.Process
}

// peak sums the most megabytes that each process has held.
func peak(processes []supervisor.Process) (megabytes float64) {
	for _, process := range processes {
		megabytes += process.PeakMB
	}
	return megabytes
}

// run plays the project headless. The engine's exit status makes any script error an error here.
func (p project) run(frames int) (report, error) {
	output, err := p.shop.output(filepath.Join(p.shop.binaries, "bulkhead"), "run", p.folder, "--json", "--frames", strconv.Itoa(frames))
	if err != nil {
		return report{}, err
	}
	var played report
	if err := json.Unmarshal(output, &played); err != nil {
		return report{}, fmt.Errorf("reading the engine's report: %w", err)
	}
	if played.Frames != frames || played.Timing.Mean <= 0 {
		return report{}, fmt.Errorf("the engine reports %d frames of %g ms, where %d were asked for", played.Frames, played.Timing.Mean, frames)
	}
	return played, nil
}

// measure samples the mean frame, and the number that a script logs after the word "outcome".
func (p project) measure(frames int) (sample, error) {
	played, err := p.run(frames)
	if err != nil {
		return sample{}, err
	}
	return played.sample(played.Timing.Mean)
}

// sample pairs a time with the outcome that the run logged.
func (played report) sample(milliseconds float64) (sample, error) {
	for _, line := range played.Log {
		if number, found := strings.CutPrefix(line.Message, "outcome "); found {
			outcome, err := strconv.ParseFloat(number, 64)
			return sample{milliseconds, outcome}, err
		}
	}
	return sample{}, fmt.Errorf("no script logged an outcome in %d frames", played.Frames)
}

// heightReporter is a script that logs its node's height as the outcome, in the last frame.
func heightReporter(frames int) script {
	return script{"report_height.lua", map[string]float64{"frame": float64(frames)}}
}
