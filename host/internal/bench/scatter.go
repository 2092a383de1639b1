//go:build bench

package main

import (
	"fmt"
)

const (
	forestProps  = 117_000
	forestFrames = 1200
	forestScene  = `{"entities": [
		{"name": "Floor", "position": [0, -1, 0], "components": {"RigidBody": {"mode": "static", "halfExtents": [5000, 1, 5000]}}},
		{"name": "Eye", "position": [0, 2, 0], "components": {"Camera": {"far": 1000}},
			"scripts": [{"path": "forest.lua", "params": {"perChunk": %d, "speed": %d}}]}]}`
)

func scatter(shop workshop) (contest, error) {
	forest := func(perChunk, speed int) func() (sample, error) {
		return func() (sample, error) {
			played, err := shop.playUnseen(fmt.Appendf(nil, forestScene, perChunk, speed), forestFrames)
			if err == nil && perChunk > 0 && (played.resident < forestProps || played.counts.Props < forestProps/10) {
				err = fmt.Errorf("only %d props are resident, and %d in sight", played.resident, played.counts.Props)
			}
			return sample{played.meanFrame, float64(played.counts.Draws)}, err
		}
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
