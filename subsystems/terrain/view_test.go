package terrain

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

func TestLevelsMeetWithoutCracks(t *testing.T) {
	for name, land := range lands() {
		t.Run(name, func(t *testing.T) {
			field := New(land, strata())
			roughen(t, field, 36, func(Result) {})
			view, screen := watch(field)
			view.Update(top(field).Add(geom.V(61, 3, -20)), always)
			levels := map[int]bool{}
			for chunk := range screen.meshes {
				levels[chunk.Level] = true
			}
			if len(levels) < 2 {
				t.Fatalf("only the levels %v are shown", levels)
			}
			screen.requireClosed(t)
		})
	}
}

func TestADigWhereEightChunksMeetLeavesTwoTrianglesOnEveryEdge(t *testing.T) {
	for _, corner := range []geom.Vec3{{}, geom.V(-32, 0, -32), geom.V(-32.2, -0.3, 31.9)} {
		field := New(flat(), nil)
		view, screen := watch(field)
		view.Update(corner, always)
		view.Edited(edit(t, field, Lower, corner, 5.3).Redrawn)
		view.Update(corner, times(0))
		screen.requireClosed(t)
		lowest := 0.0
		for edge, count := range screen.edges() {
			if count != 1 {
				t.Fatalf("the edge %v has %d triangles on each side", edge, count)
			}
			if edge[0].Distance(corner) < 6 {
				lowest = min(lowest, edge[0].Y-corner.Y)
			}
		}
		if lowest > -5.2 {
			t.Errorf("the pit shows to a depth of %v", lowest)
		}
	}
}

func TestTheScreenStaysClosedWhileTheEyeMovesAndDigs(t *testing.T) {
	field := New(Land{Shape: Hills, Extent: 90, Depth: 12, Relief: 9, HillSize: 48}, strata())
	view, screen := watch(field)
	eye, frame := geom.V(-60, 5, -60), 0
	view.Update(eye, always)
	roughen(t, field, 18, func(result Result) {
		view.Edited(result.Redrawn)
		eye = eye.Add(geom.V(7, 0, 6))
		view.Update(eye, times(4))
		if frame++; frame%3 == 0 {
			screen.requireClosed(t)
		}
	})
	view.Update(eye, always)
	fresh, want := watch(field)
	fresh.Update(view.current.eye, always)
	if !reflect.DeepEqual(screen.meshes, want.meshes) {
		t.Errorf("the screen has %d chunks, which differ from the %d of a fresh view", len(screen.meshes), len(want.meshes))
	}
	if view.Close(); len(screen.meshes) > 0 {
		t.Errorf("closing left %v", slices.Collect(maps.Keys(screen.meshes)))
	}
}

func TestRockThatIsAddedAndTakenAwayIsHiddenAgain(t *testing.T) {
	field, place := New(flat(), nil), geom.V(8, 72, 8)
	view, screen := watch(field)
	view.Update(place, always)
	before := len(screen.meshes)
	for _, step := range []struct {
		mode   Mode
		radius float64
		extra  int
	}{{Raise, 1.5, 1}, {Lower, 20, 0}} {
		view.Edited(edit(t, field, step.mode, place, step.radius).Redrawn)
		if view.Update(place, always); len(screen.meshes) != before+step.extra {
			t.Errorf("%d chunks are shown, want %d", len(screen.meshes), before+step.extra)
		}
	}
}

func TestTheNearestChunksComeFirst(t *testing.T) {
	eye := geom.V(40, 2, 40)
	view, screen := watch(New(lands()["hills"], nil))
	if view.Update(eye, times(20)) || len(screen.order) == 0 {
		t.Fatalf("20 chunks finished the view, or showed only %d", len(screen.order))
	}
	view.Update(eye, always)
	distances := make([]float64, len(screen.order))
	for index, chunk := range screen.order {
		distances[index] = gap(chunk.space().AABB(), eye)
	}
	if !slices.IsSorted(distances) {
		t.Errorf("chunks came at the distances %v", distances)
	}
}

func TestTrianglesFaceTheAirAndLieOnTheSurface(t *testing.T) {
	field := New(lands()["planet"], strata())
	view, screen := watch(field)
	view.Update(top(field), always)
	total, folded := 0, 0
	for chunk, mesh := range screen.meshes {
		for triangle := range slices.Chunk(mesh.Indices, 3) {
			vertex := mesh.Vertices[triangle[0]]
			a, b, c := vertex.Position.Vec3(), mesh.Vertices[triangle[1]].Position.Vec3(), mesh.Vertices[triangle[2]].Position.Vec3()
			place, cell := a.Add(chunk.Origin()), float64(int(1)<<chunk.Level)
			if off := field.land.distance(place); max(off, -off) > cell/2 || vertex.Slot != 1 {
				t.Fatalf("a vertex of %v at %v is %v off the surface and has the slot %d", chunk, place, off, vertex.Slot)
			}
			if total++; b.Sub(a).Cross(c.Sub(a)).Dot(place) < 0 {
				folded++
			}
		}
	}
	// A quad on a saddle can be a bow tie, which neither diagonal unfolds.
	if folded > total/10000 {
		t.Errorf("%d of %d triangles face the rock", folded, total)
	}
}

func TestMeshingAllocatesNothing(t *testing.T) {
	var mesher Mesher
	field := New(lands()["hills"], strata())
	edit(t, field, Lower, geom.V(9, 0, 9), 5)
	if count := testing.AllocsPerRun(3, func() { mesher.Mesh(field, Chunk{Key: Point{0, -1, 0}}, &Neighbours{}) }); count > 0 {
		t.Errorf("meshing allocated %v times", count)
	}
}

func BenchmarkMesh(b *testing.B) {
	for name, land := range lands() {
		b.Run(name, func(b *testing.B) {
			var mesher Mesher
			field := New(land, strata())
			view, screen := watch(field)
			view.Update(top(field), always)
			chunks := slices.DeleteFunc(screen.order, func(chunk Chunk) bool { return chunk.Level > 0 })
			for index := 0; b.Loop(); index++ {
				mesher.Mesh(field, chunks[index%len(chunks)], &Neighbours{})
			}
		})
	}
}

// BenchmarkRemesh leaves out working out the land's distances, as meshing after an edit does, but makes every vertex anew.
func BenchmarkRemesh(b *testing.B) {
	var mesher Mesher
	field := New(lands()["planet"], strata())
	pit := top(field).Add(geom.V(16, -2, 16))
	edit(b, field, Lower, pit, 8)
	for b.Loop() {
		field.recent.forgetVertices()
		if mesh := mesher.Mesh(field, Chunk{Key: nets.Floor(pit).Down(chunkPower)}, &Neighbours{}); len(mesh.Indices) < 3*2*ChunkSide*ChunkSide/2 {
			b.Fatalf("the chunk has only %d triangles", len(mesh.Indices)/3)
		}
	}
}

func BenchmarkDig(b *testing.B) {
	field := New(lands()["hills"], strata())
	view, _ := watch(field)
	view.Update(geom.Vec3{}, always)
	for index := 0; b.Loop(); index++ {
		sin, cos := geom.Sincos(float64(index) / 50)
		view.Edited(edit(b, field, Lower, geom.V(25*cos, -float64(index%5000)/200, 25*sin), 2.5).Redrawn)
		view.Update(geom.Vec3{}, always)
	}
}
