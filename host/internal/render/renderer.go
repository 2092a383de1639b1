//go:build cgo

package render

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/g3n/engine/gls"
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
	plan     *plan.Plan
	uniforms *uniformBlock
	shadows  *shadowAtlas
	stage    *stage
	textures *textureStore
	brush    *brush
	lines    *uploadedMesh
	// noVertices is the vertex array of draws that make their own corners.
	noVertices uint32
	// web is nil until there is water.
	web       *waterWeb
	software  bool
	frames    int
	chores    chores
	stopwatch stopwatch
	feeds     *cache[image.NRGBA, *feed]
	// copier is the framebuffer through which feeds reach their textures, or 0.
	copier uint32
	// speck is drawn to warm a finish.
	speck *view.Geometry
	// depthLens is that of the depth which screen shaders read.
	depthLens plan.Lens
	overlays  *overlayPass
	poses     rowTexture
	// sprites is nil until there are particles.
	sprites *uploadedMesh
	// probe is the id buffer of one pixel that picks read. It is nil until the first.
	probe *Target
	// fence follows what the GPU had at the last Await with overlap, or is 0.
	fence uintptr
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

	r := &Renderer{state: state, software: isSoftware()}
	shadowTexels := hardwareShadowTexels
	if r.software {
		shadowTexels = softwareShadowTexels
		keepFreedMemory()
	}
	r.plan = plan.New(shadowTexels)
	r.uniforms = newUniformBlock()
	r.textures = newTextureStore(state, r.software, &r.chores)
	r.brush = newBrush(state, r.textures, &r.plan.Gamma, &r.chores)
	if err := r.brush.buildFirstVariants(); err != nil {
		return nil, err
	}
	r.stage, r.overlays = newStage(r.brush), newOverlayPass(r.brush)
	r.feeds = newCache(r.newFeed, (*feed).free)
	r.speck = &view.Geometry{Vertices: make([]view.Vertex, 1), Indices: make([]uint32, 3)}
	state.ActiveTexture(gls.TEXTURE0 + cloudUnit)
	newCloudTexture()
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
	r.chores.gauge = frame.Gauge
	r.stopwatch.begin(frame.Gauge)
	r.drawFeeds(frame)
	counts := r.drawPicture(frame, target)
	if len(frame.Overlays) > 0 {
		r.stopwatch.enter("ui")
	}
	r.drawOverlays(frame.Overlays, target)
	r.warmFlat(frame.Warmup, target)
	r.stopwatch.end()
	if frame.Gauge != nil && ranOutOfMemory() {
		frame.Gauge.OutOfMemory = true
	}
	r.state.ActiveTexture(gls.TEXTURE0) // A target that is made before the next frame binds its texture here.
	if r.frames++; r.frames%sweepFrames == 0 {
		r.brush.meshes.geometries.sweep()
		r.brush.meshes.chunks.sweep()
		r.overlays.uploads.sweep()
		r.overlays.images.sweep()
		r.textures.sweep()
		r.feeds.sweep()
		r.brush.customs.sweep()
	}
	return counts
}

// drawPicture draws the frame's camera and those stacked on it, and returns the counts of the first.
func (r *Renderer) drawPicture(frame *view.Frame, target *Target) view.Counts {
	film := r.filmFor(frame, target)
	// Depth runs from 0 to 1, not from -1: adding 1 would throw away the
	// precision that a float depth buffer has near zero.
	gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
	r.drawCamera(frame, film, film != target, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
	counts := r.plan.Counts()
	if film != target && len(frame.Screens) > 0 {
		r.bindDepth(film)
		r.depthLens = r.plan.Lens
	}
	for _, camera := range frame.Stack {
		over := *frame
		over.Camera, over.Warmup = camera, nil
		over.Camera.Omits |= view.NoSky
		r.drawCamera(&over, film, film != target, gl.DEPTH_BUFFER_BIT)
	}
	film.resolve()
	if film != target {
		r.develop(frame, target)
	}
	gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
	return counts
}

func (r *Renderer) drawCamera(frame *view.Frame, target *Target, beyondWhite bool, cleared uint32) {
	began := time.Now()
	r.plan.Build(frame, target.width, target.height)
	if frame.Gauge != nil {
		frame.Gauge.Culling += time.Since(began)
	}
	r.uniforms.upload(frame, r.plan, r.shadows.texels)
	r.uploadPoses()
	r.brush.camera = withBeyondWhite.when(beyondWhite) | withOrthographic.when(r.plan.Lens.HalfHeight > 0)
	r.state.Enable(gls.DEPTH_TEST)
	r.state.DepthMask(true)
	if r.plan.Shadows.Reach > 0 {
		r.stopwatch.enter("shadows")
		r.drawShadows()
	}
	r.drawView(frame, target, cleared)
}

func (r *Renderer) drawView(frame *view.Frame, target *Target, cleared uint32) {
	r.stopwatch.enter("opaque + lighting")
	gl.BindFramebuffer(gl.FRAMEBUFFER, target.canvas)
	r.state.Viewport(0, 0, int32(target.width), int32(target.height))
	gl.ClearDepth(0) // Depth is reversed: 1 is near.
	gl.ClearColor(0, 0, 0, 1)
	gl.Clear(cleared)

	r.bindFirstTexture(r.shadows.texture)
	shared := withShadows.when(r.plan.Shadows.Reach > 0) | withPointLights.when(len(r.plan.Lights) > 0)
	r.brush.begin(nil, shared|withoutBodies.when(r.plan.Heavens.Home == nil))
	r.stage.draw(frame.Camera, r.plan)
	r.state.DepthFunc(gls.GEQUAL)
	r.brush.begin(nil, shared)
	r.brush.draw(&r.plan.Opaque)
	r.warm(frame.Warmup, target, shared)
	if frame.Camera.Omits&view.NoSky == 0 {
		r.drawSky(&frame.Sky)
	}

	r.stopwatch.enter("glass")
	r.drawOrbs(target, true)
	r.brush.drawBlended(r.plan, shared, true)
	r.drawSwarms(shared, true)
	r.drawWaters(target, shared, frame.Ticks)
	r.drawOrbs(target, false)
	r.brush.drawBlended(r.plan, shared, false)
	r.drawSwarms(shared, false)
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

// mustBeCompiled takes the error of reading or building one of the engine's own shaders, which is a bug.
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
