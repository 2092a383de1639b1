package scatter

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func meadow() Rule {
	return Rule{Seed: 7, HalfX: 100, HalfZ: 60, Height: 50, Chunk: 16, PerChunk: 20, ScaleMin: 0.8, ScaleMax: 1.6, Far: 40}
}

func planet() Rule {
	rule := meadow()
	rule.Radius, rule.Chunk = 107, 34
	return rule
}

func newField(t testing.TB, rule Rule, ground Ground) *Field {
	t.Helper()
	field, err := NewField(rule, ground)
	if err != nil {
		t.Fatal(err)
	}
	return field
}

func near(t testing.TB, field *Field, point geom.Vec3, radius float64) []Nearby {
	t.Helper()
	found, err := field.Near(point, radius, 0)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func everything(t testing.TB, field *Field) []Nearby {
	return near(t, field, geom.Vec3{}, 1e9)
}

// hillside rises along X, ends at a cliff past z = 30, and may have a pit 3 m deep.
type hillside struct {
	pit       geom.Vec3
	pitRadius float64
	rays      int
}

func (h *hillside) height(point geom.Vec3) float64 {
	if math.Hypot(point.X-h.pit.X, point.Z-h.pit.Z) < h.pitRadius {
		return point.X/4 - 3
	}
	return point.X / 4
}

func (h *hillside) CastRays(rays []Ray, hits []Hit) {
	h.rays += len(rays)
	for index, ray := range rays {
		if distance := ray.Origin.Y - h.height(ray.Origin); ray.Origin.Z < 30 && distance <= ray.Reach {
			hits[index] = Hit{max(distance, 0), geom.V(-1, 4, 0).Normalized()}
		}
	}
}

func TestIDsLeadBackToTheirChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		key, number, index := keyOf(random.Int64()), random.Uint64N(maxChunks), random.IntN(MaxPerChunk)
		id := key.id(number, index)
		if gotNumber, gotIndex := key.place(id); gotNumber != number || gotIndex != index || id > idMask {
			t.Fatalf("%d, %d became %d and then %d, %d", number, index, id, gotNumber, gotIndex)
		}
	}
}

// Games store ids, so a change here is a change of format.
func TestPlacementIsPinned(t *testing.T) {
	for name, pinned := range map[string]struct {
		rule     Rule
		id       ID
		position geom.Vec3
	}{
		"flat":   {meadow(), 8262730281387964, geom.V(7.512391, 0, 12.538727)},
		"sphere": {planet(), 2767343219252387, geom.V(8.929554, 106.277240, 8.626204)},
	} {
		got := near(t, newField(t, pinned.rule, nil), geom.V(10, pinned.rule.Radius, 10), 30)[0]
		if got.ID != pinned.id || got.Position.Distance(pinned.position) > 1e-6 {
			t.Errorf("%s: got %d, geom.V(%.6f, %.6f, %.6f)", name, got.ID, got.Position.X, got.Position.Y, got.Position.Z)
		}
	}
}

func TestAnotherSeedSharesNoPropAndALargerRegionMovesNone(t *testing.T) {
	other, larger := meadow(), meadow()
	other.Seed++
	larger.HalfX, larger.PerChunk = 300, 30
	otherField, largerField := newField(t, other, nil), newField(t, larger, nil)
	for _, prop := range everything(t, newField(t, meadow(), nil)) {
		if _, shared := otherField.Prop(prop.ID); shared {
			t.Fatalf("both seeds have %d", prop.ID)
		}
		if same, _ := largerField.Prop(prop.ID); same != prop.Prop {
			t.Fatalf("%v became %v", prop.Prop, same)
		}
	}
}

