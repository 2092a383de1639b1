//go:build cgo

package render

import (
	"math/rand/v2"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// skyColors is the sky's palette for one frame, in linear light.
type skyColors struct {
	zenith, horizon, cloud geom.Vec3
	// glow is the haze about the sun.
	glow geom.Vec3
	// fill is the sunlight that the air scatters into shade, and bounce what the ground throws back up.
	fill, bounce geom.Vec3
	air, stars   float64
}

// daySky is the clear sky at noon.
type daySky struct {
	zenith, horizon geom.Vec3
	// own is how much of the sky a body's atmosphere fills.
	own float64
}

// newDaySky gives the Light's sky the colour of the atmosphere that the camera is in.
func newDaySky(planned *plan.Plan, space float64) daySky {
	heavens := &planned.Heavens
	day := daySky{zenith: geom.V(0.075, 0.24, 0.68), horizon: geom.V(0.58, 0.73, 0.90), own: heavens.Air}
	if heavens.Air > 0 {
		color := planned.Gamma.Vector(view.ColorOf(heavens.Home.AtmosphereColor))
		bright := max(color.X, color.Y, color.Z)
		share := heavens.Air / max(1-space, heavens.Air)
		day.zenith = day.zenith.Lerp(color.Scale(0.75), share)
		day.horizon = day.horizon.Lerp(color.Lerp(geom.V(bright, bright, bright), 0.55).Scale(0.92), share)
	}
	return day
}

// newSkyColors mixes day, sunset and night by the sine of the sun's elevation,
// dims them with the sun, and thins them toward space.
func newSkyColors(sunHeight float64, sunlight geom.Vec3, space float64, day daySky) skyColors {
	high := plan.Smoothstep(0, 0.4, sunHeight)
	daylight := plan.Smoothstep(-0.25, 0.08, sunHeight) * unit(max(sunlight.X, sunlight.Y, sunlight.Z))
	air := 1 - space
	mix := func(night, sunset, day geom.Vec3) geom.Vec3 {
		return night.Lerp(sunset.Lerp(day, high), daylight).Scale(air)
	}
	return skyColors{
		zenith:  mix(geom.V(0.002, 0.004, 0.012), geom.V(0.05, 0.10, 0.28), day.zenith),
		horizon: mix(geom.V(0.010, 0.016, 0.034), geom.V(0.66, 0.42, 0.32), day.horizon),
		cloud:   mix(geom.V(0.014, 0.018, 0.030), geom.V(0.85, 0.50, 0.40), geom.V(0.96, 0.96, 0.97)),
		glow:    mix(geom.Vec3{}, geom.V(0.95, 0.36, 0.07), geom.V(0.42, 0.36, 0.24)),
		fill:    sunlight.Mul(geom.V(0.07, 0.10, 0.14)).Scale(plan.Smoothstep(-0.25, 0.4, sunHeight) * air),
		bounce:  sunlight.Mul(geom.V(0.25, 0.22, 0.16)).Scale(unit(sunHeight) * air),
		air:     air,
		stars:   max(space*(1-plan.Smoothstep(0, 0.5, day.own*daylight)), 1-plan.Smoothstep(0, 0.2, daylight)),
	}
}

// drawSky draws one triangle over the whole picture, at the far plane.
func (r *Renderer) drawSky(custom *view.Shading) {
	r.stopwatch.enter("sky")
	r.brush.begin(nil, 0)
	switch chosen := r.skyOptions(); {
	case custom.Shader == nil:
		r.brush.use(skyProgram, chosen)
	case !r.brush.useCustom(custom, chosen):
		r.brush.use(skyProgram, withBroken)
	}
	gl.BindVertexArray(r.noVertices)
	r.state.DepthMask(false)
	r.brush.drawArrays(gl.TRIANGLES, 3, 1)
	r.state.DepthMask(true)
}

func (r *Renderer) skyOptions() options {
	values := &r.uniforms.values[0]
	return withStars.when(values.stars > 0) | withClouds.when(values.bodyClouds > 0)
}

// cloudTexels is the side of the cloud texture.
const cloudTexels = 512

// newCloudTexture binds the tiling noise that the sky cuts its clouds from. One
// texture read a pixel costs far less than noise worked out in the shader.
func newCloudTexture() {
	random := rand.New(rand.NewPCG(11, 5))
	density := make([]float32, cloudTexels*cloudTexels)
	weight := 0.48
	for cells := 8; cells <= cloudTexels/2; cells *= 2 {
		addNoise(density, cells, weight, random)
		weight *= 0.53
	}
	newTexture(gl.REPEAT)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, cloudTexels, cloudTexels, 0, gl.RED, gl.FLOAT, gl.Ptr(density))
	addMipmaps()
}

// addNoise adds one octave: random values on a lattice of cells by cells, blended smoothly.
func addNoise(density []float32, cells int, weight float64, random *rand.Rand) {
	lattice := make([]float64, cells*cells)
	for index := range lattice {
		lattice[index] = random.Float64() * weight
	}
	span := cloudTexels / cells
	blends := make([]float64, span)
	for step := range blends {
		blends[step] = plan.Smoothstep(0, float64(span), float64(step))
	}
	row := make([]float64, cells+1)
	for y := range cloudTexels {
		near := lattice[y/span*cells:]
		far := lattice[(y/span+1)%cells*cells:]
		for cell := range cells {
			row[cell] = near[cell] + (far[cell]-near[cell])*blends[y%span]
		}
		row[cells] = row[0]
		for cell := range cells {
			for step, blend := range blends {
				density[y*cloudTexels+cell*span+step] += float32(row[cell] + (row[cell+1]-row[cell])*blend)
			}
		}
	}
}
