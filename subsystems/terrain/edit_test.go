package terrain

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

func volume(field *Field, box Box) (total float64) {
	var grid nets.Grid
	field.Sample(box, &grid)
	for _, distance := range grid.Values {
		total += fullness(float64(distance))
	}
	return total
}

func TestABallHasItsVolumeOnce(t *testing.T) {
	const radius = 8
	ball := 4 * math.Pi * radius * radius * radius / 3
	field := New(flat(), nil)
	for _, want := range []float64{ball, 0} {
		dug := edit(t, field, Lower, geom.V(-0.3, -15.2, 0.4), radius)
		raised := edit(t, field, Raise, geom.V(20.5, 11, 0), radius)
		if math.Abs(removed(dug)-want) > want/100 || math.Abs(raised.Added-want) > want/100 || dug.Added != 0 || removed(raised) != 0 {
			t.Errorf("dug %v and raised %v, want %v", removed(dug), raised.Added, want)
		}
	}
}

func TestStrengthSizesTheBall(t *testing.T) {
	field := New(flat(), nil)
	if _, err := field.Edit(Brush{Mode: Lower, Radius: 10, Strength: 0.5}); err != nil {
		t.Fatal(err)
	}
	if floor := top(field).Y; math.Abs(floor+5) > 0.01 {
		t.Errorf("the pit's floor is at %v, want -5", floor)
	}
}

func TestYieldsSumToTheChangeInVolume(t *testing.T) {
	for name, land := range lands() {
		field := New(land, strata())
		box := around(top(field), 56)
		want := volume(field, box)
		roughen(t, field, 60, func(result Result) { want += result.Added - removed(result) })
		if got := volume(field, box); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s: the rock has a volume of %v, and the yields say %v", name, got, want)
		}
	}
}

func TestManyDabsYieldAShaft(t *testing.T) {
	field, total := New(flat(), nil), 0.0
	for dab := range 201 {
		total += removed(edit(t, field, Lower, geom.V(0, -float64(dab)/10, 0), 4))
	}
	if want := math.Pi*16*20 + 2*math.Pi*64/3; math.Abs(total-want) > want/100 {
		t.Errorf("the shaft yielded %v, want %v", total, want)
	}
}

func TestLayersShareOutADig(t *testing.T) {
	field := New(flat(), strata())
	result := edit(t, field, Lower, geom.Vec3{}, 30)
	// Points at a depth of 3 stand for the rock down to 3.5.
	if want := math.Pi * (900*3.5 - 3.5*3.5*3.5/3); math.Abs(result.Removed[1]-want) > want/100 {
		t.Errorf("soil: %v, want %v", result.Removed[1], want)
	}
	if share := result.Removed[7] / (result.Removed[7] + result.Removed[2]); share < 0.07 || share > 0.13 {
		t.Errorf("ore is %v of the deep rock, want about 0.1", share)
	}
	edit(t, field, Raise, geom.Vec3{}, 31)
	if again := edit(t, field, Lower, geom.Vec3{}, 29); again.Removed[7] != 0 || again.Removed[2] == 0 {
		t.Errorf("refilled rock yields %v of ore and %v of stone", again.Removed[7], again.Removed[2])
	}
}

func TestLayersFollowHeightAndSlope(t *testing.T) {
	field := New(lands()["hills"], []Layer{
		{Slot: 1, Depth: anything, Height: Span{2, 99}, Slope: anything},
		{Slot: 2, Depth: anything, Height: anything, Slope: Span{0.35, 2}},
	})
	seen := map[uint8]int{}
	for x := -140.0; x < 140; x++ {
		drop, normal, _ := field.Cast(geom.V(x, 50, 7), geom.V(0, -1, 0), 99)
		height, slope := 50-drop, math.Acos(normal.Y)
		if math.Abs(slope-0.35) < 0.08 {
			continue
		}
		var want uint8
		if slope > 0.35 {
			want = 2
		} else if height > 2 {
			want = 1
		}
		if got := field.SlotAt(geom.V(x, height, 7)); got != want {
			t.Errorf("at a height of %v and a slope of %v the slot is %d, want %d", height, slope, got, want)
		}
		seen[want]++
	}
	if len(seen) != 3 {
		t.Errorf("the walk met only %v", seen)
	}
}

func TestTextureHasAHardEdgeAndLeavesTheShape(t *testing.T) {
	field := New(flat(), strata())
	if result := edit(t, field, Texture, geom.Vec3{}, 5); !result.Reshaped.Empty() || result.Redrawn.Empty() {
		t.Errorf("reshaped %v and redrew %v", result.Reshaped, result.Redrawn)
	}
	for place, want := range map[geom.Vec3]uint8{geom.V(4, 0, 0): 9, geom.V(0, -4, 0): 9, geom.V(6, 0, 0): 1, geom.V(0, 3, 0): 0} {
		if got := field.SlotAt(place); got != want {
			t.Errorf("the slot at %v is %d, want %d", place, got, want)
		}
	}
	if dug := edit(t, field, Lower, geom.Vec3{}, 3); dug.Removed[9] != removed(dug) {
		t.Errorf("the dig yielded %v", dug.Removed)
	}
}

