package model

import (
	"cmp"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// mergedVertices is the size up to which primitives of one finish become one part.
// More saves draw calls, and less lets more of a large level be culled.
const mergedVertices = 16_384

// restPose places every node's mesh in the model's space.
func restPose(nodes []Node) (view.Model, error) {
	if err := checkPlacedSize(nodes); err != nil {
		return view.Model{}, err
	}
	var rest view.Model
	open := map[*view.Finish]*view.Geometry{}
	for index := range nodes {
		node := &nodes[index]
		if node.Mesh == nil || node.Skin == nil && node.Placed == (Matrix{Origin: node.Placed.Origin}) {
			continue // A scale of zero is how a file hides a node.
		}
		for _, primitive := range node.Mesh.Primitives {
			// Blended primitives stay apart, so that they can be drawn from far to near.
			into := open[primitive.Finish]
			if into == nil || primitive.Finish.Alpha == view.Blended || len(into.Vertices)+len(primitive.Geometry.Vertices) > mergedVertices {
				into = &view.Geometry{}
				open[primitive.Finish] = into
				rest.Parts = append(rest.Parts, view.Part{Geometry: into, Finish: primitive.Finish})
			}
			if len(rest.Parts) > maxParts {
				return view.Model{}, fmt.Errorf("the model needs more than the limit of %d draw calls", maxParts)
			}
			if err := place(into, primitive, node, nodes); err != nil {
				return view.Model{}, fmt.Errorf("node %d: %w", index, err)
			}
		}
	}
	if len(rest.Parts) == 0 {
		return rest, errEmpty
	}
	for _, part := range rest.Parts {
		part.Geometry.Bounds = boundsOf(part.Geometry.Vertices)
	}
	reveal(rest.Parts)
	return rest, nil
}

// reveal mends a model of which no pixel could ever show, because every part is masked
// by an alpha factor of 0. Files that were converted from FBX come out that way.
func reveal(parts []view.Part) {
	for _, part := range parts {
		if part.Finish.Alpha != view.Masked || part.Finish.Color[3] != 0 {
			return
		}
	}
	for _, part := range parts {
		part.Finish.Color[3] = 1
	}
}

// checkPlacedSize refuses a small mesh that so many nodes show that the whole is too large.
func checkPlacedSize(nodes []Node) error {
	size := newGeometryAllowance()
	for index := range nodes {
		if nodes[index].Mesh == nil {
			continue
		}
		for _, primitive := range nodes[index].Mesh.Primitives {
			geometry := primitive.Geometry
			if err := cmp.Or(size.triangles.spend(len(geometry.Indices)/3), size.vertices.spend(len(geometry.Vertices))); err != nil {
				return err
			}
		}
	}
	return nil
}

// place adds a primitive to a geometry, where a node or its skin puts it.
func place(into *view.Geometry, primitive Primitive, node *Node, nodes []Node) (err error) {
	first := len(into.Vertices)
	into.Vertices = append(into.Vertices, primitive.Geometry.Vertices...)
	matrix := node.Placed
	for index := range primitive.Geometry.Vertices {
		if node.Skin != nil && primitive.Influences != nil {
			if matrix, err = node.Skin.rest(primitive.Influences[index], nodes); err != nil {
				return err
			}
		}
		vertex := &into.Vertices[first+index]
		primitive.morph(vertex, index, node.Weights)
		position := matrix.point(widen(vertex.Position))
		if !position.Sane() {
			return fmt.Errorf("it puts a vertex at %v, which is not finite or is out of range", position)
		}
		vertex.Position = narrow(position)
		if vertex.Normal = narrow(matrix.normal(widen(vertex.Normal))); vertex.Normal == [3]float32{} {
			vertex.Normal[1] = 1 // It is on no triangle that has an area.
		}
	}
	addTriangles(into, primitive.Geometry.Indices, uint32(first), matrix.mirrors())
	return nil
}

// addTriangles adds those of vertices that begin at base. A mirror image is wound the other way.
func addTriangles(into *view.Geometry, indices []uint32, base uint32, mirrored bool) {
	second, third := 1, 2
	if mirrored {
		second, third = 2, 1
	}
	for rest := indices; len(rest) > 0; rest = rest[3:] {
		into.Indices = append(into.Indices, base+rest[0], base+rest[second], base+rest[third])
	}
}
