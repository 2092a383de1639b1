//go:build generate

package main

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/noise"
)

// A ring is one point of a profile that is turned about the vertical.
type ring struct {
	radius, height, shade float64
}

// lathe adds a profile, given from the bottom up, with its corners pushed in and out by up to rough of their radius.
func (m *mesh) lathe(foot, color geom.Vec3, sides int, rough float64, rings ...ring) {
	first := len(m.positions)
	random := noise.NewStream(uint32(first))
	for level, each := range rings {
		for side := range sides {
			sin, cos := geom.Sincos(2*math.Pi*float64(side)/float64(sides) + float64(first))
			radius := each.radius * (1 + rough*random.Range(-1, 1))
			m.positions = append(m.positions, foot.Add(geom.V(radius*cos, each.height+(radius-each.radius)/2, -radius*sin)))
			m.colors = append(m.colors, color.Scale(each.shade))
			here, next := uint16(first+level*sides+side), uint16(first+level*sides+(side+1)%sides)
			if level > 0 && rings[level-1].radius > 0 {
				m.indices = append(m.indices, here-uint16(sides), next-uint16(sides), next)
			}
			if level > 0 && each.radius > 0 {
				m.indices = append(m.indices, here-uint16(sides), next, here)
			}
		}
	}
}

// trunk reaches below the ground, so that it has no gap under it on a slope.
func trunk(sides int, radius, height float64) (tree mesh) {
	tree.lathe(geom.Vec3{}, geom.V(0.15, 0.08, 0.04), sides, 0.05, ring{0, -0.3, 3}, ring{radius * 1.2, -0.3, 0.8}, ring{radius * 0.7, height, 1})
	return tree
}

// pine is 7 m tall.
func pine(sides, tiers int) mesh {
	tree := trunk(min(sides, 6), 0.24, 2.4)
	step := 4.2 / float64(tiers)
	for tier := range tiers {
		bottom := 1.7 + step*float64(tier)
		spread := 1.9 - 1.5*float64(tier)/float64(tiers)
		tree.lathe(geom.Vec3{}, geom.V(0.035, 0.14, 0.05), sides, 0.14, ring{0, bottom + 0.3, 0.5}, ring{spread, bottom, 1.25}, ring{0, bottom + step + 1.1, 0.9})
	}
	return tree
}

// oak is 5.5 m tall.
func oak(sides, clumps int) mesh {
	tree := trunk(min(sides, 6), 0.3, 3)
	for clump := range clumps {
		sin, cos := geom.Sincos(2.1 * float64(clump))
		middle, size := geom.V(1.2*cos, 3.2, 1.2*sin), 1.3
		if clump == 0 {
			middle, size = geom.V(0, 3.9, 0), 1.6+0.5/float64(clumps)
		}
		tree.lathe(middle, geom.V(0.13, 0.27, 0.04), sides, 0.12,
			ring{0, -0.75 * size, 0.6}, ring{0.8 * size, -0.5 * size, 0.7}, ring{size, 0.1 * size, 1}, ring{0.65 * size, 0.7 * size, 1.15}, ring{0, 0.9 * size, 1.25})
	}
	return tree
}

// tuft is a few blades of grass. Their normals point up, so that they are lit like the ground.
func tuft() (grass mesh) {
	random := noise.NewStream(3)
	for blade := range uint16(6) {
		sin, cos := geom.Sincos(2.4 * float64(blade))
		out, across := geom.V(cos, 0, sin), geom.V(-sin, 0, cos).Scale(0.025)
		root := out.Scale(random.Range(0.02, 0.12))
		tip := root.Add(out.Scale(random.Range(0.05, 0.2))).Add(geom.V(0, random.Range(0.22, 0.42), 0))
		grass.positions = append(grass.positions, root.Sub(across), root.Add(across), tip)
		grass.colors = append(grass.colors, geom.V(0.08, 0.19, 0.03), geom.V(0.08, 0.19, 0.03), geom.V(0.25, 0.42, 0.08))
		grass.normals = append(grass.normals, geom.V(0, 1, 0), geom.V(0, 1, 0), geom.V(0, 1, 0))
		grass.indices = append(grass.indices, 3*blade, 3*blade+1, 3*blade+2, 3*blade+1, 3*blade, 3*blade+2)
	}
	return grass
}
