//go:build cgo

package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestAFlatlyLitSurfaceShowsItsOwnColor(t *testing.T) {
	s := newStudio(t)
	s.lightFlatly()
	s.look(geom.V(0, 3, 0), -math.Pi/2)
	s.add(view.Plane, geom.Vec3{}, geom.V(9, 1, 9), view.Color{})
	for level := 0; level <= 255; level += 5 {
		want := color.RGBA{uint8(level), uint8(255 - level), uint8(level / 8), 255}
		s.Instances[0].Color = view.Color{R: float32(want.R) / 255, G: float32(want.G) / 255, B: float32(want.B) / 255}
		if s.draw(); s.at(geom.Vec3{}) != want {
			t.Errorf("got %v, want %v", s.at(geom.Vec3{}), want)
		}
	}
}

func TestLightAddsInLinearSpace(t *testing.T) {
	s := newStudio(t)
	s.Light.Direction = geom.V(0, 1, math.Sqrt(3)) // 60° from the normal: half the light
	s.Light.Color, s.Light.Ambient, s.Light.Stars = grey(1), grey(0), 1
	s.look(geom.V(0, 3, 3), -math.Pi/4)
	s.add(view.Plane, geom.Vec3{}, geom.V(9, 1, 9), grey(1))
	if s.draw(); gap(s.at(geom.Vec3{}), color.RGBA{188, 188, 188, 255}) > 1 {
		t.Errorf("half lit white is %v, want 188", s.at(geom.Vec3{}))
	}
}

func TestAThousandLikeBoxesAreOneDrawAndCulledOnesCostNoInstance(t *testing.T) {
	s := newStudio(t)
	for index := range 1000 {
		position := geom.V(float64(index%40-20), float64(index/40-12), -40)
		s.add(view.Box, position, geom.V(0.8, 0.8, 0.8), view.Color{R: 1})
		s.add(view.Box, position.Neg(), geom.V(0.8, 0.8, 0.8), view.Color{G: 1})
	}
	if counts := s.draw(); counts.Instances != 1000 || counts.Culled != 1000 || counts.Draws != 1 {
		t.Errorf("got %+v", counts)
	}
	for index := 0; index < len(s.Instances); index += 2 {
		if pixel := s.at(s.Instances[index].Transform.Position); pixel.R < 60 || pixel.G > 40 {
			t.Fatalf("box %d shows as %v, want red", index/2, pixel)
		}
	}
}

func TestASceneFarOutLooksTheSameAsAtTheOrigin(t *testing.T) {
	s := newStudio(t)
	s.addGround()
	s.Instances[0].Material = view.Grid
	for mesh := range view.PrimitiveNames() {
		s.add(view.Mesh(mesh), geom.V(1.3*float64(mesh)-2.6, 1, 0), geom.V(1, 1, 1), view.Color{R: 0.9, G: 0.5})
	}
	s.look(geom.V(0.1, 3, 5), -0.4)
	for _, shadows := range []bool{false, true} {
		s.Light.Shadows = shadows
		s.draw()
		before := s.picture
		for _, far := range []geom.Vec3{geom.V(1e8, -1e8, 1e8), geom.V(-1e8, 1e8, -1e8)} {
			s.Camera.Position = s.Camera.Position.Add(far)
			for index := range s.Instances {
				s.Instances[index].Transform.Position = s.Instances[index].Transform.Position.Add(far)
			}
			s.draw()
			// The shadow maps' texels fall elsewhere, which moves a shadow's edge by less than one.
			tolerance := map[bool]int{false: 2, true: 32}[shadows]
			if count := differing(before, s.picture, tolerance); count > 10 {
				t.Errorf("shadows %v: %d pixels differ at %v", shadows, count, s.Camera.Position)
			}
		}
	}
}

func TestDepthSeparatesSurfacesFromTheNearPlaneToTheFar(t *testing.T) {
	s := newStudio(t)
	s.lightFlatly()
	s.look(geom.Vec3{}, -math.Pi/2)
	for _, depth := range []float64{0.06, 10, 5e3, 250e3} {
		for _, order := range [][]float64{{1, 1.00001}, {1.00001, 1}} {
			s.Instances = s.Instances[:0]
			for _, factor := range order {
				paint := map[bool]view.Color{true: {G: 1}, false: {R: 1}}[factor == 1]
				s.add(view.Plane, geom.V(0, -depth*factor, 0), geom.V(depth, 1, depth), paint)
			}
			if s.draw(); s.at(geom.V(0, -depth, 0)) != (color.RGBA{G: 255, A: 255}) {
				t.Errorf("at %v m the pixel is %v, want the nearer green", depth, s.at(geom.V(0, -depth, 0)))
			}
		}
	}
}

