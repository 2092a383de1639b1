//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// anchorStep is the spacing in metres of the points near the camera that ground is measured from.
// A chunk's offset from one is a round number, so two chunks agree on where a shared vertex is.
const anchorStep = 16

// soilUniforms is the arrays of shaders/soil.glsl.
type soilUniforms struct {
	colors, mappings [len(view.Palette{})][4]float32
}

func (b *brush) drawGround(batch *plan.GroundBatch) {
	var chosen options
	if b.cascade == nil && b.textures.bindPalette(&batch.Ground.Palette) {
		chosen = withTexture
	}
	if len(batch.Chunks) == 0 {
		return
	}
	b.use(groundProgram, chosen)
	eye := batch.Eye
	past := geom.V(math.Remainder(eye.X, anchorStep), math.Remainder(eye.Y, anchorStep), math.Remainder(eye.Z, anchorStep))
	anchor := eye.Sub(past)
	b.setVector("eyeFromAnchor", past)
	b.setRotation(batch.Ground.Rotation)
	b.setOwner(batch.Ground.Owner)
	if b.cascade == nil {
		b.setSoils(&batch.Ground.Palette, anchor)
	}
	for _, chunk := range batch.Chunks {
		b.setVector("chunkFromAnchor", chunk.Origin.Sub(anchor))
		b.meshes.drawChunk(chunk)
	}
}

// setSoils finds the anchor's place on each texture in double precision, so that textures are as steady on a planet as at the origin.
func (b *brush) setSoils(palette *view.Palette, anchor geom.Vec3) {
	layer := float32(0)
	for slot, soil := range palette {
		color := b.gamma.Linear(soil.Color)
		b.soils.colors[slot] = [4]float32{color[0], color[1], color[2], -1}
		b.soils.mappings[slot] = [4]float32{}
		if soil.Texture != nil {
			phase := func(metres float64) float32 { return float32(math.Mod(metres, soil.Tile) / soil.Tile) }
			b.soils.colors[slot][3] = layer
			b.soils.mappings[slot] = [4]float32{phase(anchor.X), phase(anchor.Y), phase(anchor.Z), float32(1 / soil.Tile)}
			layer++
		}
	}
	gl.Uniform4fv(b.uniform("soilColors"), int32(len(palette)), &b.soils.colors[0][0])
	gl.Uniform4fv(b.uniform("soilMappings"), int32(len(palette)), &b.soils.mappings[0][0])
}
