package model

import (
	"fmt"
	"image"
	"image/color"

	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// kind is what a file is read as.
type kind uint8

const (
	modelKind kind = iota
	tileKind
	imageKind
	materialKind
	shaderKind
)

// RequestImage is Request for a PNG or JPEG file.
func (l *Library) RequestImage(path string) *Entry {
	return l.request(source{path: path, kind: imageKind}).entry
}

// RequestMaterial is Request for a material file. The files that it names are requested when it is settled.
func (l *Library) RequestMaterial(path string) *Entry {
	return l.request(source{path: path, kind: materialKind}).entry
}

// RequestShader is Request for a shader.
func (l *Library) RequestShader(path string) *Entry {
	return l.request(source{path: path, kind: shaderKind}).entry
}

// Path returns the entry's file.
func (e *Entry) Path() string {
	return e.path
}

// Broken reports whether the version that was last settled did not load.
func (e *Entry) Broken() bool {
	return e.broken.Load()
}

// Settled reports whether the file has loaded or failed to.
func (e *Entry) Settled() bool {
	return e.Broken() || e.shown.Load() != nil
}

// Image is nil until an entry from [Library.RequestImage] is settled, and [Placeholder] while it is broken.
func (e *Entry) Image() *image.NRGBA {
	if e.Broken() {
		return Placeholder()
	}
	return e.Tile()
}

// Material is nil unless the entry is a material that is settled and sound.
func (e *Entry) Material() *material.Material {
	if shown := e.shown.Load(); shown != nil && !e.Broken() {
		return shown.material
	}
	return nil
}

// Shader is Material for a shader.
func (e *Entry) Shader() *view.Shader {
	if shown := e.shown.Load(); shown != nil && !e.Broken() {
		return shown.shader
	}
	return nil
}

// Needs returns the entries of the files that a settled material names.
func (e *Entry) Needs() []*Entry {
	if shown := e.shown.Load(); shown != nil && !e.Broken() {
		return shown.needs
	}
	return nil
}

// Revision rises whenever an entry is settled.
func (l *Library) Revision() uint64 {
	return l.revision.Load()
}

// Report logs a fault in how a file is used.
func (l *Library) Report(err error) {
	l.report(err)
}

// placeholder is never changed.
var placeholder = checks(64)

// Placeholder returns the magenta and black checks that stand in for an image which did not load.
func Placeholder() *image.NRGBA {
	return placeholder
}

func checks(side int) *image.NRGBA {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	for index := range side * side {
		x, y := index%side, index/side
		level := uint8((x*4/side + y*4/side + 1) % 2 * 255)
		pixels.SetNRGBA(x, y, color.NRGBA{R: level, B: level, A: 255})
	}
	return pixels
}

func (l *Library) decode(job *decoding) {
	if job.entry.kind == modelKind {
		job.model, job.sources, job.err = load(l.files, job.entry.path)
		return
	}
	name, err := project.CleanPath(job.entry.path)
	if err != nil {
		job.err = fmt.Errorf("%s: %w", [...]string{tileKind: "texture", imageKind: "texture", materialKind: "material", shaderKind: "shader"}[job.entry.kind], err)
		return
	}
	job.sources = []string{name}
	switch job.entry.kind {
	case materialKind:
		// Its parameters are checked against its shader, so it follows that file too.
		if job.material, job.err = material.Load(l.files, name); job.err == nil {
			if shader, err := project.CleanPath(job.material.Shader); err == nil && job.material.Shader != "" {
				job.sources = append(job.sources, shader)
			}
		}
	case shaderKind:
		if job.shader, job.err = material.LoadShader(l.files, name); job.err == nil {
			job.shader.Failed = func(line int, message string) {
				l.report(&project.Refusal{File: name, Line: line, Message: message})
				if job.entry.shown.Load() == job {
					job.entry.broken.Store(true)
				}
			}
		}
	default:
		if job.tile, job.err = loadImage(l.files, name); job.err == nil && job.entry.kind == tileKind {
			job.tile = fitTile(job.tile)
		}
	}
}

// requestNeeds asks for what a material names. It has already reported the files that are missing, with their lines.
func (l *Library) requestNeeds(job *decoding) {
	if job.material == nil {
		return
	}
	need := func(path string, as kind, reported bool) {
		needed := l.request(source{path: path, kind: as})
		if reported && !l.files.Exists(needed.entry.path) {
			needed.reported.Do(func() {})
		}
		job.needs = append(job.needs, needed.entry)
	}
	fromParams := len(material.ParamImages(job.material.Params))
	for index, path := range job.material.Images() {
		need(path, imageKind, index >= fromParams)
	}
	if job.material.Shader != "" {
		need(job.material.Shader, shaderKind, true)
	}
}
