//go:build bench

package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	pyramidSteps  = 500
	pyramidLayers = 15
)

func pyramid(shop workshop) (contest, error) {
	scene := pyramidScene()
	peer, err := bullet(shop, scene)
	if err != nil {
		return contest{}, err
	}
	contenders := []contender{{name: "Bulkhead, 1 thread", target: 0.55}, {name: "Bulkhead, 2 threads", target: 0.3}}
	for index := range contenders {
		project, err := shop.newProject(scene, index+1)
		if err != nil {
			return contest{}, err
		}
		contenders[index].measure = func() (sample, error) { return project.measure(pyramidSteps) }
	}
	return contest{
		about:      fmt.Sprintf("A step of %d boxes that never sleep, the mean of %d.", len(scene)-1, pyramidSteps),
		peer:       peer,
		contenders: contenders,
		outcome:    outcome{"top box at y =", 2*pyramidLayers - 1, 0.1},
	}, nil
}

// pyramidScene has the dimensions of the pyramid in Jolt's performance test:
// 2 m cubes of water's density, whose layers drop onto each other through gaps
// of 0.5 m. The top box comes last.
func pyramidScene() []entity {
	const friction, damping = 0.2, 0.05
	box := &rigidBody{HalfExtents: [3]float64{1, 1, 1}, Mass: 8000, Friction: friction, LinearDamping: damping, AngularDamping: damping}
	scene := []entity{floor(friction)}
	for layer := range pyramidLayers {
		side := pyramidLayers - layer
		for cell := range side * side {
			position := [3]float64{float64(2*(cell/side) - side), 1 + 2.5*float64(layer), float64(2*(cell%side) - side)}
			scene = append(scene, entity{Name: "Box", Position: position, Components: components{box}})
		}
	}
	scene[len(scene)-1].Scripts = []script{heightReporter(pyramidSteps)}
	return scene
}

// bullet compiles the peer's program, and hands it the scene as a list of boxes.
func bullet(shop workshop, scene []entity) (contender, error) {
	peer := contender{name: "Bullet, 1 thread"}
	flags, flagsErr := shop.output("pkg-config", "--cflags", "--libs", "bullet")
	if _, compilerErr := shop.output("g++", "--version"); flagsErr != nil || compilerErr != nil {
		peer.missing = "libbullet-dev, g++ and pkgconf"
		return peer, nil
	}
	var boxes []byte
	for _, box := range scene {
		at, body := box.Position, box.Components.RigidBody
		boxes = fmt.Appendln(boxes, at[0], at[1], at[2], body.HalfExtents[0], body.HalfExtents[1], body.HalfExtents[2],
			body.Mass, body.Friction, body.LinearDamping, body.AngularDamping)
	}
	folder, err := shop.newFolder(map[string][]byte{"boxes.txt": boxes})
	if err != nil {
		return peer, err
	}
	program := filepath.Join(folder, "bullet_boxes")
	peer.measure = func() (sample, error) {
		return shop.runPeer(program, filepath.Join(folder, "boxes.txt"), strconv.Itoa(pyramidSteps), strconv.Itoa(tickRate))
	}
	_, err = shop.output("g++", append([]string{"-O2", "-o", program, program + ".cpp"}, strings.Fields(string(flags))...)...)
	return peer, err
}
