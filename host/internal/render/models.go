//go:build cgo

package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

func (b *brush) drawPart(key *plan.Key, records []plan.Record) {
	b.wear(key.Part.Finish, 0)
	b.face(key.Part.Finish.DoubleSided, key.Mirrored)
	b.meshes.draw(key, records)
}

func (b *brush) drawProps(batch *plan.PropBatch) {
	if batch.Empty() {
		return
	}
	chosen := withProps
	if batch.Dissolving {
		chosen |= withHoles
	}
	fillBuffer(gl.ARRAY_BUFFER, b.meshes.instances, batch.Copies, gl.STREAM_DRAW)
	for _, part := range batch.Model.Parts {
		b.wear(part.Finish, chosen)
		b.face(part.Finish.DoubleSided, false)
		b.setRotation(batch.Rotation)
		b.meshes.drawInstances(b.meshes.geometries.get(part.Geometry), copyLayout, len(batch.Copies))
	}
}

// drawBlended draws the blended parts that lie beyond a water's surface, or those that do not.
func (b *brush) drawBlended(planned *plan.Plan, shared options, beyondWater bool) {
	b.begin(nil, shared)
	b.blend(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	for index := range planned.Blended {
		if batch := &planned.Blended[index]; planned.BeyondWater(batch) == beyondWater {
			b.drawPart(&batch.Key, batch.Records)
		}
	}
	b.face(false, false)
	b.endBlend()
}

// wear sets the program, textures and uniforms of a finish.
func (b *brush) wear(finish *view.Finish, chosen options) {
	casting := b.cascade != nil
	var cutoff, stipple, translucent float32
	switch {
	case finish.Alpha == view.Opaque:
	case finish.Alpha == view.Masked || casting:
		chosen |= withHoles
		cutoff = finish.Cutoff
	case chosen&withProps != 0:
		// Props are too many to sort, so their alpha is the share of pixels drawn.
		chosen |= withHoles
		stipple = 1
	default:
		translucent = 1
	}
	if finish.Texture.Image != nil && (!casting || finish.Alpha != view.Opaque) {
		chosen |= withTexture
		b.textures.bind(colorUnit, finish.Texture)
	}
	if finish.GlowTexture.Image != nil && !casting {
		chosen |= withGlowTexture
		b.textures.bind(glowUnit, finish.GlowTexture)
	}
	b.use(modelProgram, chosen)

	lit := float32(1)
	if finish.Unlit {
		lit = 0
	}
	gl.Uniform4f(b.uniform("finishColor"), finish.Color[0], finish.Color[1], finish.Color[2], finish.Color[3])
	gl.Uniform3f(b.uniform("finishGlow"), finish.Glow[0], finish.Glow[1], finish.Glow[2])
	gl.Uniform3f(b.uniform("finishAlpha"), cutoff, stipple, translucent)
	gl.Uniform2f(b.uniform("finishLight"), lit, finish.Gloss)
}
