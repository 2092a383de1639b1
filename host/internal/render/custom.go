//go:build cgo

package render

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// ownLines is added to the lines of a project's source, which tells them from the engine's in any driver's log.
const ownLines = 1_000_000

// driverFault matches "0:12(3): error: why", "0(12) : error C1: why" and "ERROR: 0:12: why".
var driverFault = regexp.MustCompile(`(?:ERROR: \d+:(\d+):|\d+[:(](\d+)\)?(?:\(\d+\))? ?: (?:preprocessor )?error[ \w]*:) *(.*)`)

// customProgram is a project's shader, joined to one of the engine's programs.
type customProgram struct {
	name   string
	broken bool
	// built holds the variants that have compiled, each with the initial values of its uniforms.
	built map[options][][4]float32
}

// register hands a shader's sources to the shader manager.
func (b *brush) register(shader *view.Shader) *customProgram {
	b.registered++
	program := &customProgram{name: fmt.Sprintf("custom%d", b.registered), broken: shader.Source == "", built: map[options][][4]float32{}}
	base := [...]string{view.MaterialShader: modelProgram, view.SkyShader: skyProgram, view.ScreenShader: screenProgram}[shader.Kind]
	join := func(file string, custom bool) string {
		if !custom {
			return "#include <" + file + ">\n"
		}
		return fmt.Sprintf("#define CUSTOM\n#include <%s>\n#line %d\n%s\n", file, ownLines+1, shader.Source)
	}
	b.manager.AddShader(program.name+".vert", join(base+".vert", shader.Displaces))
	b.manager.AddShader(program.name+".frag", join(base+".frag", shader.Colors || shader.Kind != view.MaterialShader))
	b.manager.AddProgram(program.name, program.name+".vert", program.name+".frag")
	return program
}

// useCustom is use for a project's shader, and sets its parameters. It reports false for one that is broken.
func (b *brush) useCustom(shading *view.Shading, chosen options) bool {
	shader := shading.Shader
	program := b.customs.get(shader)
	if program.broken {
		return false
	}
	chosen |= b.shared
	if _, built := program.built[chosen]; !built && !b.build(shader, program, chosen) {
		return false
	}
	b.use(program.name, chosen)
	unit := uint32(firstCustomUnit)
	for index, uniform := range shader.Uniforms {
		param := paramAt(shading, index, program.built[chosen])
		if uniform.Type == view.UniformTexture {
			b.textures.bind(unit, param.Texture)
			param.Value[0] = float32(unit)
			unit++
		}
		setUniform(b.uniform(uniform.Symbol), uniform.Type, param.Value)
	}
	return true
}

func paramAt(shading *view.Shading, index int, initial [][4]float32) view.Param {
	if index < len(shading.Params) && shading.Params[index].Given {
		return shading.Params[index]
	}
	return view.Param{Value: initial[index]}
}

func setUniform(location int32, kind view.UniformType, value [4]float32) {
	switch kind {
	case view.UniformInteger, view.UniformTexture:
		gl.Uniform1i(location, int32(value[0]))
	case view.UniformFloat:
		gl.Uniform1f(location, value[0])
	case view.UniformVec2:
		gl.Uniform2f(location, value[0], value[1])
	case view.UniformVec3:
		gl.Uniform3f(location, value[0], value[1], value[2])
	case view.UniformVec4:
		gl.Uniform4f(location, value[0], value[1], value[2], value[3])
	}
}

// initialValues reads the uniforms of a program that has just been linked.
func initialValues(shader *view.Shader, program uint32, locate func(string) int32) [][4]float32 {
	initial := make([][4]float32, len(shader.Uniforms))
	for index, uniform := range shader.Uniforms {
		if location := locate(uniform.Symbol); location >= 0 {
			gl.GetUniformfv(program, location, &initial[index][0])
		}
	}
	return initial
}

func (b *brush) build(shader *view.Shader, program *customProgram, chosen options) bool {
	defer b.chores.note(shader.Path, view.ChoreCompile, time.Now())
	b.current = variant{}
	if _, err := b.manager.SetProgram(variant{program.name, chosen}.specs()); err != nil {
		program.broken = true
		if shader.Failed != nil {
			shader.Failed(readFault(err.Error()))
		}
		return false
	}
	b.use(program.name, chosen)
	program.built[chosen] = initialValues(shader, uint32(glInteger(gl.CURRENT_PROGRAM)), b.uniform)
	return true
}

// readFault returns the first error in a driver's log.
func readFault(log string) (line int, message string) {
	message, _, _ = strings.Cut(strings.TrimSpace(log), "\n")
	if match := driverFault.FindStringSubmatch(log); match != nil {
		line, _ = strconv.Atoi(match[1] + match[2])
		message = match[3]
	}
	return max(line-ownLines, 0), strings.ReplaceAll(message, view.SymbolPrefix, "")
}
