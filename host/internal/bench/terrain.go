//go:build bench

package main

import (
	"fmt"
	"regexp"
	"strconv"
)

const (
	digFrames = 1200
	digScene  = `{"entities": [
		{"name": "Ground", "components": {"Terrain": {"shape": "hills", "size": 512,
			"layers": [{"slot": 2}, {"slot": 1, "maxDepth": 2, "maxSlope": 40}, {"slot": 3, "minDepth": 3, "veins": 0.1}]}}},
		{"name": "Eye", "position": [0, 12, 0], "components": {"Camera": {}},
			"scripts": [{"path": "digger.lua", "params": {"radius": %g, "reportAt": %d}}]}]}`
	planetScene = `{"entities": [
		{"name": "Planet", "components": {"Terrain": {"shape": "planet", "radius": %d}}},
		{"name": "Eye", "position": [0, %d, 0], "components": {"Camera": {}}}]}`
)

// meshing runs the terrain library's own benchmarks, which the host may not import.
func meshing(shop workshop) (contest, error) {
	perOperation := regexp.MustCompile(`([0-9.]+) ns/op`)
	library := func(name string) func() (sample, error) {
		return func() (sample, error) {
			output, err := shop.output("go", "test", "-run", "^$", "-bench", name, "./subsystems/terrain")
			found := perOperation.FindSubmatch(output)
			if found == nil {
				return sample{}, fmt.Errorf("the benchmark %s printed no time: %w", name, err)
			}
			nanoseconds, err := strconv.ParseFloat(string(found[1]), 64)
			return sample{Milliseconds: nanoseconds / 1e6}, err
		}
	}
	return contest{
		about: "One 32³ chunk with surface in it, on one thread. An untouched chunk's distances are worked out first.",
		peer:  contender{name: "Flat, untouched", measure: library("Mesh/flat")},
		contenders: []contender{
			{name: "Planet, after a dig", limit: 1, measure: library("Remesh")},
			{name: "Hills, untouched", limit: 1, measure: library("Mesh/hills")},
			{name: "Planet, untouched", limit: 1, measure: library("Mesh/planet")},
		},
	}, nil
}

func digging(shop workshop) (contest, error) {
	dig := func(radius float64) func() (sample, error) {
		return func() (sample, error) {
			played, err := shop.playUnseen(fmt.Appendf(nil, digScene, radius, digFrames), digFrames)
			if err != nil {
				return sample{}, err
			}
			var logged report
			for _, line := range played.report.Log {
				logged.Log = append(logged.Log, struct{ Message string }{line.Message})
			}
			return logged.sample(played.meanFrame)
		}
	}
	return contest{
		about:      fmt.Sprintf("A whole frame up to its draw calls, with a dig in each tick that is reported and meshed: the mean of %d.", digFrames),
		peer:       contender{name: "Radius 0", measure: dig(0)},
		contenders: []contender{{name: "Radius 2.5", limit: 2, measure: dig(2.5)}},
		outcome:    outcome{"share of digs that found rock =", 1, 0.02},
	}, nil
}

func planets(shop workshop) (contest, error) {
	standOn := func(radius int) func() (sample, error) {
		return func() (sample, error) {
			played, err := shop.playUnseen(fmt.Appendf(nil, planetScene, radius, radius+10), 1)
			found := sample{Milliseconds: played.firstView}
			for _, process := range played.report.Processes {
				if process.Name == "terrain" {
					found.Outcome = process.PeakMB
				}
			}
			return found, err
		}
	}
	return contest{
		about:      "Meshing all of a planet for a camera on its surface. Its area grows 100 times, and its volume 1,000.",
		peer:       contender{name: "Radius 100", measure: standOn(100)},
		contenders: []contender{{name: "Radius 1,000", target: 100, measure: standOn(1000)}},
		outcome:    outcome{"the terrain process's peak MB =", 0, 100},
	}, nil
}
