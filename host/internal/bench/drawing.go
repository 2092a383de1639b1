//go:build bench

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"

	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/renderer"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// drawCubes is one side of the cubes benchmark. It prints its cost, and leaves its last picture in the project.
func drawCubes(side, binaries, folder string) error {
	draw, known := map[string]func(project, *window.Window) (cost, error){engineSide: drawWithEngine, g3nSide: drawWithG3N}[side]
	if !known {
		return fmt.Errorf("-draw is %q, and must be %s or %s", side, engineSide, g3nSide)
	}
	hidden, err := window.Open(window.Options{Width: cubeWidth, Height: cubeHeight, Hidden: true, Samples: 1})
	if err != nil {
		return err
	}
	defer hidden.Close()
	spent, err := draw(project{workshop{ctx: context.Background(), binaries: binaries}, folder}, hidden)
	if err != nil {
		return err
	}
	return errors.Join(savePicture(hidden.Capture(), filepath.Join(folder, side+".png")), json.NewEncoder(os.Stdout).Encode(spent))
}

func savePicture(picture image.Image, path string) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o644)
}

// timeDraws leaves out the first frames, in which the driver compiles shaders.
func timeDraws(frame func()) float64 {
	for range cubeWarmUp {
		frame()
	}
	return milliseconds(func() {
		for range cubeDraws {
			frame()
		}
	}) / cubeDraws
}

// drawWithEngine plays whole frames, with every default plugin running.
func drawWithEngine(made project, hidden *window.Window) (spent cost, err error) {
	err = made.playHere(func(playing *game.Game) error {
		playing.Show(hidden, "", func() {})
		spent.Milliseconds = timeDraws(func() { playing.Frame(1.0 / tickRate) })
		if culled := playing.DrawStill(made.shop.ctx, 1.0/tickRate).Culled; culled > 0 {
			return fmt.Errorf("%d cubes are out of sight", culled)
		}
		played := playing.Finish()
		if spent.Megabytes = peak(played.Processes); !played.OK {
			return errors.New("the game logged an error")
		}
		return nil
	})
	return spent, err
}

// drawWithG3N only renders, into the same kind of framebuffer.
func drawWithG3N(made project, hidden *window.Window) (spent cost, err error) {
	var scene cubeScene
	text, err := os.ReadFile(filepath.Join(made.folder, "main.scene.json"))
	if err := errors.Join(err, json.Unmarshal(text, &scene)); err != nil {
		return cost{}, err
	}
	// An empty frame leaves the window's framebuffer bound.
	hidden.Draw(&view.Frame{Camera: view.DefaultCamera()})
	state, err := gls.New()
	if err != nil {
		return cost{}, err
	}
	state.SetCheckErrors(false)
	gl.ClearDepth(1)
	painter := renderer.NewRenderer(state)
	err = painter.AddDefaultShaders()
	root, eye := sceneForG3N(scene)
	spent.Milliseconds = timeDraws(func() {
		state.Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)
		err = errors.Join(err, painter.Render(root, eye))
		hidden.Present()
	})
	return spent, err
}

// sceneForG3N shares one geometry among the cubes and one material among those of a colour, as a careful user would.
func sceneForG3N(scene cubeScene) (*core.Node, *camera.Camera) {
	root, lens := core.NewNode(), scene.Entities[0].Components.Camera
	eye := camera.NewPerspective(float32(cubeWidth)/cubeHeight, float32(lens.Near), float32(lens.Far), float32(lens.FovY*180/math.Pi), camera.Vertical)
	white, toSun := &math32.Color{R: 1, G: 1, B: 1}, view.DefaultLight().Direction
	sun := light.NewDirectional(white, 0.7)
	sun.SetPosition(float32(toSun.X), float32(toSun.Y), float32(toSun.Z))
	root.Add(eye).Add(sun).Add(light.NewAmbient(white, 0.3))
	scene.Entities[0].place(&eye.Node)

	box, paints := geometry.NewCube(1), map[[3]float32]*material.Standard{}
	for _, cube := range scene.Entities[1:] {
		color := cube.Components.Mesh.Color
		if paints[color] == nil {
			paints[color] = material.NewStandard(&math32.Color{R: color[0], G: color[1], B: color[2]})
		}
		mesh := graphic.NewMesh(box, paints[color])
		cube.place(&mesh.Node)
		root.Add(mesh)
	}
	return root, eye
}

func (e *cubeEntity) place(node *core.Node) {
	turn := geom.Angles{Yaw: e.Rotation[0], Pitch: e.Rotation[1], Roll: e.Rotation[2]}.Quat()
	node.SetPosition(float32(e.Position[0]), float32(e.Position[1]), float32(e.Position[2]))
	node.SetQuaternion(float32(turn.X), float32(turn.Y), float32(turn.Z), float32(turn.W))
}
