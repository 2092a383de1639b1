package guides

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// site is a world seen from the origin, in which physics has declared its bodies.
type site struct {
	*Survey
	t *testing.T
}

func newSite(t *testing.T) *site {
	nodes, err := world.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(nodes.Close)
	catalog := component.NewCatalog()
	if err := catalog.Add("physics", []decl.Component{{Name: bodyName, Fields: []decl.Field{
		{Name: "shape", Type: decl.String(), Default: value.String("box")},
		{Name: "mode", Type: decl.String(), Default: value.String("static")},
		{Name: "model", Type: decl.String(), Default: value.String("")},
		{Name: "trigger", Type: decl.Bool(), Default: value.Bool(false)},
		{Name: "halfExtents", Type: decl.Vector(), Default: value.Vector(geom.V(0.5, 0.5, 0.5))},
		{Name: "radius", Type: decl.Number(), Default: value.Number(0.5)},
		{Name: "height", Type: decl.Number(), Default: value.Number(2)},
	}}}); err != nil {
		t.Fatal(err)
	}
	return &site{NewSurvey(nodes, catalog, nil), t}
}

func (s *site) add(position, scale geom.Vec3, components ...table.Component) world.Node {
	node, err := s.world.Create(&world.Blueprint{Position: position, Scale: scale, Record: table.Record{Name: "Node", Components: components}})
	if err != nil {
		s.t.Fatal(err)
	}
	return node
}

func (s *site) look(colliders bool) {
	s.Look(&lens.Sight{Camera: view.DefaultCamera(), Width: 800, Height: 600}, Options{Markers: true, Colliders: colliders, Selected: func(uint32) bool { return false }})
}

func given(name, field, text string) table.Component {
	return table.Component{Name: name, Fields: value.Table(value.Named(field, value.String(text)))}
}

func TestAColliderIsOutlinedAtTheSizeThatPhysicsGivesIt(t *testing.T) {
	for shape, want := range map[string]geom.Vec3{
		"box": geom.V(2, 6, 4), "sphere": geom.V(6, 6, 6), "capsule": geom.V(4, 12, 4), "hull": geom.V(2, 12, 4), "mesh": geom.V(2, 12, 4),
	} {
		s := newSite(t)
		s.add(geom.Vec3{}, geom.V(2, 6, -4), given(bodyName, "shape", shape), given(component.MeshName, "primitive", "capsule"))
		if s.look(false); len(s.Lines) > 0 {
			t.Errorf("%s: it is outlined though it is not selected", shape)
		}
		s.look(true)
		var bounds geom.AABB
		for _, line := range s.Lines {
			bounds = bounds.Union(geom.AABB{Min: line.From, Max: line.From})
		}
		if bounds.Size().Distance(want) > 0.2 {
			t.Errorf("%s: its size is %v, want %v", shape, bounds.Size(), want)
		}
	}
}

func TestOnlyNodesInSightWithNothingToShowHaveMarkers(t *testing.T) {
	s, one := newSite(t), geom.V(1, 1, 1)
	lamp := s.add(geom.V(0, 0, -5), one, table.Component{Name: component.PointLightName})
	s.add(geom.V(0, 0, 5), one)
	s.add(geom.V(1, 0, -5), one, table.Component{Name: component.MeshName})
	s.look(false)
	if marker, found := s.MarkerAt(lens.Pixel{X: 405, Y: 300}, 10, world.Node{}); len(s.Markers) != 1 || !found || marker.Node != lamp || marker.Kind != Light {
		t.Errorf("got %+v", s.Markers)
	}
	s.world.Destroy(lamp)
	if s.look(false); len(s.Markers) > 0 {
		t.Errorf("a destroyed node left %+v", s.Markers)
	}
}

func TestClicksReachEachOfSomeMarkersThatOverlap(t *testing.T) {
	s, one := newSite(t), geom.V(1, 1, 1)
	far, near := s.add(geom.V(0, 0, -9), one), s.add(geom.V(0, 0, -5), one)
	s.look(false)
	var marker Marker
	for _, want := range []world.Node{near, far, near} {
		if marker, _ = s.MarkerAt(lens.Pixel{X: 400, Y: 300}, 10, marker.Node); marker.Node != want {
			t.Errorf("got %v, want %v", marker.Node, want)
		}
	}
}

func TestOfTooManyMarkersTheNearestAreKept(t *testing.T) {
	s := newSite(t)
	for _, depth := range rand.New(rand.NewPCG(3, 4)).Perm(10 * maxMarkers) {
		s.add(geom.V(0, 0, -float64(depth+1)), geom.V(1, 1, 1))
	}
	if s.look(false); len(s.Markers) != maxMarkers || s.Markers[0].distance != maxMarkers*maxMarkers {
		t.Errorf("got %d, from %+v", len(s.Markers), s.Markers[0])
	}
}

func TestAHullHoldsEveryPointAndShowsNoDiagonals(t *testing.T) {
	if edges := new(wires).of(source{primitive: view.Box, hull: true}, nil); len(edges) != 12 {
		t.Errorf("a box has %d edges", len(edges))
	}
	if edges := new(wires).of(source{primitive: view.Plane, hull: true}, nil); len(edges) != 0 {
		t.Errorf("a plane has a hull of %d edges", len(edges))
	}
	random := rand.New(rand.NewPCG(1, 2))
	points := make([]geom.Vec3, 200)
	for index := range points {
		points[index] = geom.V(random.NormFloat64(), random.NormFloat64(), 9*random.NormFloat64())
	}
	faces := hullOf(points)
	for _, point := range points {
		outside := math.Inf(-1)
		for _, face := range faces {
			outside = max(outside, face.normal().Dot(point.Sub(face[0])))
		}
		if len(faces) == 0 || outside > 1e-4 {
			t.Fatalf("%v is %v outside %d faces", point, outside, len(faces))
		}
	}
}

func TestTheGridStaysOnWholeCellsBelowAnEyeFarOut(t *testing.T) {
	for height, cell := range map[float64]float64{2: 1, 400: 100} {
		eye := geom.V(1e8+0.3, height, -7.7)
		lines := AppendGrid(nil, eye)
		nearest := math.Inf(1)
		for _, line := range lines {
			nearest = min(nearest, line.From.Distance(geom.V(eye.X, 0, eye.Z)))
			if math.Mod(line.From.X, cell) != 0 || math.Mod(line.From.Z, cell) != 0 || line.From.Y != 0 {
				t.Fatalf("from %v m up, a line starts at %v", height, line.From)
			}
		}
		if nearest > 2*cell {
			t.Errorf("from %v m up, the nearest line is %v m away", height, nearest)
		}
	}
}
