// Package model reads glTF files into geometry, finishes and nodes, and keeps a
// game's models in a [Library]. It believes nothing that a file says: each
// count is checked against the bytes behind it and a limit before it costs memory.
package model

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

//go:generate go run -tags generate ./modelgen ../../../configs

// The limits of one model.
const (
	// maxBytes covers the file, the files that it names and its unpacked sparse data.
	maxBytes = 512 << 20
	// maxValues bounds the JSON, in which three bytes can ask for a struct of hundreds.
	maxValues = 2_000_000
	// maxVertices and maxTriangles count a mesh once for each node that shows it.
	maxVertices  = 4_000_000
	maxTriangles = 4_000_000
	maxParts     = 65_536
	maxImageSide = 16_384
	// maxPixels covers all the images together.
	maxPixels = maxImageSide * maxImageSide
)

// errEmpty is the fault of a sound file that has nothing to draw or collide with.
var errEmpty = errors.New("its scene has no triangles")

// Model is a decoded file. It is shared, and must not be changed.
type Model struct {
	// Nodes and Meshes are in the file's order. A mesh that no node shows is empty.
	Nodes  []Node
	Meshes []Mesh
	// Rest is the whole scene in its rest pose, in the model's own space.
	Rest view.Model
	Rig  Rig
	// Flaws are the textures and clips that did not load. The model is drawn without them.
	Flaws []error
}

// Node is one place in a model's tree.
type Node struct {
	Name string
	// Parent is a place in Model.Nodes, or -1.
	Parent int
	// Local is the rest pose in the parent's space, and Placed the same in the model's.
	Local, Placed Matrix
	// Mesh is nil on a node that shows nothing.
	Mesh *Mesh
	// Skin is nil unless joints place the mesh, and not this node.
	Skin *Skin
	// Weights are those of the mesh's morph targets at rest.
	Weights []float64
}

// Mesh is geometry in the space of whichever node shows it.
type Mesh struct {
	Primitives []Primitive
}

// Primitive is the part of a mesh that has one finish.
type Primitive struct {
	view.Part
	// Influences has one for each vertex, or none.
	Influences []Influence
	// Shifts has one for each vertex of each morph target in turn.
	Shifts []view.Shift
}

// IsNamed reports whether a path ends as a model's does.
func IsNamed(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".glb" || extension == ".gltf"
}

// Load decodes a .glb or .gltf file of the project. The error names the file and the cause.
func Load(files *project.Project, name string) (*Model, error) {
	loaded, _, err := load(files, name)
	return loaded, err
}

// load also returns the paths that it read or tried to, even after an error.
func load(files *project.Project, typed string) (*Model, []string, error) {
	name, err := project.CleanPath(typed)
	if err != nil {
		return nil, nil, fmt.Errorf("model: %w", err)
	}
	data, err := files.ReadText(name, maxBytes)
	if err != nil {
		return nil, []string{name}, fmt.Errorf("model: %w", err)
	}
	file := newDecoder(files, name)
	decoded, err := file.decode(data)
	if err != nil {
		return nil, file.sources, fmt.Errorf("%s: %w", name, err)
	}
	return decoded, file.sources, nil
}
