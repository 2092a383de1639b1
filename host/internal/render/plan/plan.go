// Package plan turns a view.Frame into draw calls: it moves everything next to
// the camera, culls, picks levels of detail, fits the shadow maps and groups
// instances into batches. It uses no OpenGL.
package plan

import (
	"image"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	published "github.com/bulkhead-engine/bulkhead/sdk/item"
)

// thinnest is the least scale along an axis. At zero a surface has no normal.
const thinnest = 1e-6

// Plan is the draw calls of one picture. Once its buffers have grown to the
// scene, building it again allocates nothing.
type Plan struct {
	Lens Lens
	// Opaque holds what the camera sees, roughly near to far, so that hidden pixels are not shaded.
	Opaque Pass
	// Blended is drawn last, from far to near.
	Blended []Batch
	// Sheets is the water in sight, and Submerged the water that the camera is in, or nil.
	Sheets    []Sheet
	Submerged *published.Water
	Heavens   Heavens
	Poses     Poses
	Swarms    Swarms
	// Lines holds two ends for each.
	Lines []LineEnd
	// Lights are those that shine, placed from the camera.
	Lights  []view.PointLight
	Shadows Shadows
	Gamma   Gamma
	// Naming has Build put an instance's owner in place of its colour. A float32 holds every row exactly.
	Naming bool

	eye   geom.Vec3
	ticks float64
	sight frustum
	floor floor
	// shown and culled count instances.
	shown, culled, props int
	lightsDropped        int
	// kept is the frame less what its camera omits.
	kept     view.Frame
	finishes map[*view.Geometry]*view.Finish

	visible   []item
	panes     []pane
	sightings []sighting
	bands     []band
	sorter    nearFirst
}

// item is an instance on its way into a batch.
type item struct {
	record Record
	key    Key
}

// New returns an empty plan for shadow maps of the given side in texels.
func New(shadowTexels int) *Plan {
	plan := &Plan{Shadows: Shadows{texels: float64(shadowTexels)}}
	plan.Gamma.fill()
	return plan
}

// Build replaces the plan with one for a frame, at a picture size in pixels.
func (p *Plan) Build(frame *view.Frame, width, height int) {
	frame = p.omit(frame)
	p.begin(frame, width, height)
	p.placeLights(frame.PointLights)
	p.floor = findFloor(frame, p.Shadows.TowardSun)
	for index := range frame.Grounds {
		p.placeGround(&frame.Grounds[index])
	}
	for index := range frame.Props {
		p.placeProps(&frame.Props[index])
	}
	for index := range frame.Instances {
		switch instance := &frame.Instances[index]; {
		case p.Heavens.swallows(instance):
		case instance.Stance != nil:
			p.placeFigure(instance)
		case instance.Model != nil:
			p.placeModel(instance)
		case index != p.floor.index:
			if bounds, seen := p.place(instance, instance.CastsShadow); seen {
				p.floor.consider(instance, bounds)
			}
		}
	}
	if p.floor.index >= 0 {
		p.place(&frame.Instances[p.floor.index], p.floor.shades)
	}
	for _, index := range p.sorter.take() {
		p.Opaque.add(p.visible[index].key, &p.visible[index].record)
	}
	p.batchFarToNear()
	p.placeWaters(frame)
	p.placeSwarms(frame)
	if p.Lens.HalfHeight == 0 && frame.Camera.Omits&view.NoSky == 0 {
		p.placeOrbs(frame, image.Pt(width, height))
	}
	p.placeLines(frame.Lines)
}

// reach returns whether what a ball holds may be in sight, and the maps that need its shadow.
func (p *Plan) reach(bounds ball, casts bool) (seen bool, maps span) {
	seen = p.sight.touches(bounds)
	if casts && p.shades(bounds, seen) {
		maps = p.Shadows.mapsFor(bounds)
	}
	return seen, maps
}

// shades reports whether a ball's shadow may be seen.
func (p *Plan) shades(bounds ball, seen bool) bool {
	return p.Shadows.Reach > 0 && (seen || p.sight.shadedBy(bounds, p.Shadows.TowardSun))
}

func (p *Plan) count(seen bool) {
	if seen {
		p.shown++
	} else {
		p.culled++
	}
}

// passes returns the picture's pass and each shadow map's.
func (p *Plan) passes() (all [1 + Cascades]*Pass) {
	all[0] = &p.Opaque
	for index := range p.Shadows.Cascades {
		all[1+index] = &p.Shadows.Cascades[index].Casters
	}
	return all
}

// place adds a primitive to the view and to the shadow maps, as far as it matters to each.
func (p *Plan) place(instance *view.Instance, casts bool) (bounds ball, seen bool) {
	// Every primitive is its own mirror image, so the sign of a scale does not matter.
	scale := instance.Transform.Scale.Abs()
	bounds = ball{
		centre: instance.Transform.Position.Sub(p.eye),
		radius: shape.HalfExtents(instance.Mesh).Mul(scale).Length(),
	}
	seen = p.sight.touches(bounds)
	p.count(seen)
	casts = casts && p.shades(bounds, seen)
	if !seen && !casts {
		return bounds, false
	}

	placed := item{key: Key{Mesh: instance.Mesh, Material: instance.Material}}
	p.fill(&placed.record, instance, bounds.centre, scale.Max(geom.V(thinnest, thinnest, thinnest)))
	curveRadius := shape.CurveRadius(instance.Mesh, scale)
	if seen {
		distance := bounds.centre.Length()
		placed.key.Level = shape.LevelFor(curveRadius / p.Lens.pixelAt(distance-bounds.radius))
		p.sorter.add(distance + bounds.radius)
		p.visible = append(p.visible, placed)
	}
	if casts {
		p.Shadows.cast(&placed, bounds, curveRadius)
	}
	return bounds, seen
}

func (p *Plan) begin(frame *view.Frame, width, height int) {
	p.Lens = newLens(frame.Camera, width, height)
	if farthest := p.Heavens.survey(frame); p.Lens.HalfHeight == 0 {
		p.Lens.Far = max(p.Lens.Far, farthest)
	}
	p.eye = frame.Camera.Position
	p.sight = p.Lens.frustum()
	p.shown, p.culled, p.props = 0, 0, 0
	p.Poses.reset()
	p.panes = p.panes[:0]
	p.visible = p.visible[:0]
	for _, pass := range p.passes() {
		pass.reset()
	}

	light := &p.Heavens.Light
	if sun := p.Heavens.Sun; sun != nil {
		light.Color = view.ColorOf(p.Gamma.Linear(view.ColorOf(sun.StarColor)))
	}
	p.Shadows.TowardSun = light.Direction.Normalized()
	if p.Shadows.TowardSun == (geom.Vec3{}) {
		p.Shadows.TowardSun = geom.Vec3{Y: 1}
	}
	p.Shadows.Reach = 0
	if light.Shadows && light.ShadowStrength > 0 && light.Intensity > 0 && light.ShadowDistance > frame.Camera.Near {
		p.Shadows.Reach = light.ShadowDistance
		p.Shadows.fit(p.Lens, p.anchor(frame))
	}
}

func (p *Plan) fill(record *Record, instance *view.Instance, position, scale geom.Vec3) {
	rotation := &instance.Transform.Rotation
	record.Position = shape.Narrow(position)
	record.Rotation = [4]float32{float32(rotation.X), float32(rotation.Y), float32(rotation.Z), float32(rotation.W)}
	record.Scale = shape.Narrow(scale)
	record.Color = p.Gamma.Linear(instance.Color)
	if p.Naming {
		record.Color[0] = float32(instance.Owner)
	}
}
