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
)

func crossing(shop workshop) (contest, error) {
	quiet, quietErr := shop.newProject(crossingScene(0), 0)
	casting, castingErr := shop.newProject(crossingScene(raysPerFrame), 0)
	return contest{
		about: "Going between processes, with one scripted body awake.",
		peer:  contender{name: "gRPC ping", measure: func() (sample, error) { return measurePing(shop) }},
		contenders: []contender{
			{name: "A frame's crossings", target: 2, measure: func() (sample, error) { return measureCrossings(quiet) }},
			{name: "A raycast from Lua", target: 0.05, measure: func() (sample, error) { return measureRaycast(quiet, casting) }},
		},
	}, errors.Join(quietErr, castingErr)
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
