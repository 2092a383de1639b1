//go:build cgo

package render

import (
	"image"
	"time"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// warmTime is how long a frame goes on taking things to warm. It always takes one.
const warmTime = 3 * time.Millisecond

// warm uploads and compiles for the scene as it is now lit. Drivers finish a program only when it
// first draws, so each is drawn once, in its own pass, onto no pixels. Textures go first, one by one.
func (r *Renderer) warm(queue *view.Warmup, target *Target, shared options) {
	if queue == nil || queue.Empty() {
		return
	}
	defer hideDraws()()
	for began := time.Now(); !queue.Empty() && !flatIsNext(queue) && time.Since(began) < warmTime; {
		switch {
		case len(queue.Textures) > 0:
			r.textures.bind(colorUnit, take(&queue.Textures))
		case len(queue.Pictures) > 0:
			picture := take(&queue.Pictures)
			r.state.ActiveTexture(gls.TEXTURE0 + overlayImageUnit)
			r.overlays.bindImage(&view.QuadBatch{Image: picture.Image, Path: picture.Path})
		case len(queue.Parts) > 0:
			r.warmPart(take(&queue.Parts), target, shared)
		default:
			r.drawSky(new(take(&queue.Shadings)))
		}
	}
}

// hideDraws has draws touch no pixel, until its result is called.
func hideDraws() (show func()) {
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(0, 0, 0, 0)
	return func() { gl.Disable(gl.SCISSOR_TEST) }
}

func (r *Renderer) warmPart(part view.Part, target *Target, shared options) {
	if part.Geometry == nil {
		part.Geometry = r.speck
	}
	key, nothing := plan.Key{Part: part}, []plan.Record{{Rotation: [4]float32{3: 1}}}
	r.brush.begin(nil, shared)
	if part.Finish.Alpha == view.Blended {
		r.brush.blend(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	}
	r.brush.drawPart(&key, nothing)
	r.brush.endBlend()

	r.beginShadows()
	r.brush.begin(&r.plan.Shadows.Cascades[0], withCasting)
	r.brush.drawPart(&key, nothing)
	r.brush.face(false, false)
	r.endShadows()
	gl.BindFramebuffer(gl.FRAMEBUFFER, target.canvas)
	r.state.DepthFunc(gls.GEQUAL)
}

func flatIsNext(queue *view.Warmup) bool {
	return len(queue.Textures)+len(queue.Pictures)+len(queue.Parts) == 0 && len(queue.Shadings) > 0 && queue.Shadings[0].Shader.Kind != view.SkyShader
}

// warmFlat is warm for one screen or UI shader, which draw on the finished picture.
func (r *Renderer) warmFlat(queue *view.Warmup, target *Target) {
	if queue == nil || !flatIsNext(queue) {
		return
	}
	defer hideDraws()()
	shading := take(&queue.Shadings)
	if shading.Shader.Kind == view.UIShader {
		effect := &view.Effect{Shading: func() view.Shading { return shading }}
		r.drawOverlays([]*view.Overlay{{
			Version: 1, Quads: make([]view.Quad, 2), GlyphVersion: 1, Glyphs: image.NewAlpha(image.Rect(0, 0, 1, 1)),
			Batches: []view.QuadBatch{{Count: 1, Effect: effect}, {Count: 1, Effect: effect, Image: r.textures.white}},
		}}, target)
		return
	}
	if r.brush.beginFlat(); r.brush.useCustom(&shading, 0) {
		r.state.Disable(gls.DEPTH_TEST)
		gl.BindVertexArray(r.noVertices)
		r.cover(target, target)
		r.state.Enable(gls.DEPTH_TEST)
	}
}

func take[Element any](queue *[]Element) (first Element) {
	first, (*queue)[0] = (*queue)[0], first
	*queue = (*queue)[1:]
	return first
}
