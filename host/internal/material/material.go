// Package material reads a project's material files and custom shaders. It needs no OpenGL.
package material

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// Format is the newest version of a material file that this build reads.
	Format = 1
	// maxBytes bounds a material or a shader.
	maxBytes = 256 << 10
	// FeedPrefix starts the name of a texture that a camera draws.
	FeedPrefix = "rt:"
)

// textureKeys is in the order of [view.Finish.Textures].
var textureKeys = [...]string{"texture", "emissive_texture", "metallic_roughness_texture", "normal_texture", "occlusion_texture"}

// Material is a decoded material file.
type Material struct {
	// Finish has the paths of its textures, but neither their images nor its shader.
	Finish view.Finish
	// Shader is a path or "", and Params a table of values for it.
	Shader string
	Params value.Value
	// Flaws are the files that it names in vain, and the parameters that its shader does not take.
	Flaws []error
}

// IsNamed reports whether a path ends as a material's does.
func IsNamed(name string) bool {
	return strings.EqualFold(path.Ext(name), ".toml")
}

// IsImage reports whether a path ends as a texture's does.
func IsImage(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(path.Ext(name)))
}

func fields() []decl.Field {
	share := decl.Number().Within(0, 1)
	pair := decl.ListOf(decl.Number().Within(-1e6, 1e6))
	all := []decl.Field{
		{Name: "format", Type: decl.Integer().Within(1, Format), Default: value.Number(1)},
		{Name: "color", Type: decl.Color(), Default: value.Vector(geom.V(1, 1, 1))},
		{Name: "opacity", Type: share, Default: value.Number(1)},
		{Name: "metallic", Type: share, Optional: true},
		{Name: "roughness", Type: share, Default: value.Number(1)},
		{Name: "emissive", Type: decl.Color(), Optional: true},
		{Name: "emissive_strength", Type: decl.Number().Within(0, 1e6), Default: value.Number(1)},
		{Name: "normal_scale", Type: decl.Number().Within(-100, 100), Default: value.Number(1)},
		{Name: "occlusion_strength", Type: share, Default: value.Number(1)},
		{Name: "alpha", Type: decl.Enum(alphaNames...), Optional: true},
		{Name: "alpha_cutoff", Type: share, Default: value.Number(0.5)},
		{Name: "double_sided", Type: decl.Bool(), Default: value.Bool(false)},
		{Name: "unlit", Type: decl.Bool(), Default: value.Bool(false)},
		{Name: "tiling", Type: pair, Default: value.List(value.Number(1))},
		{Name: "offset", Type: pair, Default: value.List(value.Number(0))},
		{Name: "wrap", Type: decl.Enum(wrapNames...), Default: value.String("repeat")},
		{Name: "pixelated", Type: decl.Bool(), Default: value.Bool(false)},
		{Name: "shader", Type: decl.Path(), Optional: true},
		{Name: "params", Type: decl.Data(), Optional: true},
	}
	for _, key := range textureKeys {
		all = append(all, decl.Field{Name: key, Type: decl.String(), Optional: true})
	}
	return all
}

var (
	alphaNames = []string{view.Opaque: "opaque", view.Masked: "mask", view.Blended: "blend"}
	wrapNames  = []string{view.Repeat: "repeat", view.Clamp: "clamp", view.Mirror: "mirror"}
)

