package picture

import (
	"image"
	"maps"
	"slices"
	"strings"
	"weak"

	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxComplaints bounds the different faults that are logged, since a script can make up names.
const maxComplaints = 256

// wardrobe joins materials to their textures and shaders. It waits for a file that is new, and follows those that reload.
type wardrobe struct {
	library *model.Library
	// season rises whenever what it has handed out may be stale. It is never 0.
	season, revision uint64
	finishes         map[*model.Entry]*view.Finish
	shapes           map[view.Mesh]*view.Model
	feeds            map[string]weak.Pointer[image.NRGBA]
	broken           *view.Finish
	// brokenShaders holds one with no source for each kind.
	brokenShaders [view.UIShader + 1]view.Shader
	complaints    map[string]bool
}

func newWardrobe(library *model.Library) *wardrobe {
	made := &wardrobe{
		library: library, season: 1, broken: view.BrokenFinish(), complaints: map[string]bool{},
		finishes: map[*model.Entry]*view.Finish{}, shapes: map[view.Mesh]*view.Model{}, feeds: map[string]weak.Pointer[image.NRGBA]{},
	}
	for kind := range made.brokenShaders {
		made.brokenShaders[kind].Kind = view.ShaderKind(kind)
	}
	return made
}

func (w *wardrobe) catchUp() {
	if revision := w.library.Revision(); revision != w.revision {
		w.revision = revision
		w.turn()
	}
}

func (w *wardrobe) turn() {
	w.season++
	clear(w.finishes)
}

func (w *wardrobe) complain(err error) {
	if message := err.Error(); !w.complaints[message] && len(w.complaints) < maxComplaints {
		w.complaints[message] = true
		w.library.Report(err)
	}
}

func (w *wardrobe) shape(mesh view.Mesh) *view.Model {
	if w.shapes[mesh] == nil {
		w.shapes[mesh] = shape.Textured(mesh)
	}
	return w.shapes[mesh]
}

// feed returns the image that stands for a camera's target.
func (w *wardrobe) feed(name string, size image.Point) *image.NRGBA {
	if known := w.feeds[name].Value(); known != nil && known.Rect.Max == size {
		return known
	}
	maps.DeleteFunc(w.feeds, func(_ string, held weak.Pointer[image.NRGBA]) bool { return held.Value() == nil })
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	w.feeds[name] = weak.Make(pixels)
	w.turn()
	return pixels
}

// image waits for its file.
func (w *wardrobe) image(path string) *image.NRGBA {
	name, isFeed := strings.CutPrefix(path, material.FeedPrefix)
	if !isFeed {
		return w.library.Finish(w.library.RequestImage(path)).Image()
	}
	if pixels := w.feeds[name].Value(); pixels != nil {
		return pixels
	}
	return model.Placeholder()
}

// finish waits until a material and all that it names have loaded, or failed to.
func (w *wardrobe) finish(entry *model.Entry) *view.Finish {
	if known := w.finishes[entry]; known != nil {
		return known
	}
	source := w.library.Finish(entry).Material()
	if source == nil {
		return w.broken
	}
	finish := source.Finish
	for _, texture := range finish.Textures() {
		if texture.Path != "" {
			texture.Image = w.image(texture.Path)
		}
	}
	// The material's own faults were reported with their lines.
	silent := func(error) {}
	finish.Shading = w.withParams(w.shading(source.Shader, view.MaterialShader, silent), source.Params, silent)
	for index := range finish.Shading.Params {
		finish.Shading.Params[index].Texture.Sampler = finish.Texture.Sampler
	}
	w.finishes[entry] = &finish
	return &finish
}

// personal returns a finish with one node's parameters over the material's.
func (w *wardrobe) personal(shared *view.Finish, params value.Value) *view.Finish {
	if shared.Shading.Shader == nil || params.Len() == 0 {
		return shared
	}
	own := *shared
	own.Shading, own.Personal = w.withParams(shared.Shading, params, w.complain), true
	return &own
}

// shading waits for its file. It has no shader for the path "".
func (w *wardrobe) shading(path string, kind view.ShaderKind, complain func(error)) view.Shading {
	if path == "" {
		return view.Shading{}
	}
	entry := w.library.Finish(w.library.RequestShader(path))
	shader := entry.Shader()
	if entry.Broken() {
		shader = &w.brokenShaders[kind]
	} else if shader.Kind != kind {
		complain(material.CheckKind(shader, kind))
		shader = &w.brokenShaders[kind]
	}
	return view.Shading{Shader: shader}
}

func (w *wardrobe) withParams(base view.Shading, params value.Value, complain func(error)) view.Shading {
	if base.Shader == nil || base.Shader.Source == "" {
		return base
	}
	changed := view.Shading{Shader: base.Shader, Params: make([]view.Param, len(base.Shader.Uniforms))}
	copy(changed.Params, base.Params)
	for name, given := range params.Entries() {
		param, place, err := material.ReadParam(base.Shader, name.Text(), given)
		if err != nil {
			complain(err)
			continue
		}
		if param.Texture.Path != "" {
			param.Texture.Image, param.Texture.Sampler = w.image(param.Texture.Path), changed.Params[place].Texture.Sampler
		}
		changed.Params[place] = param
	}
	return changed
}

// Image returns a texture of the project or a camera's "rt:" target.
func (p *Painter) Image(path string) *image.NRGBA {
	return p.wardrobe.image(path)
}

// Warm has the next frames put a settled file on the GPU, a few things in each.
func (p *Painter) Warm(entry *model.Entry) {
	queue := &p.warmup
	addPart := func(part view.Part) {
		for _, texture := range part.Finish.Textures() {
			if texture.Image != nil {
				queue.Textures = append(queue.Textures, *texture)
			}
		}
		queue.Parts = append(queue.Parts, part)
	}
	p.wardrobe.catchUp()
	switch shader := entry.Shader(); {
	case entry.Broken():
	case entry.Drawn() != nil:
		for _, part := range slices.Concat(entry.Drawn().Parts, entry.Model().Rig.Figure.Parts) {
			addPart(part)
		}
	case entry.Material() != nil:
		addPart(view.Part{Finish: p.wardrobe.finish(entry)})
	case shader == nil:
		// An image that is named by itself may be meant for a mesh or for a widget.
		texture := view.Texture{Image: entry.Image(), Path: entry.Path()}
		queue.Textures, queue.Pictures = append(queue.Textures, texture), append(queue.Pictures, texture)
	case shader.Kind == view.MaterialShader:
		addPart(view.Part{Finish: &view.Finish{Shading: view.Shading{Shader: shader}}})
	default:
		queue.Shadings = append(queue.Shadings, view.Shading{Shader: shader})
	}
}

// Warming reports whether anything given to Warm has yet to reach the GPU.
func (p *Painter) Warming() bool {
	return !p.warmup.Empty()
}
