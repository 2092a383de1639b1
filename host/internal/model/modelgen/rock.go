//go:build generate

package main

import (
	"math"
	"math/rand/v2"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// rock is about a metre across. Its corners are scattered over an ellipsoid, so all are on its hull.
func rock() mesh {
	const corners = 26
	goldenAngle := math.Pi * (3 - math.Sqrt(5))
	random := rand.New(rand.NewPCG(4, 9))
	var stone mesh
	for index := range corners {
		y := 1 - (2*float64(index)+1)/corners
		sin, cos := geom.Sincos(goldenAngle * float64(index))
		jitter := geom.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(0.5)
		toward := geom.V(cos*math.Sqrt(1-y*y), y, sin*math.Sqrt(1-y*y)).Add(jitter).Normalized()
		stone.positions = append(stone.positions, toward.Mul(geom.V(0.6, 0.42, 0.5)))
		stone.colors = append(stone.colors, geom.V(0.27, 0.255, 0.235).Scale(0.75+0.5*random.Float64()))
	}
	for a := range uint16(corners) {
		for b := a + 1; b < corners; b++ {
			for c := a + 1; c < corners; c++ {
				if c != b && stone.facesOut(a, b, c) {
					stone.indices = append(stone.indices, a, b, c)
				}
			}
		}
	}
	return stone
}

// facesOut reports whether no corner is in front of a triangle.
func (m mesh) facesOut(a, b, c uint16) bool {
	origin := m.positions[a]
	normal := m.positions[b].Sub(origin).Cross(m.positions[c].Sub(origin))
	for _, position := range m.positions {
		if position.Sub(origin).Dot(normal) > 1e-12 {
			return false
		}
	}
	return true
}
