//go:build cgo

package render

import (
	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// cloudLevel is the height of a body's clouds, as a share of its atmosphere's.
const cloudLevel = 0.55

// drawOrbs draws the stars' discs, or the atmospheres. Each is one triangle, cut to the pixels that it may touch.
func (r *Renderer) drawOrbs(target *Target, stars bool) {
	if r.plan.Submerged != nil {
		return
	}
	begun := false
	for index := range r.plan.Heavens.Orbs {
		orb := &r.plan.Heavens.Orbs[index]
		if orb.Star != stars {
			continue
		}
		if !begun && !stars {
			r.bindDepth(target)
		}
		begun = true
		r.brush.begin(nil, 0)
		if stars {
			r.brush.wearStar(orb)
		} else {
			r.brush.wearAtmosphere(orb)
			r.state.Disable(gls.DEPTH_TEST)
		}
		r.brush.blend(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
		gl.Enable(gl.SCISSOR_TEST)
		gl.Scissor(int32(orb.Pixels.Min.X), int32(orb.Pixels.Min.Y), int32(orb.Pixels.Dx()), int32(orb.Pixels.Dy()))
		gl.BindVertexArray(r.noVertices)
		r.brush.drawArrays(gl.TRIANGLES, 3, 1)
		gl.Disable(gl.SCISSOR_TEST)
		r.state.Enable(gls.DEPTH_TEST)
		r.brush.endBlend()
	}
}

func (b *brush) wearStar(orb *plan.Orb) {
	b.use(starProgram, 0)
	b.setVector("towardStar", orb.Centre.Normalized())
	b.setVector("starColor", b.gamma.Vector(view.ColorOf(orb.StarColor)))
	b.setVector("starShape", geom.V(orb.Size, plan.HaloRadii, orb.Centre.Length()-orb.Radius))
}

func (b *brush) wearAtmosphere(orb *plan.Orb) {
	var chosen options
	if orb.Clouds > 0 {
		chosen = withClouds
	}
	b.use(atmosphereProgram, chosen)
	outer := orb.Radius + orb.AtmosphereHeight
	b.setVector("centre", orb.Centre.Scale(1/outer))
	b.setVector("radii", geom.V(orb.Radius/outer, cloudRadius(orb.Body)/outer, outer))
	b.setVector("towardStar", orb.TowardSun)
	b.setVector("airColor", b.gamma.Vector(view.ColorOf(orb.AtmosphereColor)))
	b.setVector("amounts", geom.V(orb.AtmosphereDensity, orb.Strength, 0))
	b.setVector("cloudShape", cloudShape(orb.Body))
	b.setRotation(orb.Rotation.Inverse())
}

func cloudRadius(body *view.Body) float64 {
	return body.Radius + cloudLevel*body.AtmosphereHeight
}

// cloudShape returns the noise's repeats in a radius, which make a cloud about
// as wide as it is high up, and the level of noise at which cloud begins.
func cloudShape(body *view.Body) geom.Vec3 {
	const clearLevel, overcastLevel = 0.68, 0.26
	repeats := min(max(body.Radius/(8*body.AtmosphereHeight), 0.45), 6)
	return geom.V(repeats, clearLevel+(overcastLevel-clearLevel)*body.Clouds, 0)
}