func TestFogRunsFromItsStartToItsEnd(t *testing.T) {
	s := newStudio(t)
	s.lightFlatly()
	s.Light.Fog, s.Light.FogColor = true, view.Color{R: 1, B: 0.4}
	s.add(view.Plane, geom.Vec3{}, geom.V(900, 1, 900), grey(0))
	for height, want := range map[float64]color.RGBA{39: {0, 0, 0, 255}, 120: {188, 0, 73, 255}, 201: {255, 0, 102, 255}} {
		s.look(geom.V(0, height, 0), -math.Pi/2)
		if s.draw(); gap(s.at(geom.Vec3{}), want) > 1 {
			t.Errorf("at %v m: %v, want %v", height, s.at(geom.Vec3{}), want)
		}
	}
}

func TestTheSkyHasASunByDayAndStarsInSpace(t *testing.T) {
	s := newStudio(t)
	s.Light.Direction = geom.V(0.3, 1, -1)
	s.look(geom.Vec3{}, math.Pi/4)
	s.draw()
	if sun, sky := s.at(s.Light.Direction), s.at(geom.V(-0.3, 1, -1)); sun != (color.RGBA{255, 255, 255, 255}) || sky.B <= sky.R {
		t.Errorf("the sun is %v and the sky %v", sun, sky)
	}
	s.Light.Stars, s.Light.Intensity = 1, 0
	s.draw()
	lit := 0
	for index := 0; index < len(s.picture.Pix); index += 4 {
		if s.picture.Pix[index] > 40 {
			lit++
		}
	}
	if lit < 100 || lit > pictureWidth*pictureHeight/20 {
		t.Errorf("%d pixels of space are lit, want a scatter of stars", lit)
	}
}

func TestBoxesOfOneColorShowTheJointBetweenThem(t *testing.T) {
	s := newStudio(t)
	s.add(view.Box, geom.V(-0.5, 0, -6), geom.V(1, 1, 1), grey(0.8))
	s.add(view.Box, geom.V(0.5, 0, -6), geom.V(1, 1, 1), grey(0.8))
	s.draw()
	if face, joint := s.at(geom.V(0.5, 0, -5.5)), s.at(geom.V(0, 0, -5.5)); int(joint.G) > int(face.G)-20 {
		t.Errorf("the joint is %v beside a face of %v", joint, face)
	}
}

func TestMirroredAndFlattenedInstancesAreStillLit(t *testing.T) {
	s := newStudio(t)
	s.look(geom.V(0, 4, 0), -math.Pi/2)
	s.add(view.Box, geom.Vec3{}, geom.V(1, 1, 1), grey(0.6))
	s.draw()
	want := s.at(geom.Vec3{})
	for _, scale := range []geom.Vec3{geom.V(-1, 1, 1), geom.V(1, 0, 1)} {
		s.Instances[0].Transform.Scale = scale
		if s.draw(); gap(s.at(geom.Vec3{}), want) > 1 {
			t.Errorf("scale %v: %v, want %v", scale, s.at(geom.Vec3{}), want)
		}
	}
}

func TestADrawAllocatesNoMoreForMoreInstances(t *testing.T) {
	s := newStudio(t)
	measure := func(added int) float64 {
		for range added {
			s.add(view.Box, geom.V(0, 0, -50), geom.V(1, 1, 1), grey(0.5))
		}
		return testing.AllocsPerRun(3, func() { s.window.Draw(&s.Frame) })
	}
	if few, many := measure(2), measure(2000); many > few {
		t.Errorf("%v allocations for 2 boxes and %v for 2,002", few, many)
	}
}

func BenchmarkDraw10000Boxes(b *testing.B) {
	s := newStudio(b)
	s.addGround()
	for index := range 10_000 {
		s.add(view.Box, geom.V(float64(index%100-50)*1.5, 0.5, -float64(index/100)*1.5), geom.V(1, 1, 1), grey(0.6))
	}
	s.look(geom.V(0, 40, 60), -0.5)
	s.draw()
	for b.Loop() {
		s.window.Draw(&s.Frame)
		s.window.Present()
	}
}
