//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// The attribute locations of shaders/instance.glsl.
const (
	firstVertexAttribute   = 0
	firstInstanceAttribute = 2
)

type meshID struct {
	mesh  view.Mesh
	level shape.Level
}

type uploadedMesh struct {
	vertexArray uint32
	indices     int32
}

// meshStore uploads each mesh when it is first drawn, and streams the instances of each draw.
type meshStore struct {
	uploaded  map[meshID]uploadedMesh
	instances uint32
}

func newMeshStore() *meshStore {
	store := &meshStore{uploaded: map[meshID]uploadedMesh{}}
	gl.GenBuffers(1, &store.instances)
	return store
}

// draw issues one instanced draw call with the current program.
func (s *meshStore) draw(batch *plan.Batch) {
	id := meshID{batch.Key.Mesh, batch.Key.Level}
	mesh, found := s.uploaded[id]
	if !found {
		mesh = s.upload(shape.Build(id.mesh, id.level))
		s.uploaded[id] = mesh
	}
	gl.BindVertexArray(mesh.vertexArray)
	fillBuffer(gl.ARRAY_BUFFER, s.instances, batch.Records, gl.STREAM_DRAW)
	gl.DrawElementsInstanced(gl.TRIANGLES, mesh.indices, gl.UNSIGNED_INT, nil, int32(len(batch.Records)))
}

func (s *meshStore) upload(triangles shape.Triangles) uploadedMesh {
	var vertexArray, vertices, indices uint32
	gl.GenVertexArrays(1, &vertexArray)
	gl.GenBuffers(1, &vertices)
	gl.GenBuffers(1, &indices)
	gl.BindVertexArray(vertexArray)
	fillBuffer(gl.ELEMENT_ARRAY_BUFFER, indices, triangles.Indices, gl.STATIC_DRAW)
	fillBuffer(gl.ARRAY_BUFFER, vertices, triangles.Vertices, gl.STATIC_DRAW)
	layOut(firstVertexAttribute, 0, unsafe.Sizeof(shape.Vertex{}), 3, 3)
	gl.BindBuffer(gl.ARRAY_BUFFER, s.instances)
	layOut(firstInstanceAttribute, 1, unsafe.Sizeof(plan.Record{}), 3, 4, 3, 3)
	return uploadedMesh{vertexArray, int32(len(triangles.Indices))}
}

// layOut describes the bound buffer as consecutive float32 vectors of the given lengths.
func layOut(location, divisor uint32, stride uintptr, lengths ...int32) {
	var offset uintptr
	for _, length := range lengths {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribPointerWithOffset(location, length, gl.FLOAT, false, int32(stride), offset)
		gl.VertexAttribDivisor(location, divisor)
		offset += uintptr(length) * unsafe.Sizeof(float32(0))
		location++
	}
}

// fillBuffer binds a buffer and gives it new storage, so that no draw in flight is waited for.
func fillBuffer[Element any](binding, buffer uint32, elements []Element, usage uint32) {
	gl.BindBuffer(binding, buffer)
	gl.BufferData(binding, len(elements)*int(unsafe.Sizeof(elements[0])), unsafe.Pointer(unsafe.SliceData(elements)), usage)
}
