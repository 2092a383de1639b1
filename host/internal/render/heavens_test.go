//go:build cgo

package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

func (s *studio) addBody(position geom.Vec3, body item.Celestial) *item.Celestial {
	s.Light.Stars = 1
	s.Bodies = append(s.Bodies, view.Body{Pose: placed(position), Celestial: &body})
	return &body
}

// addSun adds a white star whose irradiance at the origin is 1.
func (s *studio) addSun(position geom.Vec3) {
	s.addBody(position, item.Celestial{Radius: position.Length() / 30, Luminosity: position.LengthSquared() / 1e6, StarColor: item.Point{1, 1, 1}})
}

func (s *studio) addAiryPlanet() *item.Celestial {
	return s.addBody(geom.Vec3{}, item.Celestial{Radius: 1000, AtmosphereHeight: 200, AtmosphereColor: item.Point{0.4, 0.6, 1}, AtmosphereDensity: 1})
}

// mean returns the average colour of the pixels about the middle of the picture, which a star or two hardly moves.
func (s *studio) mean() color.RGBA {
	const half, count = 10, 400
	var red, green, blue int
	for y := -half; y < half; y++ {
		for x := -half; x < half; x++ {
			pixel := s.picture.RGBAAt(pictureWidth/2+x, pictureHeight/2+y)
			red, green, blue = red+int(pixel.R), green+int(pixel.G), blue+int(pixel.B)
		}
	}
	return color.RGBA{uint8(red / count), uint8(green / count), uint8(blue / count), 255}
}

func (s *studio) lookAlong(from, direction geom.Vec3) color.RGBA {
	s.Camera.Position = from
	s.Camera.Rotation = geom.Between(geom.Vec3{Z: -1}, direction.Normalized())
	s.draw()
	return s.mean()
}

func TestTheSkyFollowsTheLocalUpAndThinsWithHeight(t *testing.T) {
	s := newStudio(t)
	s.addAiryPlanet()
	noon := geom.V(1, -1, 0).Normalized()
	s.addSun(noon.Scale(1e6))
	aloft := noon.Add(geom.Vec3{Z: 1})
	var blues []uint8
	for _, height := range []float64{2, 110, 400} {
		blues = append(blues, s.lookAlong(noon.Scale(1000+height), aloft).B)
	}
	if blues[0] < 200 || blues[1] > blues[0]-40 || blues[1] < 60 || blues[2] > 15 {
		t.Errorf("the sky's blues at 2, 110 and 400 m are %v", blues)
	}
	if night := s.lookAlong(noon.Scale(-1002), aloft.Neg()); night.B > 45 {
		t.Errorf("the sky at midnight is %v", night)
	}
}

func TestAnAtmosphereIsARimFromOutsideAndCloudsWhitenIt(t *testing.T) {
	s := newStudio(t)
	planet := s.addAiryPlanet()
	s.addSun(geom.Vec3{X: 1e6})
	s.add(view.Sphere, geom.Vec3{}, geom.V(2000, 2000, 2000), grey(0.1))
	s.lookAlong(geom.Vec3{Z: 4000}, geom.Vec3{Z: -1})
	day, night := s.at(geom.Vec3{X: 1070}), s.at(geom.Vec3{X: -1070})
	if day.B < 120 || day.B < day.R+20 || night.B > day.B/2 {
		t.Errorf("the rim is %v by day and %v by night", day, night)
	}
	cloudless := s.lookAlong(geom.Vec3{X: 4000}, geom.Vec3{X: -1})
	planet.Clouds = 1
	if overcast := s.lookAlong(geom.Vec3{X: 4000}, geom.Vec3{X: -1}); overcast.R < 200 || cloudless.R > 100 {
		t.Errorf("from orbit a clear planet is %v and an overcast one %v", cloudless, overcast)
	}
	if below := s.lookAlong(geom.Vec3{X: 1002}, geom.V(1, 1, 0)); below.R < 200 {
		t.Errorf("from below an overcast sky is %v", below)
	}
}

func TestAStarIsADiscAndTheSourceOfSunlight(t *testing.T) {
	s := newStudio(t)
	sun := geom.V(-4e6, 0, -1e7)
	s.addSun(sun)
	s.add(view.Sphere, sun, geom.V(7e5, 7e5, 7e5), grey(0.2))
	s.add(view.Sphere, geom.V(3, 0, -3), geom.V(2, 2, 2), grey(0.8))
	s.lookAlong(geom.Vec3{}, geom.Vec3{Z: -1})
	if disc := s.at(sun); gap(disc, color.RGBA{255, 255, 255, 255}) > 1 {
		t.Errorf("the star is %v", disc)
	}
	ball := geom.V(3, 0, -3)
	lit, dark := s.lookAlong(ball.Add(sun.Normalized().Scale(4)), sun.Neg()), s.lookAlong(ball.Sub(sun.Normalized().Scale(4)), sun)
	if lit.G < 190 || dark.G > 100 {
		t.Errorf("a ball is %v toward the star, and %v in front of it", lit, dark)
	}
}

func TestAnOccluderShadesWhatIsBehindIt(t *testing.T) {
	s := newStudio(t)
	planet := s.addBody(geom.Vec3{}, item.Celestial{Radius: 1000})
	s.addSun(geom.Vec3{X: 1e7})
	s.add(view.Box, geom.Vec3{X: -2000}, geom.V(3, 3, 3), grey(0.8))
	open := s.lookAlong(geom.Vec3{X: -1990}, geom.Vec3{X: -1})
	planet.OccluderRadius = 1000
	shaded := s.lookAlong(geom.Vec3{X: -1990}, geom.Vec3{X: -1})
	if hidden := s.lookAlong(geom.Vec3{X: -1990}, geom.Vec3{X: 1}); open.G < 190 || shaded.G > 100 || hidden.G > 15 {
		t.Errorf("a box is %v in the open and %v in eclipse, where the star is %v", open, shaded, hidden)
	}
}

