//go:build bench

package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
)

const (
	walkerCount  = 64
	walkerFrames = 1200
	// hillsModel is the playground's level, from the top of the checkout.
	hillsModel = "configs/playground/models/hills.glb"
)

func walkers(shop workshop) (contest, error) {
	model, err := os.ReadFile(hillsModel)
	if err != nil {
		return contest{}, err
	}
	slab := floor(0.3)
	slab.Components.RigidBody.HalfExtents = [3]float64{80, 1, 80}
	level := entity{Name: "Hills", Components: components{&rigidBody{Mode: "static", Shape: "mesh", Model: "hills.glb", Friction: 0.3}}}
	flat, flatErr := shop.newProject(walkersScene(slab), 0)
	hilly, hillyErr := shop.newProject(walkersScene(level), 0)
	if err := errors.Join(flatErr, hillyErr); err != nil {
		return contest{}, err
	}
	return contest{
		about:      fmt.Sprintf("A frame of %d scripted capsules that walk in circles, the mean of %d.", walkerCount, walkerFrames),
		peer:       contender{name: "On a flat box", measure: func() (sample, error) { return flat.measure(walkerFrames) }},
		contenders: []contender{{name: "On a hilly mesh", limit: 1, measure: func() (sample, error) { return hilly.measure(walkerFrames) }}},
		outcome:    outcome{"share of ticks walking on the ground =", 1, 0.1},
	}, os.WriteFile(filepath.Join(hilly.folder, "hills.glb"), model, 0o644)
}

// walkersScene spreads the walkers round a ring that lies in the hills.
func walkersScene(ground entity) []entity {
	const ring = 55
	scene := []entity{ground}
	for index := range walkerCount {
		sin, cos := math.Sincos(2 * math.Pi * float64(index) / walkerCount)
		scene = append(scene, entity{
			Name:       "Walker",
			Position:   [3]float64{ring * cos, 50, ring * sin},
			Components: components{&rigidBody{Shape: "capsule", Mass: 70, Friction: 0.3}},
			Scripts:    []script{{"walker.lua", nil}},
		})
	}
	scene[len(scene)-1].Scripts[0].Params = map[string]float64{"reportAt": walkerFrames}
	return scene
}
