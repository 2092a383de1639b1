//go:build cgo

package render

import (
	"cmp"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

func (b *brush) drawPart(key *plan.Key, records []plan.Record) {
	b.wear(key.Part.Finish, riggingOptions(key.Part.Geometry))
	b.face(key.Part.Finish.DoubleSided, key.Mirrored)
	b.rig(key.Part.Geometry, b.upload(key.Part))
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
		b.setOwner(batch.Owner)
		b.meshes.drawInstances(b.upload(part), copyLayout, len(batch.Copies))
	}
}

func (b *brush) upload(part view.Part) *uploadedMesh {
	if !b.meshes.geometries.has(part.Geometry) {
		defer b.chores.note(part.Finish.Path, view.ChoreUpload, time.Now())
	}
	return b.meshes.geometries.get(part.Geometry)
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
	casting, asked := b.cascade != nil, chosen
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
	custom := finish.Shading.Shader
	if !casting || finish.Alpha != view.Opaque {
		chosen |= b.bindMap(colorUnit, &finish.Texture, withTexture)
	}
	if !casting {
		chosen |= b.bindMap(glowUnit, &finish.GlowTexture, withGlowTexture) | b.bindMap(metalUnit, &finish.MetalTexture, withMetalTexture) |
			b.bindMap(normalUnit, &finish.NormalTexture, withNormalTexture) | b.bindMap(occlusionUnit, &finish.OcclusionTexture, withOcclusionTexture)
		chosen |= withGloss.when(!finish.Unlit && (finish.Gloss > 0 || finish.Metallic > 0 || custom != nil && custom.Colors ||
			chosen&(withMetalTexture|withOcclusionTexture) != 0))
	}
	if custom == nil {
		b.use(modelProgram, chosen)
	} else if !b.useCustom(&finish.Shading, chosen) {
		b.wear(b.broken, asked)
		return
	}

	lit := float32(1)
	if finish.Unlit {
		lit = 0
	}
	gl.Uniform4f(b.uniform("finishColor"), finish.Color[0], finish.Color[1], finish.Color[2], finish.Color[3])
	gl.Uniform3f(b.uniform("finishGlow"), finish.Glow[0], finish.Glow[1], finish.Glow[2])
	gl.Uniform3f(b.uniform("finishAlpha"), cutoff, stipple, translucent)
	gl.Uniform3f(b.uniform("finishLight"), lit, 1-finish.Gloss, finish.Metallic)
	if chosen != asked || custom != nil {
		b.placeMaps(finish)
	}
}

// bindMap returns the option that reads a texture, or 0 if it has no image.
func (b *brush) bindMap(unit uint32, texture *view.Texture, option options) options {
	if texture.Image == nil {
		return 0
	}
	b.textures.bind(unit, *texture)
	return option
}

func (b *brush) placeMaps(finish *view.Finish) {
	var second [5]float32
	for index, texture := range finish.Textures() {
		if texture.Second {
			second[index] = 1
		}
	}
	tiling := cmp.Or(finish.Tiling, [2]float32{1, 1})
	gl.Uniform4f(b.uniform("finishTiling"), tiling[0], tiling[1], finish.Offset[0], finish.Offset[1])
	gl.Uniform4f(b.uniform("finishSecond"), second[1], second[2], second[3], second[4])
	gl.Uniform2f(b.uniform("finishMaps"), finish.NormalScale, finish.OcclusionStrength)
}
