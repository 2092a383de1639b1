//go:build cgo

package render

import (
	"embed"
	"errors"
	"strings"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

//go:embed shaders
var shaderFiles embed.FS

// program is a linked variant.
type program struct {
	handle    uint32
	locations map[string]int32
	// initial holds the values that a project's shader gives its own uniforms.
	initial [][4]float32
	// undrawn is the file that its first draw is charged to, and "" after that draw.
	undrawn string
}

// sources is the text of a program's two stages, with no version and no defines.
type sources struct {
	vertex, fragment string
}

// engineSources returns shaders/NAME.vert and shaders/NAME.frag.
func engineSources(name string) sources {
	return sources{readShader(name + ".vert"), readShader(name + ".frag")}
}

// readShader returns one of the engine's files, with each line `#include <FILE>` replaced by that file.
func readShader(file string) string {
	text, err := shaderFiles.ReadFile("shaders/" + file)
	mustBeCompiled(err)
	var whole strings.Builder
	for line := range strings.Lines(string(text)) {
		if included, includes := strings.CutPrefix(line, "#include <"); includes {
			line = readShader(strings.TrimRight(included, ">\r\n")) + "\n"
		}
		whole.WriteString(line)
	}
	return whole.String()
}

// link builds a program, and charges the work to a file. An error is the driver's log.
//
// A driver keeps what it has built on disk, by its source, so a variant must be the same text in every run.
// That rules out G3N's shader manager, which writes its defines in the order of a map.
func (c *chores) link(path string, text sources, chosen options) (*program, error) {
	handle, header, began := gl.CreateProgram(), "#version 330 core\n"+chosen.defines(), time.Now()
	err := attachStage(handle, gl.VERTEX_SHADER, header+text.vertex)
	if err == nil {
		err = attachStage(handle, gl.FRAGMENT_SHADER, header+text.fragment)
	}
	c.note(path, view.ChoreCompile, began)
	if err == nil {
		defer c.note(path, view.ChorePipeline, time.Now())
		gl.LinkProgram(handle)
		err = buildError(handle, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		gl.DeleteProgram(handle)
		return nil, err
	}
	return &program{handle: handle, locations: map[string]int32{}, undrawn: path}, nil
}

func attachStage(handle, stage uint32, source string) error {
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(handle, shader)
	return buildError(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func buildError(object, status uint32, query func(uint32, uint32, *int32), readLog func(uint32, int32, *int32, *uint8)) error {
	var succeeded, length int32
	if query(object, status, &succeeded); succeeded == gl.TRUE {
		return nil
	}
	log := make([]byte, 4096)
	readLog(object, int32(len(log)), &length, &log[0])
	return errors.New(strings.TrimSpace(string(log[:length])))
}

// bind gives a new program's samplers their units, and reads the initial values of a project's uniforms.
func (c *chores) bind(linked *program, own []view.Uniform) {
	defer c.note(linked.undrawn, view.ChoreBind, time.Now())
	gl.UseProgram(linked.handle)
	for name, unit := range map[string]int32{
		"colorTexture": colorUnit, "glowTexture": glowUnit, "sceneDepth": depthUnit, "ripples": rippleUnit, "cloudNoise": cloudUnit,
		"metalTexture": metalUnit, "normalTexture": normalUnit, "occlusionTexture": occlusionUnit,
		"poseRows": poseUnit, "shiftRows": shiftUnit, "quadGlyphs": overlayGlyphUnit, "quadImage": overlayImageUnit,
	} {
		gl.Uniform1i(linked.uniform(name), unit)
	}
	linked.initial = make([][4]float32, len(own))
	for index, uniform := range own {
		if location := linked.uniform(uniform.Symbol); location >= 0 {
			gl.GetUniformfv(linked.handle, location, &linked.initial[index][0])
		}
	}
}

// uniform returns a location, or -1, which OpenGL ignores.
func (p *program) uniform(name string) int32 {
	location, found := p.locations[name]
	if !found {
		location = gl.GetUniformLocation(p.handle, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}
