//go:build cgo

package render_test

import (
	"image/color"
	"math"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// plot returns a level square of ground about a point. Its edge toward -X has the first slot, and that toward +X the second.
func plot(centre geom.Vec3, half float32, left, right uint8) *view.Chunk {
	surface := &item.Surface{Origin: centre, Indices: []uint32{0, 2, 1, 1, 2, 3}}
	for corner, position := range []item.Point{{-half, 0, -half}, {half, 0, -half}, {-half, 0, half}, {half, 0, half}} {
		surface.Vertices = append(surface.Vertices, item.Vertex{Position: position, Normal: [3]int8{0, 127, 0}, Slot: []uint8{left, right}[corner%2]})
	}
	return view.NewChunk(surface)
}

func (s *studio) addChunks(chunks ...*view.Chunk) *view.Ground {
	s.Grounds = []view.Ground{{Pose: view.Pose{Rotation: geom.NoRotation()}, Palette: view.Palette{{Color: grey(0.7)}}, Chunks: chunks}}
	return &s.Grounds[0]
}

func (s *studio) addProp(position geom.Vec3, scale float32, levels ...view.PropLevel) *view.Props {
	source := &item.Props{Origin: position, Copies: []item.Prop{{Scale: scale, Tint: item.Point{1, 1, 0.5}}}}
	s.Props = []view.Props{{Pose: view.Pose{Rotation: geom.NoRotation()}, Levels: levels, CastsShadow: true, Patches: view.NewPatches(source)}}
	return &s.Props[0]
}

func TestSlotsBlendAcrossATriangleAndPaintCoversThem(t *testing.T) {
	s := newStudio(t)
	s.lookDown(9)
	painted := plot(geom.V(4, 0, 0), 1, 1, 1)
	for index := range painted.Vertices {
		painted.Vertices[index].Paint = [4]uint8{10, 120, 200, 255}
	}
	ground := s.addChunks(plot(geom.V(-4, 0, 0), 1, 32, 32), plot(geom.Vec3{}, 2, 1, 32), painted)
	ground.Palette[1].Color, ground.Palette[32].Color = view.Color{R: 1}, view.Color{G: 1}
	for _, name := range []string{"without textures", "beside a texture"} {
		s.draw()
		s.expect(name, geom.V(-4, 0, 0), green)
		s.expect(name, geom.V(0, 0, 1), color.RGBA{R: 187, G: 188, A: 255})
		s.expect(name, geom.V(4, 0, 0), color.RGBA{10, 120, 200, 255})
		ground.Palette[5] = view.Soil{Texture: quarters(view.TileSide), Tile: 1}
	}
}

func TestATextureStaysOnItsGroundWhereverTheNodeAndTheChunkAre(t *testing.T) {
	s := newStudio(t)
	s.lightFlatly()
	soil := view.Soil{Color: grey(1), Texture: quarters(view.TileSide), Tile: 5}
	for _, out := range []float64{0, 1e8} {
		origin := geom.V(out, -out, out)
		ground := s.addChunks(plot(origin, 9, 7, 7))
		ground.Palette[3] = view.Soil{Texture: quarters(view.TileSide), Tile: 1}
		ground.Palette[7] = soil
		ground.Pose = view.Pose{Position: geom.V(-3*out, 1, 2), Rotation: geom.Angles{Yaw: 0.7}.Quat()}
		place := func(x, y, z float64) geom.Vec3 {
			return ground.Position.Add(ground.Rotation.Rotate(origin.Add(geom.V(x, y, z))))
		}
		for _, aside := range []float64{0, 9} {
			s.look(place(aside, 20, 0), -math.Pi/2)
			s.draw()
			s.expect("top left", place(2.2, 0, 2.2), red)
			s.expect("top right", place(2.8, 0, 2.2), green)
			s.expect("bottom left, a repeat away", place(-2.8, 0, 2.8), blue)
		}
	}
}

func TestATextureStandsUprightOnAWall(t *testing.T) {
	s := newStudio(t)
	s.lightFlatly()
	wall := plot(geom.Vec3{}, 2, 0, 0).Surface
	for index := range wall.Vertices {
		flat := wall.Vertices[index].Position
		wall.Vertices[index] = item.Vertex{Position: item.Point{flat[0], -flat[2], 0}, Normal: [3]int8{0, 0, 127}}
	}
	s.addChunks(view.NewChunk(wall)).Palette[0] = view.Soil{Color: grey(1), Texture: quarters(view.TileSide), Tile: 2}
	s.look(geom.V(0, 0, 5), 0)
	s.draw()
	if top, bottom := s.at(geom.V(0.5, 1.5, 0)), s.at(geom.V(0.5, 0.5, 0)); top.R < 200 || top.B > 2 || bottom.B < 200 || bottom.R > 2 {
		t.Errorf("the top is %v and the bottom %v, want red over blue", top, bottom)
	}
}

func TestGroundAndPropsCastAndTakeShadowsInTheFrameThatTheyCome(t *testing.T) {
	s := newStudio(t)
	s.Light.Direction = geom.V(0, 1, 0)
	s.look(geom.V(0, 4, 8), -0.4)
	ground := s.addChunks(plot(geom.Vec3{}, 20, 0, 0), plot(geom.V(0, 0, 900), 20, 0, 0))
	props := s.addProp(geom.V(3, 0.5, 0), 1, view.PropLevel{Model: shape.Model(view.Box), Distance: 99})
	spots := []geom.Vec3{geom.V(-3, 0, 0), geom.V(3, 1, 0), {}}
	if counts := s.draw(); counts.Chunks != 1 || counts.Props != 1 || counts.Triangles != 2+12 {
		t.Errorf("got %+v", counts)
	}
	lit := []color.RGBA{s.at(spots[0]), s.at(spots[1]), s.at(spots[2])}
	ground.Chunks = append(ground.Chunks, plot(geom.V(-3, 50, 0), 1, 0, 0), plot(geom.V(3, 50, 0), 1, 0, 0))
	props.Patches = append(props.Patches, view.NewPatches(&item.Props{Origin: geom.V(0, 50, 0), Copies: []item.Prop{{Scale: 2}}})...)
	s.draw()
	for index, spot := range spots {
		if gap(s.at(spot), lit[index]) < 60 {
			t.Errorf("%v was %v and is %v", spot, lit[index], s.at(spot))
		}
	}
}

func TestLevelsShareOutAPropsPixelsAsItRecedes(t *testing.T) {
	s := newStudio(t)
	s.lookDown(0)
	levels := []view.PropLevel{{Model: card(view.Finish{Color: [4]float32{1, 0, 0, 1}}), Distance: 20}, {Model: card(view.Finish{Color: [4]float32{0, 0, 1, 1}}), Distance: 40}}
	s.addProp(geom.Vec3{}, 100, levels...).Fade = 8
	tinted := color.RGBA{B: 188, A: 255}
	for distance, want := range map[float64][2]float64{11: {1, 0}, 14: {0.75, 0.25}, 18: {0.25, 0.75}, 25: {0, 1}, 36: {0, 0.5}, 41: {0, 0}} {
		s.look(geom.V(0, distance, 0), -math.Pi/2)
		s.draw()
		pixels := s.shares()
		if math.Abs(pixels[red]-want[0]) > 0.01 || math.Abs(pixels[tinted]-want[1]) > 0.01 || want[0] > 0 && pixels[black] > 0 {
			t.Errorf("at %v m: %v, want %v", distance, pixels, want)
		}
	}
}

func TestAPropLooksLikeANodeInTheSamePlace(t *testing.T) {
	s := newStudio(t)
	s.Light.Shadows = false
	pose := view.Pose{Position: geom.V(1e8, 0, 0), Rotation: geom.Angles{Yaw: 1, Roll: 0.3}.Quat()}
	origin, turn := geom.V(0, 6e6, 0), geom.Angles{Pitch: 0.7, Yaw: 0.2}.Quat()
	place := pose.Position.Add(pose.Rotation.Rotate(origin.Add(geom.V(1, 2, 3))))
	s.look(place.Add(geom.V(0, 0, 5)), 0)
	box := shape.Model(view.Box)
	s.addModel(box, place).Transform = geom.Transform{Position: place, Rotation: pose.Rotation.Mul(turn), Scale: geom.V(2, 2, 2)}
	s.draw()
	want := s.picture
	prop := item.Prop{Position: item.Point{1, 2, 3}, Scale: 2, Tint: item.Point{1, 1, 1}}
	prop.Rotation = [4]float32{float32(turn.X), float32(turn.Y), float32(turn.Z), float32(turn.W)}
	s.Instances = nil
	s.Props = []view.Props{{Pose: pose, Levels: []view.PropLevel{{Model: box, Distance: 50}}, Patches: view.NewPatches(&item.Props{Origin: origin, Copies: []item.Prop{prop}})}}
	if s.draw(); differing(want, s.picture, 2) > 20 {
		t.Errorf("%d pixels differ", differing(want, s.picture, 2))
	}
}

func TestReplacedChunksGiveTheirBuffersBack(t *testing.T) {
	s := newStudio(t)
	s.lookDown(5)
	const edits = 120
	for range edits {
		s.addChunks(plot(geom.Vec3{}, 1, 0, 0))
		s.window.Draw(&s.Frame)
		runtime.GC()
	}
	buffers := 0
	for name := range uint32(4 * edits) {
		if gl.IsBuffer(name) {
			buffers++
		}
	}
	if buffers > edits/2 {
		t.Errorf("%d buffers are left after %d edits", buffers, edits)
	}
}

func TestABlendedPropShowsAsManyPixelsAsItsAlphaSays(t *testing.T) {
	s := newStudio(t)
	s.lookDown(9)
	s.addProp(geom.Vec3{}, 100, view.PropLevel{Model: card(view.Finish{Color: [4]float32{1, 0, 0, 0.25}, Alpha: view.Blended}), Distance: 20})
	s.draw()
	if shares := s.shares(); math.Abs(shares[red]-0.25) > 0.01 {
		t.Errorf("got %v, want a quarter red", shares)
	}
}

// shares returns how much of the picture each colour covers.
func (s *studio) shares() map[color.RGBA]float64 {
	pixels := map[color.RGBA]float64{}
	for index := range pictureWidth * pictureHeight {
		pixels[s.picture.RGBAAt(index%pictureWidth, index/pictureWidth)] += 1.0 / (pictureWidth * pictureHeight)
	}
	return pixels
}