// Load reads a material file. An error names the file, and the line if there is one.
func Load(files *project.Project, name string) (*Material, error) {
	text, err := files.ReadText(name, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("material: %w", err)
	}
	file, err := project.ParseDeclared(name, string(text), Format, fields())
	if err != nil {
		return nil, err
	}
	read := &Material{Finish: readFinish(file.Values), Shader: file.Get("shader").Text(), Params: file.Get("params")}
	read.Finish.Path = name
	for index, into := range []*[2]float32{&read.Finish.Tiling, &read.Finish.Offset} {
		key := [...]string{"tiling", "offset"}[index]
		numbers := file.Get(key).Items()
		if len(numbers) < 1 || len(numbers) > 2 {
			return nil, file.Refuse(fmt.Errorf("`%s = %s` is not accepted; it takes one number, or two", key, file.Get(key)), key)
		}
		*into = [2]float32{float32(numbers[0].Number()), float32(numbers[len(numbers)-1].Number())}
	}
	if err := CheckParams(read.Params); err != nil {
		return nil, file.Refuse(err, "params")
	}
	if read.Shader == "" && read.Params.Len() > 0 {
		return nil, file.Refuse(errors.New("`params` is given, but no `shader` to take them"), "params")
	}
	read.findFlaws(files, file)
	return read, nil
}

func readFinish(file decl.Values) view.Finish {
	number := func(key string) float32 { return float32(file.Get(key).Number()) }
	// A map with no factor beside it is meant as it is.
	factor := func(key, texture string, full value.Value) value.Value {
		if !file.Has(key) && file.Has(texture) {
			return full
		}
		return file.Get(key)
	}
	color := linear(file.Get("color").Vector(), 1)
	finish := view.Finish{
		Color:       [4]float32{color[0], color[1], color[2], number("opacity")},
		Glow:        linear(factor("emissive", "emissive_texture", value.Vector(geom.V(1, 1, 1))).Vector(), number("emissive_strength")),
		Metallic:    float32(factor("metallic", "metallic_roughness_texture", value.Number(1)).Number()),
		Gloss:       1 - number("roughness"),
		NormalScale: number("normal_scale"), OcclusionStrength: number("occlusion_strength"), Cutoff: number("alpha_cutoff"),
		DoubleSided: file.Get("double_sided").Bool(), Unlit: file.Get("unlit").Bool(),
	}
	if file.Has("alpha") {
		finish.Alpha = view.Alpha(slices.Index(alphaNames, file.Get("alpha").Text()))
	} else if number("opacity") < 1 {
		finish.Alpha = view.Blended
	}
	wrap := view.Wrap(slices.Index(wrapNames, file.Get("wrap").Text()))
	sampler := view.Sampler{WrapU: wrap, WrapV: wrap}
	if file.Get("pixelated").Bool() {
		sampler.Magnify = view.Nearest
	}
	for index, texture := range finish.Textures() {
		*texture = view.Texture{Path: file.Get(textureKeys[index]).Text(), Sampler: sampler, Data: texture != &finish.Texture && texture != &finish.GlowTexture}
	}
	return finish
}

func linear(color geom.Vec3, strength float32) (light [3]float32) {
	for channel, encoded := range [...]float64{color.X, color.Y, color.Z} {
		light[channel] = float32(view.DecodeSRGB(encoded)) * strength
	}
	return light
}

// findFlaws leaves a shader's own faults to whoever loads it.
func (m *Material) findFlaws(files *project.Project, file project.Declared) {
	flaw := func(err error, keys ...string) {
		if err != nil {
			m.Flaws = append(m.Flaws, file.Refuse(err, keys...))
		}
	}
	for _, key := range append(textureKeys[:], "shader") {
		if named := file.Get(key).Text(); named != "" && !strings.HasPrefix(named, FeedPrefix) {
			_, err := files.Find(named)
			flaw(err, key)
		}
	}
	if m.Shader == "" {
		return
	}
	shader, err := LoadShader(files, m.Shader)
	if err != nil {
		return
	}
	flaw(CheckKind(shader, view.MaterialShader), "shader")
	for name, given := range m.Params.Entries() {
		_, _, err := ReadParam(shader, name.Text(), given)
		flaw(err, "params", name.Text())
	}
}

// Images returns the files of all its textures.
func (m *Material) Images() []string {
	paths := ParamImages(m.Params)
	for _, texture := range m.Finish.Textures() {
		if texture.Path != "" && !strings.HasPrefix(texture.Path, FeedPrefix) {
			paths = append(paths, texture.Path)
		}
	}
	return paths
}
