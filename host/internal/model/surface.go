package model

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Surface returns the triangles of the rest pose as sdk.Mesh describes them:
// equal positions are one, and a triangle that then repeats a corner is left out.
func (m *Model) Surface() (surface control.Mesh) {
	places := map[[3]float32]uint32{}
	for _, part := range m.Rest.Parts {
		vertices, before := part.Geometry.Vertices, len(surface.Indices)
		for rest := part.Geometry.Indices; len(rest) > 0; rest = rest[3:] {
			triangle := [3][3]float32{vertices[rest[0]].Position, vertices[rest[1]].Position, vertices[rest[2]].Position}
			if triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0] {
				continue
			}
			for _, corner := range triangle {
				place, known := places[corner]
				if !known {
					place = uint32(len(surface.Positions))
					places[corner] = place
					surface.Positions = append(surface.Positions, widen(corner))
				}
				surface.Indices = append(surface.Indices, place)
			}
		}
		surface.Materials = append(surface.Materials, control.MeshMaterial{Name: part.Finish.Name, Triangles: (len(surface.Indices) - before) / 3})
	}
	if !slices.ContainsFunc(surface.Materials, func(run control.MeshMaterial) bool { return run.Name != surface.Materials[0].Name }) {
		surface.Materials = nil
	}
	return surface
}
