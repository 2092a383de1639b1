// Package plan turns a view.Frame into draw calls: it moves everything next to
// the camera, culls, picks levels of detail, fits the shadow maps and groups
// instances into batches. It uses no OpenGL.
package plan

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// thinnest is the least scale along an axis. At zero a surface has no normal.
	thinnest = 1e-6
	// depthBands is how many bands of distance the near-to-far order tells apart.
	depthBands = 256
)

// Plan is the draw calls of one picture. Once its buffers have grown to the
// scene, building it again allocates nothing.
type Plan struct {
	Lens Lens
	// Opaque holds what the camera sees, roughly near to far, so that hidden pixels are not shaded.
	Opaque  Pass
	Shadows Shadows
	Gamma   Gamma

	eye     geom.Vec3
	sight   frustum
	culled  int
	visible []item
	order   []uint32
}

// item is an instance on its way into a batch.
type item struct {
	record Record
	key    Key
	band   uint8
}

// New returns an empty plan for shadow maps of the given side in texels.
func New(shadowTexels int) *Plan {
	plan := &Plan{Shadows: Shadows{texels: float64(shadowTexels)}}
	plan.Gamma.fill()
	return plan
}

// Build replaces the plan with one for a frame, at a picture size in pixels.
func (p *Plan) Build(frame *view.Frame, width, height int) {
	p.begin(frame, width, height)
	ground := findFloor(frame, p.Shadows.TowardSun)
	for index := range frame.Instances {
		if index == ground.index {
			continue
		}
		instance := &frame.Instances[index]
		if bounds, seen := p.place(instance, instance.CastsShadow); seen && ground.index >= 0 {
			ground.consider(instance, bounds)
		}
	}
	if ground.index >= 0 {
		p.place(&frame.Instances[ground.index], ground.shades)
	}
	p.batchNearToFar()
}

// place adds an instance to the view and to the shadow maps, as far as it matters to each.
func (p *Plan) place(instance *view.Instance, casts bool) (bounds ball, seen bool) {
	// Every primitive is its own mirror image, so the sign of a scale does not matter.
	scale := instance.Transform.Scale.Abs()
	bounds = ball{
		centre: instance.Transform.Position.Sub(p.eye),
		radius: shape.HalfExtents(instance.Mesh).Mul(scale).Length(),
	}
	seen = p.sight.touches(bounds)
	if !seen {
		p.culled++
	}
	casts = casts && p.Shadows.Reach > 0 && (seen || p.sight.shadedBy(bounds, p.Shadows.TowardSun))
	if !seen && !casts {
		return bounds, false
	}

	placed := item{key: Key{Mesh: instance.Mesh, Material: instance.Material}}
	p.fill(&placed.record, instance, bounds.centre, scale)
	curveRadius := shape.CurveRadius(instance.Mesh, scale)
	if seen {
		distance := bounds.centre.Length()
		placed.key.Level = shape.LevelFor(curveRadius / (p.Lens.PixelAngle * max(distance-bounds.radius, p.Lens.Near)))
		placed.band = depthBand(distance + bounds.radius)
		p.visible = append(p.visible, placed)
	}
	if casts {
		p.Shadows.cast(&placed, bounds, curveRadius)
	}
	return bounds, seen
}

func (p *Plan) begin(frame *view.Frame, width, height int) {
	p.Lens = newLens(frame.Camera, width, height)
	p.eye = frame.Camera.Position
	p.sight = p.Lens.frustum()
	p.culled = 0
	p.visible = p.visible[:0]
	p.Opaque.reset()
	for index := range p.Shadows.Cascades {
		p.Shadows.Cascades[index].Casters.reset()
	}

	light := &frame.Light
	p.Shadows.TowardSun = light.Direction.Normalized()
	if p.Shadows.TowardSun == (geom.Vec3{}) {
		p.Shadows.TowardSun = geom.Vec3{Y: 1}
	}
	p.Shadows.Reach = 0
	if light.Shadows && light.ShadowStrength > 0 && light.Intensity > 0 && light.ShadowDistance > frame.Camera.Near {
		p.Shadows.Reach = light.ShadowDistance
		p.Shadows.fit(p.Lens, p.eye)
	}
}

func (p *Plan) fill(record *Record, instance *view.Instance, position, scale geom.Vec3) {
	rotation := &instance.Transform.Rotation
	record.Position = shape.Narrow(position)
	record.Rotation = [4]float32{float32(rotation.X), float32(rotation.Y), float32(rotation.Z), float32(rotation.W)}
	record.Scale = shape.Narrow(scale.Max(geom.V(thinnest, thinnest, thinnest)))
	record.Color = p.Gamma.Linear(instance.Color)
}

// depthBand gives sixteen bands to each doubling of distance from one metre,
// by reading the exponent and leading fraction bits of the number.
func depthBand(distance float64) uint8 {
	const fractionBitsDropped = 52 - 4
	band := (math.Float64bits(max(distance, 1)) - math.Float64bits(1)) >> fractionBitsDropped
	return uint8(min(band, depthBands-1))
}

// batchNearToFar is a counting sort by band, which keeps scene order within a band.
func (p *Plan) batchNearToFar() {
	var next [depthBands + 1]uint32
	p.order = p.order[:0]
	for index := range p.visible {
		next[int(p.visible[index].band)+1]++
		p.order = append(p.order, 0)
	}
	for band := range depthBands {
		next[band+1] += next[band]
	}
	for index := range p.visible {
		band := p.visible[index].band
		p.order[next[band]] = uint32(index)
		next[band]++
	}
	for _, index := range p.order {
		p.Opaque.add(p.visible[index].key, &p.visible[index].record)
	}
}

// Counts returns the size of the plan.
func (p *Plan) Counts() view.Counts {
	counts := view.Counts{Instances: len(p.visible), Culled: p.culled, Draws: len(p.Opaque.Batches)}
	for index := range p.Shadows.Cascades {
		casters := &p.Shadows.Cascades[index].Casters
		counts.ShadowInstances += casters.instances()
		counts.ShadowDraws += len(casters.Batches)
	}
	return counts
}
