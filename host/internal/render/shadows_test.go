//go:build cgo

package render_test

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// hang adds a ball whose shadow falls on the origin, from a distance toward the sun.
func (s *studio) hang(distance, size float64) {
	s.add(view.Sphere, s.Light.Direction.Normalized().Scale(distance), geom.V(size, size, size), view.Color{R: 1})
}

func TestShadowIsDarkerThanLitGroundAsTheLightAsks(t *testing.T) {
	s := newStudio(t)
	s.addGround()
	s.hang(2, 1)
	s.look(geom.V(0, 3, 6), -0.4)
	shade := func() int {
		s.draw()
		return int(s.at(geom.V(-1.5, 0, 0)).G) - int(s.at(geom.Vec3{}).G)
	}
	full := shade()
	s.Light.ShadowStrength = 0.5
	half := shade()
	s.Light.ShadowDistance = 3
	distant := shade()
	s.Light = view.DefaultLight()
	s.Light.Shadows = false
	if off := shade(); full < 60 || half < 20 || half > full-20 || distant != 0 || off != 0 {
		t.Errorf("darker by %d, %d at half strength, %d out of reach and %d when off", full, half, distant, off)
	}
}

func TestACasterOutOfSightStillCasts(t *testing.T) {
	s := newStudio(t)
	s.addGround()
	s.hang(1000, 2)
	s.look(geom.V(0, 3, 6), -0.4)
	counts := s.draw()
	if lit, shaded := s.at(geom.V(-2.5, 0, 0)), s.at(geom.Vec3{}); counts.Culled != 1 || int(lit.G)-int(shaded.G) < 60 {
		t.Errorf("lit %v, shaded %v, counts %+v", lit, shaded, counts)
	}
}

func TestAShadowIsWholeAcrossEveryMap(t *testing.T) {
	s := newStudio(t)
	s.Light.Direction = geom.V(0, 1, 0)
	s.addGround()
	for z := 0.0; z < 120; z++ {
		s.add(view.Box, geom.V(0, 200, -z), geom.V(2+z/8, 1, 1), grey(1))
	}
	s.look(geom.V(0, 4, 0), -0.4)
	s.draw()
	want := s.at(geom.V(0, 0, -4))
	for z := 4.0; z < 100; z += 0.1 {
		if got := s.at(geom.V(0, 0, -z)); gap(got, want) > 2 || got.G > 110 {
			t.Fatalf("%.1f m away the shadow is %v, want %v", z, got, want)
		}
	}
}

func TestNoSurfaceShadesItself(t *testing.T) {
	s := newStudio(t)
	s.look(geom.V(0, 2, 0), -0.2)
	for mesh, name := range view.PrimitiveNames() {
		s.Instances = s.Instances[:0]
		s.add(view.Mesh(mesh), geom.V(0, 0, -5), geom.V(3, 2, 3), grey(0.8))
		if view.Mesh(mesh) == view.Plane {
			s.Instances[0].Transform.Scale = geom.V(400, 1, 400)
		}
		s.add(view.Sphere, geom.V(0, -9, -30), geom.V(1e-3, 1e-3, 1e-3), grey(0)) // so that no floor is left out of the maps
		for _, height := range []float64{0.08, 0.3, 1, 20} {
			for _, softness := range []float64{0, 1} {
				s.Light.Direction, s.Light.ShadowSoftness, s.Light.Shadows = geom.V(0.8, height, 0.6), softness, false
				s.draw()
				unshaded := s.picture
				s.Light.Shadows = true
				counts := s.draw()
				if count := differing(unshaded, s.picture, 12); count > 20 || counts.ShadowInstances < 2 {
					t.Errorf("%s, sun height %v, softness %v: %d pixels darkened; %+v", name, height, softness, count, counts)
				}
			}
		}
	}
}

func TestAShadowsEdgeHoldsStillWhileTheCameraSlides(t *testing.T) {
	s := newStudio(t)
	s.addGround()
	s.Light.Direction = geom.V(0, 0.4, 1) // low, because a highlight does follow the camera
	s.hang(50, 1)
	s.Light.ShadowDistance = 1500 // texels several pixels wide, so that any crawl shows
	s.look(geom.V(0, 3, 0), -math.Pi/2)
	s.draw()
	before := s.picture
	const shift = 7
	s.Camera.Position.X += shift * 3 * math.Tan(s.Camera.FovY/2) / (pictureHeight / 2)
	s.draw()
	for y := range pictureHeight {
		for x := range pictureWidth - shift {
			if was, now := before.RGBAAt(x+shift, y), s.picture.RGBAAt(x, y); gap(was, now) > 4 {
				t.Fatalf("the ground at pixel %d, %d went from %v to %v", x, y, was, now)
			}
		}
	}
}

func TestSoftnessWidensAShadowsEdge(t *testing.T) {
	s := newStudio(t)
	s.addGround()
	s.hang(50, 1)
	s.look(geom.V(0, 2, 0), -math.Pi/2)
	edgePixels := func(softness float64) int {
		s.Light.ShadowSoftness = softness
		s.draw()
		count := 0
		for index := 1; index < len(s.picture.Pix); index += 4 {
			if green := s.picture.Pix[index]; green > 110 && green < 160 {
				count++
			}
		}
		return count
	}
	if hard, soft := edgePixels(0), edgePixels(1); hard == 0 || soft < hard*3/2 {
		t.Errorf("%d pixels of edge when hard and %d when soft", hard, soft)
	}
}
