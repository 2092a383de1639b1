//go:build cgo

package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

var (
	black = color.RGBA{A: 255}
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
	white = [4]float32{1, 1, 1, 1}
)

// quarters returns an image that is red and green above, and blue and clear below.
func quarters(side int) *image.NRGBA {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			pixels.SetNRGBA(x, y, color.NRGBA([]color.RGBA{red, green, blue, {}}[2*x/side+2*(2*y/side)]))
		}
	}
	return pixels
}

// card returns a square of side 2 that faces up, with the top of its textures toward -Z.
func card(finish view.Finish) *view.Model {
	geometry := &view.Geometry{Indices: []uint32{0, 2, 1, 1, 2, 3}, Bounds: geom.AABB{Min: geom.V(-1, 0, -1), Max: geom.V(1, 0, 1)}}
	for _, uv := range [][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		position := [3]float32{2*uv[0] - 1, 0, 2*uv[1] - 1}
		geometry.Vertices = append(geometry.Vertices, view.Vertex{Position: position, Normal: [3]float32{0, 1, 0}, Color: white, UV: uv, SecondUV: [2]float32{1 - uv[0], uv[1]}})
	}
	return &view.Model{Parts: []view.Part{{Geometry: geometry, Finish: &finish}}}
}

func (s *studio) addModel(model *view.Model, position geom.Vec3) *view.Instance {
	s.add(view.Box, position, geom.V(1, 1, 1), grey(1))
	added := &s.Instances[len(s.Instances)-1]
	added.Model = model
	return added
}

// lookDown sees a black floor, a little below the origin, in a flat light.
func (s *studio) lookDown(height float64) {
	s.lightFlatly()
	s.look(geom.V(0, height, 0), -math.Pi/2)
	s.add(view.Plane, geom.V(0, -1, 0), geom.V(900, 1, 900), grey(0))
}

func (s *studio) expect(what string, point geom.Vec3, want color.RGBA) {
	s.t.Helper()
	if got := s.at(point); gap(got, want) > 2 {
		s.t.Errorf("%s: %v shows %v, want %v", what, point, got, want)
	}
}

func TestAFinishShowsItsTexturesColorAndGlow(t *testing.T) {
	s := newStudio(t)
	s.lookDown(3)
	texture := view.Texture{Image: quarters(64)}
	shown := s.addModel(nil, geom.Vec3{})
	for name, test := range map[string]struct {
		finish            view.Finish
		topLeft, topRight color.RGBA
	}{
		"textured": {view.Finish{Color: white, Texture: texture}, red, green},
		"halved":   {view.Finish{Color: [4]float32{0.5, 0, 1, 1}, Texture: texture}, color.RGBA{R: 188, A: 255}, black},
		"glowing":  {view.Finish{Glow: [3]float32{1, 1, 1}, GlowTexture: view.Texture{Image: texture.Image, Sampler: texture.Sampler, Second: true}}, green, red},
	} {
		shown.Model = card(test.finish)
		s.draw()
		s.expect(name, geom.V(-0.5, 0, -0.5), test.topLeft)
		s.expect(name, geom.V(0.5, 0, -0.5), test.topRight)
	}
	s.Light.Ambient = grey(0)
	shown.Model = card(view.Finish{Color: white, Texture: texture, Unlit: true})
	s.draw()
	s.expect("unlit", geom.V(-0.5, 0, 0.5), blue)
}

func TestAModelLooksLikeThePrimitiveThatItCopies(t *testing.T) {
	s := newStudio(t)
	s.addGround()
	s.look(geom.V(0, 3, 5), -0.4)
	s.add(view.Plane, geom.V(0, 0.5, 0), geom.V(2, 1, 3), view.Color{R: 0.9, G: 0.4})
	s.Instances[1].Transform.Rotation = geom.Angles{Yaw: 0.5, Roll: 0.9}.Quat() // Half of it is under the floor.
	s.draw()
	want := s.picture
	s.Instances[1].Model = shape.Model(view.Plane)
	for _, scale := range []geom.Vec3{geom.V(2, 1, 3), geom.V(-2, 1, 3), geom.V(2, 0, 3)} {
		s.Instances[1].Transform.Scale = scale
		if s.draw(); differing(want, s.picture, 2) > 20 {
			t.Errorf("scale %v: %d pixels differ", scale, differing(want, s.picture, 2))
		}
	}
}

func TestOnlyADoubleSidedPartShowsItsBack(t *testing.T) {
	s := newStudio(t)
	s.lookDown(3)
	s.addModel(nil, geom.Vec3{}).Transform.Scale.Y = -1
	for doubleSided, want := range map[bool]color.RGBA{false: black, true: red} {
		s.Instances[1].Model = card(view.Finish{Color: [4]float32{1, 0, 0, 1}, DoubleSided: doubleSided})
		s.draw()
		s.expect("the back", geom.Vec3{}, want)
	}
}

func TestBlendedPartsCoverFromFarToNear(t *testing.T) {
	s := newStudio(t)
	s.lookDown(5)
	s.addModel(card(view.Finish{Color: [4]float32{1, 0, 0, 0.5}, Alpha: view.Blended}), geom.V(0, 1, 0))
	s.addModel(card(view.Finish{Color: [4]float32{0, 1, 0, 0.5}, Alpha: view.Blended}), geom.Vec3{})
	for range 2 { // The second frame starts from what the first left.
		s.draw()
		s.expect("red over green over black", geom.Vec3{}, color.RGBA{R: 128, G: 64, A: 255})
	}
}

func TestAMaskCutsThePartAndItsShadow(t *testing.T) {
	s := newStudio(t)
	s.Light.Direction = geom.V(0, 1, 0)
	s.addGround()
	s.look(geom.V(0, 4, 5), -0.6)
	s.addModel(card(view.Finish{Color: white, Texture: view.Texture{Image: quarters(64)}, Alpha: view.Masked, Cutoff: 0.5}), geom.V(0, 2, 0))
	s.draw()
	lit := s.at(geom.V(2, 0, 0.5))
	if solid, hole, through := s.at(geom.V(-0.5, 0, 0.5)), s.at(geom.V(0.5, 0, 0.5)), s.at(geom.V(0.5, 2, 0.5)); gap(solid, lit) < 60 || gap(hole, lit) > 4 || gap(through, lit) > 4 {
		t.Errorf("the floor is %v in the sun, %v under the card, %v under its hole and %v through it", lit, solid, hole, through)
	}
}
