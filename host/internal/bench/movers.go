//go:build bench

package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

const (
	moverCount  = 10_000
	moverFrames = 600
	godot       = "godot3-server"
)

func movers(shop workshop) (contest, error) {
	scene := moversScene()
	project, err := shop.newProject(scene, 0)
	if err != nil {
		return contest{}, err
	}
	shared, err := shop.newProject(scene, 0)
	if err == nil {
		err = shared.useWorkers(2)
	}
	if err != nil {
		return contest{}, err
	}
	// Godot's program reads the engine's own scene file.
	peer := contender{name: "Godot 3", measure: func() (sample, error) {
		return shop.runPeer(godot, "--path", project.folder, "--fixed-fps", strconv.Itoa(tickRate),
			"--script", "godot_movers.gd", strconv.Itoa(moverFrames))
	}}
	if _, err := exec.LookPath(godot); err != nil {
		peer.missing = godot
	}
	last := scene[len(scene)-1].Scripts[0].Params
	return contest{
		about: fmt.Sprintf("A frame of %d nodes that each run a script, the mean of %d.", moverCount, moverFrames),
		peer:  peer,
		contenders: []contender{
			{name: "Bulkhead, one process", target: 0.75, measure: func() (sample, error) { return project.measure(moverFrames) }},
			{name: "Bulkhead, two workers", target: 0.45, measure: func() (sample, error) { return shared.measure(moverFrames) }},
		},
		outcome: outcome{"last node at y =", math.Sin(last["phase"]+float64(moverFrames)/tickRate) * last["height"], 0.001},
	}, nil
}

// useWorkers puts all of the project's scripts in one group with so many workers.
func (p project) useWorkers(workers int) error {
	path := filepath.Join(p.folder, "project.toml")
	config, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	const group = "\n[[script_group]]\nname = \"shared\"\nscripts = [\"**\"]\nworkers = %d\n"
	return os.WriteFile(path, fmt.Appendf(config, group, workers), 0o644)
}

// moversScene is a grid of nodes that turn and bob, each at its own rate.
func moversScene() []entity {
	const side = 100
	scene := make([]entity, moverCount)
	for index := range scene {
		params := map[string]float64{"speed": 1 + float64(index%7)/4, "height": 1 + float64(index%5)/2, "phase": float64(index) / side}
		position := [3]float64{float64(index % side), 0, float64(index / side)}
		scene[index] = entity{Name: "Mover", Position: position, Scripts: []script{{"mover.lua", params}}}
	}
	last := &scene[len(scene)-1]
	last.Scripts = append(last.Scripts, heightReporter(moverFrames))
	return scene
}
