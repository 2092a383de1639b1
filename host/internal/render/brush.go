//go:build cgo

package render

import (
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/renderer"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// brush draws the models, props and ground of a pass, into the picture or a
// shadow map. G3N's render pass would allocate for each of their draw calls.
type brush struct {
	state    *gls.GLS
	manager  *renderer.Shaman
	meshes   *meshStore
	textures *textureStore
	gamma    *plan.Gamma
	// cascade is the shadow map being drawn, or nil for the picture.
	cascade *plan.Cascade
	// shared holds the options that every program of the pass has.
	shared options
	// camera holds the options that every program of the picture has.
	camera    options
	current   variant
	locations map[uniformID]int32
	soils     soilUniforms
	swells    swellUniforms
	chores    *chores
	customs   *cache[view.Shader, *customProgram]
	// registered counts the custom programs ever made, to name them.
	registered int
	broken     *view.Finish
}

type uniformID struct {
	variant variant
	name    string
}

// begin starts a pass. Anything else may have set a program since the last.
func (b *brush) begin(cascade *plan.Cascade, shared options) {
	b.cascade = cascade
	b.shared = shared | b.camera.when(cascade == nil)
	b.current = variant{}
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

// use makes a variant of a program the current one.
func (b *brush) use(program string, chosen options) {
	wanted := variant{program, chosen | b.shared}
	if wanted == b.current {
		return
	}
	b.current = wanted
	_, err := b.manager.SetProgram(wanted.specs())
	mustBeCompiled(err)
	gl.Uniform1i(b.uniform("colorTexture"), colorUnit)
	gl.Uniform1i(b.uniform("glowTexture"), glowUnit)
	gl.Uniform1i(b.uniform("sceneDepth"), depthUnit)
	gl.Uniform1i(b.uniform("ripples"), rippleUnit)
	gl.Uniform1i(b.uniform("cloudNoise"), cloudUnit)
	if chosen&(withMetalTexture|withNormalTexture|withOcclusionTexture) != 0 {
		gl.Uniform1i(b.uniform("metalTexture"), metalUnit)
		gl.Uniform1i(b.uniform("normalTexture"), normalUnit)
		gl.Uniform1i(b.uniform("occlusionTexture"), occlusionUnit)
	}
	if b.cascade != nil {
		b.setVector("cascade", geom.V(b.cascade.X, b.cascade.Y, b.cascade.HalfWidth))
	}
}

// uniform returns a location in the current program, or -1, which OpenGL ignores.
func (b *brush) uniform(name string) int32 {
	id := uniformID{b.current, name}
	location, found := b.locations[id]
	if !found {
		location = gl.GetUniformLocation(uint32(glInteger(gl.CURRENT_PROGRAM)), gl.Str(name+"\x00"))
		b.locations[id] = location
	}
	return location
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
