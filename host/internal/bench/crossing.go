//go:build bench

package main

import (
	"errors"
	"fmt"
)

const (
	crossingFrames = 5000
	raycastFrames  = 300
	raysPerFrame   = 1000

	busyFrames = 1200
	busyScene  = `{"entities": [
		{"name": "Ground", "components": {"Terrain": {"shape": "hills", "size": 512, "relief": 2}}},
		{"name": "Sea", "position": [0, -10, 600], "components": {"WaterVolume": {"halfExtents": [200, 10, 50], "waveHeight": 0.5}}},
		{"name": "Sun", "position": [1e7, 0, 0], "components": {"CelestialBody": {"mu": 1e12, "soi": 1e6}}}%s]}`
	// busyCrew is something for each subsystem to do, given its number and its x.
	busyCrew = `,
		{"name": "Plank%[1]d", "position": [%[2]d, 0, 600], "components": {"RigidBody": {"halfExtents": [1, 0.2, 0.5], "mass": 400}}},
		{"name": "Moon%[1]d", "components": {"CelestialBody": {"parent": "Sun", "a": 1e5, "mu": 1, "m0": %[1]d}}},
		{"name": "Ball", "position": [%[2]d, 4, 0], "components": {"RigidBody": {"shape": "sphere", "canSleep": false}},
			"scripts": [{"path": "busy.lua", "params": {"crew": %[1]d, "reportAt": %[3]d}}]}`
)

func crossing(shop workshop) (contest, error) {
	quiet, quietErr := shop.newProject(crossingScene(0), 0)
	casting, castingErr := shop.newProject(crossingScene(raysPerFrame), 0)
	busy, busyErr := busyWorkload(shop, 1)
	return contest{
		about: "Going between processes, with one scripted body awake, and with physics, terrain, scatter, water and space at work.",
		peer:  contender{name: "gRPC ping", measure: func() (sample, error) { return measurePing(shop) }},
		contenders: []contender{
			{name: "A frame's crossings", target: 2, measure: func() (sample, error) { return measureCrossings(quiet) }},
			{name: "With five at work", target: 2, measure: busy.measure},
			{name: "A raycast from Lua", target: 0.05, measure: func() (sample, error) { return measureRaycast(quiet, casting) }},
		},
	}, errors.Join(quietErr, castingErr, busyErr)
}

// crossingScene is one box on the floor, with a script that pushes it and casts rays beside it.
func crossingScene(rays float64) []entity {
	const friction = 0.3
	return []entity{floor(friction), {
		Name:       "Box",
		Position:   [3]float64{0, 0.5, 0},
		Components: components{&rigidBody{HalfExtents: [3]float64{0.5, 0.5, 0.5}, Friction: friction}},
		Scripts:    []script{{"crossing.lua", map[string]float64{"rays": rays}}},
	}}
}

func measureCrossings(quiet project) (sample, error) {
	played, err := quiet.run(crossingFrames)
	if err == nil && played.CrossingMs <= 0 {
		err = fmt.Errorf("the engine reports a crossingMs of %g", played.CrossingMs)
	}
	return sample{Milliseconds: played.CrossingMs}, err
}

// measureRaycast shares among a frame's rays the time that they add to it.
func measureRaycast(quiet, casting project) (sample, error) {
	without, withoutErr := quiet.run(raycastFrames)
	with, withErr := casting.run(raycastFrames)
	return sample{Milliseconds: (with.Timing.Mean - without.Timing.Mean) / raysPerFrame}, errors.Join(withoutErr, withErr)
}

// busyWorkload has all five subsystems at work in every frame, and takes the frame's crossings as its time.
func busyWorkload(shop workshop, crews int) (workload, error) {
	var nodes []byte
	for crew := range crews {
		nodes = fmt.Appendf(nodes, busyCrew, crew, 40*crew-20*(crews-1), busyFrames)
	}
	made, err := shop.newSceneProject(fmt.Appendf(nil, busyScene, nodes))
	return workload{units: crews, run: func() (cost, error) {
		played, err := made.run(busyFrames)
		if err != nil {
			return cost{}, err
		}
		// The script logs its outcome only after it has asserted that each subsystem did its work.
		return played.cost(played.CrossingMs)
	}}, err
}
