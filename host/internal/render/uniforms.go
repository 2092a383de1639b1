//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// The radius of the shadow filter in texels, at softness 0 and at softness 1.
	hardestFilter = 0.8
	softestFilter = 3.6
	// stepsPerRing is the Light's shadowSteps that buy one ring of four taps.
	stepsPerRing = 16
)

type vec3 = [3]float32

// frameUniforms is the Frame block of shaders/frame.glsl, field for field,
// where each is described. In that layout a vec3 and a float fill one row.
type frameUniforms struct {
	towardSun      vec3
	shadowStrength float32
	sunRight       vec3
	shadowReach    float32
	sunUp          vec3
	shadowTexels   float32
	sunlight       vec3
	filterRings    float32
	ambient        vec3
	filterRadius   float32
	bounce         vec3
	blendStart     float32
	fogColor       vec3
	fogStart       float32
	zenith         vec3
	fogRate        float32
	horizon        vec3
	blendEnd       float32
	glow           vec3
	stars          float32
	cloudColor     vec3
	air            float32
	viewRight      vec3
	pixelAngle     float32
	viewUp         vec3
	depthScale     float32
	viewForward    vec3
	depthOffset    float32

	cascadeX, cascadeY, cascadeScale [plan.Cascades]float32
}

// uniformBlock holds the values that every program shares for a frame.
type uniformBlock struct {
	buffer uint32
	values []frameUniforms
}

func newUniformBlock() *uniformBlock {
	block := &uniformBlock{values: make([]frameUniforms, 1)}
	gl.GenBuffers(1, &block.buffer)
	return block
}

// starry reports whether the frame last uploaded shows stars.
func (b *uniformBlock) starry() bool {
	return b.values[0].stars > 0
}

func (b *uniformBlock) upload(light *view.Light, planned *plan.Plan, shadowTexels int) {
	values := &b.values[0]
	*values = frameUniforms{}
	values.setLens(planned.Lens)
	values.setLight(light, planned.Shadows.TowardSun)
	values.setShadows(light, &planned.Shadows, shadowTexels)
	if light.Fog {
		const shortestFade = 1e-3 // metres
		values.fogColor = planned.Gamma.Linear(light.FogColor)
		values.fogStart = float32(light.FogStart)
		values.fogRate = float32(1 / max(light.FogEnd-light.FogStart, shortestFade))
	}
	fillBuffer(gl.UNIFORM_BUFFER, b.buffer, b.values, gl.STREAM_DRAW)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, b.buffer)
}

func (u *frameUniforms) setLens(lens plan.Lens) {
	u.viewRight = shape.Narrow(lens.Right.Scale(lens.SlopeX))
	u.viewUp = shape.Narrow(lens.Up.Scale(lens.SlopeY))
	u.viewForward = shape.Narrow(lens.Forward)
	u.depthScale = float32(lens.DepthScale())
	u.depthOffset = float32(lens.DepthScale() * lens.Far)
	u.pixelAngle = float32(lens.PixelAngle)
}

func (u *frameUniforms) setLight(light *view.Light, towardSun geom.Vec3) {
	sunlight := widen(light.Color).Scale(max(light.Intensity, 0))
	sky := newSkyColors(towardSun.Y, sunlight, unit(light.Stars))
	u.towardSun = shape.Narrow(towardSun)
	u.sunlight = shape.Narrow(sunlight)
	u.ambient = shape.Narrow(widen(light.Ambient).Add(sky.fill))
	u.bounce = shape.Narrow(sky.bounce)
	u.zenith = shape.Narrow(sky.zenith)
	u.horizon = shape.Narrow(sky.horizon)
	u.glow = shape.Narrow(sky.glow)
	u.cloudColor = shape.Narrow(sky.cloud)
	u.stars = float32(sky.stars)
	u.air = float32(sky.air)
}

func (u *frameUniforms) setShadows(light *view.Light, shadows *plan.Shadows, texels int) {
	if shadows.Reach == 0 {
		return
	}
	u.shadowStrength = float32(unit(light.ShadowStrength))
	u.shadowReach = float32(shadows.Reach)
	u.shadowTexels = float32(texels)
	u.sunRight = shape.Narrow(shadows.Right)
	u.sunUp = shape.Narrow(shadows.Up)
	u.blendStart = plan.BlendStart
	u.blendEnd = plan.BlendEnd

	// Each tap covers two texels, so a disc too wide for its taps would show as bands.
	rings := float64(min(max(light.ShadowSteps/stepsPerRing, 1), 4))
	u.filterRings = float32(rings)
	u.filterRadius = float32(min(hardestFilter+(softestFilter-hardestFilter)*unit(light.ShadowSoftness), 1.8*math.Sqrt(rings)))
	for index := range shadows.Cascades {
		cascade := &shadows.Cascades[index]
		u.cascadeX[index] = float32(cascade.X)
		u.cascadeY[index] = float32(cascade.Y)
		u.cascadeScale[index] = float32(1 / cascade.HalfWidth)
	}
}

func widen(color view.Color) geom.Vec3 {
	return geom.V(float64(color.R), float64(color.G), float64(color.B)).Max(geom.Vec3{})
}

// unit clamps a number to between 0 and 1.
func unit(value float64) float64 {
	return min(max(value, 0), 1)
}
