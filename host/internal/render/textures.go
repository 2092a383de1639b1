//go:build cgo

package render

import (
	"cmp"
	"image"
	"time"
	"weak"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// The texture units. Unit 0 holds the shadow maps.
const (
	colorUnit  = 1
	glowUnit   = 2
	depthUnit  = 3
	rippleUnit = 4
	cloudUnit  = 5

	metalUnit     = 16
	normalUnit    = 17
	occlusionUnit = 18
	// A custom shader has view.MaxShaderTextures from here.
	firstCustomUnit = 20
)

// anisotropy is how many samples a GPU may take of a texture that is seen at a slant.
const anisotropy = 8

// soilImages names the texture of each slot in a palette, without keeping it alive.
type soilImages [len(view.Palette{})]weak.Pointer[image.NRGBA]

// textureStore uploads each image when it is first drawn.
type textureStore struct {
	state *gls.GLS
	// images are sRGB, and data are not.
	images, data *cache[image.NRGBA, uint32]
	white        *image.NRGBA
	chores       *chores
	samplers     map[view.Sampler]uint32
	// palettes holds array textures, with a layer for each slot that has an image.
	palettes    map[soilImages]*paletteTexture
	anisotropic bool
}

type paletteTexture struct {
	name uint32
	// used is cleared by each sweep.
	used bool
}

func newTextureStore(state *gls.GLS, software bool, chores *chores) *textureStore {
	return &textureStore{
		state:       state,
		images:      newCache(func(pixels *image.NRGBA) uint32 { return uploadImage(pixels, gl.SRGB8_ALPHA8) }, deleteTexture),
		data:        newCache(func(pixels *image.NRGBA) uint32 { return uploadImage(pixels, gl.RGBA8) }, deleteTexture),
		white:       &image.NRGBA{Pix: []uint8{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)},
		chores:      chores,
		samplers:    map[view.Sampler]uint32{},
		palettes:    map[soilImages]*paletteTexture{},
		anisotropic: !software && hasExtension("GL_EXT_texture_filter_anisotropic"),
	}
}

func uploadImage(pixels *image.NRGBA, format int32) uint32 {
	texture := newTexture(gl.REPEAT)
	size := pixels.Rect.Size()
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	return texture
}

func deleteTexture(texture uint32) {
	gl.DeleteTextures(1, &texture)
}

func (s *textureStore) bind(unit uint32, texture view.Texture) {
	s.state.ActiveTexture(gls.TEXTURE0 + unit)
	store, pixels := s.images, cmp.Or(texture.Image, s.white)
	if texture.Data {
		store = s.data
	}
	if !store.has(pixels) {
		defer s.chores.note(texture.Path, view.ChoreUpload, time.Now())
	}
	gl.BindTexture(gl.TEXTURE_2D, store.get(pixels))
	gl.BindSampler(unit, s.sampler(texture.Sampler))
}

func (s *textureStore) bindPicture(unit uint32, picture *Target) {
	s.state.ActiveTexture(gls.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, picture.texture)
	gl.BindSampler(unit, s.sampler(view.Sampler{WrapU: view.Clamp, WrapV: view.Clamp, NoMipmaps: true}))
}

func (s *textureStore) sampler(wanted view.Sampler) uint32 {
	if known, found := s.samplers[wanted]; found {
		return known
	}
	wraps := [...]int32{view.Repeat: gl.REPEAT, view.Clamp: gl.CLAMP_TO_EDGE, view.Mirror: gl.MIRRORED_REPEAT}
	filters := [...]int32{view.Linear: gl.LINEAR, view.Nearest: gl.NEAREST}
	minify := [...][2]int32{
		view.Linear:  {view.Linear: gl.LINEAR_MIPMAP_LINEAR, view.Nearest: gl.LINEAR_MIPMAP_NEAREST},
		view.Nearest: {view.Linear: gl.NEAREST_MIPMAP_LINEAR, view.Nearest: gl.NEAREST_MIPMAP_NEAREST},
	}[wanted.Minify][wanted.Mipmaps]
	if wanted.NoMipmaps {
		minify = filters[wanted.Minify]
	}
	var sampler uint32
	gl.GenSamplers(1, &sampler)
	gl.SamplerParameteri(sampler, gl.TEXTURE_WRAP_S, wraps[wanted.WrapU])
	gl.SamplerParameteri(sampler, gl.TEXTURE_WRAP_T, wraps[wanted.WrapV])
	gl.SamplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, filters[wanted.Magnify])
	gl.SamplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, minify)
	if s.anisotropic && wanted.Magnify == view.Linear && minify == gl.LINEAR_MIPMAP_LINEAR {
		gl.SamplerParameterf(sampler, gl.TEXTURE_MAX_ANISOTROPY, anisotropy)
	}
	s.samplers[wanted] = sampler
	return sampler
}

// bindPalette binds a palette's images as layers, in the order of their slots. It reports whether there are any.
func (s *textureStore) bindPalette(palette *view.Palette) bool {
	var key soilImages
	layers := int32(0)
	for slot := range palette {
		if palette[slot].Texture != nil {
			key[slot] = weak.Make(palette[slot].Texture)
			layers++
		}
	}
	if layers == 0 {
		return false
	}
	s.state.ActiveTexture(gls.TEXTURE0 + colorUnit)
	if s.palettes[key] == nil {
		s.palettes[key] = &paletteTexture{name: s.uploadPalette(palette, layers)}
	}
	s.palettes[key].used = true
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, s.palettes[key].name)
	gl.BindSampler(colorUnit, s.sampler(view.Sampler{}))
	return true
}

func (s *textureStore) uploadPalette(palette *view.Palette, layers int32) uint32 {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, texture)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.SRGB8_ALPHA8, view.TileSide, view.TileSide, layers, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	layer := int32(0)
	for _, soil := range palette {
		if soil.Texture != nil {
			began := time.Now()
			gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, layer, view.TileSide, view.TileSide, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(soil.Texture.Pix))
			s.chores.note(soil.Path, view.ChoreUpload, began)
			layer++
		}
	}
	gl.GenerateMipmap(gl.TEXTURE_2D_ARRAY)
	return texture
}

// sweep frees the images that are gone, and the palettes that no frame has had since the last sweep.
func (s *textureStore) sweep() {
	s.images.sweep()
	s.data.sweep()
	for key, texture := range s.palettes {
		if !texture.used {
			deleteTexture(texture.name)
			delete(s.palettes, key)
		}
		texture.used = false
	}
}
