package model

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	textureTransform = "KHR_texture_transform"
	// brightestGlow is far past white, and keeps a glow finite.
	brightestGlow = 1e6
)

// material is a finish, with how vertices find their places on its textures.
type material struct {
	*view.Finish
	mapping, glowMapping mapping
}

// mapping turns a vertex attribute into places on a texture.
type mapping struct {
	attribute     string
	offset, scale [2]float64
	sin, cos      float64
}

// apply scales, then turns anticlockwise on an image whose V runs down, then offsets.
func (m *mapping) apply(u, v float64) [2]float32 {
	u, v = u*m.scale[0], v*m.scale[1]
	return [2]float32{float32(m.offset[0] + m.cos*u + m.sin*v), float32(m.offset[1] - m.sin*u + m.cos*v)}
}

// material returns the material at an index, or for nil glTF's default one.
func (d *decoder) material(index *int) (*material, error) {
	if index == nil {
		return fetch(&d.defaultMaterial, "material", []*gltf.Material{{}}, 0, d.readMaterial)
	}
	return fetch(&d.materials, "material", d.document.Materials, *index, d.readMaterial)
}

// baseColor is a surface's own colour. Its JSON is that of KHR_materials_pbrSpecularGlossiness.
type baseColor struct {
	Factor  [4]float64        `json:"diffuseFactor"`
	Texture *gltf.TextureInfo `json:"diffuseTexture"`
}

func (d *decoder) readMaterial(entry *gltf.Material) (*material, error) {
	base := baseColor{Factor: [4]float64{1, 1, 1, 1}}
	roughness := 1.0
	if metallic := entry.PBRMetallicRoughness; metallic != nil {
		base = baseColor{metallic.BaseColorFactorOrDefault(), metallic.BaseColorTexture}
		roughness = metallic.RoughnessFactorOrDefault()
	}
	if err := readExtension(entry.Extensions, "KHR_materials_pbrSpecularGlossiness", &base); err != nil {
		return nil, err
	}
	read := &material{Finish: &view.Finish{DoubleSided: entry.DoubleSided, Cutoff: 0.5, Gloss: share(2 * (1 - roughness))}}
	for channel, level := range base.Factor {
		read.Color[channel] = share(level)
	}
	switch entry.AlphaMode {
	case gltf.AlphaMask:
		read.Alpha = view.Masked
		read.Cutoff = float32(entry.AlphaCutoffOrDefault())
	case gltf.AlphaBlend:
		read.Alpha = view.Blended
	}
	var err error
	if read.Texture, read.mapping, err = d.readTexture(base.Texture); err != nil {
		return nil, err
	}
	if _, read.Unlit = entry.Extensions["KHR_materials_unlit"]; read.Unlit || entry.EmissiveFactor == [3]float64{} {
		return read, nil
	}
	return read, d.readGlow(entry, read)
}

func (d *decoder) readGlow(entry *gltf.Material, into *material) error {
	boost := struct {
		Strength float64 `json:"emissiveStrength"`
	}{1}
	err := readExtension(entry.Extensions, "KHR_materials_emissive_strength", &boost)
	if err != nil {
		return err
	}
	for channel, level := range entry.EmissiveFactor {
		into.Glow[channel] = share(level) * float32(min(max(boost.Strength, 0), brightestGlow))
	}
	into.GlowTexture, into.glowMapping, err = d.readTexture(entry.EmissiveTexture)
	if entry.EmissiveTexture != nil && into.GlowTexture.Image == nil {
		into.Glow = [3]float32{} // Without its texture the whole surface would glow.
	}
	return err
}

func (d *decoder) readTexture(use *gltf.TextureInfo) (view.Texture, mapping, error) {
	var texture view.Texture
	if use == nil {
		return texture, mapping{}, nil
	}
	transform := struct {
		Offset   [2]float64 `json:"offset"`
		Rotation float64    `json:"rotation"`
		Scale    [2]float64 `json:"scale"`
		TexCoord int        `json:"texCoord"`
	}{Scale: [2]float64{1, 1}, TexCoord: use.TexCoord}
	if err := readExtension(use.Extensions, textureTransform, &transform); err != nil {
		return texture, mapping{}, err
	}
	sin, cos := geom.Sincos(transform.Rotation)
	mapped := mapping{fmt.Sprintf("TEXCOORD_%d", transform.TexCoord), transform.Offset, transform.Scale, sin, cos}

	entry, err := pick("texture", d.document.Textures, use.Index)
	if err != nil {
		return texture, mapped, err
	}
	if entry.Sampler != nil {
		sampler, err := pick("sampler", d.document.Samplers, *entry.Sampler)
		if err != nil {
			return texture, mapped, err
		}
		texture.Sampler = readSampler(sampler)
	}
	if entry.Source != nil {
		texture.Image, err = d.image(*entry.Source)
	}
	return texture, mapped, err
}

func readSampler(entry *gltf.Sampler) view.Sampler {
	wraps := [...]view.Wrap{gltf.WrapRepeat: view.Repeat, gltf.WrapClampToEdge: view.Clamp, gltf.WrapMirroredRepeat: view.Mirror}
	sampler := view.Sampler{WrapU: wraps[entry.WrapS], WrapV: wraps[entry.WrapT]}
	if entry.MagFilter == gltf.MagNearest {
		sampler.Magnify = view.Nearest
	}
	switch entry.MinFilter {
	case gltf.MinNearest, gltf.MinNearestMipMapNearest, gltf.MinNearestMipMapLinear:
		sampler.Minify = view.Nearest
	}
	switch entry.MinFilter {
	case gltf.MinNearest, gltf.MinLinear:
		sampler.NoMipmaps = true
	case gltf.MinNearestMipMapNearest, gltf.MinLinearMipMapNearest:
		sampler.Mipmaps = view.Nearest
	}
	return sampler
}
