//go:build generate

package main

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// The lie of the land, in metres.
const (
	side = 160
	cell = 2
	// flatRadius is 30 and a cell's diagonal, so that no sloping triangle reaches within 30.
	flatRadius = 33
	fullRadius = 62
)

func height(x, z float64) float64 {
	rolling := 3.4 + 2*geom.Sin(x*0.11+0.6)*geom.Cos(z*0.09-0.4) + 1.1*geom.Sin(x*0.05-z*0.13+2) + 0.3*geom.Sin(x*0.27+z*0.23)
	return rolling * smoothstep(flatRadius, fullRadius, math.Hypot(x, z))
}

func hills() mesh {
	const row = side/cell + 1
	var land mesh
	for index := range row * row {
		x, z := float64(index%row*cell-side/2), float64(index/row*cell-side/2)
		normal := geom.V(height(x-0.5, z)-height(x+0.5, z), 1, height(x, z-0.5)-height(x, z+0.5)).Normalized()
		position := geom.V(x, height(x, z), z)
		land.positions = append(land.positions, position)
		land.normals = append(land.normals, normal)
		land.colors = append(land.colors, turf(position, normal))
		if corner := uint16(index); index%row < row-1 && index/row < row-1 {
			land.indices = append(land.indices, corner, corner+row, corner+1, corner+1, corner+row, corner+row+1)
		}
	}
	return land
}

// turf is mottled grass, drier on the tops and worn to earth on the slopes.
func turf(at, normal geom.Vec3) geom.Vec3 {
	mottle := geom.Sin(at.X*0.31+2*geom.Sin(at.Z*0.17))*geom.Sin(at.Z*0.37+2*geom.Sin(at.X*0.13)) + 0.5*geom.Sin(at.X*at.Z*12.9+at.X*7.3)
	grass := geom.V(0.10, 0.24, 0.045).Lerp(geom.V(0.16, 0.31, 0.06), 0.5+mottle/3)
	grass = grass.Lerp(geom.V(0.33, 0.36, 0.10), smoothstep(2.5, 7, at.Y))
	return grass.Lerp(geom.V(0.24, 0.17, 0.09), 0.6*smoothstep(0.025, 0.08, 1-normal.Y))
}
