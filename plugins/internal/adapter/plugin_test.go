package adapter

import (
	"encoding/json"
	"iter"
	"log/slog"
	"math"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver/native"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

type testNode struct {
	handle    sdk.Node
	transform geom.Transform
	motion    sdk.Motion
	fields    decl.Values
}

// A stage stands in for the host: it owns the nodes, and applies what is reported.
type stage struct {
	test    *testing.T
	plugin  Plugin
	nodes   []*testNode
	reports int
}

func (s *stage) Gravity() geom.Vec3                     { return geom.Vec3{Y: -9.81} }
func (s *stage) Name(sdk.Node) string                   { return "Test" }
func (s *stage) Transform(node sdk.Node) geom.Transform { return s.nodes[node.Index].transform }
func (s *stage) Motion(node sdk.Node) sdk.Motion        { return s.nodes[node.Index].motion }

func (s *stage) Listens(sdk.Node) bool                       { return false }
func (s *stage) Remote(sdk.Node) bool                        { return false }
func (s *stage) Alive(sdk.Node) bool                         { return true }
func (s *stage) Enabled(sdk.Node) bool                       { return true }
func (s *stage) Layer(sdk.Node) string                       { return "" }
func (s *stage) Parent(sdk.Node) sdk.Node                    { return sdk.Node{} }
func (s *stage) Children(sdk.Node) iter.Seq[sdk.Node]        { return func(func(sdk.Node) bool) {} }
func (s *stage) LocalTransform(node sdk.Node) geom.Transform { return s.Transform(node) }

func (s *stage) Component(node sdk.Node, name string) (decl.Values, bool) {
	return s.nodes[node.Index].fields, name == rigidBodyName
}

// Write takes the plugin's log, in which any line is a failure.
func (s *stage) Write(line []byte) (int, error) {
	s.test.Errorf("the plugin logged %s", line)
	return len(line), nil
}

func backend() Backend {
	return Backend{Name: "bulkhead-physics", Open: func(decl.Values) (solver.World, error) { return native.Open(physics.Options{Threads: 1}) }}
}

func newStage(test *testing.T) *stage {
	s := &stage{test: test, plugin: Plugin{Backend: backend()}}
	s.restart()
	s.add(`{"mode": "static", "halfExtents": [50, 1, 50]}`, geom.Vec3{Y: -1})
	return s
}

func (s *stage) restart() {
	if err := s.plugin.start(s, slog.New(slog.NewTextHandler(s, nil)), decl.Values{}); err != nil {
		s.test.Fatal(err)
	}
	for _, node := range s.nodes {
		s.plugin.NodeChanged(node.handle, sdk.Added)
	}
}

func (s *stage) parse(fields string) decl.Values {
	var given value.Value
	if err := json.Unmarshal([]byte(fields), &given); err != nil {
		s.test.Fatal(err)
	}
	checked, err := decl.Check(declareRigidBody().Fields, given)
	if err != nil {
		s.test.Fatal(err)
	}
	return checked
}

func (s *stage) add(fields string, position geom.Vec3) *testNode {
	node := &testNode{handle: sdk.Node{Index: uint32(len(s.nodes)), Generation: 7}, transform: geom.Identity(), fields: s.parse(fields)}
	node.transform.Position = position
	s.nodes = append(s.nodes, node)
	s.plugin.NodeChanged(node.handle, sdk.Added)
	return node
}

func (s *stage) apply(body sdk.Body) {
	s.reports++
	node := s.nodes[body.Node.Index]
	node.motion, node.transform.Position = body.Motion, body.Position
	if body.Flags&sdk.BodyKeepsRotation == 0 {
		node.transform.Rotation = body.Rotation
	}
}

func (s *stage) run(ticks int, forces ...sdk.Force) {
	for range ticks {
		s.reports = 0
		s.plugin.solve(1.0/60, forces, s.apply)
	}
}

func (s *stage) near(name string, got, want, tolerance float64) {
	s.test.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		s.test.Errorf("%s = %v, want %v ± %v", name, got, want, tolerance)
	}
}

func (s *stage) raycast(caller sdk.Node, origin, direction geom.Vec3, options value.Value) (value.Value, error) {
	function := rayFunctions()[0].Function
	arguments, err := function.Bind([]value.Value{value.Vector(origin), value.Vector(direction), value.Number(20), options})
	if err != nil {
		return value.Value{}, err
	}
	results, err := s.plugin.Answer(&sdk.Call{Function: function.Name, Caller: caller, Arguments: arguments})
	if err != nil {
		return value.Value{}, err
	}
	return results[0], nil
}

func TestTheManifestIsValid(t *testing.T) {
	manifest := (&Plugin{Backend: backend()}).Declare()
	if err := manifest.Validate(); err != nil {
		t.Error(err)
	}
}

func TestABoxFallsLandsSleepsAndIsThenNotReported(t *testing.T) {
	s := newStage(t)
	box := s.add(`{}`, geom.Vec3{Y: 10})
	s.run(60)
	s.near("vy", box.motion.Velocity.Y, -9.81, 1e-9)
	s.near("allocations", testing.AllocsPerRun(10, func() { s.run(1) }), 0, 0)
	s.run(120)
	s.near("y", box.transform.Position.Y, 0.5, 0.002)
	up := geom.Vec3{Y: 1}
	if want := (sdk.Motion{Up: up, GroundNormal: up, Flags: sdk.BodyGrounded | sdk.BodyAsleep}); box.motion != want {
		t.Errorf("motion = %+v, want %+v", box.motion, want)
	}
	if s.reports != 0 || !s.plugin.world.Idle() {
		t.Errorf("%d bodies are still reported", s.reports)
	}
}

