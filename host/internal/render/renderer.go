//go:build cgo

package render

import (
	"errors"
	"fmt"
	"strings"

	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/renderer"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// The side of each shadow map in texels. A software rasteriser pays for every one on the CPU.
const (
	hardwareShadowTexels = 2048
	softwareShadowTexels = 1024
)

// sweepFrames is how often the renderer frees what it uploaded for things that are gone.
const sweepFrames = 30

// Renderer draws frames on one OpenGL context. What it holds there is freed with the context.
type Renderer struct {
	state    *gls.GLS
	g3n      *renderer.Renderer
	plan     *plan.Plan
	meshes   *meshStore
	uniforms *uniformBlock
	shadows  *shadowAtlas
	stage    *stage
	textures *textureStore
	brush    *brush
	clouds   uint32
	lines    *uploadedMesh
	// noVertices is the vertex array of draws that make their own corners.
	noVertices uint32
	// web is nil until there is water.
	web      *waterWeb
	software bool
	frames   int
	// overlays is nil until there is one.
	overlays *overlayPass
}

// New compiles the shaders and makes a renderer for the current context.
func New() (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("load OpenGL 3.3: %w", err)
	}
	if !hasExtension("GL_ARB_clip_control") {
		return nil, errors.New(Describe() + " lacks GL_ARB_clip_control, which the renderer needs: update the graphics driver")
	}
	state, err := gls.New()
	if err != nil {
		return nil, fmt.Errorf("load OpenGL 3.3: %w", err)
	}
	state.SetCheckErrors(false) // G3N's check exits the process.
	state.Disable(gls.POLYGON_OFFSET_FILL)

	r := &Renderer{state: state, g3n: renderer.NewRenderer(state), software: isSoftware()}
	if err := compilePrograms(&r.g3n.Shaman); err != nil {
		return nil, err
	}
	shadowTexels := hardwareShadowTexels
	if r.software {
		shadowTexels = softwareShadowTexels
	}
	r.plan = plan.New(shadowTexels)
	r.meshes = newMeshStore()
	r.uniforms = newUniformBlock()
	r.stage = newStage(r.meshes)
	r.textures = newTextureStore(state, r.software)
	r.brush = &brush{state: state, manager: &r.g3n.Shaman, meshes: r.meshes, textures: r.textures, gamma: &r.plan.Gamma, locations: map[uniformID]int32{}}
	state.ActiveTexture(gls.TEXTURE0 + cloudUnit)
	r.clouds = newCloudTexture()
	state.ActiveTexture(gls.TEXTURE0)
	r.lines = uploadMesh([]plan.LineEnd{}, lineLayout, nil)
	var noVertices uint32
	gl.GenVertexArrays(1, &noVertices)
	r.noVertices = noVertices
	if r.shadows, err = newShadowAtlas(shadowTexels); err != nil {
		return nil, err
	}
	return r, nil
}

// Software reports whether the CPU is doing the drawing.
func (r *Renderer) Software() bool {
	return r.software
}

// Draw replaces the target's picture with the frame.
func (r *Renderer) Draw(frame *view.Frame, target *Target) view.Counts {
	r.plan.Build(frame, target.width, target.height)
	r.uniforms.upload(r.plan, r.shadows.texels)

	// Depth runs from 0 to 1, not from -1: adding 1 would throw away the
	// precision that a float depth buffer has near zero.
	gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
	r.state.Enable(gls.DEPTH_TEST)
	r.state.DepthMask(true)
	if r.plan.Shadows.Reach > 0 {
		r.drawShadows()
	}
	r.drawView(frame, target)
	gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
	target.resolve()
	r.drawOverlays(frame.Overlays, target)
	if r.frames++; r.frames%sweepFrames == 0 {
		r.meshes.geometries.sweep()
		r.meshes.chunks.sweep()
		r.textures.sweep()
	}
	return r.plan.Counts()
}

func (r *Renderer) drawView(frame *view.Frame, target *Target) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, target.canvas)
	r.state.Viewport(0, 0, int32(target.width), int32(target.height))
	gl.ClearDepth(0) // Depth is reversed: 1 is near.
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)

	r.bindFirstTexture(r.shadows.texture)
	r.stage.set(frame.Camera, r.plan, r.uniforms)
	mustBeCompiled(r.g3n.Render(r.stage.surfaces, r.stage.camera))
	var shared options
	if r.plan.Shadows.Reach > 0 {
		shared = withShadows
	}
	r.state.DepthFunc(gls.GEQUAL)
	r.brush.begin(nil, shared)
	r.brush.draw(&r.plan.Opaque)

	r.bindFirstTexture(r.clouds)
	mustBeCompiled(r.g3n.Render(r.stage.sky, r.stage.camera))

	r.bindFirstTexture(r.shadows.texture)
	r.drawOrbs(target, true)
	r.brush.drawBlended(r.plan, shared, true)
	r.drawWaters(target, shared, frame.Ticks)
	r.drawOrbs(target, false)
	r.brush.drawBlended(r.plan, shared, false)
	r.drawLines()
	r.bindFirstTexture(0) // The next frame draws into the shadow maps.
}

// bindDepth lets later draws read the depth of all that has been drawn so far.
func (r *Renderer) bindDepth(target *Target) {
	r.state.ActiveTexture(gls.TEXTURE0 + depthUnit)
	target.copyDepth()
	r.state.ActiveTexture(gls.TEXTURE0)
}

func (r *Renderer) bindFirstTexture(texture uint32) {
	r.state.ActiveTexture(gls.TEXTURE0)
	gl.BindTexture(gl.TEXTURE_2D, texture)
}

// mustBeCompiled takes the error of a G3N call that fails only if a shader does
// not compile. New has compiled all their code, so an error here is a bug.
func mustBeCompiled(err error) {
	if err != nil {
		panic(fmt.Errorf("render: %w", err))
	}
}

// Describe names the current context's vendor, device and OpenGL version.
func Describe() string {
	return fmt.Sprintf("%s %s, OpenGL %s", glString(gl.VENDOR), glString(gl.RENDERER), glString(gl.VERSION))
}

func isSoftware() bool {
	device := glString(gl.RENDERER)
	return strings.Contains(device, "llvmpipe") || strings.Contains(device, "softpipe")
}

func hasExtension(name string) bool {
	for index := range uint32(glInteger(gl.NUM_EXTENSIONS)) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, index)) == name {
			return true
		}
	}
	return false
}

func glString(name uint32) string {
	return gl.GoStr(gl.GetString(name))
}

func glInteger(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}
