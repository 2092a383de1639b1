//go:build cgo

package render

import (
	"fmt"
	"image"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// customEffect is a project's UI shader. It must not point to the shader, or its cache would never let it go.
type customEffect struct {
	view.Effect
	// reported is set after the first variant that fails, since each meets the same fault.
	reported bool
}

func newCustomEffect(shader *view.Shader) *customEffect {
	made := &customEffect{Effect: view.Effect{Source: brokenEffect}}
	if shader.Source != "" {
		made.Source = fmt.Sprintf("uniform float time;\nuniform vec2 screenSize;\n#line %d\n%s\n"+
			"vec4 shade(vec4 color, vec2 uv, vec2 size) { return own_shade(color, uv, size); }\n", ownLines+1, shader.Source)
	}
	return made
}

// forget frees the programs of a shader that has been replaced.
func (p *overlayPass) forget(custom *customEffect) {
	for variant, program := range p.programs {
		if variant.effect == custom.Source {
			gl.DeleteProgram(program.handle)
			delete(p.programs, variant)
		}
	}
}

// warm compiles a project's shader for boxes with an image and without.
func (p *overlayPass) warm(shading view.Shading) {
	defer gl.UseProgram(uint32(glInteger(gl.CURRENT_PROGRAM)))
	effect := &view.Effect{Shading: func() view.Shading { return shading }}
	for _, pixels := range [...]*image.NRGBA{nil, {}} {
		p.useShading(view.QuadBatch{Image: pixels, Effect: effect}, &Target{})
	}
}

// useShading is use for a batch whose effect is a project's shader.
func (p *overlayPass) useShading(batch view.QuadBatch, target *Target) {
	shading := batch.Effect.Shading()
	shader := shading.Shader
	if shader == nil {
		batch.Effect = nil
		p.use(&batch, target)
		return
	}
	custom := p.customs.get(shader)
	began := time.Now()
	batch.Effect = &custom.Effect
	p.use(&batch, target)
	program := p.programs[overlayVariant{image: batch.Image != nil, effect: custom.Source}]
	if program.fault != "" && !custom.reported && shader.Failed != nil {
		custom.reported = true
		shader.Failed(readFault(program.fault))
	}
	if program.initial == nil {
		program.initial = initialValues(shader, program.handle, program.uniform)
		p.chores.note(shader.Path, view.ChoreCompile, began)
	}
	gl.Uniform1f(program.uniform("time"), float32(p.seconds))
	for index, uniform := range shader.Uniforms {
		setUniform(program.uniform(uniform.Symbol), uniform.Type, paramAt(&shading, index, program.initial).Value)
	}
}
