//go:build bench

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
)

const (
	pileFrames = 300
	pileLayers = 10
	// pileSpacing leaves room between the unit bodies as they are dropped.
	pileSpacing = 1.25
)

func pile(shop workshop) (contest, error) {
	var failures []error
	perBody := func(across, along int) contender {
		count := across * along * pileLayers
		scene, err := shop.newProject(pileScene(across, along), 0)
		failures = append(failures, err)
		return contender{name: fmt.Sprintf("%d bodies", count), target: 1.5, measure: func() (sample, error) {
			found, err := scene.measure(pileFrames)
			found.Milliseconds /= float64(count)
			return found, err
		}}
	}
	return contest{
		about:      fmt.Sprintf("One body's share of a step, as boxes and balls fall into a bin and never sleep, the mean of %d.", pileFrames),
		peer:       perBody(10, 10),
		contenders: []contender{perBody(25, 40)},
		outcome:    outcome{"last body at y =", 7, 3},
	}, errors.Join(failures...)
}

// pileScene has the same depth at any size, so that each body has about as many contacts.
func pileScene(across, along int) []entity {
	const friction, wallHeight = 0.3, 20
	halfX, halfZ := float64(across)*pileSpacing/2, float64(along)*pileSpacing/2
	wall := func(x, z, reachX, reachZ float64) entity {
		slab := &rigidBody{Mode: "static", HalfExtents: [3]float64{reachX, wallHeight, reachZ}, Friction: friction}
		return entity{Name: "Wall", Position: [3]float64{x, 0, z}, Components: components{slab}}
	}
	scene := []entity{floor(friction), wall(-halfX-1, 0, 1, halfZ), wall(halfX+1, 0, 1, halfZ), wall(0, -halfZ-1, halfX, 1), wall(0, halfZ+1, halfX, 1)}
	shapes := []*rigidBody{{Shape: "box", Friction: friction}, {Shape: "sphere", Friction: friction, AngularDamping: 0.05}}
	random := rand.New(rand.NewPCG(1, 1))
	place := func(cell int, half float64) float64 {
		return (float64(cell)+0.5)*pileSpacing - half + (random.Float64()-0.5)*(pileSpacing-1)
	}
	for index := range across * along * pileLayers {
		height := 1 + float64(index/(across*along))*pileSpacing
		position := [3]float64{place(index%across, halfX), height, place(index/across%along, halfZ)}
		scene = append(scene, entity{Name: "Body", Position: position, Components: components{shapes[random.IntN(len(shapes))]}})
	}
	scene[len(scene)-1].Scripts = []script{heightReporter(pileFrames)}
	return scene
}
