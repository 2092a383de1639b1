//go:build cgo

package render

import (
	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// The texture units of shaders/pose.glsl.
const (
	poseUnit  = 14
	shiftUnit = 15
)

// bindingLayout describes view.Binding.
var bindingLayout = layout{{9, 4, gl.SHORT}, {10, 4, gl.FLOAT}}

// rowTexture lets a shader fetch rows of four floats from a buffer. The zero value holds nothing on the GPU.
type rowTexture struct {
	buffer, texture uint32
}

// fillRows replaces a texture's rows, and leaves it bound to a unit.
func fillRows[Row any](state *gls.GLS, rows *rowTexture, unit uint32, values []Row, usage uint32) {
	if rows.buffer == 0 {
		var buffer, texture uint32
		gl.GenBuffers(1, &buffer)
		gl.GenTextures(1, &texture)
		*rows = rowTexture{buffer, texture}
	}
	fillBuffer(gl.TEXTURE_BUFFER, rows.buffer, values, usage)
	rows.bind(state, unit)
	gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32F, rows.buffer)
}

func (t *rowTexture) bind(state *gls.GLS, unit uint32) {
	state.ActiveTexture(gls.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_BUFFER, t.texture)
}

// uploadedRigging is what a geometry's vertex array reads beside its vertices.
type uploadedRigging struct {
	bindings uint32
	shifts   rowTexture
}

func (u *uploadedRigging) free() {
	gl.DeleteBuffers(1, &u.bindings)
	gl.DeleteBuffers(1, &u.shifts.buffer)
	gl.DeleteTextures(1, &u.shifts.texture)
}

// uploadPoses gives the GPU those of the plan, which the picture and every shadow map read.
func (r *Renderer) uploadPoses() {
	if rows := r.plan.Poses.Rows; len(rows) > 0 {
		fillRows(r.state, &r.poses, poseUnit, rows, gl.STREAM_DRAW)
	}
}

func riggingOptions(geometry *view.Geometry) options {
	if geometry.Rigging == nil {
		return 0
	}
	return withBones | withMorphs.when(len(geometry.Rigging.Shifts) > 0)
}

// rig has the current program pose a geometry, if that has rigging.
func (b *brush) rig(geometry *view.Geometry, mesh *uploadedMesh) {
	rigging := geometry.Rigging
	if rigging == nil {
		return
	}
	if mesh.rigging == nil {
		mesh.rigging = &uploadedRigging{}
		gl.GenBuffers(1, &mesh.rigging.bindings)
		gl.BindVertexArray(mesh.vertexArray)
		fillBuffer(gl.ARRAY_BUFFER, mesh.rigging.bindings, rigging.Bindings, gl.STATIC_DRAW)
		bindingLayout.apply(0)
		if len(rigging.Shifts) > 0 {
			fillRows(b.state, &mesh.rigging.shifts, shiftUnit, rigging.Shifts, gl.STATIC_DRAW)
		}
	}
	if vertices := len(geometry.Vertices); len(rigging.Shifts) > 0 {
		mesh.rigging.shifts.bind(b.state, shiftUnit)
		gl.Uniform3i(b.uniform("morphTargets"), int32(len(rigging.Shifts)/vertices), int32(vertices), int32(rigging.FirstWeight))
	}
}
