//go:build cgo

package render

import (
	"fmt"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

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
	spriteProgram     = "sprite"
	outlineProgram    = "outline"
	overlayProgram    = "overlay"
)

// enginePrefix starts the path under which the profiler lists the work on one of these.
const enginePrefix = "engine:"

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
	withGrid
	withHalfBox
	withBevel
)

var optionDefines = [...]string{
	"CASTING", "SHADOWS", "PROPS", "HOLES", "TEXTURE", "GLOW_TEXTURE", "CLOUDS", "POOL", "SIDES", "ICE", "UNDERSIDE",
	"STARS", "POINT_LIGHTS", "ORTHOGRAPHIC", "BEYOND_WHITE", "GLOSS", "METAL_TEXTURE", "NORMAL_TEXTURE", "OCCLUSION_TEXTURE",
	"BROKEN", "THRESHOLD", "NEUTRAL_TONE", "FILMIC_TONE", "REINHARD_TONE", "BONES", "MORPHS", "OWNERS", "NO_BODIES",
	"GRID", "HALF_BOX", "BEVEL",
}

func (o options) when(wanted bool) options {
	if wanted {
		return o
	}
	return 0
}

// defines returns the lines that turn the options on.
func (o options) defines() string {
	var lines strings.Builder
	for bit, name := range optionDefines {
		if o&(1<<bit) != 0 {
			lines.WriteString("#define " + name + " 1\n")
		}
	}
	return lines.String()
}

// variant is one way to compile a program. Options are variants, not uniforms,
// because a software renderer pays for the branches it does not take.
type variant struct {
	program string
	options options
}

// surfaceOptions selects the variant of the surface program for a batch.
func surfaceOptions(key *plan.Key) options {
	box := key.Mesh == view.Box
	return withGrid.when(key.Material == view.Grid) | withHalfBox.when(box) | withBevel.when(box && key.Material == view.Plain)
}

// firstVariants lists the programs of the sky and the primitives. Models, ground and water have too many to
// build ahead, so it lists a few that hold all their code between them. The rest are built when first drawn.
func firstVariants() []variant {
	all := []variant{
		{casterProgram, withCasting},
		{modelProgram, withCasting},
		{modelProgram, withShadows | withProps | withHoles | withTexture | withGlowTexture},
		{groundProgram, withCasting},
		{groundProgram, withShadows | withTexture},
		{skyProgram, 0},
		{skyProgram, withStars | withClouds},
		{waterProgram, withShadows},
		{waterProgram, withPool | withUnderside},
		{waterProgram, withPool | withSides | withIce},
		{lineProgram, 0},
		{starProgram, 0},
		{atmosphereProgram, withClouds},
	}
	for _, key := range []plan.Key{{Mesh: view.Box}, {Mesh: view.Sphere}, {Material: view.Grid}} {
		for _, shadows := range []options{0, withShadows} {
			all = append(all, variant{surfaceProgram, surfaceOptions(&key) | shadows | withoutBodies})
		}
	}
	return all
}

// buildFirstVariants has a driver's refusal be an error at start-up.
func (b *brush) buildFirstVariants() error {
	for _, wanted := range firstVariants() {
		if err := b.buildVariant(wanted); err != nil {
			return fmt.Errorf("compile the %s shader on %s: %w", wanted.program, Describe(), err)
		}
	}
	return nil
}

func (b *brush) buildVariant(wanted variant) error {
	linked, err := b.chores.link(enginePrefix+wanted.program, engineSources(wanted.program), wanted.options)
	if err == nil {
		b.chores.bind(linked, nil)
		b.programs[wanted] = linked
	}
	return err
}
