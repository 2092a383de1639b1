package document

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/params"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Options say how to open a document. The zero value suits an editor that keeps no autosaves.
type Options struct {
	// Scene is a name or a path to open in place of the project's entry scene.
	Scene string
	// UndoDepth is how many steps can be undone. 0 is [DefaultUndoDepth].
	UndoDepth int
	// AutosaveFolder is where unsaved work is kept against a crash: see [AutosaveFolder]. With "" none is kept.
	AutosaveFolder string
	// AutosaveEvery is the time between autosaves, as Frame counts it. 0 is [DefaultAutosaveEvery].
	AutosaveEvery time.Duration
}

// Pose places a node in its parent's space.
type Pose struct {
	Position geom.Vec3
	Angles   geom.Angles
	Scale    geom.Vec3
}

// Node is a copy of one node. Its slices are shared, and must not be changed.
type Node struct {
	// Parent is "" at the top.
	ID, Parent string
	Name       string
	Pose
	Tags []string
	// Layer is "" for the layer Default.
	Layer   string
	Enabled bool
	// Components are in order of name, and hold only the fields that were given: read them with decl.Read.
	// One that the Catalog lacks belongs to a plugin that is not loaded, and is kept as it is.
	Components []scene.Component
	Scripts    []scene.Script
	// Prefab is the path of the file that the node was made from, or "".
	Prefab string
}

// Component returns the given fields of one component.
func (n *Node) Component(name string) (value.Value, bool) {
	return fieldsOf(n.Components, name)
}

// Settings is what a scene holds beside its nodes.
type Settings struct {
	Name    string
	Gravity geom.Vec3
	// Script is the path of the scene's own script, or "".
	Script                    string
	DefaultState, DefaultMode string
}

// Spec describes a node to create.
type Spec struct {
	// Template is the Name of one of [Document.Templates], or "" for an empty node.
	Template string
	// Name is the template's if it is "". A number is added to that one if it is taken.
	Name string
	// Parent is "" for the top. Before is the sibling to go ahead of, or "" for the end.
	Parent, Before string
	// Position is in the world. Nil is the parent's origin.
	Position *geom.Vec3
	// Components replace those of the template that have their names.
	Components []scene.Component
	// Scripts are paths.
	Scripts []string
}

// Template is a ready-made kind of node.
type Template struct {
	Name string
	// Category is the heading to list it under.
	Category   string
	Components []scene.Component
}

// How is the way that a gesture changes the selection.
type How int

// The ways to select.
const (
	Replace How = iota
	Add
	Toggle
	Remove
)

// Mode is whether the scene is being edited or played.
type Mode int

// The modes.
const (
	Editing Mode = iota
	Playing
	Paused
)

// PlayOptions change one run. An empty string leaves the scene's own default.
type PlayOptions struct {
	State, Mode string
	// Paused waits for Step or Resume before the first frame.
	Paused bool
}

// Param is one entry of a script's `defaults`.
type Param = params.Param

// Offer is unsaved work that an editor left when it crashed.
type Offer = autosave.Offer
