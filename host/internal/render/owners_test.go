//go:build cgo

package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// wantPick aims at a point, which must be on a surface of the owner. Owner 0 wants a miss.
func (s *studio) wantPick(point geom.Vec3, owner uint32) {
	s.t.Helper()
	hit, found := s.window.Renderer().Pick(&s.Frame, point.Sub(s.Camera.Position).Normalized(), 0.002)
	if code := gl.GetError(); code != gl.NO_ERROR {
		s.t.Fatalf("OpenGL error %#x", code)
	}
	if found != (owner != 0) || hit.Owner != owner || found && hit.Point.Distance(point) > 0.01 {
		s.t.Errorf("at %v: got %+v (found: %v), want owner %d", point, hit, found, owner)
	}
}

func TestAPickTellsInstancesOfOneDrawApartAnywhereInTheWorld(t *testing.T) {
	s := newStudio(t)
	for _, origin := range []geom.Vec3{{}, geom.V(1e8, -1e8, 1e8)} {
		s.Instances, s.Camera.Position = nil, origin
		for index := range 10 {
			s.add(view.Box, origin.Add(geom.V(float64(2*index-10), 0, -20)), geom.V(1, 1, 1), grey(1))
			s.Instances[index].Owner = uint32(16_000_000 + index)
		}
		s.draw()
		before := s.picture
		for index, box := range s.Instances {
			s.wantPick(box.Transform.Position.Add(geom.Vec3{Z: 0.5}), uint32(16_000_000+index))
		}
		s.wantPick(origin.Add(geom.V(0, 5, -20)), 0)
		if s.draw(); differing(before, s.picture, 0) > 0 {
			t.Error("picking changed the next picture")
		}
	}
}

func TestAPickFindsPosedModelsGroundAndWater(t *testing.T) {
	s := newStudio(t)
	s.look(geom.V(0, 10, 0), -math.Pi/2)
	flat := view.Pose{Rotation: geom.NoRotation(), Owner: 3}
	ground := &item.Surface{
		Vertices: []item.Vertex{{Position: item.Point{-50, 0, 50}}, {Position: item.Point{50, 0, 50}}, {Position: item.Point{0, 0, -50}}},
		Indices:  []uint32{0, 1, 2},
	}
	s.Grounds = []view.Ground{{Pose: flat, Chunks: []*view.Chunk{view.NewChunk(ground)}}}
	s.Waters = []view.Water{{
		Pose:  view.Pose{Position: geom.V(-4, 1, 0), Rotation: geom.NoRotation(), Owner: 4},
		Water: &item.Water{HalfExtents: geom.V(1, 1, 1), Visibility: 5},
	}}
	s.add(view.Box, geom.V(0, 1, 0), geom.V(1, 1, 1), grey(1))
	figure := &s.Instances[0]
	figure.Owner, figure.Model = 5, shape.Model(view.Box)
	geometry := figure.Model.Parts[0].Geometry
	geometry.Rigging = &view.Rigging{Bindings: make([]view.Binding, len(geometry.Vertices))}
	for index := range geometry.Rigging.Bindings {
		geometry.Rigging.Bindings[index].Weights[0] = 1
	}
	figure.Stance = &view.Stance{Reach: 6, Strike: func() (bones, weights [][4]float32) {
		return [][4]float32{{1, 0, 0, 4}, {0, 1, 0, 0}, {0, 0, 1, 0}}, nil
	}}
	s.wantPick(geom.V(4, 1.5, 0), 5)
	s.wantPick(geom.V(0, 0, 0), 3)
	s.wantPick(geom.V(-4, 2, 0), 4)
}

func TestAnOutlineGoesRoundOnlyWhatIsSifted(t *testing.T) {
	s := newStudio(t)
	for index, x := range []float64{-2, 2} {
		s.add(view.Box, geom.V(x, 0, -8), geom.V(1, 1, 0.01), grey(0.5))
		s.Instances[index].Owner = uint32(index + 1)
	}
	s.draw()
	var chosen view.Frame
	chosen.Sift(&s.Frame, func(owner uint32) bool { return owner == 2 })
	s.window.Renderer().Outline(&chosen, s.window.Picture(pictureWidth, pictureHeight), view.Color{R: 1}, 2)
	s.picture = s.window.Capture().(*image.RGBA)
	for x, want := range map[float64]bool{2.54: true, 1.46: true, 2: false, 2.8: false, -2.54: false} {
		if got := s.at(geom.V(x, 0, -8)) == (color.RGBA{255, 0, 0, 255}); got != want {
			t.Errorf("at x = %v the outline is there: %v, want %v", x, got, want)
		}
	}
}
