package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	textureTransform = "KHR_texture_transform"
	// brightestGlow is far past white, and keeps a glow finite.
	brightestGlow   = 1e6
	steepestNormals = 100
)

// dressing is a finish, with how vertices find their places on its textures.
type dressing struct {
	*view.Finish
	// mappings give a vertex its UV and its SecondUV. Those past used serve no texture.
	mappings [2]mapping
	used     int
}

// place finds a texture its mapping. A third one, which a vertex has no room for, gives way to one of the same attribute.
func (m *dressing) place(texture *view.Texture, wanted mapping) {
	switch index := slices.Index(m.mappings[:m.used], wanted); {
	case index >= 0:
		texture.Second = index == 1
	case m.used < len(m.mappings):
		m.mappings[m.used], texture.Second = wanted, m.used == 1
		m.used++
	default:
		texture.Second = m.mappings[0].attribute != wanted.attribute
	}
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
func (d *decoder) material(index *int) (*dressing, error) {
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

func (d *decoder) readMaterial(entry *gltf.Material) (*dressing, error) {
	base := baseColor{Factor: [4]float64{1, 1, 1, 1}}
	if metallic := entry.PBRMetallicRoughness; metallic != nil {
		base = baseColor{metallic.BaseColorFactorOrDefault(), metallic.BaseColorTexture}
	}
	if err := readExtension(entry.Extensions, "KHR_materials_pbrSpecularGlossiness", &base); err != nil {
		return nil, err
	}
	read := &dressing{Finish: &view.Finish{Path: d.name, Name: entry.Name, DoubleSided: entry.DoubleSided, Cutoff: 0.5}}
	// A material file can give textures to a model that has none.
	read.mappings[0] = mapping{attribute: gltf.TEXCOORD_0, scale: [2]float64{1, 1}, cos: 1}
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
	if err := d.readMap(base.Texture, &read.Texture, read); err != nil {
		return nil, err
	}
	if _, read.Unlit = entry.Extensions["KHR_materials_unlit"]; read.Unlit {
		return read, nil
	}
	if err := d.readRelief(entry, read); err != nil || entry.EmissiveFactor == [3]float64{} {
		return read, err
	}
	return read, d.readGlow(entry, read)
}

func (d *decoder) readGlow(entry *gltf.Material, into *dressing) error {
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
	err = d.readMap(entry.EmissiveTexture, &into.GlowTexture, into)
	if entry.EmissiveTexture != nil && into.GlowTexture.Image == nil {
		into.Glow = [3]float32{} // Without its texture the whole surface would glow.
	}
	return err
}

// readRelief takes a material with no metallic-roughness part for matte, where glTF would have it be rough metal.
func (d *decoder) readRelief(entry *gltf.Material, into *dressing) error {
	var metal, normal, occlusion *gltf.TextureInfo
	if given := entry.PBRMetallicRoughness; given != nil {
		into.Gloss, into.Metallic = 1-share(given.RoughnessFactorOrDefault()), share(given.MetallicFactorOrDefault())
		metal = given.MetallicRoughnessTexture
	}
	if given := entry.NormalTexture; given != nil && given.Index != nil {
		normal = &gltf.TextureInfo{Index: *given.Index, TexCoord: given.TexCoord, Extensions: given.Extensions}
		into.NormalScale = float32(min(max(given.ScaleOrDefault(), -steepestNormals), steepestNormals))
	}
	if given := entry.OcclusionTexture; given != nil && given.Index != nil {
		occlusion = &gltf.TextureInfo{Index: *given.Index, TexCoord: given.TexCoord, Extensions: given.Extensions}
		into.OcclusionStrength = share(given.StrengthOrDefault())
	}
	err := cmp.Or(d.readMap(normal, &into.NormalTexture, into), d.readMap(metal, &into.MetalTexture, into), d.readMap(occlusion, &into.OcclusionTexture, into))
	into.NormalTexture.Data, into.MetalTexture.Data, into.OcclusionTexture.Data = normal != nil, metal != nil, occlusion != nil
	return err
}

func (d *decoder) readMap(use *gltf.TextureInfo, texture *view.Texture, into *dressing) error {
	if use == nil {
		return nil
	}
	read, mapped, err := d.readTexture(use)
	*texture = read
	texture.Path = d.name
	into.place(texture, mapped)
	return err
}

func (d *decoder) readTexture(use *gltf.TextureInfo) (view.Texture, mapping, error) {
	var texture view.Texture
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
