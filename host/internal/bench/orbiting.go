//go:build bench

package main

import (
	"fmt"
	"strings"
)

const (
	orbitingFrames = 1200
	orbitingScene  = `{"entities": [
		{"name": "Eye", "components": {"Camera": {}}},
		{"name": "Sun", "position": [-1e7, 0, 0], "components": {"CelestialBody": {"mu": 1e14}}},
		{"name": "Planet", "components": {"CelestialBody": {"parent": "Sun", "a": 1e7, "mu": 1e9, "bodyRadius": 1e4}}},
		{"name": "Shelf", "position": [0, 10000, 0], "components": {"RigidBody": {"mode": "static", "halfExtents": [100, 0.5, 100]}}}%s]}`
	orbitingCrate = `, {"name": "Crate", "position": [%g, 10001, %g], "components": {"RigidBody": {}}}`
)

func orbiting(shop workshop) (contest, error) {
	carry := func(count int) func() (sample, error) {
		var crates strings.Builder
		for index := range count {
			fmt.Fprintf(&crates, orbitingCrate, float64(index%100)*1.5-75, float64(index/100)*1.5-75)
		}
		// The median leaves out the half second in which the crates fall asleep.
		return func() (sample, error) {
			played, err := shop.playUnseen(fmt.Appendf(nil, orbitingScene, crates.String()), orbitingFrames)
			if err != nil {
				return sample{}, err
			}
			return sample{Milliseconds: played.report.Timing.P50}, nil
		}
	}
	return contest{
		about:      fmt.Sprintf("A frame with crates asleep on a planet that orbits at 3 km/s, the median of %d.", orbitingFrames),
		peer:       contender{name: "1 crate", measure: carry(1)},
		contenders: []contender{{name: fmt.Sprintf("%d crates", sleeperCount), limit: 1, measure: carry(sleeperCount)}},
	}, nil
}
