//go:build cgo

package render

import (
	_ "embed"
	"errors"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

var (
	//go:embed shaders/overlay.vert
	overlayVertexSource string
	//go:embed shaders/overlay.frag
	overlayFragmentSource string
)

// brokenEffect stands in for an effect that does not compile.
const brokenEffect = "vec4 shade(vec4 color, vec2 uv, vec2 size) { return vec4(1.0, 0.0, 1.0, 1.0); }"

type overlayVariant struct {
	image  bool
	effect string
}

type overlayProgram struct {
	handle    uint32
	locations map[string]int32
	initial   [][4]float32
	// fault is the driver's log, if a placeholder stands in for the effect.
	fault string
}

// use makes a batch's program the current one, and compiles it if it is new.
func (p *overlayPass) use(batch *view.QuadBatch, target *Target) {
	wanted := overlayVariant{image: batch.Image != nil}
	var uniforms []view.EffectUniform
	if batch.Effect != nil {
		wanted.effect, uniforms = batch.Effect.Source, batch.Effect.Uniforms
	}
	program := p.programs[wanted]
	if program == nil {
		program = &overlayProgram{locations: map[string]int32{}}
		handle, err := wanted.link()
		if err != nil && batch.Effect != nil {
			if program.fault = err.Error(); batch.Effect.Failed != nil {
				batch.Effect.Failed(program.fault)
			}
			handle, err = overlayVariant{effect: brokenEffect}.link()
		}
		mustBeCompiled(err)
		program.handle, p.programs[wanted] = handle, program
	}
	gl.UseProgram(program.handle)
	gl.Uniform2f(program.uniform("screenSize"), float32(target.width), float32(target.height))
	gl.Uniform1i(program.uniform("quadGlyphs"), overlayGlyphUnit)
	gl.Uniform1i(program.uniform("quadImage"), overlayImageUnit)
	setters := [...]func(int32, int32, *float32){gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv}
	for _, uniform := range uniforms {
		if length := len(uniform.Value); length >= 1 && length <= len(setters) {
			setters[length-1](program.uniform(uniform.Name), 1, &uniform.Value[0])
		}
	}
}

func (p *overlayProgram) uniform(name string) int32 {
	location, found := p.locations[name]
	if !found {
		location = gl.GetUniformLocation(p.handle, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}

// link builds the variant. The driver counts an effect's lines from 1.
func (v overlayVariant) link() (uint32, error) {
	const version = "#version 330 core\n"
	header := version
	if v.image {
		header += "#define IMAGE\n"
	}
	if v.effect != "" {
		header += "#define EFFECT\n"
	}
	program := gl.CreateProgram()
	err := errors.Join(
		attachOverlayShader(program, gl.VERTEX_SHADER, version+overlayVertexSource),
		attachOverlayShader(program, gl.FRAGMENT_SHADER, header+overlayFragmentSource+"#line 1\n"+v.effect),
	)
	if err == nil {
		gl.LinkProgram(program)
		err = overlayBuildError(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		gl.DeleteProgram(program)
	}
	return program, err
}

func attachOverlayShader(program, stage uint32, source string) error {
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return overlayBuildError(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func overlayBuildError(object, status uint32, query func(uint32, uint32, *int32), readLog func(uint32, int32, *int32, *uint8)) error {
	var succeeded, length int32
	if query(object, status, &succeeded); succeeded == gl.TRUE {
		return nil
	}
	log := make([]byte, 4096)
	readLog(object, int32(len(log)), &length, &log[0])
	return errors.New(strings.TrimSpace(string(log[:length])))
}
