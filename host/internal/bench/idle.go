//go:build bench

package main

import (
	"errors"
	"fmt"
)

const (
	idleCount, idleFrames = 100_000, 2000
	// Idle nodes come in families, so that there is a tree to leave alone.
	idleFamily = 10
	idleHeight = 3
)

func idle(shop workshop) (contest, error) {
	few, fewErr := idleNodes(shop, idleFamily)
	many, manyErr := idleWorkload(shop, 1)
	return contest{
		about:      fmt.Sprintf("A headless frame of nodes with meshes, of which one runs a script: the mean of %d.", idleFrames),
		peer:       contender{name: fmt.Sprint(few.units, " nodes"), measure: few.measure},
		contenders: []contender{{name: fmt.Sprint(many.units, " nodes"), limit: 1, measure: many.measure}},
		outcome:    idleOutcome(),
	}, errors.Join(fewErr, manyErr)
}

func idleOutcome() outcome {
	return outcome{"last node at y =", idleHeight, 1e-9}
}

func idleWorkload(shop workshop, scale int) (workload, error) {
	return idleNodes(shop, scale*idleCount)
}

func idleNodes(shop workshop, count int) (workload, error) {
	const node = `{"name": "Idler", "position": [%d, %d, %d], "components": {"Mesh": {"primitive": "box"}}`
	scene := []byte(`{"entities": [`)
	for index := range count {
		scene = fmt.Appendf(scene, node, index%1000, idleHeight, index/1000)
		switch {
		case index == count-1:
			scene = fmt.Appendf(scene, `, "scripts": [{"path": "report_height.lua", "params": {"frame": %d}}]}]}]}`, idleFrames)
		case index%idleFamily == 0:
			scene = append(scene, `, "children": [`...)
		case index%idleFamily == idleFamily-1:
			scene = append(scene, "}]},\n"...)
		default:
			scene = append(scene, "},\n"...)
		}
	}
	made, err := shop.newSceneProject(scene)
	return made.meanFrame(count, idleFrames), err
}
