//go:build cgo

package render

import (
	"image"
	"image/draw"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// quadLayout describes view.Quad.
var quadLayout = layout{{0, 4, gl.FLOAT}, {1, 4, gl.FLOAT}, {2, 4, gl.FLOAT}, {3, 4, gl.FLOAT}, {4, 4, gl.FLOAT}, {5, 3, gl.FLOAT}}

// The texture units of the overlay pass. No other pass has a use for them.
const (
	overlayGlyphUnit = 30 + iota
	overlayImageUnit
)

// overlayPass draws overlays. It goes around G3N, and puts back the state that G3N caches.
type overlayPass struct {
	brush   *brush
	uploads *cache[view.Overlay, *overlayUpload]
	images  *cache[image.NRGBA, uint32]
}

// overlayUpload is the copy of one overlay that OpenGL holds.
type overlayUpload struct {
	vertexArray, buffer, glyphs uint32
	version, glyphVersion       uint64
}

func newOverlayPass(with *brush) *overlayPass {
	return &overlayPass{brush: with, uploads: newCache(newOverlayUpload, (*overlayUpload).free), images: newCache(uploadOverlayImage, deleteTexture)}
}

// drawOverlays lays overlays over a target's finished picture.
func (r *Renderer) drawOverlays(overlays []*view.Overlay, target *Target) {
	if len(overlays) == 0 {
		return
	}
	r.brush.beginFlat()
	defer gl.ActiveTexture(uint32(glInteger(gl.ACTIVE_TEXTURE)))
	defer switchCapability(gl.DEPTH_TEST, switchCapability(gl.DEPTH_TEST, false))
	defer switchCapability(gl.CULL_FACE, switchCapability(gl.CULL_FACE, false))
	defer switchCapability(gl.BLEND, switchCapability(gl.BLEND, true))
	gl.BindFramebuffer(gl.FRAMEBUFFER, target.picture)
	r.state.Viewport(0, 0, int32(target.width), int32(target.height))
	gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	for _, overlay := range overlays {
		r.overlays.draw(overlay, target, r.uniforms.values[0].time)
	}
}

// switchCapability returns how the capability was.
func switchCapability(capability uint32, on bool) bool {
	was := gl.IsEnabled(capability)
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
	return was
}

func (p *overlayPass) draw(overlay *view.Overlay, target *Target, seconds float32) {
	gl.ActiveTexture(gl.TEXTURE0 + overlayGlyphUnit)
	p.uploads.get(overlay).bind(overlay)
	gl.ActiveTexture(gl.TEXTURE0 + overlayImageUnit)
	first := 0
	for _, batch := range overlay.Batches {
		if batch.Image != nil {
			p.bindImage(&batch)
		}
		p.use(&batch)
		gl.Uniform2f(p.brush.uniform("screenSize"), float32(target.width), float32(target.height))
		gl.Uniform1f(p.brush.uniform("time"), seconds)
		pointAtQuad(first)
		p.brush.drawArrays(gl.TRIANGLE_STRIP, 4, batch.Count)
		first += batch.Count
	}
}

func (p *overlayPass) bindImage(batch *view.QuadBatch) {
	if !p.images.has(batch.Image) {
		defer p.brush.chores.note(batch.Path, view.ChoreUpload, time.Now())
	}
	gl.BindTexture(gl.TEXTURE_2D, p.images.get(batch.Image))
}

func (p *overlayPass) use(batch *view.QuadBatch) {
	var shading view.Shading
	if batch.Effect != nil {
		shading = batch.Effect.Shading()
	}
	switch chosen := withTexture.when(batch.Image != nil); {
	case shading.Shader == nil:
		p.brush.use(overlayProgram, chosen)
	case !p.brush.useCustom(&shading, chosen):
		p.brush.use(overlayProgram, withBroken)
	}
}

// pointAtQuad says where a draw's instances begin, which OpenGL 3.3 cannot tell the draw itself.
func pointAtQuad(first int) {
	const stride = unsafe.Sizeof(view.Quad{})
	offset := uintptr(first) * stride
	for _, field := range quadLayout {
		gl.VertexAttribPointerWithOffset(field.location, field.length, field.kind, false, int32(stride), offset)
		offset += uintptr(field.bytes())
	}
}

func newOverlayUpload(*view.Overlay) *overlayUpload {
	var vertexArray, buffer uint32
	gl.GenVertexArrays(1, &vertexArray)
	gl.GenBuffers(1, &buffer)
	gl.BindVertexArray(vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	quadLayout.apply(1)
	return &overlayUpload{vertexArray: vertexArray, buffer: buffer, glyphs: newTexture(gl.CLAMP_TO_EDGE)}
}

func (u *overlayUpload) bind(overlay *view.Overlay) {
	gl.BindVertexArray(u.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, u.buffer)
	gl.BindTexture(gl.TEXTURE_2D, u.glyphs)
	if u.version != overlay.Version {
		u.version = overlay.Version
		fillBuffer(gl.ARRAY_BUFFER, u.buffer, overlay.Quads, gl.DYNAMIC_DRAW)
	}
	if u.glyphVersion != overlay.GlyphVersion {
		u.glyphVersion = overlay.GlyphVersion
		size := overlay.Glyphs.Rect.Size()
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(size.X), int32(size.Y), 0, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(overlay.Glyphs.Pix))
	}
}

func (u *overlayUpload) free() {
	gl.DeleteVertexArrays(1, &u.vertexArray)
	gl.DeleteBuffers(1, &u.buffer)
	gl.DeleteTextures(1, &u.glyphs)
}

// uploadOverlayImage premultiplies, so that filtering does not bleed the colour of clear texels.
func uploadOverlayImage(straight *image.NRGBA) uint32 {
	size := straight.Rect.Size()
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, pixels.Rect, straight, straight.Rect.Min, draw.Src)
	texture := newTexture(gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
	addMipmaps()
	return texture
}