// stageMoonrise puts a rock on a planet's shore, and 1,000 km off a moon with a mark 2 m over its face.
func (s *studio) stageMoonrise(centre geom.Vec3, turn geom.Quat) (rock, mark, moon geom.Vec3) {
	at := func(x, y, z float64) geom.Vec3 { return centre.Add(turn.Rotate(geom.V(x, 5000+y, z))) }
	s.Instances, s.Bodies, s.Waters = nil, nil, nil
	rock, mark, moon = at(0.1, 0.1, -0.6), at(0, 2e5, -1e6+2), at(6e4, 2e5, -1e6)
	s.addBody(centre, item.Celestial{Radius: 5000})
	s.addBody(moon, item.Celestial{Radius: 1.5e5})
	s.Waters = []view.Water{{Pose: view.Pose{Position: centre, Rotation: turn}, Water: &item.Water{Radius: 4999, Tint: teal, Visibility: 28}}}
	s.add(view.Box, at(0, -0.5, 0), geom.V(6, 1, 6), grey(0.7))
	s.add(view.Sphere, rock, geom.V(0.2, 0.2, 0.2), view.Color{G: 1})
	s.add(view.Box, at(0, 2e5, -1e6-5e4), geom.V(3e5, 3e5, 1e5), view.Color{B: 1})
	s.add(view.Box, at(0, 2e5, -1e6+1), geom.V(6e4, 6e4, 2), scarlet)
	for index := range s.Instances {
		s.Instances[index].Transform.Rotation = turn
	}
	s.Lines = []view.Line{{From: at(-1e7, 0.5, -2), To: at(1e7, 0.5, -2), Color: [4]float32{1, 1, 0, 1}}}
	s.Light.Direction = turn.Rotate(geom.V(0.5, 0.6, 0.6))
	s.Camera.Position, s.Camera.Rotation = at(0, 0.3, 0), turn
	return rock, mark, moon
}

func TestARockAndAMoonHoldStillWhereverThePlanetGoes(t *testing.T) {
	s := newStudio(t)
	var first *image.RGBA
	for step := range 8 {
		centre := geom.V(1e8, -3e7, 6e7).Scale(min(float64(step), 1)).Add(geom.V(517.31, 3.7, -90.13).Scale(float64(step)))
		rock, mark, moon := s.stageMoonrise(centre, geom.Angles{Yaw: 0.7, Pitch: 2, Roll: 0.3}.Quat())
		s.draw()
		if s.at(rock).G < 120 || s.at(rock).R > 90 || s.at(moon).B < 120 || s.at(moon).R > 90 {
			t.Fatalf("at %v the rock is %v and the moon %v", centre, s.at(rock), s.at(moon))
		}
		for offset := -2e4; offset <= 2e4; offset += 5e3 {
			if seen := s.at(mark.Add(s.Camera.Rotation.Rotate(geom.V(offset, offset/2, 0)))); seen.B > 90 {
				t.Fatalf("at %v the moon shows through its mark as %v", centre, seen)
			}
		}
		if first == nil {
			first = s.picture
		}
		if moved := differing(first, s.picture, 2); moved > 3 {
			t.Errorf("at %v, %d pixels differ from the picture at the origin", centre, moved)
		}
	}
}

func TestShadeIsLitFromTheLocalUp(t *testing.T) {
	s := newStudio(t)
	s.lightFlatly()
	s.addBody(geom.Vec3{}, item.Celestial{Radius: 1000})
	for _, up := range []geom.Vec3{{Y: 1}, {Y: -1}, {X: 1}, {Z: -1}} {
		s.Instances = s.Instances[:0]
		s.add(view.Box, up.Scale(1000), geom.V(4, 4, 4), grey(0.6))
		if top := s.lookAlong(up.Scale(1008), up.Neg()); math.Abs(float64(top.G)-153) > 1 {
			t.Errorf("with %v up, the top of a box is %v", up, top)
		}
	}
}

func TestALineShowsItsColourUnlessSomethingHidesIt(t *testing.T) {
	s := newStudio(t)
	s.add(view.Box, geom.V(2, 0, -5), geom.V(1, 1, 1), grey(0))
	s.draw()
	bare := s.picture
	// The height is that of the middle of a row of pixels.
	height := -10 * math.Tan(s.Camera.FovY/2) / pictureHeight
	s.Lines = []view.Line{
		{From: geom.V(-1e9, height, -10), To: geom.V(1e9, height, -10), Color: [4]float32{1, 0.5, 0, 1}},
		{From: geom.V(-5, 1, 10), To: geom.V(5, 1, 10), Color: [4]float32{1, 0, 0, 1}},
	}
	s.draw()
	open, hidden := s.at(geom.V(-3, height, -10)), s.at(geom.V(4, height, -10))
	if changed := differing(bare, s.picture, 0); gap(open, color.RGBA{255, 128, 0, 255}) > 2 || hidden.R > 60 || changed > pictureWidth {
		t.Errorf("the line is %v in the open and %v behind a box, and changed %d pixels", open, hidden, changed)
	}
}
