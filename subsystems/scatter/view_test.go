package scatter

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A screen remembers what a sink was told.
type screen struct {
	chunks map[Chunk][]Prop
	order  []Chunk
}

func newScreen() *screen {
	return &screen{chunks: map[Chunk][]Prop{}}
}

func (s *screen) show(chunk Chunk, props []Prop) {
	s.order = append(s.order, chunk)
	s.chunks[chunk] = slices.Clone(props)
	if len(props) == 0 {
		delete(s.chunks, chunk)
	}
}

// wantInStep checks that the screen has every prop near a point, and that all it has are as a query finds them.
func (s *screen) wantInStep(t *testing.T, field *Field, point geom.Vec3, radius float64) {
	t.Helper()
	shown := map[ID]bool{}
	for _, props := range s.chunks {
		for _, prop := range props {
			shown[prop.ID] = true
			if fresh, stands := field.Prop(prop.ID); !stands || fresh != prop {
				t.Fatalf("%+v is shown, but it is %+v, standing: %v", prop, fresh, stands)
			}
		}
	}
	for _, prop := range near(t, field, point, radius) {
		if !shown[prop.ID] {
			t.Fatalf("%+v is missing", prop)
		}
	}
}

func fill(view *View) {
	for view.Settle(100); view.Busy(); {
		view.Settle(100)
	}
}

func TestChunksArriveNearestFirstWithinTheBudget(t *testing.T) {
	for _, perChunk := range []int{20, 300} {
		rule, ground, shown := meadow(), &hillside{}, newScreen()
		rule.PerChunk = perChunk
		field, eye := newField(t, rule, ground), geom.V(5, 2, -3)
		view := field.NewView(shown.show)
		for view.Move(eye); view.Busy(); {
			ground.rays = 0
			if view.Settle(50); ground.rays > 50 {
				t.Fatalf("%d rays in a frame", ground.rays)
			}
		}
		gaps := make([]float64, len(shown.order))
		for index, chunk := range shown.order {
			gaps[index] = field.region.gap(eye, chunk.block())
		}
		if len(gaps) < 20 || !slices.IsSorted(gaps) {
			t.Errorf("chunks came at %v", gaps)
		}
		shown.wantInStep(t, field, eye, rule.Far)
	}
}

func TestViewHoldsWhatTheCostSaysAndThenDoesNothing(t *testing.T) {
	ground, shown := &hillside{}, newScreen()
	field := newField(t, meadow(), ground)
	view := field.NewView(shown.show)
	view.Move(geom.Vec3{})
	fill(view)
	if len(view.patches.all) != field.Cost().Chunks {
		t.Errorf("it holds %d chunks, and costs %v", len(view.patches.all), field.Cost())
	}
	ground.rays, shown.order = 0, nil
	allocations := testing.AllocsPerRun(10, func() {
		view.Move(geom.V(1, 0, 1))
		view.Settle(100)
	})
	if allocations > 0 || ground.rays > 0 || len(shown.order) > 0 {
		t.Errorf("%g allocations, %d rays and %d chunks", allocations, ground.rays, len(shown.order))
	}
	if view.Close(); len(shown.chunks) > 0 || len(field.keepers) > 0 {
		t.Errorf("%d chunks outlast it", len(shown.chunks))
	}
}

func TestDigSettlesOnlyThePropsOverIt(t *testing.T) {
	ground, shown := &hillside{}, newScreen()
	field := newField(t, meadow(), ground)
	view := field.NewView(shown.show)
	view.Move(geom.Vec3{})
	fill(view)
	victim := near(t, field, geom.Vec3{}, 20)[0]
	ground.pit, ground.pitRadius, ground.rays, shown.order = victim.Position, 0.01, 0, nil
	field.Disturb(victim.Position, 0.01)
	view.Settle(100)
	if ground.rays != 1 || len(shown.order) != 1 {
		t.Errorf("%d rays and %d chunks", ground.rays, len(shown.order))
	}
	shown.wantInStep(t, field, geom.Vec3{}, 40)
}

func TestRestlessGroundDoesNotStarveArrivals(t *testing.T) {
	shown := newScreen()
	field := newField(t, meadow(), &hillside{})
	view := field.NewView(shown.show)
	view.Move(geom.Vec3{})
	for range 40 {
		field.Disturb(geom.Vec3{}, math.Inf(1))
		view.Settle(50)
	}
	shown.wantInStep(t, field, geom.Vec3{}, 40)
}

func TestViewAndSolidsKeepUpWithWalkingDiggingAndFelling(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	ground, shown, solid := &hillside{}, newScreen(), newScreen()
	field := newField(t, meadow(), ground)
	view, all := field.NewView(shown.show), everything(t, field)
	solids, err := field.NewSolids(10, 0, solid.show)
	if err != nil {
		t.Fatal(err)
	}
	for step := range 400 {
		walker := geom.V(90*math.Sin(float64(step)/40), 0, 40*math.Cos(float64(step)/25))
		walker.Y = walker.X / 4
		view.Move(walker)
		solids.Follow([]geom.Vec3{walker})
		field.Disturb(ground.pit, ground.pitRadius)
		ground.pit, ground.pitRadius = all[random.IntN(len(all))].Position, 30*random.Float64()
		field.Disturb(ground.pit, ground.pitRadius)
		field.Remove(all[random.IntN(len(all))].ID)
		field.Restore(all[random.IntN(len(all))].ID)
		view.Settle(15)
		solids.Settle()
		solid.wantInStep(t, field, walker, 10)
		if step%20 == 0 {
			fill(view)
			shown.wantInStep(t, field, walker, 40)
		}
	}
	for range lingerCalls {
		solids.Follow(nil)
	}
	if view.Move(geom.V(1e4, 0, 0)); len(solid.chunks) > 0 || len(shown.chunks) > 0 {
		t.Errorf("%d solid and %d drawn chunks were left behind", len(solid.chunks), len(shown.chunks))
	}
}

func TestSmallFieldIsSolidWithNobodyNear(t *testing.T) {
	solid := newScreen()
	field := newField(t, meadow(), &hillside{})
	solids, err := field.NewSolids(10, 5000, solid.show)
	if err != nil || !solids.Whole() {
		t.Fatal(err)
	}
	solids.Settle()
	solid.wantInStep(t, field, geom.Vec3{}, 1e9)
}
