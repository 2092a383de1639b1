//go:build bench

package main

import (
	"errors"
	"fmt"
)

const (
	sleeperCount  = 10_000
	sleeperFrames = 10_000
)

func sleepers(shop workshop) (contest, error) {
	alone, aloneErr := shop.newProject(sleepersScene(1), 0)
	crowded, crowdedErr := shop.newProject(sleepersScene(sleeperCount), 0)
	// The median leaves out the half second in which the boxes fall asleep.
	medianFrame := func(scene project) func() (sample, error) {
		return func() (sample, error) {
			played, err := scene.run(sleeperFrames)
			if err != nil {
				return sample{}, err
			}
			return played.sample(played.Timing.P50)
		}
	}
	return contest{
		about:      fmt.Sprintf("A frame with one scripted body awake, the median of %d.", sleeperFrames),
		peer:       contender{name: "Beside 1 sleeper", measure: medianFrame(alone)},
		contenders: []contender{{name: fmt.Sprintf("Beside %d", sleeperCount), target: 1.5, measure: medianFrame(crowded)}},
		outcome:    outcome{"last box at y =", 10.5, 0.02},
	}, errors.Join(aloneErr, crowdedErr)
}

// sleepersScene is the crossing scene, with boxes at rest on a shelf above it.
func sleepersScene(count int) []entity {
	const side, spacing = 100, 1.5
	shelf := &rigidBody{Mode: "static", HalfExtents: [3]float64{side * spacing, 0.5, side * spacing}, Friction: 0.3}
	box := &rigidBody{Friction: 0.3, CanSleep: true}
	scene := append(crossingScene(0), entity{Name: "Shelf", Position: [3]float64{0, 9.5, 0}, Components: components{shelf}})
	for index := range count {
		position := [3]float64{float64(index%side) * spacing, 10.5, float64(index/side) * spacing}
		scene = append(scene, entity{Name: "Sleeper", Position: position, Components: components{box}})
	}
	scene[len(scene)-1].Scripts = []script{heightReporter(sleeperFrames)}
	return scene
}
