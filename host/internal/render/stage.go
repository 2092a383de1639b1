//go:build cgo

package render

import (
	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/renderer"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// blankProgram is the one that G3N's materials name. It never draws: see [chores.link].
const blankProgram = "blank"

// stage is what G3N's render pass sees: a camera at the origin, and one graphic for
// each batch of primitives.
type stage struct {
	pass     *renderer.Renderer
	camera   *reversedCamera
	surfaces *core.Node
	batches  map[plan.Key]*batchGraphic
	brush    *brush
}

func newStage(with *brush) *stage {
	pass := renderer.NewRenderer(with.state)
	pass.AddShader(blankProgram+".vert", "void main() { gl_Position = vec4(0.0); }")
	pass.AddShader(blankProgram+".frag", "void main() {}")
	pass.AddProgram(blankProgram, blankProgram+".vert", blankProgram+".frag")
	return &stage{pass: pass, camera: &reversedCamera{Camera: camera.New(1)}, surfaces: core.NewNode(), batches: map[plan.Key]*batchGraphic{}, brush: with}
}

// draw draws the plan's batches of primitives, in the brush's pass.
func (s *stage) draw(eye view.Camera, planned *plan.Plan) {
	turn := eye.Rotation
	s.camera.SetQuaternion(float32(turn.X), float32(turn.Y), float32(turn.Z), float32(turn.W))
	s.camera.lens = planned.Lens
	for _, known := range s.batches {
		known.SetRenderable(false)
	}
	for index := range planned.Opaque.Batches {
		batch := &planned.Opaque.Batches[index]
		if batch.Key.IsModel() {
			continue
		}
		shown := s.graphicFor(batch.Key)
		shown.batch = batch
		shown.SetRenderable(true)
		shown.SetRenderOrder(-index) // G3N draws opaque graphics from the highest order down.
	}
	mustBeCompiled(s.pass.Render(s.surfaces, s.camera))
}

// graphicFor returns a graphic that draws itself in RenderSetup. Its geometry
// is empty, so the draw call that G3N makes afterwards draws nothing.
func (s *stage) graphicFor(key plan.Key) *batchGraphic {
	if known, found := s.batches[key]; found {
		return known
	}
	surface := material.NewMaterial()
	surface.SetShader(blankProgram)
	surface.SetUseLights(material.UseLightNone)
	surface.SetBlending(material.BlendNone)
	surface.SetDepthFunc(gls.GEQUAL)
	added := &batchGraphic{brush: s.brush}
	added.Init(added, geometry.NewGeometry(), gls.TRIANGLES)
	added.SetCullable(false)
	added.AddMaterial(added, surface, 0, 0)
	s.surfaces.Add(added)
	s.batches[key] = added
	return added
}

type batchGraphic struct {
	graphic.Graphic
	batch *plan.Batch
	brush *brush
}

// RenderSetup draws the batch.
func (b *batchGraphic) RenderSetup(state *gls.GLS, _ *core.RenderInfo) {
	b.brush.use(surfaceProgram, surfaceOptions(&b.batch.Key))
	state.UniformMatrix4fv(b.brush.uniform("viewProjection"), 1, false, &b.ModelViewProjectionMatrix()[0])
	b.brush.meshes.drawFacing(&b.batch.Key, b.batch.Records)
}

// reversedCamera maps the near plane to depth 1 and the far plane to 0. Floats
// are densest near zero, which cancels the way perspective starves the
// distance, so depth resolves about a ten-millionth of any range.
type reversedCamera struct {
	*camera.Camera
	lens plan.Lens
}

// ProjMatrix replaces G3N's projection.
func (c *reversedCamera) ProjMatrix(matrix *math32.Matrix4) {
	depthScale := c.lens.DepthScale()
	if half := c.lens.HalfHeight; half > 0 {
		*matrix = math32.Matrix4{
			0: float32(c.lens.SlopeY / (c.lens.SlopeX * half)), 5: float32(1 / half), 10: float32(depthScale), 14: float32(depthScale * c.lens.Far), 15: 1,
		}
		return
	}
	*matrix = math32.Matrix4{
		0:  float32(1 / c.lens.SlopeX),
		5:  float32(1 / c.lens.SlopeY),
		10: float32(depthScale),
		11: -1,
		14: float32(depthScale * c.lens.Far),
	}
}
