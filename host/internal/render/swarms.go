//go:build cgo

package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"
)

// spriteLayout describes view.Sprite.
var spriteLayout = layout{{0, 3, gl.FLOAT}, {1, 1, gl.FLOAT}, {2, 4, gl.FLOAT}, {3, 1, gl.FLOAT}}

// drawSwarms draws those that lie beyond a water's surface, or those that do not.
func (r *Renderer) drawSwarms(shared options, beyondWater bool) {
	if len(r.plan.Swarms.Batches) == 0 {
		return
	}
	if !beyondWater {
		r.stopwatch.enter("particles")
	}
	if r.sprites == nil {
		r.sprites = uploadMesh([]byte{}, nil, nil)
		gl.BindBuffer(gl.ARRAY_BUFFER, r.sprites.buffers[0])
		spriteLayout.apply(1)
	}
	b := r.brush
	b.begin(nil, 0)
	b.blend(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	for index := range r.plan.Swarms.Batches {
		batch := &r.plan.Swarms.Batches[index]
		if batch.BeyondWater != beyondWater {
			continue
		}
		b.use(spriteProgram, b.bindMap(colorUnit, &batch.Texture, withTexture)|shared.when(batch.Lit))
		b.setVector("swarmCentre", batch.Centre)
		gl.Uniform3f(b.uniform("swarmLook"), batch.Brightness, flag(batch.Additive), flag(batch.Lit))
		gl.BindVertexArray(r.sprites.vertexArray)
		fillBuffer(gl.ARRAY_BUFFER, r.sprites.buffers[0], batch.Sprites, gl.STREAM_DRAW)
		b.drawArrays(gl.TRIANGLE_STRIP, 4, len(batch.Sprites))
	}
	b.endBlend()
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
