//go:build bench

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
)

const (
	cubeCount             = 10_000
	cubeWarmUp, cubeDraws = 3, 20
	cubeWidth, cubeHeight = 960, 540

	engineSide, g3nSide = "bulkhead", "g3n"
)

// cubeScene is a scene file that both sides read. Its first entity is the camera.
type cubeScene struct {
	Entities []cubeEntity `json:"entities"`
}

type cubeEntity struct {
	Name     string     `json:"name"`
	Position [3]float64 `json:"position"`
	// Rotation is yaw, pitch and roll.
	Rotation   [3]float64 `json:"rotation"`
	Components struct {
		Camera *cubeCamera `json:",omitempty"`
		Mesh   *cubeMesh   `json:",omitempty"`
	} `json:"components"`
}

// A cubeCamera leaves out the sky and the shadows, which G3N does not have.
type cubeCamera struct {
	FovY    float64 `json:"fovY"`
	Near    float64 `json:"near"`
	Far     float64 `json:"far"`
	Sky     bool    `json:"sky"`
	Shadows bool    `json:"shadows"`
}

type cubeMesh struct {
	Primitive string     `json:"primitive"`
	Color     [3]float32 `json:"color"`
}

func cubes(shop workshop) (contest, error) {
	made, err := newCubes(shop, cubeCount)
	// Each side is set against the other's latest picture, so the peer draws one first.
	if err == nil {
		_, err = made.draw(g3nSide)
	}
	compared := func(side string) func() (sample, error) {
		return func() (sample, error) {
			spent, err := made.draw(side)
			if err != nil {
				return sample{}, err
			}
			drawn, drawnErr := made.picture(side)
			wanted, wantedErr := made.picture(g3nSide)
			if err := errors.Join(drawnErr, wantedErr); err != nil {
				return sample{}, err
			}
			return sample{spent.Milliseconds, agreement(drawn, wanted)}, nil
		}
	}
	return contest{
		about:      fmt.Sprintf("A frame of %d lit cubes at %d×%d, until the picture is finished: the mean of %d.", cubeCount, cubeWidth, cubeHeight, cubeDraws),
		peer:       contender{name: "G3N, a mesh for each", measure: compared(g3nSide)},
		contenders: []contender{{name: "Bulkhead", target: 0.6, measure: compared(engineSide)}},
		outcome:    outcome{"share of pixels that show the same cube as G3N's =", 1, 0.01},
	}, err
}

func cubesWorkload(shop workshop, scale int) (workload, error) {
	made, err := newCubes(shop, scale*cubeCount)
	return workload{scale * cubeCount, func() (cost, error) { return made.draw(engineSide) }}, err
}

// newCubes writes a field of red, green and blue cubes, each turned its own way, under a camera that sees them all.
func newCubes(shop workshop, count int) (project, error) {
	const spacing = 1.8
	across := int(math.Sqrt(float64(count) * cubeWidth / cubeHeight))
	depth := float64(count/across) * spacing
	camera := cubeEntity{Name: "Eye", Position: [3]float64{0, 0.95 * depth, 0.6 * depth}, Rotation: [3]float64{0, -1.08, 0}}
	camera.Components.Camera = &cubeCamera{FovY: math.Pi / 3, Near: 1, Far: 3 * depth}
	scene := cubeScene{[]cubeEntity{camera}}
	for index := range count {
		cube := cubeEntity{Name: "Cube", Rotation: [3]float64{float64(index % 7), float64(index%5) / 4, 0}}
		cube.Position = [3]float64{float64(index%across-across/2) * spacing, 0, float64(index/across)*spacing - depth/2}
		cube.Components.Mesh = &cubeMesh{Primitive: "box", Color: [3]float32{0.1, 0.1, 0.1}}
		cube.Components.Mesh.Color[(index%across+index/across)%3] = 0.9
		scene.Entities = append(scene.Entities, cube)
	}
	text, err := json.Marshal(scene)
	if err != nil {
		return project{}, err
	}
	return shop.newSceneProject(text)
}

// draw runs this program again as one side, so that each has a context, a driver and a peak of memory to itself.
func (p project) draw(side string) (spent cost, err error) {
	self, err := os.Executable()
	if err != nil {
		return cost{}, err
	}
	output, err := p.shop.output(self, "-bin", p.shop.binaries, "-draw", side, p.folder)
	if err != nil {
		return cost{}, err
	}
	return spent, json.Unmarshal(output, &spent)
}

func (p project) picture(side string) (image.Image, error) {
	file, err := os.Open(filepath.Join(p.folder, side+".png"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return png.Decode(file)
}

// agreement returns the share of pixels with a cube in either picture that have one of the same hue in both.
// It does not compare brightness, since G3N shades by another formula.
func agreement(first, second image.Image) float64 {
	const background = -1
	hue := func(picture image.Image, x, y int) int {
		red, green, blue, _ := picture.At(x, y).RGBA()
		if max(red, green, blue) == 0 {
			return background
		}
		return slices.Index([]uint32{red, green, blue}, max(red, green, blue))
	}
	var covered, same float64
	for y := range first.Bounds().Dy() {
		for x := range first.Bounds().Dx() {
			if one, other := hue(first, x, y), hue(second, x, y); one != background || other != background {
				covered++
				if one == other {
					same++
				}
			}
		}
	}
	return same / covered
}
