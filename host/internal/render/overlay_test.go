//go:build cgo

package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui/canvas"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

var (
	inkRed   = canvas.Color{1, 0, 0, 1}
	inkWhite = canvas.Color{1, 1, 1, 1}
)

// overlay draws the frame with a canvas over it.
func (s *studio) overlay(sheet *canvas.Canvas, scale float64, paint func()) {
	s.t.Helper()
	sheet.Begin(pictureWidth, pictureHeight, scale)
	sheet.Box(sheet.Screen(), canvas.Style{Color: canvas.Color{0, 0, 0, 1}})
	paint()
	s.Overlays = sheet.AppendOverlay(nil)
	s.draw()
}

func (s *studio) wantInk(x, y int, red, green, blue uint8) {
	s.t.Helper()
	if got := s.picture.RGBAAt(x, y); gap(got, color.RGBA{red, green, blue, 255}) > 2 {
		s.t.Errorf("the pixel at %d, %d is %v, want %v", x, y, got, []uint8{red, green, blue})
	}
}

func TestAnOverlayPaintsBoxesAndImagesAndLeavesTheSceneAlone(t *testing.T) {
	s := newStudio(t)
	s.addGround()
	s.add(view.Sphere, geom.V(0, 1, -4), geom.V(1, 1, 1), grey(0.9))
	s.look(geom.V(0, 1, 0), 0)
	s.draw()
	bare := s.picture
	frame := image.NewNRGBA(image.Rect(0, 0, 3, 3))
	frame.SetNRGBA(0, 0, color.NRGBA{0, 255, 0, 255})
	frame.SetNRGBA(1, 1, color.NRGBA{0, 0, 255, 128})
	var sheet canvas.Canvas
	s.overlay(&sheet, 2, func() {
		sheet.Box(canvas.Rect{X: 5, Y: 5, Width: 40, Height: 30}, canvas.Style{Color: inkRed, Radius: 8, Border: 2, BorderColor: inkWhite})
		sheet.Image(canvas.Rect{X: 60, Width: 30, Height: 30}, canvas.Style{Color: inkWhite}, canvas.Picture{Pixels: frame, Slice: 1, Pixelated: true})
		sheet.Image(canvas.Rect{X: 100, Width: 30, Height: 30}, canvas.Style{Color: inkWhite}, canvas.Picture{Pixels: image.NewNRGBA(frame.Rect)})
		sheet.Clip(canvas.Rect{Y: 50, Width: 20, Height: 20})
		sheet.Box(sheet.Screen(), canvas.Style{Color: inkWhite.Faded(0.25)})
	})
	s.wantInk(11, 11, 0, 0, 0)
	s.wantInk(50, 9, 0, 0, 0)
	s.wantInk(50, 10, 255, 255, 255)
	s.wantInk(50, 13, 255, 255, 255)
	s.wantInk(50, 14, 255, 0, 0)
	s.wantInk(121, 1, 0, 255, 0)
	s.wantInk(122, 2, 0, 0, 128)
	s.wantInk(230, 30, 0, 0, 0)
	s.wantInk(39, 139, 64, 64, 64)
	s.wantInk(40, 139, 0, 0, 0)
	s.Overlays = nil
	if s.draw(); differing(bare, s.picture, 0) > 0 {
		t.Error("the scene looks different after an overlay")
	}
}

func TestOverlayTextIsRasterisedForItsPixels(t *testing.T) {
	s := newStudio(t)
	var sheet canvas.Canvas
	face := canvas.NewFace(canvas.Regular.Font())
	write := func(scale float64) *image.RGBA {
		s.overlay(&sheet, scale, func() { sheet.Text(20/scale, 20/scale, "Hill Жλ", face, 48/scale, inkWhite) })
		return s.picture
	}
	s.overlay(&sheet, 1, func() {})
	black := s.picture
	plain := write(1)
	if touched, solid := differing(black, plain, 5), differing(black, plain, 250); solid < 700 || touched > 2*solid {
		t.Errorf("%d pixels have ink, and %d are solid", touched, solid)
	}
	if count := differing(plain, write(3), 1); count > 0 {
		t.Errorf("text a third the size at three times the scale differs in %d pixels", count)
	}
	for size := 380.0; !sheet.Crowded(); size-- {
		sheet.Text(0, 0, "WM", face, size, inkWhite)
		sheet.Text(0.5, 0, "@%", face, size, inkWhite)
		sheet.Text(0, 0, "QØ", face, size, inkWhite)
	}
	if count := differing(plain, write(1), 1); count > 0 {
		t.Errorf("after the atlas has filled, text differs in %d pixels", count)
	}
}

func effectOf(shading view.Shading) *view.Effect {
	return &view.Effect{Shading: func() view.Shading { return shading }}
}

func TestAnOverlayEffectTakesParametersAndABrokenOneSaysWhere(t *testing.T) {
	s := newStudio(t)
	var lines []int
	params := []view.Param{{Given: true, Value: [4]float32{0.25}}}
	wipe := effectOf(view.Shading{Params: params, Shader: &view.Shader{
		Kind: view.UIShader, Uniforms: []view.Uniform{{Symbol: "own_cut", Type: view.UniformFloat}},
		Source: "uniform float own_cut;\nvec4 own_shade(vec4 color, vec2 uv, vec2 size) { return uv.x < own_cut ? vec4(0, 1, 0, 1) : color; }",
	}})
	broken := effectOf(view.Shading{Shader: &view.Shader{
		Kind: view.UIShader, Source: "\n\nnonsense;", Failed: func(line int, _ string) { lines = append(lines, line) },
	}})
	var sheet canvas.Canvas
	s.overlay(&sheet, 1, func() {
		for index, effect := range []*view.Effect{wipe, broken, nil} {
			sheet.Effect = effect
			sheet.Box(canvas.Rect{X: float64(index) * 100, Width: 100, Height: 100}, canvas.Style{Color: inkRed})
		}
	})
	s.wantInk(20, 50, 0, 255, 0)
	s.wantInk(50, 50, 255, 0, 0)
	s.wantInk(150, 50, 255, 0, 255)
	s.wantInk(210, 50, 255, 0, 0)
	params[0].Value[0] = 0.75
	s.draw()
	s.wantInk(50, 50, 0, 255, 0)
	if len(lines) != 1 || lines[0] != 3 {
		t.Errorf("it failed at the lines %v", lines)
	}
}
