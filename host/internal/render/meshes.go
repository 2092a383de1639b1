//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// attribute is one input of a vertex shader. Integers arrive as floats of the same value.
type attribute struct {
	location uint32
	length   int32
	kind     uint32
}

// layout describes a struct, field by field. The locations are those of shaders/instance.glsl and shaders/ground.vert.
type layout []attribute

var (
	primitiveLayout = layout{{0, 3, gl.FLOAT}, {1, 3, gl.FLOAT}}
	modelLayout     = layout{{0, 3, gl.FLOAT}, {1, 3, gl.FLOAT}, {6, 4, gl.FLOAT}, {7, 4, gl.FLOAT}}
	groundLayout    = layout{{0, 3, gl.FLOAT}, {1, 4, gl.BYTE}, {2, 4, gl.UNSIGNED_BYTE}, {3, 4, gl.UNSIGNED_BYTE}}
	recordLayout    = layout{{2, 3, gl.FLOAT}, {3, 4, gl.FLOAT}, {4, 3, gl.FLOAT}, {5, 3, gl.FLOAT}, {8, 1, gl.FLOAT}}
	copyLayout      = layout{{2, 3, gl.FLOAT}, {4, 1, gl.FLOAT}, {3, 4, gl.SHORT}, {5, 4, gl.SHORT}}
)

func (a attribute) bytes() int32 {
	switch a.kind {
	case gl.FLOAT:
		return 4 * a.length
	case gl.SHORT:
		return 2 * a.length
	default:
		return a.length
	}
}

// apply has the bound vertex array read the bound buffer: an element for each vertex, or with a divisor of 1 for each instance.
func (l layout) apply(divisor uint32) {
	var stride, offset int32
	for _, field := range l {
		stride += field.bytes()
	}
	for _, field := range l {
		gl.EnableVertexAttribArray(field.location)
		gl.VertexAttribPointerWithOffset(field.location, field.length, field.kind, false, stride, uintptr(offset))
		gl.VertexAttribDivisor(field.location, divisor)
		offset += field.bytes()
	}
}

type meshID struct {
	mesh  view.Mesh
	level shape.Level
}

type uploadedMesh struct {
	vertexArray uint32
	// buffers holds the vertices and the indices.
	buffers [2]uint32
	indices int
	rigging *uploadedRigging
}

func uploadMesh[Vertex any](vertices []Vertex, fields layout, indices []uint32) *uploadedMesh {
	mesh := &uploadedMesh{indices: len(indices)}
	gl.GenVertexArrays(1, &mesh.vertexArray)
	gl.GenBuffers(2, &mesh.buffers[0])
	gl.BindVertexArray(mesh.vertexArray)
	fillBuffer(gl.ARRAY_BUFFER, mesh.buffers[0], vertices, gl.STATIC_DRAW)
	fillBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.buffers[1], indices, gl.STATIC_DRAW)
	fields.apply(0)
	return mesh
}

func (m *uploadedMesh) free() {
	gl.DeleteVertexArrays(1, &m.vertexArray)
	gl.DeleteBuffers(2, &m.buffers[0])
	if m.rigging != nil {
		m.rigging.free()
	}
}

// meshStore uploads each mesh when it is first drawn, and streams the instances of each draw.
type meshStore struct {
	primitives map[meshID]*uploadedMesh
	halfBox    *uploadedMesh
	geometries *cache[view.Geometry, *uploadedMesh]
	chunks     *cache[view.Chunk, *uploadedMesh]
	instances  uint32
	pen        *pen
}

func newMeshStore(with *pen) *meshStore {
	var instances uint32
	gl.GenBuffers(1, &instances)
	var scratch shape.Ground
	half := shape.HalfBox()
	return &meshStore{
		halfBox:    uploadMesh(half.Vertices, primitiveLayout, half.Indices),
		primitives: map[meshID]*uploadedMesh{},
		instances:  instances,
		pen:        with,
		geometries: newCache(func(geometry *view.Geometry) *uploadedMesh {
			return uploadMesh(geometry.Vertices, modelLayout, geometry.Indices)
		}, (*uploadedMesh).free),
		chunks: newCache(func(chunk *view.Chunk) *uploadedMesh {
			scratch.Fill(chunk.Surface)
			return uploadMesh(scratch.Vertices, groundLayout, scratch.Indices)
		}, (*uploadedMesh).free),
	}
}

// draw issues one instanced draw call with the current program.
func (s *meshStore) draw(key *plan.Key, records []plan.Record) {
	fillBuffer(gl.ARRAY_BUFFER, s.instances, records, gl.STREAM_DRAW)
	s.drawInstances(s.find(key), recordLayout, len(records))
}

// drawFacing is draw for the surface program, which turns half a box to face the camera.
func (s *meshStore) drawFacing(key *plan.Key, records []plan.Record) {
	if key.Mesh != view.Box {
		s.draw(key, records)
		return
	}
	fillBuffer(gl.ARRAY_BUFFER, s.instances, records, gl.STREAM_DRAW)
	s.drawInstances(s.halfBox, recordLayout, len(records))
}

func (s *meshStore) find(key *plan.Key) *uploadedMesh {
	if key.IsModel() {
		return s.geometries.get(key.Part.Geometry)
	}
	id := meshID{key.Mesh, key.Level}
	if s.primitives[id] == nil {
		triangles := shape.Build(id.mesh, id.level)
		s.primitives[id] = uploadMesh(triangles.Vertices, primitiveLayout, triangles.Indices)
	}
	return s.primitives[id]
}

// drawInstances draws a mesh for each of the instances that were streamed last.
func (s *meshStore) drawInstances(mesh *uploadedMesh, fields layout, count int) {
	gl.BindVertexArray(mesh.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, s.instances)
	fields.apply(1)
	s.pen.drawTriangles(mesh.indices, count)
}

func (s *meshStore) drawChunk(chunk *view.Chunk) {
	mesh := s.chunks.get(chunk)
	gl.BindVertexArray(mesh.vertexArray)
	s.pen.drawTriangles(mesh.indices, 1)
}

// fillBuffer binds a buffer and gives it new storage, so that no draw in flight is waited for.
func fillBuffer[Element any](binding, buffer uint32, elements []Element, usage uint32) {
	gl.BindBuffer(binding, buffer)
	gl.BufferData(binding, len(elements)*int(unsafe.Sizeof(elements[0])), unsafe.Pointer(unsafe.SliceData(elements)), usage)
}
