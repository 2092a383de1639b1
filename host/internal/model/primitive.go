package model

import (
	"errors"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// readMesh leaves out points, lines and primitives that are empty.
func (d *decoder) readMesh(entry *gltf.Mesh) (Mesh, error) {
	var mesh Mesh
	for index := range entry.Primitives {
		source, err := pick("primitive", entry.Primitives, index)
		if err != nil {
			return Mesh{}, err
		}
		primitive, err := d.readPrimitive(source)
		if err != nil {
			return Mesh{}, fmt.Errorf("primitive %d: %w", index, err)
		}
		if primitive.Geometry != nil {
			mesh.Primitives = append(mesh.Primitives, primitive)
		}
	}
	return mesh, nil
}

func (d *decoder) readPrimitive(entry *gltf.Primitive) (Primitive, error) {
	if _, placed := entry.Attributes[gltf.POSITION]; !placed {
		return Primitive{}, nil
	}
	finish, err := d.material(entry.Material)
	if err != nil {
		return Primitive{}, err
	}
	columns, err := d.readAttributes(entry.Attributes, finish)
	if err != nil {
		return Primitive{}, err
	}
	indices, err := d.readTriangles(entry, columns.position.count)
	if err != nil || len(indices) == 0 {
		return Primitive{}, err
	}
	var used []uint32
	if columns.normal == nil {
		used = separate(indices)
	} else {
		used = d.compact(indices, columns.position.count)
	}
	if err := d.size.vertices.spend(len(used)); err != nil {
		return Primitive{}, err
	}
	geometry := &view.Geometry{Vertices: make([]view.Vertex, len(used)), Indices: indices}
	for place, element := range used {
		if position := columns.position.vector(int(element)); !position.Sane() {
			return Primitive{}, fmt.Errorf("vertex %d is at %v, which is not finite or is out of range", element, position)
		}
		geometry.Vertices[place] = columns.vertex(int(element))
	}
	fillNormals(geometry)
	geometry.Bounds = boundsOf(geometry.Vertices)
	shifts, err := d.readTargets(entry, used, columns.position.count)
	return Primitive{view.Part{Geometry: geometry, Finish: finish.Finish}, columns.influences(used), shifts}, err
}

// readTriangles returns three vertices for each triangle, whatever the primitive's mode.
func (d *decoder) readTriangles(entry *gltf.Primitive, vertices int) ([]uint32, error) {
	count, vertexAt := vertices, func(place int) int { return place }
	if entry.Indices != nil {
		list, err := d.accessor(*entry.Indices, gltf.AccessorScalar)
		if err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		if !list.component.isIndex() || list.normalized {
			return nil, errors.New("its indices must be unsigned integers")
		}
		count, vertexAt = list.count, func(place int) int { return int(list.number(place, 0)) }
	}
	triangles := max(count-2, 0)
	switch entry.Mode {
	case gltf.PrimitiveTriangleStrip, gltf.PrimitiveTriangleFan:
	case gltf.PrimitiveTriangles:
		if triangles = count / 3; count%3 != 0 {
			return nil, fmt.Errorf("it lists %d corners, and triangles need a multiple of 3", count)
		}
	default:
		return nil, nil
	}
	if err := d.size.triangles.spend(triangles); err != nil {
		return nil, err
	}
	indices := make([]uint32, 0, 3*triangles)
	for triangle := range triangles {
		for _, place := range corners(entry.Mode, triangle) {
			vertex := vertexAt(place)
			if vertex >= vertices {
				return nil, fmt.Errorf("index %d names vertex %d, but there are only %d", place, vertex, vertices)
			}
			indices = append(indices, uint32(vertex))
		}
	}
	return indices, nil
}

// corners returns where a triangle's corners are in a primitive's list, anticlockwise.
func corners(mode gltf.PrimitiveMode, triangle int) [3]int {
	switch mode {
	case gltf.PrimitiveTriangleStrip:
		odd := triangle % 2
		return [3]int{triangle, triangle + 1 + odd, triangle + 2 - odd}
	case gltf.PrimitiveTriangleFan:
		return [3]int{0, triangle + 1, triangle + 2}
	default:
		return [3]int{3 * triangle, 3*triangle + 1, 3*triangle + 2}
	}
}

// compact renumbers indices to skip the vertices that they do not use, and returns
// each one's old number. Many primitives may each use a little of one long array.
func (d *decoder) compact(indices []uint32, vertices int) (used []uint32) {
	d.renumbered = append(d.renumbered, make([]uint32, max(vertices-len(d.renumbered), 0))...)
	for place, old := range indices {
		if d.renumbered[old] == 0 {
			used = append(used, old)
			d.renumbered[old] = uint32(len(used))
		}
		indices[place] = d.renumbered[old] - 1
	}
	for _, old := range used {
		d.renumbered[old] = 0
	}
	return used
}

// separate is compact for flat shading: it gives each corner a vertex of its own.
func separate(indices []uint32) (used []uint32) {
	used = append(used, indices...)
	for place := range indices {
		indices[place] = uint32(place)
	}
	return used
}

// fillNormals gives each vertex without a normal that of a triangle which uses it.
func fillNormals(geometry *view.Geometry) {
	for first := 0; first < len(geometry.Indices); first += 3 {
		triangle := geometry.Indices[first : first+3]
		for _, index := range triangle {
			if vertex := &geometry.Vertices[index]; vertex.Normal == [3]float32{} {
				corner := func(which int) geom.Vec3 { return widen(geometry.Vertices[triangle[which]].Position) }
				vertex.Normal = narrow(direction(corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0)))))
			}
		}
	}
}

// direction returns a vector at length 1, or zero if it has no direction.
func direction(vector geom.Vec3) geom.Vec3 {
	if length := vector.Length(); length > 1e-150 && !math.IsInf(length, 0) {
		return vector.Scale(1 / length)
	}
	return geom.Vec3{}
}

func boundsOf(vertices []view.Vertex) geom.AABB {
	first := widen(vertices[0].Position)
	bounds := geom.AABB{Min: first, Max: first}
	for index := range vertices {
		position := widen(vertices[index].Position)
		bounds = geom.AABB{Min: bounds.Min.Min(position), Max: bounds.Max.Max(position)}
	}
	return bounds
}

func widen(vector [3]float32) geom.Vec3 {
	return geom.V(float64(vector[0]), float64(vector[1]), float64(vector[2]))
}

func narrow(vector geom.Vec3) [3]float32 {
	return [3]float32{float32(vector.X), float32(vector.Y), float32(vector.Z)}
}
