//go:build cgo

package render

import (
	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// shadowAtlas holds the four shadow maps, two by two, in one depth texture.
type shadowAtlas struct {
	texture     uint32
	framebuffer uint32
	// texels is the side of one map.
	texels int
}

func newShadowAtlas(texels int) (*shadowAtlas, error) {
	texture := newTexture(gl.CLAMP_TO_EDGE)
	side := int32(2 * texels)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, side, side, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_FUNC, gl.LEQUAL)

	atlas := &shadowAtlas{texture: texture, framebuffer: newFramebuffer(), texels: texels}
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
	return atlas, checkFramebuffer("the shadow maps")
}

func (r *Renderer) beginShadows() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.shadows.framebuffer)
	r.state.DepthFunc(gls.LESS)
	// A caster nearer the sun than the maps reach is flattened onto them, not cut off.
	r.state.Enable(gl.DEPTH_CLAMP)
}

func (r *Renderer) endShadows() {
	r.state.Disable(gl.DEPTH_CLAMP)
}

func (r *Renderer) drawShadows() {
	r.beginShadows()
	defer r.endShadows()
	gl.ClearDepth(1)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	side := int32(r.shadows.texels)
	for index := range r.plan.Shadows.Cascades {
		cascade := &r.plan.Shadows.Cascades[index]
		r.state.Viewport(int32(index%2)*side, int32(index/2)*side, side, side)
		r.brush.begin(cascade, withCasting)
		r.brush.drawSilhouettes(&cascade.Casters)
	}
}
