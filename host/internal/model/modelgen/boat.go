//go:build generate

package main

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// quad adds four corners, anticlockwise from the front.
func (m *mesh) quad(color geom.Vec3, corners ...geom.Vec3) {
	first := uint16(len(m.positions))
	m.positions, m.colors = append(m.positions, corners...), append(m.colors, color, color, color, color)
	m.indices = append(m.indices, first, first+1, first+2, first, first+2, first+3)
}

// boat is a decked hull 4.8 m long, with its bow along -Z and its deck at y = 0.5. It is
// convex, so that it can be its own collider.
func boat() (hull mesh) {
	stations := []struct{ z, beam, keel float64 }{
		{-2.7, 0.03, 0.25}, {-2.2, 0.42, -0.12}, {-1.5, 0.76, -0.32}, {-0.6, 0.97, -0.4}, {0.6, 1.02, -0.4}, {2.1, 0.88, -0.34},
	}
	red, white, blue, teak := geom.V(0.42, 0.04, 0.03), geom.V(0.85, 0.83, 0.76), geom.V(0.03, 0.12, 0.32), geom.V(0.42, 0.23, 0.09)
	// The section runs from the keel round to the middle of the deck, in shares of the beam and of the depth.
	section := []struct {
		out, up float64
		color   geom.Vec3
	}{
		{0, 0, red}, {0.68, 0.18, red}, {0.88, 0.48, white}, {0.98, 0.84, blue}, {1, 1, white},
		{0.88, 1, teak}, {0.66, 1, teak.Scale(0.8)}, {0.4, 1, teak}, {0.14, 1, teak.Scale(0.8)}, {0, 1, teak},
	}
	const deck = 0.5
	corner := func(station, index int, side float64) geom.Vec3 {
		at := stations[station]
		return geom.V(side*at.beam*section[index].out, at.keel+(deck-at.keel)*section[index].up, at.z)
	}
	stern := len(stations) - 1
	for index, strake := range section[:len(section)-1] {
		for station := range stern {
			hull.quad(strake.color, corner(station, index, 1), corner(station, index+1, 1), corner(station+1, index+1, 1), corner(station+1, index, 1))
			hull.quad(strake.color, corner(station, index, -1), corner(station+1, index, -1), corner(station+1, index+1, -1), corner(station, index+1, -1))
		}
		if strake.up < 1 {
			hull.quad(strake.color, corner(stern, index, -1), corner(stern, index, 1), corner(stern, index+1, 1), corner(stern, index+1, -1))
			hull.quad(strake.color, corner(0, index, 1), corner(0, index, -1), corner(0, index+1, -1), corner(0, index+1, 1))
		}
	}
	return hull
}
