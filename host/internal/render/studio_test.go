//go:build cgo

package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const pictureWidth, pictureHeight = 320, 240

// studio is a hidden window on a private display, and a frame to draw in it.
type studio struct {
	view.Frame
	t       testing.TB
	window  *window.Window
	picture *image.RGBA
}

func newStudio(t testing.TB) *studio {
	t.Helper()
	t.Setenv("DISPLAY", "")
	opened, err := window.Open(window.Options{Width: pictureWidth, Height: pictureHeight, Hidden: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(opened.Close)
	return &studio{Frame: view.Frame{Camera: view.DefaultCamera(), Light: view.DefaultLight()}, t: t, window: opened}
}

func grey(level float32) view.Color {
	return view.Color{R: level, G: level, B: level}
}

func (s *studio) add(mesh view.Mesh, position, scale geom.Vec3, paint view.Color) {
	transform := geom.Transform{Position: position, Rotation: geom.NoRotation(), Scale: scale}
	s.Instances = append(s.Instances, view.Instance{Transform: transform, Mesh: mesh, Color: paint, CastsShadow: true})
}

// addGround adds a grey floor whose top is at y = 0.
func (s *studio) addGround() {
	s.add(view.Box, geom.V(0, -0.5, 0), geom.V(600, 1, 600), grey(0.7))
}

func (s *studio) look(from geom.Vec3, pitch float64) {
	s.Camera.Position = from
	s.Camera.Rotation = geom.Angles{Pitch: pitch}.Quat()
}

// lightFlatly shows a surface that faces up in exactly its own colour.
func (s *studio) lightFlatly() {
	s.Light.Intensity = 0
	s.Light.Ambient = grey(1)
}

func (s *studio) draw() view.Counts {
	s.t.Helper()
	counts := s.window.Draw(&s.Frame)
	s.picture = s.window.Capture().(*image.RGBA)
	if code := gl.GetError(); code != gl.NO_ERROR {
		s.t.Fatalf("OpenGL error %#x", code)
	}
	return counts
}

// at returns the pixel that shows a point in the world.
func (s *studio) at(point geom.Vec3) color.RGBA {
	s.t.Helper()
	seen := s.Camera.Rotation.Inverse().Rotate(point.Sub(s.Camera.Position))
	scale := pictureHeight / 2 / math.Tan(s.Camera.FovY/2) / -seen.Z
	pixel := image.Pt(int(pictureWidth/2+seen.X*scale), int(pictureHeight/2-seen.Y*scale))
	if !pixel.In(s.picture.Rect) {
		s.t.Fatalf("%v is out of the picture", point)
	}
	return s.picture.RGBAAt(pixel.X, pixel.Y)
}

func gap(a, b color.RGBA) int {
	channel := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A))
}

// differing counts the pixels at which two pictures are more than a tolerance apart.
func differing(a, b *image.RGBA, tolerance int) int {
	count := 0
	for y := range pictureHeight {
		for x := range pictureWidth {
			if gap(a.RGBAAt(x, y), b.RGBAAt(x, y)) > tolerance {
				count++
			}
		}
	}
	return count
}