func TestShapesScaleWithTheirNode(t *testing.T) {
	for _, want := range []struct {
		fields string
		scale  geom.Vec3
		height float64
	}{
		{`{}`, geom.V(4, -3, 4), 1.5},
		{`{}`, geom.V(1, 0, 1), 0},
		{`{"shape": "sphere"}`, geom.V(4, 1, 2), 2},
		{`{"shape": "capsule"}`, geom.V(2, 3, 1), 3},
		{`{"shape": "capsule"}`, geom.V(4, 1, 1), 2},
	} {
		s := newStage(t)
		node := s.add(want.fields, geom.Vec3{Y: 4})
		node.transform.Scale = want.scale
		s.plugin.NodeChanged(node.handle, sdk.Scaled)
		s.run(120)
		s.near(want.fields, node.transform.Position.Y, want.height, 0.003)
	}
}

func TestACapsuleStandsWhateverItsAnglesUnlessItRotates(t *testing.T) {
	s := newStage(t)
	walker, log := s.add(`{"shape": "capsule"}`, geom.Vec3{Y: 1}), s.add(`{"shape": "capsule", "rotates": true}`, geom.V(5, 1, 0))
	tilt := geom.Angles{Pitch: 1}.Quat()
	for _, node := range []*testNode{walker, log} {
		node.transform.Rotation = tilt
		s.plugin.NodeChanged(node.handle, sdk.Turned)
	}
	s.run(120)
	s.near("the walker's y", walker.transform.Position.Y, 1, 0.003)
	s.near("the log's y", log.transform.Position.Y, 0.5, 0.003)
	if walker.transform.Rotation != tilt {
		t.Errorf("the walker's node was turned to %v", walker.transform.Rotation)
	}
}

func TestWritesAndForcesReachTheBody(t *testing.T) {
	s := newStage(t)
	box := s.add(`{"gravity": false, "mass": 2}`, geom.Vec3{Y: 5})
	s.run(60, sdk.Force{Node: box.handle, Force: geom.Vec3{X: 6}}, sdk.Force{Node: sdk.Node{Index: 99}})
	s.near("vx", box.motion.Velocity.X, 3, 1e-9)
	box.transform.Position, box.motion.Velocity = geom.Vec3{Y: 9}, geom.Vec3{Z: 6}
	s.plugin.NodeChanged(box.handle, sdk.Moved|sdk.VelocitySet)
	s.run(10)
	s.near("the distance from its place", box.transform.Position.Distance(geom.V(0, 9, 1)), 0, 1e-9)
	box.motion.Flags |= sdk.BodyAsleep
	s.plugin.NodeChanged(box.handle, sdk.AsleepSet)
	s.run(1)
	s.near("the sleeper's speed", box.motion.Velocity.Length(), 0, 0)
	box.fields = s.parse(`{}`)
	s.plugin.NodeChanged(box.handle, sdk.RecordChanged)
	s.run(30)
	s.near("vy with gravity on", box.motion.Velocity.Y, -9.81/2, 1e-9)
}

func TestAWrittenKinematicPoseCarriesARider(t *testing.T) {
	s := newStage(t)
	lift, rider := s.add(`{"mode": "kinematic"}`, geom.Vec3{Y: 2}), s.add(`{}`, geom.Vec3{Y: 3})
	for range 60 {
		lift.transform.Position.Y += 0.05
		s.plugin.NodeChanged(lift.handle, sdk.Moved)
		s.run(1)
	}
	s.near("the rider's vy", rider.motion.Velocity.Y, 3, 0.01)
	s.near("the rider's y", rider.transform.Position.Y, 6, 0.01)
}

func TestARestartCarriesOnFromTheNodes(t *testing.T) {
	s := newStage(t)
	resting, falling := s.add(`{}`, geom.Vec3{Y: 0.5}), s.add(`{}`, geom.V(3, 100, 0))
	s.run(60)
	before := *resting
	s.restart()
	s.run(60)
	s.near("vy", falling.motion.Velocity.Y, -2*9.81, 1e-9)
	if resting.motion != before.motion || resting.transform != before.transform {
		t.Errorf("the sleeper changed to %+v and %+v", resting.transform, resting.motion)
	}
}

func TestRaysSkipTheCallerAndWhatIsIgnoredOrRemoved(t *testing.T) {
	s := newStage(t)
	floor, ball := s.nodes[0].handle, s.add(`{"shape": "sphere"}`, geom.Vec3{Y: 5}).handle
	expect := func(caller sdk.Node, options value.Value, want sdk.Node, distance float64) {
		t.Helper()
		hit, err := s.raycast(caller, geom.Vec3{Y: 9}, geom.Vec3{Y: -1}, options)
		if err != nil || hit.Get("node").Node() != want || hit.Get("distance").Number() != distance {
			t.Errorf("with %v the ray gave %v, %v", options, hit, err)
		}
	}
	expect(sdk.Node{}, value.Value{}, ball, 3.5)
	expect(ball, value.Value{}, floor, 9)
	expect(sdk.Node{}, value.NodeRef(ball), floor, 9)
	expect(sdk.Node{}, value.Table(value.Named("ignore", value.List(value.NodeRef(ball), value.NodeRef(floor)))), sdk.Node{}, 0)
	s.plugin.NodeRemoved(ball)
	expect(sdk.Node{}, value.Value{}, floor, 9)
	if _, err := s.raycast(sdk.Node{}, geom.Vec3{}, geom.Vec3{}, value.Value{}); err == nil || !strings.Contains(err.Error(), "direction") {
		t.Errorf("a ray with no direction gave %v", err)
	}
}
