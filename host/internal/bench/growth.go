//go:build bench

package main

import (
	"fmt"
	"slices"
)

const (
	growthScale = 10
	// growthTarget leaves room for the caches, which hold less of a larger scene.
	growthTarget = 1.5
	// Fewer frames than against the peers keep the larger scenes to seconds.
	growthPyramidSteps = 200
	growthMoverFrames  = 120
)

// A workload is a scene of some size that is ready to run.
type workload struct {
	// units counts the work: boxes, nodes or the like.
	units int
	run   func() (cost, error)
}

// A cost is a sample, with the sum of the peaks of the engine's processes.
type cost struct {
	sample
	Megabytes float64 `json:"megabytes"`
}

func (w workload) measure() (sample, error) {
	spent, err := w.run()
	return spent.sample, err
}

// meanFrame is the workload whose time is the mean of so many frames.
func (p project) meanFrame(units, frames int) workload {
	return workload{units, func() (cost, error) {
		played, err := p.run(frames)
		if err != nil {
			return cost{}, err
		}
		return played.cost(played.Timing.Mean)
	}}
}

func (played report) cost(milliseconds float64) (cost, error) {
	found, err := played.sample(milliseconds)
	return cost{found, peak(played.Processes)}, err
}

func growthBenchmarks() []benchmark {
	grow := func(name, about string, wanted outcome, build func(workshop, int) (workload, error)) benchmark {
		return benchmark{name, func(shop workshop) (contest, error) {
			return grown(about, wanted, func(scale int) (workload, error) { return build(shop, scale) })
		}}
	}
	standing := outcome{"top box at y =", 2*pyramidLayers - 1, 0.1}
	return []benchmark{
		grow("pyramid", "A box's share of a step on one thread, as pyramids stand side by side.", standing, pyramids(1)),
		grow("pyramid", "The same on two threads.", standing, pyramids(2)),
		grow("movers", "A node's share of a frame in one process.", outcome{}, moverFields(1)),
		grow("movers", "The same with two workers.", outcome{}, moverFields(2)),
		grow("crossing", "The crossings of a frame, for each crew that keeps all five subsystems at work.", outcome{}, busyWorkload),
		grow("idle", "An idle node's share of a frame.", idleOutcome(), idleWorkload),
		grow("cubes", "A cube's share of a frame, with the camera drawn back to see them all.", outcome{}, cubesWorkload),
		grow("startup", "The start of an island, for each 100 m² of it.", outcome{}, islandWorkload),
	}
}

// grown sets a workload against itself at ten times the size, unit for unit.
func grown(about string, wanted outcome, build func(scale int) (workload, error)) (contest, error) {
	var sides [2]contender
	var peaks, units [2]float64
	for side, scale := range [2]int{1, growthScale} {
		load, err := build(scale)
		if err != nil {
			return contest{}, err
		}
		units[side] = float64(load.units)
		sides[side] = contender{name: fmt.Sprintf("One of %d", load.units), target: growthTarget, measure: func() (sample, error) {
			spent, err := load.run()
			peaks[side] = max(peaks[side], spent.Megabytes)
			return sample{spent.Milliseconds / units[side], spent.Outcome}, err
		}}
	}
	sides[1].remark = func() string {
		ratio := peaks[1] / units[1] / (peaks[0] / units[0])
		return fmt.Sprintf("from %.0f to peak %.0f MB, %.2f× for each, target %g×: %s", peaks[0], peaks[1], ratio, growthTarget, verdict(ratio <= growthTarget))
	}
	return contest{about: about, peer: sides[0], contenders: sides[1:], outcome: wanted}, nil
}

// pyramids stands them in a row, since a taller one would be different work for each box.
func pyramids(threads int) func(workshop, int) (workload, error) {
	const spacing = 2*pyramidLayers + 10
	return func(shop workshop, count int) (workload, error) {
		one := pyramidScene()
		scene := slices.Clone(one[:1])
		scene[0].Components.RigidBody.HalfExtents[0] = float64(spacing * count)
		for index := range count {
			for _, box := range one[1:] {
				box.Position[0], box.Scripts = box.Position[0]+float64(spacing*index), nil
				scene = append(scene, box)
			}
		}
		scene[len(scene)-1].Scripts = []script{heightReporter(growthPyramidSteps)}
		made, err := shop.newProject(scene, threads)
		return made.meanFrame(len(scene)-1, growthPyramidSteps), err
	}
}

func moverFields(workers int) func(workshop, int) (workload, error) {
	return func(shop workshop, count int) (workload, error) {
		scene := slices.Repeat(moversScene(), count)
		scene[len(scene)-1].Scripts = append(scene[len(scene)-1].Scripts[:1:1], heightReporter(growthMoverFrames))
		made, err := shop.newProject(scene, 0)
		if err == nil && workers > 1 {
			err = made.useWorkers(workers)
		}
		return made.meanFrame(len(scene), growthMoverFrames), err
	}
}
