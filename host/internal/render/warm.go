//go:build cgo

package render

import (
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// warmTime is how long a frame goes on taking things to warm. It always takes one.
const warmTime = 3 * time.Millisecond

// warm uploads and compiles for the scene as it is now lit. Drivers finish a program only
// when it first draws, so each part is drawn once, at no size. Its textures go first, one by one.
func (r *Renderer) warm(queue *view.Warmup, shared options) {
	if queue == nil {
		return
	}
	for began := time.Now(); !queue.Empty() && time.Since(began) < warmTime; {
		switch {
		case len(queue.Textures) > 0:
			r.textures.bind(colorUnit, take(&queue.Textures))
		case len(queue.Parts) > 0:
			r.warmPart(take(&queue.Parts), shared)
		default:
			r.warmShading(take(&queue.Shadings))
		}
	}
}

func (r *Renderer) warmShading(shading view.Shading) {
	r.brush.begin(nil, 0)
	switch shading.Shader.Kind {
	case view.UIShader:
		r.overlayer().warm(shading)
	case view.SkyShader:
		r.brush.useCustom(&shading, r.skyOptions())
	default:
		r.brush.shared = 0
		r.brush.useCustom(&shading, 0)
	}
}

func (r *Renderer) warmPart(part view.Part, shared options) {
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
	r.brush.begin(&r.plan.Shadows.Cascades[0], withCasting)
	r.brush.wear(part.Finish, riggingOptions(part.Geometry))
	r.brush.face(false, false)
}

func take[Element any](queue *[]Element) (first Element) {
	first, (*queue)[0] = (*queue)[0], first
	*queue = (*queue)[1:]
	return first
}
