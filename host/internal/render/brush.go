//go:build cgo

package render

import (
	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// brush draws the models, props and ground of a pass, into the picture or a
// shadow map. G3N's render pass would allocate for each of their draw calls.
type brush struct {
	*pen
	state    *gls.GLS
	meshes   *meshStore
	textures *textureStore
	gamma    *plan.Gamma
	// cascade is the shadow map being drawn, or nil for the picture.
	cascade *plan.Cascade
	// shared holds the options that every program of the pass has.
	shared options
	// camera holds the options that every program of the picture has.
	camera   options
	programs map[variant]*program
	customs  *cache[view.Shader, *customProgram]
	soils    soilUniforms
	swells   swellUniforms
	broken   *view.Finish
}

func newBrush(state *gls.GLS, textures *textureStore, gamma *plan.Gamma, chores *chores) *brush {
	with := &pen{chores: chores}
	return &brush{
		pen: with, state: state, meshes: newMeshStore(with), textures: textures, gamma: gamma,
		programs: map[variant]*program{}, customs: newCache(newCustomProgram, (*customProgram).free), broken: view.BrokenFinish(),
	}
}

// begin starts a pass. Anything else may have set a program since the last.
func (b *brush) begin(cascade *plan.Cascade, shared options) {
	b.cascade, b.shared, b.current = cascade, shared|b.camera.when(cascade == nil), nil
}

// beginFlat starts a pass over a finished picture, which has no camera.
func (b *brush) beginFlat() {
	b.cascade, b.shared, b.current = nil, 0, nil
}

func (b *brush) draw(pass *plan.Pass) {
	for index := range pass.Batches {
		if batch := &pass.Batches[index]; batch.Key.IsModel() {
			b.drawPart(&batch.Key, batch.Records)
		}
	}
	for index := range pass.Props {
		b.drawProps(&pass.Props[index])
	}
	b.face(false, false)
	for index := range pass.Grounds {
		b.drawGround(&pass.Grounds[index])
	}
}

// drawSilhouettes is draw with the primitives too, for a pass that shades nothing.
func (b *brush) drawSilhouettes(pass *plan.Pass) {
	for index := range pass.Batches {
		if batch := &pass.Batches[index]; !batch.Key.IsModel() {
			b.use(casterProgram, 0)
			b.meshes.draw(&batch.Key, batch.Records)
		}
	}
	b.draw(pass)
}

// use makes a variant of one of the engine's programs the current one.
func (b *brush) use(name string, chosen options) {
	wanted := variant{name, chosen | b.shared}
	linked := b.programs[wanted]
	if linked == nil {
		mustBeCompiled(b.buildVariant(wanted))
		linked = b.programs[wanted]
	}
	b.take(linked)
}

func (b *brush) take(linked *program) {
	if linked == b.current {
		return
	}
	b.current = linked
	gl.UseProgram(linked.handle)
	if b.cascade != nil {
		b.setVector("cascade", geom.V(b.cascade.X, b.cascade.Y, b.cascade.HalfWidth))
	}
}

// uniform returns a location in the current program.
func (b *brush) uniform(name string) int32 {
	return b.current.uniform(name)
}

func (b *brush) setVector(name string, vector geom.Vec3) {
	gl.Uniform3f(b.uniform(name), float32(vector.X), float32(vector.Y), float32(vector.Z))
}

func (b *brush) setRotation(turn geom.Quat) {
	gl.Uniform4f(b.uniform("nodeRotation"), float32(turn.X), float32(turn.Y), float32(turn.Z), float32(turn.W))
}

// blend has later draws mix with the picture by two factors, and leave its depth and its alpha as they are.
func (b *brush) blend(source, picture uint32) {
	b.state.DepthMask(false)
	b.state.Enable(gls.BLEND)
	gl.BlendFuncSeparate(source, picture, gl.ZERO, gl.ONE)
}

func (b *brush) endBlend() {
	b.state.Disable(gls.BLEND)
	b.state.DepthMask(true)
}

// face says which sides of a triangle are drawn, and which is its front.
func (b *brush) face(doubleSided, mirrored bool) {
	if doubleSided {
		b.state.Disable(gls.CULL_FACE)
	} else {
		b.state.Enable(gls.CULL_FACE)
	}
	if mirrored {
		b.state.FrontFace(gls.CW)
	} else {
		b.state.FrontFace(gls.CCW)
	}
}
