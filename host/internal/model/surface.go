package model

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// Surface returns the triangles of the rest pose as sdk.Mesh describes them:
// equal positions are one, and a triangle that then repeats a corner is left out.
func (m *Model) Surface() (positions []geom.Vec3, indices []uint32) {
	places := map[[3]float32]uint32{}
	for _, part := range m.Rest.Parts {
		vertices := part.Geometry.Vertices
		for rest := part.Geometry.Indices; len(rest) > 0; rest = rest[3:] {
			triangle := [3][3]float32{vertices[rest[0]].Position, vertices[rest[1]].Position, vertices[rest[2]].Position}
			if triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0] {
				continue
			}
			for _, corner := range triangle {
				place, known := places[corner]
				if !known {
					place = uint32(len(positions))
					places[corner] = place
					positions = append(positions, widen(corner))
				}
				indices = append(indices, place)
			}
		}
	}
	return positions, indices
}
