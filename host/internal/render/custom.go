//go:build cgo

package render

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// ownLines is added to the lines of a project's source, which tells them from the engine's in any driver's log.
const ownLines = 1_000_000

// driverFault matches "0:12(3): error: why", "0(12) : error C1: why" and "ERROR: 0:12: why".
var driverFault = regexp.MustCompile(`(?:ERROR: \d+:(\d+):|\d+[:(](\d+)\)?(?:\(\d+\))? ?: (?:preprocessor )?error[ \w]*:) *(.*)`)

// customProgram is a project's shader, joined to one of the engine's programs.
// It must not point to the shader, or its cache would never let it go.
type customProgram struct {
	sources sources
	broken  bool
	built   map[options]*program
}

func newCustomProgram(shader *view.Shader) *customProgram {
	text := engineSources([...]string{
		view.MaterialShader: modelProgram, view.SkyShader: skyProgram, view.ScreenShader: screenProgram, view.UIShader: overlayProgram,
	}[shader.Kind])
	join := func(engine string) string {
		return fmt.Sprintf("#define CUSTOM\n%s\n#line %d\n%s\n", engine, ownLines+1, shader.Source)
	}
	if shader.Displaces {
		text.vertex = join(text.vertex)
	}
	if shader.Colors || shader.Kind != view.MaterialShader {
		text.fragment = join(text.fragment)
	}
	return &customProgram{sources: text, broken: shader.Source == "", built: map[options]*program{}}
}

func (c *customProgram) free() {
	for _, linked := range c.built {
		gl.DeleteProgram(linked.handle)
	}
}

// useCustom is use for a project's shader, and sets its parameters. It reports false for one that is broken.
func (b *brush) useCustom(shading *view.Shading, chosen options) bool {
	shader := shading.Shader
	custom := b.customs.get(shader)
	if chosen |= b.shared; !custom.broken && custom.built[chosen] == nil {
		b.buildCustom(shader, custom, chosen)
	}
	if custom.broken {
		return false
	}
	b.take(custom.built[chosen])
	unit := uint32(firstCustomUnit)
	for index, uniform := range shader.Uniforms {
		param := paramAt(shading, index, b.current.initial)
		if uniform.Type == view.UniformTexture {
			b.textures.bind(unit, param.Texture)
			param.Value[0] = float32(unit)
			unit++
		}
		setUniform(b.uniform(uniform.Symbol), uniform.Type, param.Value)
	}
	return true
}

func (b *brush) buildCustom(shader *view.Shader, custom *customProgram, chosen options) {
	linked, err := b.chores.link(shader.Path, custom.sources, chosen)
	if err == nil {
		b.chores.bind(linked, shader.Uniforms)
		custom.built[chosen] = linked
	} else if custom.broken = true; shader.Failed != nil {
		shader.Failed(readFault(err.Error()))
	}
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

// readFault returns the first error in a driver's log.
func readFault(log string) (line int, message string) {
	message, _, _ = strings.Cut(strings.TrimSpace(log), "\n")
	if match := driverFault.FindStringSubmatch(log); match != nil {
		line, _ = strconv.Atoi(match[1] + match[2])
		message = match[3]
	}
	return max(line-ownLines, 0), strings.ReplaceAll(message, view.SymbolPrefix, "")
}
