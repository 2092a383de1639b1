package plan

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	published "github.com/bulkhead-engine/bulkhead/sdk/item"
)

// strew returns props all around the origin of a turned node that is far out.
func strew(count int, distances ...float64) (*view.Frame, []geom.Vec3) {
	random := rand.New(rand.NewPCG(8, 9))
	pose := view.Pose{Position: geom.V(1e8, 0, -1e8), Rotation: geom.AxisAngle(geom.V(0.1, 1, 0.2).Normalized(), 1)}
	var source published.Props
	var fromCamera []geom.Vec3
	for range count {
		place := published.Point{float32(random.NormFloat64() * 60), -2, float32(random.NormFloat64() * 60)}
		source.Copies = append(source.Copies, published.Prop{Position: place, Scale: 1})
		fromCamera = append(fromCamera, pose.Rotation.Rotate(place.Vec3()))
	}
	props := view.Props{Pose: pose, Fade: 12, CastsShadow: true, Patches: view.NewPatches(&source)}
	for _, distance := range distances {
		props.Levels = append(props.Levels, view.PropLevel{Model: shape.Model(view.Box), Distance: distance})
	}
	frame := frameOf()
	frame.Camera.Position = pose.Position
	frame.Props = []view.Props{props}
	return frame, fromCamera
}

func TestEveryPropInSightHasLevelsThatSumToWhatItsDistanceAsks(t *testing.T) {
	// The second band is narrower than the fade, and the third is empty.
	frame, places := strew(3000, 30, 35, 35, 100)
	plan := planOf(frame)
	checked := 0
	for _, place := range places {
		if !plan.sight.touches(ball{centre: place}) {
			continue
		}
		var got [4]float64
		for index, batch := range plan.Opaque.Props {
			for _, drawn := range batch.Copies {
				if batch.Rotation.Rotate(published.Point(drawn.Position).Vec3()).Sub(place).Length() > 1e-3 {
					continue
				}
				if share := float64(drawn.Dissolve) / math.MaxInt16; share < 0 {
					got[index/2] -= share
				} else {
					got[index/2] += 1 - share
				}
			}
		}
		past := func(from, to float64) float64 { return min(max((place.Length()-from)/(to-from), 0), 1) }
		for level, want := range [4]float64{1 - past(18, 30), past(18, 30) - past(30, 35), 0, past(30, 35) - past(88, 100)} {
			if math.Abs(got[level]-want) > 1e-3 {
				t.Fatalf("at %v m the levels show %v; want %v of level %d", place.Length(), got, want, level)
			}
		}
		checked++
	}
	if counts := plan.Counts(); checked < 500 || counts.Props > 2*checked || counts.Draws != 5 {
		t.Errorf("%d props are in sight; got %+v", checked, counts)
	}
}

func TestShadowlessPropsAndLevelsWithoutAModelCostNoDraws(t *testing.T) {
	frame, _ := strew(1000, 40, 100)
	before := planOf(frame).Counts()
	frame.Props[0].CastsShadow = false
	frame.Props[0].Levels[0].Model = nil
	if after := planOf(frame).Counts(); before.Draws != 4 || before.ShadowDraws == 0 || after.Draws != 2 || after.ShadowDraws != 0 {
		t.Errorf("before %+v, after %+v", before, after)
	}
}

func TestPlanningPropsGroundAndModelsAgainAllocatesNothing(t *testing.T) {
	frame, _ := strew(1000, 40, 100)
	chunk := view.NewChunk(&published.Surface{Vertices: []published.Vertex{{}, {Position: published.Point{9, 9, 9}}}, Indices: []uint32{0, 1, 1}})
	frame.Grounds = []view.Ground{{Pose: frame.Props[0].Pose, Chunks: []*view.Chunk{chunk}}}
	for _, alpha := range []view.Alpha{view.Opaque, view.Blended, view.Blended} {
		instance := thing(view.Box, 1e8, 0, -1e8-5)
		instance.Model = shape.Model(view.Box)
		instance.Model.Parts[0].Finish.Alpha = alpha
		frame.Instances = append(frame.Instances, instance)
	}
	plan := planOf(frame)
	allocations := testing.AllocsPerRun(5, func() { plan.Build(frame, 960, 540) })
	if counts := plan.Counts(); allocations != 0 || counts.Chunks != 1 || counts.Instances != 3 {
		t.Errorf("%v allocations a frame for %+v", allocations, counts)
	}
}
