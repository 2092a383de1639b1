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
	towardSun                                  vec3
	shadowStrength                             float32
	sunRight                                   vec3
	shadowReach                                float32
	sunUp                                      vec3
	shadowTexels                               float32
	sunlight                                   vec3
	filterRings                                float32
	ambient                                    vec3
	filterRadius                               float32
	bounce                                     vec3
	blendStart                                 float32
	fogColor                                   vec3
	fogStart                                   float32
	zenith                                     vec3
	fogRate                                    float32
	horizon                                    vec3
	blendEnd                                   float32
	glow                                       vec3
	stars                                      float32
	cloudColor                                 vec3
	air                                        float32
	viewRight                                  vec3
	pixelAngle                                 float32
	viewUp                                     vec3
	depthScale                                 float32
	viewForward                                vec3
	depthOffset                                float32
	skyRight                                   vec3
	horizonDip                                 float32
	skyUp                                      vec3
	submerged                                  float32
	homeCentre                                 vec3
	occluderRadius                             float32
	homeClouds                                 vec3
	bodyClouds                                 float32
	homeRotation                               [4]float32
	airReach, flatClouds, sunDisc, pointLights float32

	cascadeX, cascadeY, cascadeScale [plan.Cascades]float32

	cameraPosition           vec3
	time                     float32
	pointPlaces, pointColors [view.MaxPointLights][4]float32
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

func (b *uniformBlock) upload(frame *view.Frame, planned *plan.Plan, shadowTexels int) {
	light := &planned.Heavens.Light
	values := &b.values[0]
	*values = frameUniforms{}
	values.setLens(planned.Lens)
	values.cameraPosition, values.time = shape.Narrow(frame.Camera.Position), float32(frame.Seconds)
	values.setPointLights(planned.Lights)
	values.setHome(&planned.Heavens)
	brightness := values.setLight(planned)
	values.setShadows(light, &planned.Shadows, shadowTexels)
	const shortestFade = 1e-3 // metres
	if water := planned.Submerged; water != nil {
		values.submerged = 1
		values.fogColor = shape.Narrow(planned.Gamma.Vector(view.ColorOf(water.Tint)).Scale(unit(brightness)))
		values.fogRate = float32(1 / max(water.Visibility, shortestFade))
	} else if light.Fog {
		values.fogColor = planned.Gamma.Linear(light.FogColor)
		values.fogStart = float32(light.FogStart)
		values.fogRate = float32(1 / max(light.FogEnd-light.FogStart, shortestFade))
	}
	fillBuffer(gl.UNIFORM_BUFFER, b.buffer, b.values, gl.STREAM_DRAW)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, b.buffer)
}

func (u *frameUniforms) setPointLights(lights []view.PointLight) {
	u.pointLights = float32(len(lights))
	for index, light := range lights {
		place := shape.Narrow(light.Position)
		u.pointPlaces[index] = [4]float32{place[0], place[1], place[2], float32(1 / (light.Range * light.Range))}
		u.pointColors[index] = [4]float32{light.Color.R, light.Color.G, light.Color.B}
	}
}

func (u *frameUniforms) setLens(lens plan.Lens) {
	if lens.HalfHeight > 0 {
		lens.SlopeX, lens.SlopeY = lens.HalfHeight*lens.SlopeX/lens.SlopeY, lens.HalfHeight
	}
	u.viewRight = shape.Narrow(lens.Right.Scale(lens.SlopeX))
	u.viewUp = shape.Narrow(lens.Up.Scale(lens.SlopeY))
	u.viewForward = shape.Narrow(lens.Forward)
	u.depthScale = float32(lens.DepthScale())
	u.depthOffset = float32(lens.DepthScale() * lens.Far)
	u.pixelAngle = float32(lens.PixelAngle)
}

func (u *frameUniforms) setHome(heavens *plan.Heavens) {
	u.skyRight = shape.Narrow(heavens.Upright.Rotate(geom.Vec3{X: 1}))
	u.skyUp = shape.Narrow(heavens.Upright.Rotate(geom.Vec3{Y: 1}))
	u.horizonDip = float32(heavens.Dip)
	u.airReach = math.MaxFloat32
	u.flatClouds = float32((1 - unit(heavens.Light.Stars)) * (1 - heavens.Air))
	if heavens.Sun == nil {
		u.sunDisc = 1
	}
	home := heavens.Home
	if home == nil {
		return
	}
	u.homeCentre = shape.Narrow(heavens.Centre)
	u.occluderRadius = float32(home.OccluderRadius)
	if heavens.Air == 0 {
		return
	}
	u.airReach = float32(2 * (home.Radius + home.AtmosphereHeight))
	if home.Clouds > 0 {
		u.homeClouds = shape.Narrow(cloudShape(home).Add(geom.Vec3{Z: cloudRadius(home)}))
		u.bodyClouds = float32(1 - plan.Smoothstep(cloudLevel-0.2, cloudLevel, heavens.Height))
		turn := home.Rotation.Inverse()
		u.homeRotation = [4]float32{float32(turn.X), float32(turn.Y), float32(turn.Z), float32(turn.W)}
	}
}

// setLight returns how bright it is where the camera is: 1 or more by day.
func (u *frameUniforms) setLight(planned *plan.Plan) (brightness float64) {
	heavens, towardSun := &planned.Heavens, planned.Shadows.TowardSun
	light := &heavens.Light
	sunlight := widen(light.Color).Scale(max(light.Intensity, 0))
	sunHeight := (towardSun.Dot(heavens.Upright.Rotate(geom.Vec3{Y: 1})) + heavens.Dip) / (1 + heavens.Dip)
	space := unit(light.Stars) * (1 - heavens.Air)
	sky := newSkyColors(sunHeight, sunlight, space, newDaySky(planned, space))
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
	return widen(light.Ambient).Y + sunlight.Y*plan.Smoothstep(-0.2, 0.3, sunHeight)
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
