//go:build cgo

package render

import (
	"fmt"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// newCustomEffect returns a project's UI shader as an effect.
func newCustomEffect(shader *view.Shader) *view.Effect {
	made := &view.Effect{Source: brokenEffect}
	if shader.Source != "" {
		made.Source = fmt.Sprintf("uniform float time;\nuniform vec2 screenSize;\n#line %d\n%s\n"+
			"vec4 shade(vec4 color, vec2 uv, vec2 size) { return own_shade(color, uv, size); }\n", ownLines+1, shader.Source)
	}
	if failed := shader.Failed; failed != nil {
		made.Failed = func(log string) { failed(readFault(log)) }
	}
	return made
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
	batch.Effect = custom
	p.use(&batch, target)
	program := p.programs[overlayVariant{image: batch.Image != nil, effect: custom.Source}]
	if program.initial == nil {
		program.initial = initialValues(shader, program.handle, program.uniform)
		p.chores.note(shader.Path, view.ChoreCompile, began)
	}
	gl.Uniform1f(program.uniform("time"), float32(p.seconds))
	for index, uniform := range shader.Uniforms {
		setUniform(program.uniform(uniform.Symbol), uniform.Type, paramAt(&shading, index, program.initial).Value)
	}
}
