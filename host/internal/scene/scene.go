// Package scene reads *.scene.json files, scenes and prefabs alike, into checked
// trees of plain data. It knows nothing of the world that they are put into.
package scene

import (
	"path"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Format is the newest version of the scene file that this build reads.
const Format = 1

// Extension ends the name of a scene or prefab file.
const Extension = ".scene.json"

// The limits of one file.
const (
	MaxBytes = 256 << 20
	MaxNodes = 1_000_000
	// MaxDepth counts a root as the first level.
	MaxDepth = 256
)

// Scene is one file, checked, with defaults in place of what it leaves out.
type Scene struct {
	// Path is the file's clean path in the project.
	Path string
	// Name is the file's stem unless the file gives one.
	Name    string
	Gravity geom.Vec3
	// Script is the clean path of the scene's own script, or "".
	Script       string
	DefaultState string
	DefaultMode  string
	Entities     []Entity
	// Nodes counts the entities at every level.
	Nodes int
}

// Entity describes one node, placed in its parent's space.
type Entity struct {
	// ID is the editor's stable name for the entity, or "". No two in a file are the same.
	ID       string
	Name     string
	Position geom.Vec3
	Angles   geom.Angles
	Scale    geom.Vec3
	Tags     []string
	// Layer is "" for the layer Default.
	Layer   string
	Enabled bool
	// Components are in order of name, so that a tool which reorders a file's
	// keys does not change the game. Scripts are in the file's order.
	Components []Component
	Scripts    []Script
	Children   []Entity
	// Prefab is the path of the file that the editor copied the entity from, or "". A game ignores it.
	Prefab string
}

// Component is one component of an entity.
type Component struct {
	Name string
	// Fields is a table of the fields that were given, which has passed the
	// declaration's check: read it with decl.Read.
	Fields value.Value
}

// Script is one script of an entity.
type Script struct {
	// Path is the clean path of a file that exists.
	Path string
	// Params is a table, which may be empty.
	Params value.Value
}

// Load reads the scene at a path in the project. A fault in the file is a
// [*project.Refusal].
func Load(files *project.Project, path string, catalog *component.Catalog) (*Scene, error) {
	return load(files, path, catalog, false)
}

// LoadNamed reads a scene by the name that a script or a flag gives it: "two"
// is scenes/two.scene.json, and a name that ends in .json is a path.
func LoadNamed(files *project.Project, name string, catalog *component.Catalog) (*Scene, error) {
	resolved, err := resolve("scenes", name)
	if err != nil {
		return nil, err
	}
	return load(files, resolved, catalog, false)
}

// LoadPrefab reads a prefab and returns its one root: "crate" is
// prefabs/crate.scene.json, and a name that ends in .json is a path.
func LoadPrefab(files *project.Project, name string, catalog *component.Catalog) (*Entity, error) {
	resolved, err := resolve("prefabs", name)
	if err != nil {
		return nil, err
	}
	prefab, err := load(files, resolved, catalog, true)
	if err != nil {
		return nil, err
	}
	return &prefab.Entities[0], nil
}

// ParseDraft reads a scene or a prefab for an editor, which must lose nothing of it. Unlike [Load] it keeps
// components that the catalog lacks, unchecked, and scripts whose files are missing.
func ParseDraft(files *project.Project, path string, text []byte, catalog *component.Catalog) (*Scene, error) {
	reader := newReader(files, catalog, path, text, false)
	reader.draft = true
	return reader.read()
}

// Stem returns the name of a scene whose file gives none.
func Stem(file string) string {
	return strings.TrimSuffix(path.Base(file), Extension)
}

// Path returns the file that [LoadNamed] reads for a name.
func Path(name string) (string, error) {
	return resolve("scenes", name)
}

// PrefabPath returns the file that [LoadPrefab] reads for a name.
func PrefabPath(name string) (string, error) {
	return resolve("prefabs", name)
}

// ShortName returns the name by which [LoadNamed] finds the scene at a clean path.
func ShortName(file string) string {
	inFolder, found := strings.CutPrefix(file, "scenes/")
	if name, isScene := strings.CutSuffix(inFolder, Extension); found && isScene {
		return name
	}
	return file
}

// Named returns the one spelling of a name that [LoadNamed] takes.
func Named(name string) (string, error) {
	file, err := resolve("scenes", name)
	return ShortName(file), err
}

// List returns the names of the scenes in scenes/, as far as that folder can be read.
func List(files *project.Project) []string {
	var names []string
	for file, err := range files.Walk("scenes") {
		if err == nil && strings.HasSuffix(file, Extension) {
			names = append(names, ShortName(file))
		}
	}
	return names
}

func resolve(folder, name string) (string, error) {
	clean, err := project.CleanPath(name)
	if err != nil || strings.HasSuffix(clean, ".json") {
		return clean, err
	}
	return path.Join(folder, clean+Extension), nil
}

func load(files *project.Project, typed string, catalog *component.Catalog, prefab bool) (*Scene, error) {
	clean, err := project.CleanPath(typed)
	if err != nil {
		return nil, err
	}
	text, err := files.ReadText(clean, MaxBytes)
	if err != nil {
		return nil, err
	}
	return newReader(files, catalog, clean, text, prefab).read()
}