func TestTraitsAreSpreadOverTheirRanges(t *testing.T) {
	all := everything(t, newField(t, meadow(), nil))
	if want := 200.0 * 120 / 256 * 20; math.Abs(float64(len(all))-want) > 0.03*want {
		t.Errorf("got %d props, want about %g", len(all), want)
	}
	var quarters [4][4]float64
	for _, prop := range all {
		for trait, share := range []float64{prop.Param, prop.Yaw / (2 * math.Pi), (prop.Scale - 0.8) / 0.8, (prop.Position.X + 100) / 200} {
			quarters[trait][int(4*share)] += 1 / float64(len(all))
		}
	}
	for trait, shares := range quarters {
		if slices.Min(shares[:]) < 0.21 || slices.Max(shares[:]) > 0.29 {
			t.Errorf("trait %d falls into quarters as %v", trait, shares)
		}
	}
}

func TestSphereIsAsThickAtEdgesAndCornersAsOnFaces(t *testing.T) {
	rule := planet()
	rule.PerChunk = 4096
	field := newField(t, rule, nil)
	// A ball of radius r about a point of the surface takes in an area of πr².
	const radius = 20
	want := 150 * 4096 * radius * radius / (4 * rule.Radius * rule.Radius)
	for index := range 27 {
		direction := geom.V(float64(index%3-1), float64(index/3%3-1), float64(index/9-1))
		if direction == (geom.Vec3{}) {
			continue
		}
		if got := float64(len(near(t, field, direction.Normalized().Scale(rule.Radius), radius))); math.Abs(got-want) > 0.04*want {
			t.Errorf("toward %v there are %g props, want about %.0f", direction, got, want)
		}
	}
}

func TestNoColumnIsNearerThanItsBlocksGap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	rule := planet()
	for range 200 {
		rule.Chunk = 2 + 150*random.Float64()*random.Float64()
		surface, _ := newSphere(&rule)
		for range 500 {
			chunk := Chunk{random.Int32N(cubeFaces), random.Int32N(surface.side), random.Int32N(surface.side)}
			line, _ := surface.column(chunk, float64(random.IntN(3))/2, float64(random.IntN(3))/2)
			if gap := max(surface.gap(line.base, chunk.block()), surface.gap(line.base, surface.whole[chunk.Face])); gap > 1e-9 {
				t.Fatalf("%v of %d is %g from its own column", chunk, surface.side, gap)
			}
		}
	}
}

func TestNearAgreesWithASearchOfEverything(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, field := range []*Field{newField(t, meadow(), &hillside{}), newField(t, planet(), nil)} {
		all := everything(t, field)
		for range 200 {
			offset := geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Scale(8)
			point, radius := all[random.IntN(len(all))].Position.Add(offset), 60*random.Float64()
			want := slices.DeleteFunc(slices.Clone(all), func(prop Nearby) bool { return prop.Position.Distance(point) > radius })
			got := near(t, field, point, radius)
			if len(got) != len(want) || !slices.IsSortedFunc(got, func(a, b Nearby) int { return int(math.Copysign(1, a.Distance-b.Distance)) }) {
				t.Fatalf("within %g of %v: got %d, want %d in order", radius, point, len(got), len(want))
			}
			if few, err := field.Near(point, radius, 3); err != nil || !slices.Equal(few, got[:min(3, len(got))]) {
				t.Fatalf("the nearest three are %v, %v", few, err)
			}
		}
	}
}

func TestPropsStandOnTheGroundAndLeanWithIt(t *testing.T) {
	for upright, up := range map[bool]geom.Vec3{false: geom.V(-1, 4, 0).Normalized(), true: geom.V(0, 1, 0)} {
		rule := meadow()
		rule.Upright, rule.Height = upright, 20
		all := everything(t, newField(t, rule, &hillside{}))
		if len(all) < 1000 {
			t.Fatalf("only %d props", len(all))
		}
		for _, prop := range all {
			at := prop.Position
			if math.Abs(at.Y-at.X/4) > 1e-9 || at.Z >= 30 || math.Abs(at.Y) > 20 || prop.Rotation().Rotate(geom.V(0, 1, 0)).Distance(up) > 1e-9 {
				t.Fatalf("upright %v: %+v", upright, prop)
			}
		}
	}
}

