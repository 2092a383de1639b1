package panel

import (
	"path"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// SpecUnder places a new node ahead of a sibling: at its parent's origin, or with no parent at the Spot.
func (e *Editor) SpecUnder(parent, before string) document.Spec {
	spec := document.Spec{Parent: parent, Before: before}
	if parent == "" && e.Spot != nil {
		spec.Position = new(e.Spot())
	}
	return spec
}

// Create makes a node from a template, as the last under a parent.
func (e *Editor) Create(template, parent string) error {
	spec := e.SpecUnder(parent, "")
	spec.Template = template
	return e.Document.Create(spec).Err()
}

// Place makes a node from a [Prefab] or a [Model].
func (e *Editor) Place(asset Asset, spec document.Spec) error {
	if asset.Kind == Prefab {
		return e.Document.Instantiate(asset.Path, spec).Err()
	}
	spec.Name = strings.TrimSuffix(path.Base(asset.Path), path.Ext(asset.Path))
	spec.Components = []scene.Component{{Name: "Mesh", Fields: value.Table(value.Named("model", value.String(asset.Path)))}}
	return e.Document.Create(spec).Err()
}
