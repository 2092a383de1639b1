//go:build bench

package main

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
)

// scripted is a contender that notes its turns and gives the samples in order.
func scripted(name string, turns *[]string, samples ...sample) contender {
	return contender{name: name, target: 1, measure: func() (sample, error) {
		*turns = append(*turns, name)
		next := samples[0]
		samples = samples[1:]
		return next, nil
	}}
}

func wantDescription(t *testing.T, contest contest, rounds int, parts ...string) {
	t.Helper()
	found, err := contest.hold(rounds)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if text := contest.describe(found); !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestContendersTakeTurnsAndRatiosArePairedByRound(t *testing.T) {
	var turns []string
	contest := contest{
		peer:       scripted("peer", &turns, sample{10, 0}, sample{20, 0}, sample{40, 0}),
		contenders: []contender{scripted("ours", &turns, sample{11, 29}, sample{10, 28.8}, sample{48, 29.05})},
		outcome:    outcome{"height", 29, 0.1},
	}
	// The ratio of the medians would be 0.55.
	wantDescription(t, contest, 3, "11.00 ms (10.00–48.00)   1.100× (0.500–1.200), target 1×: MISSED",
		"height 28.800, target 29 ± 0.1: MISSED")
	if want := []string{"peer", "ours", "ours", "peer", "peer", "ours"}; !slices.Equal(turns, want) {
		t.Errorf("got turns %v, want %v", turns, want)
	}
}

func TestTargetIsMetAtItsLimit(t *testing.T) {
	var turns []string
	contest := contest{peer: scripted("peer", &turns, sample{0.2, 0}), contenders: []contender{scripted("ours", &turns, sample{0.2, 0})}}
	wantDescription(t, contest, 1, "200.00 µs", "target 1×: met")
}

func TestOutcomeThatIsNotANumberMisses(t *testing.T) {
	if text := (outcome{"height", 29, 0.1}).describe([]sample{{1, math.NaN()}, {1, 29}}); !strings.HasSuffix(text, "MISSED") {
		t.Errorf("got %q", text)
	}
}

func TestMissingPeerIsNamedAndTheEngineStillRuns(t *testing.T) {
	var turns []string
	contest := contest{peer: contender{name: "Godot", missing: "godot3"}, contenders: []contender{scripted("ours", &turns, sample{5, 0})}}
	wantDescription(t, contest, 1, "Godot is not installed, so there are no ratios. Install godot3.", "5.00 ms (5.00–5.00)\n")
}

func TestFailedContenderFailsTheContest(t *testing.T) {
	broken := contender{name: "peer", measure: func() (sample, error) { return sample{}, errors.New("crashed") }}
	if _, err := (contest{peer: broken}).hold(1); err == nil || err.Error() != "peer: crashed" {
		t.Errorf("got %v", err)
	}
}

func TestBenchmarksAreChosenByName(t *testing.T) {
	if chosen, err := choose(benchmarks(), []string{"movers"}); err != nil || len(chosen) != 1 || chosen[0].name != "movers" {
		t.Errorf("got %v, %v", chosen, err)
	}
	if _, err := choose(benchmarks(), []string{"mover"}); err == nil || !strings.Contains(err.Error(), "pyramid, movers") {
		t.Errorf("got %v, want the names to choose from", err)
	}
}

func TestPyramidHasItsBoxesInPlace(t *testing.T) {
	boxes := pyramidScene()[1:]
	if len(boxes) != 1240 {
		t.Fatalf("got %d boxes, want 1240", len(boxes))
	}
	for index, want := range map[int][3]float64{0: {-15, 1, -15}, 224: {13, 1, 13}, 225: {-14, 3.5, -14}, 1239: {-1, 36, -1}} {
		if got := boxes[index].Position; got != want {
			t.Errorf("box %d is at %v, want %v", index, got, want)
		}
	}
}

func TestGrowthComparesTimeAndMemoryForEachUnit(t *testing.T) {
	quadratic := func(scale int) (workload, error) {
		return workload{units: 100 * scale, run: func() (cost, error) {
			return cost{sample{float64(200 * scale * scale), 0}, float64(50 * scale)}, nil
		}}, nil
	}
	contest, err := grown("A box's share.", outcome{}, quadratic)
	if err != nil {
		t.Fatal(err)
	}
	wantDescription(t, contest, 1, "20.00 ms", "10.000× (10.000–10.000), target 1.5×: MISSED", "peak 500 MB, 1.00× for each, target 1.5×: met")
}

func TestPicturesAgreeOnlyWhereTheyShowTheSameCube(t *testing.T) {
	row := func(pixels ...uint8) image.Image {
		return &image.RGBA{Pix: pixels, Stride: len(pixels), Rect: image.Rect(0, 0, len(pixels)/4, 1)}
	}
	bright := row(200, 9, 9, 255, 9, 200, 9, 255, 9, 9, 200, 255, 200, 9, 9, 255, 0, 0, 0, 255)
	dim := row(90, 0, 0, 255, 0, 90, 0, 255, 90, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255)
	if got := agreement(bright, dim); got != 0.5 {
		t.Errorf("got %v, want two of the four pixels that show a cube", got)
	}
}
