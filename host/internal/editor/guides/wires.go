package guides

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// hullProbes is in how many directions a model's outermost corner is sought. The hull is that of those corners.
const hullProbes = 256

type (
	edge     [2]geom.Vec3
	triangle [3]geom.Vec3
)

func (t *triangle) normal() geom.Vec3 {
	return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Normalized()
}

// source names a file, or else a primitive.
type source struct {
	path      string
	primitive view.Mesh
	hull      bool
}

type wire struct {
	model *view.Model
	edges []edge
}

// wires keeps the edges of each source, until its model is loaded again.
type wires map[source]wire

func (w *wires) of(from source, loaded *view.Model) []edge {
	if known, found := (*w)[from]; found && known.model == loaded {
		return known.edges
	}
	if *w == nil {
		*w = wires{}
	}
	drawn := loaded
	if drawn == nil {
		drawn = shape.Model(from.primitive)
	}
	faces := trianglesOf(drawn)
	if from.hull {
		faces = hullOf(outermost(faces))
	}
	(*w)[from] = wire{loaded, creases(faces)}
	return (*w)[from].edges
}

func trianglesOf(drawn *view.Model) (faces []triangle) {
	for _, part := range drawn.Parts {
		corner := func(index uint32) geom.Vec3 { return item.Point(part.Geometry.Vertices[index].Position).Vec3() }
		for rest := part.Geometry.Indices; len(rest) >= 3; rest = rest[3:] {
			faces = append(faces, triangle{corner(rest[0]), corner(rest[1]), corner(rest[2])})
		}
	}
	return faces
}

// creases returns each edge once, but for those that lie within a flat face.
func creases(faces []triangle) (edges []edge) {
	normals := map[edge]geom.Vec3{}
	for _, face := range faces {
		for corner := range face {
			normals[edge{face[corner], face[(corner+1)%3]}] = face.normal()
		}
	}
	drawn := map[edge]bool{}
	for _, face := range faces {
		for corner := range face {
			own := edge{face[corner], face[(corner+1)%3]}
			if reverse := (edge{own[1], own[0]}); !drawn[reverse] && normals[reverse].Dot(normals[own]) < 1-1e-6 {
				drawn[own], edges = true, append(edges, own)
			}
		}
	}
	return edges
}

// outermost returns the corners that reach farthest in directions spread over a sphere by the golden angle.
func outermost(faces []triangle) (corners []geom.Vec3) {
	if len(faces) == 0 {
		return nil
	}
	var bounds geom.AABB
	for _, face := range faces {
		bounds = bounds.Union(geom.AABB{Min: face[0].Sub(faces[0][0]), Max: face[0].Sub(faces[0][0])})
	}
	// Dividing by the model's size spreads the directions evenly over a long one too.
	size := bounds.Expand(1e-9 + bounds.Size().Length()/100).Size()
	for probe := range hullProbes {
		y := 1 - (2*float64(probe)+1)/hullProbes
		sin, cos := math.Sincos(float64(probe) * math.Pi * (3 - math.Sqrt(5)))
		way := geom.V(cos*math.Sqrt(1-y*y)/size.X, y/size.Y, sin*math.Sqrt(1-y*y)/size.Z)
		best, reach := faces[0][0], math.Inf(-1)
		for index := range faces {
			for _, corner := range &faces[index] {
				if along := corner.Dot(way); along > reach {
					best, reach = corner, along
				}
			}
		}
		if !slices.Contains(corners, best) {
			corners = append(corners, best)
		}
	}
	return corners
}

// hullOf grows a hull from a two-sided triangle, always by the point that is farthest outside it. Flat points have none.
func hullOf(points []geom.Vec3) []triangle {
	if len(points) < 4 {
		return nil
	}
	first := points[0]
	second, span := farthest(points, first.Distance)
	third, _ := farthest(points, func(point geom.Vec3) float64 { return point.Sub(first).Cross(second.Sub(first)).Length() })
	faces, slack := []triangle{{first, second, third}, {first, third, second}}, span*1e-6
	for range points {
		normals := make([]geom.Vec3, len(faces))
		for index := range faces {
			normals[index] = faces[index].normal()
		}
		apex, height := farthest(points, func(point geom.Vec3) (most float64) {
			for index, normal := range normals {
				most = max(most, normal.Dot(point.Sub(faces[index][0])))
			}
			return most
		})
		if height <= slack {
			break
		}
		faces = cone(faces, apex, slack)
	}
	if len(faces) < 4 {
		return nil
	}
	return faces
}

// cone replaces the faces that an apex sees with new ones from their rim to it.
func cone(faces []triangle, apex geom.Vec3, slack float64) (kept []triangle) {
	var seen []edge
	for _, face := range faces {
		if face.normal().Dot(apex.Sub(face[0])) > slack {
			seen = append(seen, edge{face[0], face[1]}, edge{face[1], face[2]}, edge{face[2], face[0]})
		} else {
			kept = append(kept, face)
		}
	}
	for _, rim := range seen {
		if !slices.Contains(seen, edge{rim[1], rim[0]}) {
			kept = append(kept, triangle{rim[0], rim[1], apex})
		}
	}
	return kept
}

func farthest(points []geom.Vec3, measure func(geom.Vec3) float64) (best geom.Vec3, most float64) {
	for _, point := range points {
		if reach := measure(point); reach > most {
			best, most = point, reach
		}
	}
	return best, most
}