func TestDensityThinsWithoutMovingAnything(t *testing.T) {
	for _, rule := range []Rule{meadow(), planet()} {
		rule.PerChunk = 200
		chance := func(point geom.Vec3) float64 { return 0.5 + (point.X+point.Y/2-point.Z)/400 }
		full, thinned := newField(t, rule, nil), newField(t, rule, nil)
		var chances []float32
		for _, point := range thinned.DensityPoints(33) {
			chances = append(chances, float32(chance(point)))
		}
		if err := thinned.SetDensity(33, chances); err != nil {
			t.Fatal(err)
		}
		for _, prop := range everything(t, full) {
			margin := chance(prop.Position) - prop.ID.draw(traitKeep)
			if got, kept := thinned.Prop(prop.ID); math.Abs(margin) > 0.002 && kept != (margin > 0) || kept && got != prop.Prop {
				t.Fatalf("%+v with a margin of %g: kept is %v", prop, margin, kept)
			}
		}
	}
}

func TestRemovalTakesOnePropAndRestoringBringsItBack(t *testing.T) {
	for _, rule := range []Rule{meadow(), planet()} {
		field := newField(t, rule, nil)
		before := everything(t, field)
		id := before[0].ID
		if !field.Remove(id) || field.Remove(id) || field.Remove(12345) || field.Remove(before[1].ID|1<<idBits) {
			t.Error("only the first removal of a real prop counts")
		}
		if !slices.Equal(everything(t, field), before[1:]) || !slices.Equal(field.Removed(), []ID{id}) {
			t.Error("the removal changed something else")
		}
		if !field.Restore(id) || field.Restore(id) || !slices.Equal(everything(t, field), before) {
			t.Error("restoring did not undo it")
		}
	}
}

func TestCostSaturatesOnASmallBody(t *testing.T) {
	var costs []Cost
	for _, far := range []float64{30, 190, 700, 1e18} {
		rule := planet()
		rule.Far = far
		costs = append(costs, newField(t, rule, nil).Cost())
	}
	if whole := (Cost{150, 3000}); costs[0].Chunks > 30 || !slices.Equal(costs[1:], []Cost{whole, whole, whole}) {
		t.Errorf("got %v", costs)
	}
}

func TestWhatPassesALimitIsRefusedByName(t *testing.T) {
	for cause, spoil := range map[string]func(*Rule){
		"`scaleMin`":  func(rule *Rule) { rule.ScaleMin = 2 },
		"`halfX`":     func(rule *Rule) { rule.HalfX = 1e12 },
		"`radius`":    func(rule *Rule) { rule.Radius = 1e12 },
		"`chunk`":     func(rule *Rule) { rule.Chunk = math.NaN() },
		"`perChunk`":  func(rule *Rule) { rule.PerChunk = -1 },
		"in sight":    func(rule *Rule) { rule.HalfX, rule.HalfZ, rule.Far = 1e6, 1e6, 1e6 },
		"`height` is": func(rule *Rule) { rule.Height = 0 },
	} {
		rule := meadow()
		spoil(&rule)
		if _, err := NewField(rule, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
	rule := meadow()
	rule.HalfX, rule.HalfZ = 1e6, 1e6
	field := newField(t, rule, nil)
	if _, err := field.Near(geom.Vec3{}, 1e6, 0); err == nil {
		t.Error("a query of billions of props was taken")
	}
	if found, err := field.Near(geom.Vec3{}, 1e6, 1); err != nil || len(found) != 1 {
		t.Errorf("the nearest of billions: %v, %v", found, err)
	}
	if _, err := field.NewSolids(1e5, 0, nil); err == nil {
		t.Error("solids for millions of props were taken")
	}
	if err := field.SetDensity(4, make([]float32, 15)); err == nil || !strings.Contains(err.Error(), "16") {
		t.Errorf("a short map: %v", err)
	}
}
