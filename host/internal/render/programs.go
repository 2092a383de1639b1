//go:build cgo

package render

import (
	"embed"
	"fmt"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/renderer"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

//go:embed shaders
var shaderFiles embed.FS

// The programs. Each is shaders/NAME.vert and shaders/NAME.frag.
const (
	surfaceProgram = "surface"
	casterProgram  = "caster"
	skyProgram     = "sky"
)

// surfaceDefines selects the variant of the surface program for a mesh and a material.
func surfaceDefines(mesh view.Mesh, material view.Material) gls.ShaderDefines {
	defines := gls.ShaderDefines{}
	if material == view.Grid {
		defines.Set("GRID", "1")
	} else if mesh == view.Box {
		defines.Set("BEVEL", "1")
	}
	return defines
}

// compilePrograms gives the shader manager every source, and builds every
// variant now, so that a driver's refusal is an error at start-up.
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
	for _, variant := range []renderer.ShaderSpecs{
		{Name: casterProgram, ShaderUnique: true},
		{Name: skyProgram, ShaderUnique: true},
		{Name: surfaceProgram, Defines: surfaceDefines(view.Box, view.Plain)},
		{Name: surfaceProgram, Defines: surfaceDefines(view.Box, view.Grid)},
		{Name: surfaceProgram, Defines: surfaceDefines(view.Sphere, view.Plain)},
	} {
		manager.AddProgram(variant.Name, variant.Name+".vert", variant.Name+".frag")
		if _, err := manager.SetProgram(&variant); err != nil {
			return fmt.Errorf("compile the %s shader on %s: %w", variant.Name, Describe(), err)
		}
	}
	return nil
}
