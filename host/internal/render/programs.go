//go:build cgo

package render

import (
	"embed"
	"fmt"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/renderer"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

//go:embed shaders
var shaderFiles embed.FS

// The programs. Each is shaders/NAME.vert and shaders/NAME.frag.
const (
	surfaceProgram    = "surface"
	casterProgram     = "caster"
	skyProgram        = "sky"
	modelProgram      = "model"
	groundProgram     = "ground"
	waterProgram      = "water"
	lineProgram       = "line"
	starProgram       = "star"
	atmosphereProgram = "atmosphere"
	postProgram       = "post"
	bloomProgram      = "bloom"
	screenProgram     = "screen"
)

// options are the defines of the programs that a brush uses.
type options uint32

// They are in the order of optionDefines.
const (
	withCasting options = 1 << iota // into a shadow map
	withShadows
	withProps
	withHoles
	withTexture
	withGlowTexture
	withClouds // of a celestial body
	withPool
	withSides
	withIce
	withUnderside
	withStars
	withPointLights
	withOrthographic
	withBeyondWhite // for post-processing
	withGloss
	withMetalTexture
	withNormalTexture
	withOcclusionTexture
	withBroken
	withThreshold
	withNeutralTone
	withFilmicTone
	withReinhardTone
	withBones
	withMorphs
	withOwners    // into an id buffer
	withoutBodies // celestial ones, whose night, air and local up are then not worked out
)

var optionDefines = [...]string{
	"CASTING", "SHADOWS", "PROPS", "HOLES", "TEXTURE", "GLOW_TEXTURE", "CLOUDS", "POOL", "SIDES", "ICE", "UNDERSIDE",
	"STARS", "POINT_LIGHTS", "ORTHOGRAPHIC", "BEYOND_WHITE", "GLOSS", "METAL_TEXTURE", "NORMAL_TEXTURE", "OCCLUSION_TEXTURE",
	"BROKEN", "THRESHOLD", "NEUTRAL_TONE", "FILMIC_TONE", "REINHARD_TONE", "BONES", "MORPHS", "OWNERS", "NO_BODIES",
}

func (o options) when(wanted bool) options {
	if wanted {
		return o
	}
	return 0
}

// variant is one way to compile a program.
type variant struct {
	program string
	options options
}

func (v variant) specs() *renderer.ShaderSpecs {
	defines := gls.ShaderDefines{}
	for bit, name := range optionDefines {
		toggle(defines, name, v.options&(1<<bit) != 0)
	}
	return &renderer.ShaderSpecs{Name: v.program, Defines: defines}
}

// surfaceDefines selects the variant of the surface program for a batch. Options are
// variants, not uniforms, because a software renderer pays for the branches it does not take.
func surfaceDefines(key plan.Key, shared options) gls.ShaderDefines {
	defines := variant{options: shared}.specs().Defines
	toggle(defines, "GRID", key.Material == view.Grid)
	toggle(defines, "HALF_BOX", key.Mesh == view.Box)
	toggle(defines, "BEVEL", key.Material == view.Plain && key.Mesh == view.Box)
	return defines
}

func toggle(defines gls.ShaderDefines, name string, on bool) {
	if on {
		defines[name] = "1"
	} else {
		delete(defines, name)
	}
}

// variants lists the programs of the sky and the primitives. Models, ground and water have
// too many to build ahead, so it lists a few that hold all their code between them.
func variants() []renderer.ShaderSpecs {
	all := []renderer.ShaderSpecs{
		*variant{casterProgram, withCasting}.specs(),
		*variant{modelProgram, withCasting}.specs(),
		*variant{modelProgram, withShadows | withProps | withHoles | withTexture | withGlowTexture}.specs(),
		*variant{groundProgram, withCasting}.specs(),
		*variant{groundProgram, withShadows | withTexture}.specs(),
		*variant{skyProgram, 0}.specs(),
		*variant{skyProgram, withStars | withClouds}.specs(),
		*variant{waterProgram, withShadows}.specs(),
		*variant{waterProgram, withPool | withUnderside}.specs(),
		*variant{waterProgram, withPool | withSides | withIce}.specs(),
		*variant{lineProgram, 0}.specs(),
		*variant{starProgram, 0}.specs(),
		*variant{atmosphereProgram, withClouds}.specs(),
	}
	for _, key := range []plan.Key{{Mesh: view.Box}, {Mesh: view.Sphere}, {Material: view.Grid}} {
		for _, shadows := range []options{0, withShadows} {
			all = append(all, renderer.ShaderSpecs{Name: surfaceProgram, Defines: surfaceDefines(key, shadows|withoutBodies)})
		}
	}
	return all
}

// compilePrograms gives the shader manager every source, and builds the
// variants now, so that a driver's refusal is an error at start-up.
func compilePrograms(manager *renderer.Shaman) error {
	files, err := shaderFiles.ReadDir("shaders")
	if err != nil {
		return err
	}
	for _, file := range files {
		source, err := shaderFiles.ReadFile("shaders/" + file.Name())
		if err != nil {
			return err
		}
		manager.AddShader(file.Name(), string(source))
		manager.AddChunk(file.Name(), string(source))
	}
	// Few scenes use these, so they are compiled when first drawn.
	for _, name := range []string{postProgram, bloomProgram, screenProgram, spriteProgram, outlineProgram} {
		manager.AddProgram(name, name+".vert", name+".frag")
	}
	for _, variant := range variants() {
		manager.AddProgram(variant.Name, variant.Name+".vert", variant.Name+".frag")
		if _, err := manager.SetProgram(&variant); err != nil {
			return fmt.Errorf("compile the %s shader on %s: %w", variant.Name, Describe(), err)
		}
	}
	return nil
}
