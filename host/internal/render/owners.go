//go:build cgo

package render

import (
	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Pick returns the nearest surface along a direction from the frame's camera, which must have perspective.
// It draws one pixel of an id buffer, as wide as the given angle, so all that is not near the ray is culled.
func (r *Renderer) Pick(frame *view.Frame, direction geom.Vec3, pixelAngle float64) (hit view.Hit, found bool) {
	if r.probe == nil {
		var err error
		if r.probe, err = newTarget(1, 1, 1, gl.R32UI, true); err != nil {
			return hit, false
		}
	}
	aimed := *frame
	aimed.Camera.Rotation, aimed.Camera.FovY = geom.Between(geom.Vec3{Z: -1}, direction), pixelAngle
	r.drawOwners(&aimed, r.probe)
	read := new(struct {
		owner uint32
		depth float32
	})
	gl.ReadPixels(0, 0, 1, 1, gl.RED_INTEGER, gl.UNSIGNED_INT, gl.Ptr(&read.owner))
	gl.ReadPixels(0, 0, 1, 1, gl.DEPTH_COMPONENT, gl.FLOAT, gl.Ptr(&read.depth))
	distance := r.plan.Lens.Ahead(float64(read.depth))
	return view.Hit{Owner: read.owner, Point: frame.Camera.Position.Add(r.plan.Lens.Forward.Scale(distance))}, read.depth > 0
}

// Outline draws a line of a width in pixels round each node of the frame, over the target's picture.
func (r *Renderer) Outline(frame *view.Frame, target *Target, color view.Color, width int) {
	if target.owners == nil {
		var err error
		if target.owners, err = newTarget(target.width, target.height, 1, gl.R32UI, true); err != nil {
			return
		}
	}
	r.drawOwners(frame, target.owners)
	gl.BindFramebuffer(gl.FRAMEBUFFER, target.picture)
	r.state.Disable(gls.DEPTH_TEST)
	r.brush.beginFlat()
	r.brush.use(outlineProgram, 0)
	gl.Uniform4f(r.brush.uniform("outline"), color.R, color.G, color.B, float32(width))
	r.state.ActiveTexture(gls.TEXTURE0 + colorUnit)
	gl.BindTexture(gl.TEXTURE_2D, target.owners.texture)
	gl.BindSampler(colorUnit, 0)
	gl.BindVertexArray(r.noVertices)
	r.brush.drawArrays(gl.TRIANGLES, 3, 1)
	gl.BindTexture(gl.TEXTURE_2D, 0)
	r.state.ActiveTexture(gls.TEXTURE0)
}

// drawOwners fills an id buffer with the owner of the nearest surface at each pixel, and leaves it bound.
// What is seen through counts as solid, but for the holes of a masked texture.
func (r *Renderer) drawOwners(frame *view.Frame, target *Target) {
	bare := *frame
	bare.Light.Shadows, bare.Lines, bare.Swarms, bare.PointLights = false, nil, nil, nil
	r.plan.Naming = true
	r.plan.Build(&bare, target.width, target.height)
	r.plan.Naming = false
	r.uniforms.upload(&bare, r.plan, r.shadows.texels)
	r.uploadPoses()

	gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
	gl.BindFramebuffer(gl.FRAMEBUFFER, target.canvas)
	r.state.Viewport(0, 0, int32(target.width), int32(target.height))
	r.state.Enable(gls.DEPTH_TEST)
	r.state.DepthMask(true)
	r.state.DepthFunc(gls.GEQUAL)
	gl.ClearDepth(0)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.ClearBufferuiv(gl.COLOR, 0, &new([4]uint32)[0])

	b := r.brush
	b.camera = withOrthographic.when(r.plan.Lens.HalfHeight > 0)
	b.begin(nil, withOwners)
	b.face(false, false)
	b.drawSilhouettes(&r.plan.Opaque)
	for index := range r.plan.Blended {
		b.drawPart(&r.plan.Blended[index].Key, r.plan.Blended[index].Records)
	}
	for index := range r.plan.Sheets {
		r.drawSheet(&r.plan.Sheets[index], frame.Ticks)
	}
	b.face(false, false)
	r.state.ActiveTexture(gls.TEXTURE0)
	gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
}

// setOwner names the node of the next draw, if the pass is into an id buffer.
func (b *brush) setOwner(row uint32) {
	if b.shared&withOwners != 0 {
		gl.Uniform1ui(b.uniform("nodeOwner"), row)
	}
}
