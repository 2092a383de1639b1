package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// texturedLevel has 32 segments.
const texturedLevel Level = 1

// Textured returns a primitive as a model that can wear textures. A flat face shows
// the whole of one, upright from outside, and a round side has it wrapped once about Y.
func Textured(mesh view.Mesh) *view.Model {
	model := Model(mesh)
	geometry := model.Parts[0].Geometry
	geometry.Vertices, geometry.Indices = nil, nil
	triangles := Build(mesh, texturedLevel)
	places := map[view.Vertex]uint32{}
	for rest := triangles.Indices; len(rest) > 0; rest = rest[3:] {
		var middle geom.Vec3
		flat := mesh != view.Sphere && mesh != view.Capsule
		for _, index := range rest[:3] {
			middle = middle.Add(wide(triangles.Vertices[index].Position))
			flat = flat && triangles.Vertices[index].Normal == triangles.Vertices[rest[0]].Normal
		}
		for _, index := range rest[:3] {
			corner := triangles.Vertices[index]
			vertex := view.Vertex{Position: corner.Position, Normal: corner.Normal, Color: [4]float32{1, 1, 1, 1}}
			if flat {
				vertex.UV = onFace(wide(corner.Position), wide(corner.Normal))
			} else {
				vertex.UV = onRound(mesh, wide(corner.Position), middle)
			}
			if _, known := places[vertex]; !known {
				places[vertex] = uint32(len(geometry.Vertices))
				geometry.Vertices = append(geometry.Vertices, vertex)
			}
			geometry.Indices = append(geometry.Indices, places[vertex])
		}
	}
	return model
}

func onFace(position, normal geom.Vec3) [2]float32 {
	up := geom.Vec3{Y: 1}
	if math.Abs(normal.Y) > 0.5 {
		up = geom.Vec3{Z: -normal.Y}
	}
	return [2]float32{float32(0.5 + position.Dot(up.Cross(normal))), float32(0.5 - position.Dot(up))}
}

// onRound keeps a corner on the same side of the seam as the middle of its triangle.
func onRound(mesh view.Mesh, position, middle geom.Vec3) [2]float32 {
	angle := math.Atan2(middle.X, middle.Z)
	if math.Hypot(position.X, position.Z) > 1e-5 {
		angle += math.Remainder(math.Atan2(position.X, position.Z)-angle, 2*math.Pi)
	}
	down := 0.5 - position.Y/(2*HalfExtents(mesh).Y)
	if mesh == view.Sphere {
		down = math.Acos(min(max(2*position.Y, -1), 1)) / math.Pi
	}
	return [2]float32{float32(0.5 + angle/(2*math.Pi)), float32(down)}
}

func wide(vector [3]float32) geom.Vec3 {
	return geom.V(float64(vector[0]), float64(vector[1]), float64(vector[2]))
}
