package adapter

import (
	"encoding/json"
	"log/slog"
	"maps"
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const testBudget = 100

var (
	landNode = sdk.Node{Index: 1, Generation: 1}
	roofNode = sdk.Node{Index: 2, Generation: 1}
)

// A stage stands in for the host. Its terrain is level with the node Land, less
// depth, and its one static body is a square roof 8 m across.
type stage struct {
	test        *testing.T
	plugin      Plugin
	places      map[sdk.Node]geom.Vec3
	depth       float64
	terrainLost bool
	items       map[string]item.Item
	rays, posts int
}

func newStage(test *testing.T) *stage {
	s := &stage{test: test, places: map[sdk.Node]geom.Vec3{landNode: {}, roofNode: {X: 500, Y: 5}}, items: map[string]item.Item{}}
	s.plugin.start(s, s, slog.New(slog.NewTextHandler(s, nil)), testBudget)
	s.plugin.NodeChanged(landNode, sdk.Added)
	s.plugin.NodeChanged(roofNode, sdk.Added)
	s.announce(0)
	return s
}

func (s *stage) announce(revision uint64, edits ...geom.AABB) {
	s.plugin.ItemChanged(terrainSlot, "land", &item.Field{Node: landNode, Voxel: 1, Bounds: geom.AABB{}.Expand(200), Revision: revision, Edits: edits})
}

func (s *stage) Alive(node sdk.Node) bool                    { return !node.IsZero() }
func (s *stage) Enabled(node sdk.Node) bool                  { return !node.IsZero() }
func (s *stage) Camera() sdk.Node                            { return sdk.Node{} }
func (s *stage) Find(string) sdk.Node                        { return landNode }
func (s *stage) Name(sdk.Node) string                        { return "" }
func (s *stage) ShownTransform(node sdk.Node) geom.Transform { return s.Transform(node) }
func (s *stage) Mesh(string) (*sdk.Mesh, error)              { return &sdk.Mesh{}, nil }
func (s *stage) Withdraw(key string)                         { delete(s.items, key) }

func (s *stage) Transform(node sdk.Node) geom.Transform {
	placed := geom.Identity()
	placed.Position = s.places[node]
	return placed
}

func (s *stage) Component(node sdk.Node, name string) (decl.Values, bool) {
	if node == roofNode && name == bodyComponent {
		return decl.Read(nil, value.Table(value.Named("mode", value.String("static")), value.Named("halfExtents", value.Vector(geom.V(4, 0.1, 4))))), true
	}
	return decl.Values{}, node == landNode && name == terrainComponent
}

func (s *stage) CastRays(slot string, rays []sdk.Ray, hits []sdk.Hit) error {
	if slot == terrainSlot && s.terrainLost {
		return sdk.ErrNoPlugin
	}
	for index, ray := range rays {
		hits[index] = sdk.Hit{}
		if slot == terrainSlot {
			s.rays++
			hits[index] = sdk.Hit{Node: landNode, Distance: ray.Origin.Y - s.places[landNode].Y + s.depth, Normal: geom.V(0, 1, 0)}
		} else if offset := ray.Origin.Sub(s.places[roofNode]); max(math.Abs(offset.X), math.Abs(offset.Z)) < 4 && offset.Y <= ray.Reach {
			hits[index] = sdk.Hit{Node: roofNode, Distance: offset.Y, Normal: geom.V(0, 1, 0)}
		}
	}
	return nil
}

func (s *stage) Publish(key string, published item.Item) error {
	s.posts++
	data, err := item.Encode(published)
	if err == nil {
		s.items[key], err = item.Decode(data)
	}
	return err
}

// Write takes the plugin's log, in which any line is a failure.
func (s *stage) Write(line []byte) (int, error) {
	s.test.Errorf("the plugin logged %s", line)
	return len(line), nil
}

func (s *stage) create(rule string) {
	var given value.Value
	if err := json.Unmarshal([]byte(rule), &given); err != nil {
		s.test.Fatal(err)
	}
	function := declareCreate()
	arguments, err := function.Bind([]value.Value{given})
	if err == nil {
		_, err = s.plugin.Answer(&sdk.Call{Function: function.Name, Script: 1, Arguments: arguments})
	}
	if err != nil {
		s.test.Fatal(err)
	}
}

// look draws frames until all has arrived, and returns how many rays that took.
func (s *stage) look() (rays int) {
	for unfinished := true; unfinished; rays += s.rays {
		s.rays = 0
		if unfinished = s.plugin.keepViews(s.places[landNode]); s.rays > testBudget {
			s.test.Fatalf("%d rays in one frame", s.rays)
		}
	}
	return rays
}

// heights counts the drawn props at each height.
func (s *stage) heights() map[float64]int {
	counts := map[float64]int{}
	for _, published := range s.items {
		if patch, drawn := published.(*item.Props); drawn {
			for _, prop := range patch.Copies {
				counts[math.Round(patch.Origin.Y+float64(prop.Position[1]))]++
			}
		}
	}
	return counts
}

func (s *stage) wantHeights(want map[float64]int) {
	s.test.Helper()
	if s.look(); !maps.Equal(s.heights(), want) {
		s.test.Errorf("props stand at %v, want %v", s.heights(), want)
	}
}

// lawn has 16 chunks of 24 props.
const lawn = `{"asset": "box", "halfX": 32, "halfZ": 32`

func TestFieldsShareOneBudgetAndLeaveWithTheirScript(t *testing.T) {
	s := newStage(t)
	for range 5 {
		s.create(lawn + `, "collider": true}`)
	}
	s.wantHeights(map[float64]int{0: 5 * 384})
	if s.plugin.ScriptEnded(1); len(s.items) > 0 {
		t.Errorf("%d items are left", len(s.items))
	}
}

func TestPatchesCarrySortedBandsAndAShadeForEachProp(t *testing.T) {
	s := newStage(t)
	s.create(`{"lod": [{"asset": "far.glb", "distance": 90}, {"asset": "near.glb", "distance": 30}], "fade": 5, "tint": [1, 0.5, 0], "shade": 0.2}`)
	s.look()
	darkest, lightest := float32(1), float32(1)
	for _, published := range s.items {
		patch := published.(*item.Props)
		if patch.Levels[0].Model != "near.glb" || patch.Levels[1].Distance != 90 || patch.Fade != 5 {
			t.Fatalf("got %v and a fade of %g", patch.Levels, patch.Fade)
		}
		for _, prop := range patch.Copies {
			darkest, lightest = min(darkest, prop.Tint[0]), max(lightest, 2*prop.Tint[1])
		}
	}
	if darkest < 0.8 || darkest > 0.81 || lightest < 1.19 || lightest > 1.2 {
		t.Errorf("shades run from %g to %g", darkest, lightest)
	}
}

func TestDrawnPropsFollowADigAndARoof(t *testing.T) {
	s := newStage(t)
	s.create(lawn + `}`)
	s.look()
	// All the ground sinks, so only the props that the edit's box reaches are seen to.
	s.depth = 3
	s.announce(1, geom.AABB{}.Expand(3))
	if rays := s.look(); rays == 0 || rays > 50 || s.heights()[-3] != rays {
		t.Errorf("%d rays left props at %v", rays, s.heights())
	}
	s.announce(9)
	s.wantHeights(map[float64]int{-3: 384})

	s.places[roofNode] = geom.V(10, 5, 10)
	s.plugin.NodeChanged(roofNode, sdk.Moved)
	if rays := s.look(); rays > 50 || s.heights()[5] == 0 {
		t.Errorf("%d rays left props at %v", rays, s.heights())
	}
	s.places[roofNode] = geom.V(500, 5, 0)
	s.plugin.NodeChanged(roofNode, sdk.Moved)
	s.wantHeights(map[float64]int{-3: 384})
}

func TestMovingAParentCostsNothingForItsProps(t *testing.T) {
	s := newStage(t)
	s.places[roofNode] = geom.V(10, 5, 10)
	s.create(lawn + `, "parent": "Land", "collider": "box"}`)
	s.look()
	s.posts, s.rays = 0, 0
	for _, node := range []sdk.Node{landNode, roofNode} {
		s.places[node] = s.places[node].Add(geom.V(1e7, 0.1, 3))
	}
	s.plugin.NodeChanged(landNode, sdk.Moved)
	s.plugin.NodeChanged(roofNode, sdk.Moved)
	if s.plugin.keepSolids(); s.rays+s.look()+s.posts > 0 {
		t.Errorf("%d items were published again, or rays cast", s.posts)
	}
}

func TestPropsThatArrivedWhileTerrainWasLostSettleWhenItIsBack(t *testing.T) {
	s := newStage(t)
	s.terrainLost = true
	s.create(lawn + `}`)
	s.wantHeights(map[float64]int{})
	s.terrainLost = false
	s.wantHeights(map[float64]int{0: 384})
}
