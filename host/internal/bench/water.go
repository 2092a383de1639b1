//go:build bench

package main

import (
	"fmt"
	"strings"
)

const floaterCount, floaterFrames = 1000, 600

func floaters(shop workshop) (contest, error) {
	afloat := func(count int, waveHeight float64) func() (sample, error) {
		var scene strings.Builder
		fmt.Fprintf(&scene, `{"entities": [{"name": "Eye", "position": [0, 500, 0], "components": {"Camera": {}}},
			{"name": "Sea", "position": [0, -10, 0], "components": {"WaterVolume": {"halfExtents": [500, 10, 500], "waveHeight": %v}}}`, waveHeight)
		for index := range count {
			fmt.Fprintf(&scene, `,{"name": "Plank", "position": [%d, 0, %d], "components": {"RigidBody": {"halfExtents": [1, 0.2, 0.5], "mass": 400}}}`, index%32*6, index/32*6)
		}
		return func() (sample, error) {
			played, err := shop.playUnseen([]byte(scene.String()+"]}"), floaterFrames)
			return sample{Milliseconds: played.meanFrame}, err
		}
	}
	return contest{
		about: fmt.Sprintf("A whole frame up to its draw calls, with planks on a sea: the mean of %d.", floaterFrames),
		peer:  contender{name: "Waves and no planks", measure: afloat(0, 0.5)},
		contenders: []contender{
			{name: fmt.Sprintf("%d that fall asleep in a calm", floaterCount), limit: 0.5, measure: afloat(floaterCount, 0)},
			{name: fmt.Sprintf("%d on waves", floaterCount), limit: 8, measure: afloat(floaterCount, 0.5)},
		},
	}, nil
}