func TestPaintFadesOutAndLayers(t *testing.T) {
	field := New(flat(), nil)
	edit(t, field, Paint, geom.Vec3{}, 8)
	if _, err := field.Edit(Brush{Mode: Paint, Radius: 2, Strength: 0.5, Color: geom.V(0, 0, 1)}); err != nil {
		t.Fatal(err)
	}
	for x, want := range map[float64][4]uint8{0: {128, 0, 128, 255}, 3: {255, 0, 0, 255}, 6: {255, 0, 0, 128}, 9: {}} {
		if got := field.coatingAt(geom.V(x, 0, 0)).paint; got != binary.LittleEndian.Uint32(want[:]) {
			t.Errorf("the paint at x = %v is %#x, want %v", x, got, want)
		}
	}
}

func TestSmoothAndFlattenLevelABump(t *testing.T) {
	field := New(flat(), nil)
	edit(t, field, Raise, geom.Vec3{}, 3)
	for range 10 {
		edit(t, field, Smooth, geom.Vec3{}, 10)
	}
	if height := top(field).Y; height > 2.5 || height < 0.2 {
		t.Errorf("smoothing left a bump of 3 at %v", height)
	}
	edit(t, field, Flatten, geom.V(0, -2, 0), 12)
	if height := top(field).Y; math.Abs(height+2) > 0.01 {
		t.Errorf("flattening to -2 left the ground at %v", height)
	}
}

func TestEverySamplingAgrees(t *testing.T) {
	for name, land := range lands() {
		field, random := New(land, nil), rand.New(rand.NewPCG(2, 3))
		roughen(t, field, 24, func(Result) {})
		var grid nets.Grid
		for round := range 60 {
			level := round % 4
			box := around(top(field).Scale(float64(round%2)).Add(scatter(random, land.Extent/float64(1+round%3)).Mul(geom.V(1, 0.3, 1))), 9<<2).down(2)
			box = Box{box.Low.Up(2).Down(level), box.Low.Up(2).Down(level).Add(all(17))}
			field.sample(box, level, &grid)
			rock, air := field.Survey(box.up(level))
			for point := range box.points() {
				got := grid.Values[grid.Index(point.Sub(box.Low))]
				if got != field.cell(point, level)[0] || got < 0 != (field.cell(point.Up(level), 0)[0] < 0) || got < 0 && !rock || got >= 0 && !air {
					t.Fatalf("%s: %v at level %d is %v in a grid and %v alone; the survey says rock %v, air %v", name, point, level, got, field.cell(point, level)[0], rock, air)
				}
			}
		}
	}
}

func TestRaysStopAtTheFirstRock(t *testing.T) {
	for name, land := range lands() {
		field, random, hits := New(land, nil), rand.New(rand.NewPCG(4, 5)), 0
		roughen(t, field, 24, func(Result) {})
		edit(t, field, Raise, top(field).Add(geom.V(0, 30, 0)), 6)
		for range 150 {
			origin := top(field).Add(scatter(random, 50))
			direction := top(field).Add(scatter(random, 20)).Sub(origin).Normalized()
			distance, normal, hit := field.Cast(origin, direction, 150)
			if !hit {
				distance = 150
			} else if distance > 0 {
				hits++
				if there := field.Distance(origin.Add(direction.Scale(distance))); math.Abs(there) > 1e-3 || normal.Dot(direction) > 0 {
					t.Fatalf("%s: a hit is %v from the surface, with the normal %v", name, there, normal)
				}
			}
			for along := 0.0; along < distance; along += 0.3 {
				if field.Distance(origin.Add(direction.Scale(along))) < -0.15 {
					t.Fatalf("%s: the ray from %v went through rock at %v, and on to %v", name, origin, along, distance)
				}
			}
		}
		if hits < 40 {
			t.Errorf("%s: only %d rays hit", name, hits)
		}
	}
}

func TestARayFromAfarEnds(t *testing.T) {
	field := New(flat(), nil)
	if distance, _, hit := field.Cast(geom.V(0, 1e11, 0), geom.V(0, -1, 0), 1e12); !hit || math.Abs(distance-1e11) > 1e-3 {
		t.Errorf("hit %v at %v", hit, distance)
	}
	if _, _, hit := field.Cast(geom.V(-1e30, 0.5, 0), geom.V(1, 0, 0), 1e31); hit {
		t.Error("a ray above the ground hit it")
	}
}

func TestMemoryFollowsTheEditedSurface(t *testing.T) {
	size := func(radius float64) float64 {
		field := New(Land{Shape: Planet, Extent: 1e6, Relief: 8, HillSize: 48}, nil)
		edit(t, field, Lower, geom.Vec3{}, radius)
		return float64(field.Bytes())
	}
	if growth := size(96) / size(48); growth > 5 {
		t.Errorf("a cave twice as wide takes %v times the memory", growth)
	}
}
