//go:build cgo

package render

import (
	"math"
	"math/rand/v2"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

const (
	// The spokes of the web that a surface is drawn on. Its cells are about square, so
	// that more spokes keep a swell's shape further from the camera.
	hardwareSpokes = 256
	softwareSpokes = 96
	// calmSeaRings keep a ball round, and mostRings bounds the cost of waves.
	calmSeaRings = 40
	mostRings    = 256
	// sideRings draw a pool's walls and its floor.
	sideRings = 2

	rippleTexels = 128
	// rippleTile is the metres that one repeat of the ripples covers, and rippleTicks how long they take to drift by one.
	rippleTile  = 14
	rippleTicks = 2400
)

// waterWeb is the one mesh of all water: rings and spokes, which the vertex shader places.
type waterWeb struct {
	*uploadedMesh
	spokes int
}

// newWaterWeb lists its triangles from the hub outward, so a near wave is drawn before those that it hides.
func newWaterWeb(software bool) *waterWeb {
	spokes := hardwareSpokes
	if software {
		spokes = softwareSpokes
	}
	var vertices [][2]float32
	var indices []uint32
	for ring := range mostRings + 1 {
		for spoke := range spokes {
			vertices = append(vertices, [2]float32{float32(ring), float32(spoke) / float32(spokes)})
			if ring < mostRings {
				this, next, out := uint32(ring*spokes+spoke), uint32(ring*spokes+(spoke+1)%spokes), uint32(spokes)
				indices = append(indices, this, next, next+out, this, next+out, this+out)
			}
		}
	}
	return &waterWeb{uploadMesh(vertices, layout{{0, 2, gl.FLOAT}}, indices), spokes}
}

func (w *waterWeb) draw(with *pen, rings int) {
	gl.BindVertexArray(w.vertexArray)
	with.drawTriangles(6*w.spokes*rings, 1)
}

// spacing returns how many rings a sheet needs. Ring n has the radius span × (e^(growth × n) - 1).
func (w *waterWeb) spacing(sheet *plan.Sheet) (rings int, span, growth float64) {
	span = max(sheet.Eye.Distance(sheet.Hub), min(2, sheet.Reach))
	if sheet.IsSea() {
		span = min(span, sheet.Radius)
	}
	folds := math.Log1p(sheet.Reach / span)
	rings = int(folds*2) + 1
	if sheet.IsSea() {
		rings = calmSeaRings
	}
	if sheet.Wavy() {
		rings = max(rings, int(folds*float64(w.spokes)/(2*math.Pi)))
	}
	rings = min(rings, mostRings)
	return rings, span, folds / float64(rings)
}

// drawWaters blends each surface over what lies behind it, and leaves its depth.
func (r *Renderer) drawWaters(target *Target, shared options, ticks float64) {
	if len(r.plan.Sheets) == 0 {
		return
	}
	r.bindDepth(target)
	r.brush.begin(nil, shared)
	r.brush.blend(gl.ONE, gl.SRC1_COLOR)
	r.state.DepthMask(true)
	for index := range r.plan.Sheets {
		r.drawSheet(&r.plan.Sheets[index], ticks)
	}
	r.brush.face(false, false)
	r.brush.endBlend()
}

func (r *Renderer) drawSheet(sheet *plan.Sheet, ticks float64) {
	if r.web == nil {
		r.web = newWaterWeb(r.software)
		r.state.ActiveTexture(gls.TEXTURE0 + rippleUnit)
		fillRippleTexture()
		r.state.ActiveTexture(gls.TEXTURE0)
	}
	var chosen options
	switch {
	case sheet.Frozen:
		chosen = withIce
	case sheet.Under:
		chosen = withUnderside
	}
	if !sheet.IsSea() {
		chosen |= withPool
	}
	rings, span, growth := r.web.spacing(sheet)
	r.brush.wearWater(sheet, chosen, ticks)
	r.brush.setVector("web", geom.V(span, growth, max(growth, 2*math.Pi/float64(r.web.spokes))))
	r.brush.face(sheet.Under || sheet.Frozen, false)
	if sheet.IsSea() {
		r.web.draw(r.brush.pen, rings)
		return
	}
	const poolEdges = 4
	for edge := range uint32(poolEdges) {
		gl.Enable(gl.CLIP_DISTANCE0 + edge)
	}
	r.web.draw(r.brush.pen, rings)
	for edge := range uint32(poolEdges) {
		gl.Disable(gl.CLIP_DISTANCE0 + edge)
	}
	if !sheet.Under {
		r.brush.wearWater(sheet, chosen|withSides, ticks)
		r.brush.face(false, false)
		r.web.draw(r.brush.pen, sideRings)
	}
}

// wearWater sets the program and the uniforms of shaders/water.glsl.
func (b *brush) wearWater(sheet *plan.Sheet, chosen options, ticks float64) {
	b.use(waterProgram, chosen)
	b.setRotation(sheet.Rotation)
	b.setOwner(sheet.Owner)
	b.setVector("hubFromEye", sheet.Hub.Sub(sheet.Eye))
	b.setVector("hubUp", sheet.Up)
	across, along := rippleAxes(sheet.Up)
	b.setVector("hubAcross", across.Sub(sheet.Up.Scale(across.Dot(sheet.Up))).Normalized())
	b.setVector("lowCorner", sheet.HalfExtents.Neg().Sub(sheet.Hub))
	b.setVector("highCorner", sheet.HalfExtents.Sub(sheet.Hub))
	b.setVector("tint", b.gamma.Vector(view.ColorOf(sheet.Tint)))
	b.setVector("traits", geom.V(sheet.Radius, sheet.Visibility, min(sheet.Waves.Height, 1)))

	drift := math.Mod(ticks/rippleTicks, 1)
	if sheet.Frozen {
		drift = 0
	}
	b.setVector("rippleAcross", across.Scale(1.0/rippleTile))
	b.setVector("rippleAlong", along.Scale(1.0/rippleTile))
	b.setVector("ripplePhase", geom.V(math.Mod(sheet.Hub.Dot(across)/rippleTile, 1), math.Mod(sheet.Hub.Dot(along)/rippleTile, 1), drift))

	// A row for each of a swell's numbers, so that the shader works on all four swells at once.
	rows := &b.swells
	for index, swell := range sheet.Swells {
		for row, number := range [...]float64{swell.Vector.X, swell.Vector.Y, swell.Vector.Z, swell.Phase, swell.Amplitude, swell.Vector.Length()} {
			rows[row][index] = float32(number)
		}
	}
	gl.Uniform4fv(b.uniform("swells"), int32(len(rows)), &rows[0][0])
}

// swellUniforms is the swells of shaders/water.glsl.
type swellUniforms [6][item.SwellCount]float32

// rippleAxes returns the two of the node's axes that lie flattest on the surface.
func rippleAxes(up geom.Vec3) (across, along geom.Vec3) {
	switch size := up.Abs(); {
	case size.Y >= max(size.X, size.Z):
		return geom.Vec3{X: 1}, geom.Vec3{Z: 1}
	case size.X >= size.Z:
		return geom.Vec3{Y: 1}, geom.Vec3{Z: 1}
	}
	return geom.Vec3{X: 1}, geom.Vec3{Y: 1}
}

// fillRippleTexture binds a new tiling sum of small waves: two slopes and a height, about one half.
func fillRippleTexture() {
	const trains, gain = 40, 0.04
	random := rand.New(rand.NewPCG(3, 8))
	texels := make([][3]float32, rippleTexels*rippleTexels)
	for index := range texels {
		texels[index] = [3]float32{0.5, 0.5, 0.5}
	}
	for range trains {
		along, across := math.Sincos(2 * math.Pi * random.Float64())
		repeats := 3 * math.Pow(7, random.Float64())
		x, y, phase := math.Round(across*repeats), math.Round(along*repeats), random.Float64()
		for index := range texels {
			sin, cos := math.Sincos(2 * math.Pi * (phase + (x*float64(index%rippleTexels)+y*float64(index/rippleTexels))/rippleTexels))
			texels[index][0] += float32(gain * cos * across)
			texels[index][1] += float32(gain * cos * along)
			texels[index][2] += float32(gain * sin)
		}
	}
	newTexture(gl.REPEAT)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, rippleTexels, rippleTexels, 0, gl.RGB, gl.FLOAT, gl.Ptr(&texels[0][0]))
	addMipmaps()
}
