//go:build cgo

package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

var (
	teal    = item.Point{0.1, 0.32, 0.38}
	scarlet = view.Color{R: 1}
)

func placed(position geom.Vec3) view.Pose {
	return view.Pose{Position: position, Rotation: geom.NoRotation()}
}

// addWater adds water whose calm surface passes through the origin.
func (s *studio) addWater(water item.Water) *item.Water {
	water.Tint, water.Visibility = teal, 28
	s.Waters = append(s.Waters, view.Water{Pose: placed(geom.Vec3{Y: -water.Radius - water.HalfExtents.Y}), Water: &water})
	return &water
}

func TestWaterHidesMoreOfWhatLiesDeeper(t *testing.T) {
	for name, water := range map[string]item.Water{"pool": {HalfExtents: geom.V(30, 20, 30)}, "pond": {Radius: 40}, "ocean": {Radius: 6e6}} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			s.lightFlatly()
			s.addWater(water)
			s.look(geom.V(0, 8, 0), -math.Pi/2)
			var reds []uint8
			for _, depth := range []float64{-0.5, 0.3, 2, 15} {
				s.Instances = s.Instances[:0]
				s.add(view.Plane, geom.V(0, -depth, 0), geom.V(3, 1, 3), grey(1))
				s.draw()
				reds = append(reds, s.at(geom.Vec3{}).R)
			}
			if reds[0] < 254 || reds[1] > 240 || reds[1] < 150 || reds[2] > reds[1]-50 || reds[3] > 40 {
				t.Errorf("white in the air and at 0.3, 2 and 15 m has the reds %v", reds)
			}
		})
	}
}

func TestTheWaterlineIsWhereTheWaveFunctionPutsIt(t *testing.T) {
	for name, shape := range map[string]item.Water{"pool": {HalfExtents: geom.V(30, 20, 30)}, "ocean": {Radius: 6e6}} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			s.lightFlatly()
			shape.Waves = item.Waves{Height: 1.2, Length: 14, Heading: 0.4, TickSeconds: 1.0 / 60}
			water := s.addWater(shape)
			s.Waters[0].Rotation = geom.Angles{Yaw: 1}.Quat()
			s.look(geom.V(0, 6, 0), -math.Pi/2)
			for step := range 12 {
				s.Ticks = 1e6 + 37.5*float64(step)
				spot := geom.V(float64(step%4)-1.5, 0, float64(step%3)-1)
				swells := water.Swells(geom.Vec3{}, s.Ticks)
				depth, _ := water.Depth(s.Waters[0].Local(spot.Sub(geom.Vec3{Y: 2})), &swells)
				for _, above := range []float64{-0.05, 0.05} {
					spot.Y = depth - 2 + above
					s.Instances = s.Instances[:0]
					s.add(view.Plane, spot, geom.V(0.3, 1, 0.3), scarlet)
					s.draw()
					if dry := gap(s.at(spot), color.RGBA{R: 255, A: 255}) <= 1; dry != (above > 0) {
						t.Errorf("a tile %v m over the surface at %v shows as %v", above, spot, s.at(spot))
					}
				}
			}
		})
	}
}

func TestUnderWaterTheInnermostTintFogsEverything(t *testing.T) {
	s := newStudio(t)
	s.Light.Fog, s.Light.FogStart, s.Light.FogEnd = true, 500, 900
	s.addWater(item.Water{Radius: 1000})
	s.add(view.Box, geom.V(0, -50, -40), geom.V(5, 5, 5), scarlet)
	s.Lines = []view.Line{{From: geom.V(-9, -45, -40), To: geom.V(9, -45, -40), Color: [4]float32{1, 1, 1, 1}}}
	s.look(geom.V(0, -50, 0), 0)
	expect := func(want color.RGBA) {
		t.Helper()
		s.draw()
		for y := range pictureHeight {
			for x := range pictureWidth {
				if got := s.picture.RGBAAt(x, y); gap(got, want) > 2 {
					t.Fatalf("pixel %d, %d is %v, and the tint is %v", x, y, got, want)
				}
			}
		}
	}
	expect(color.RGBA{26, 82, 97, 255})
	tank := &item.Water{HalfExtents: geom.V(9, 9, 9), Tint: item.Point{0.6, 0.4, 0.2}, Visibility: 5}
	s.Waters = append(s.Waters, view.Water{Pose: placed(s.Camera.Position), Water: tank})
	expect(color.RGBA{153, 102, 51, 255})

	s.Waters = s.Waters[:1]
	s.look(geom.V(0, -2, 0), math.Pi/2)
	s.draw()
	if overhead := s.at(geom.Vec3{}); overhead.B < 140 {
		t.Errorf("the surface overhead is %v, with no sky in it", overhead)
	}
}

func TestIceIsPaleAndStillAndHasNoUnderwaterLook(t *testing.T) {
	s := newStudio(t)
	s.addWater(item.Water{HalfExtents: geom.V(30, 20, 30), Frozen: true, Waves: item.Waves{Height: 1, Length: 9, TickSeconds: 1}})
	s.look(geom.V(0, 8, 0), -1.2)
	s.draw()
	first := s.picture
	s.Ticks = 100
	s.draw()
	if ice := s.at(geom.Vec3{}); ice.R < 120 || differing(first, s.picture, 0) > 0 {
		t.Errorf("ice is %v, and %d pixels moved", ice, differing(first, s.picture, 0))
	}
	s.add(view.Box, geom.V(0, -10, -25), geom.V(5, 5, 5), scarlet)
	s.look(geom.V(0, -10, 0), 0)
	s.draw()
	if box := s.at(geom.V(0, -10, -25)); box.G > 30 {
		t.Errorf("inside ice a red box is %v", box)
	}
}

func TestAPoolEndsAtItsWallsAndShowsThem(t *testing.T) {
	s := newStudio(t)
	s.look(geom.V(0, 2, 9), -0.3)
	s.draw()
	top, wall, beside := geom.V(0, 0, 0), geom.V(0, -1, 2), geom.V(3.5, 0, 0)
	before := [...]color.RGBA{s.at(top), s.at(wall), s.at(beside)}
	s.addWater(item.Water{HalfExtents: geom.V(2, 1, 2)})
	s.draw()
	if gap(s.at(top), before[0]) < 20 || gap(s.at(wall), before[1]) < 20 || s.at(beside) != before[2] {
		t.Errorf("the top, a wall and the air beside went from %v to %v, %v and %v", before, s.at(top), s.at(wall), s.at(beside))
	}
}

func BenchmarkDrawWavySea(b *testing.B) {
	s := newStudio(b)
	s.addWater(item.Water{Radius: 1e5, Waves: item.Waves{Height: 0.6, Length: 12}})
	s.look(geom.V(0, 3, 0), -0.3)
	s.draw()
	for b.Loop() {
		s.window.Draw(&s.Frame)
		s.window.Present()
	}
}
