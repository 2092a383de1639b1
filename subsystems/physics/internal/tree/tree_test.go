package tree

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func cubeAt(center geom.Vec3, half float64) geom.AABB {
	return geom.AABB{Min: center, Max: center}.Expand(half)
}

func TestQueriesMatchAListThroughRandomChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	randomBox := func() geom.AABB {
		return cubeAt(geom.V(random.Float64(), random.Float64(), random.Float64()).Scale(20), 3*random.Float64())
	}
	var tree Tree[int]
	var leaves [200]Leaf
	var boxes [200]geom.AABB
	for range 5000 {
		item := random.IntN(len(leaves))
		boxes[item] = randomBox()
		switch {
		case leaves[item] == none:
			leaves[item] = tree.Insert(boxes[item], item)
		case random.IntN(2) == 0:
			tree.Move(leaves[item], boxes[item])
		default:
			tree.Remove(leaves[item])
			leaves[item] = none
		}
		probe := randomBox()
		swept := probe
		swept.Max.X += 5
		var overlapped, cast, want []int
		tree.Overlapping(swept, func(found int) bool {
			overlapped = append(overlapped, found)
			return true
		})
		tree.Cast(probe.Center(), geom.Vec3{X: 1}, probe.Size().Scale(0.5), 5, func(found int) float64 {
			cast = append(cast, found)
			return 5
		})
		for other, leaf := range leaves {
			if leaf != none && boxes[other].Overlaps(swept) {
				want = append(want, other)
			}
		}
		slices.Sort(overlapped)
		slices.Sort(cast)
		if !slices.Equal(overlapped, want) || !slices.Equal(cast, want) {
			t.Fatalf("overlapped %v and cast %v, want %v", overlapped, cast, want)
		}
	}
}

func TestDepthStaysLogarithmic(t *testing.T) {
	for name, boxOf := range map[string]func(n float64) geom.AABB{
		"in a row":     func(n float64) geom.AABB { return cubeAt(geom.Vec3{X: n}, 0.5) },
		"at one point": func(float64) geom.AABB { return cubeAt(geom.Vec3{}, 0.5) },
		"nested":       func(n float64) geom.AABB { return cubeAt(geom.Vec3{}, 1+n) },
	} {
		var tree Tree[int]
		for item := range 1 << 14 {
			tree.Insert(boxOf(float64(item)), item)
		}
		if height := tree.nodes[tree.root].height; height > 3*14 {
			t.Errorf("boxes %s make a tree %d deep", name, height)
		}
	}
}
