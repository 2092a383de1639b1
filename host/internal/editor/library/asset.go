package library

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// ID names an asset wherever it moves. It is never 0.
type ID uint64

func newID() ID {
	return ID(rand.Uint64N(math.MaxUint64) + 1)
}

// String gives sixteen hexadecimal digits, which is the id of the asset's selection ref.
func (id ID) String() string {
	return fmt.Sprintf("%016x", uint64(id))
}

// Kind is what a file is for.
type Kind string

// The kinds. Files of kind Other get no sidecar.
const (
	Scene    Kind = "Scene"
	Prefab   Kind = "Prefab"
	Script   Kind = "Script"
	Graph    Kind = "Graph"
	Model    Kind = "Model"
	Texture  Kind = "Texture"
	Material Kind = "Material"
	Shader   Kind = "Shader"
	Sound    Kind = "Sound"
	Font     Kind = "Font"
	Terrain  Kind = "Terrain"
	Data     Kind = "Data"
	Other    Kind = "Other"
)

// Kinds lists every kind.
func Kinds() []Kind {
	return []Kind{Scene, Prefab, Script, Graph, Model, Texture, Material, Shader, Sound, Font, Terrain, Data, Other}
}

// KindOf tells a file's kind from its clean path.
func KindOf(file string) Kind {
	switch {
	case strings.HasSuffix(file, scene.Extension) && strings.HasPrefix(file, "prefabs/"):
		return Prefab
	case strings.HasSuffix(file, scene.Extension):
		return Scene
	case graph.IsNamed(file):
		return Graph
	case model.IsNamed(file):
		return Model
	case material.IsImage(file):
		return Texture
	case material.IsNamed(file):
		return Material
	case material.IsShader(file):
		return Shader
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".lua":
		return Script
	case ".wav", ".ogg":
		return Sound
	case ".ttf", ".otf":
		return Font
	case ".terrain":
		return Terrain
	case ".json", ".txt", ".csv", ".bin":
		return Data
	}
	return Other
}

// Home returns the folder in which files of the kind are usually kept.
func (k Kind) Home() string {
	switch k {
	case Data, Other:
		return "data"
	case Terrain:
		return "terrain"
	}
	return strings.ToLower(string(k)) + "s"
}

// SplitName parts a file's name before its extension, of which a scene's has two dots.
func SplitName(name string) (stem, extension string) {
	if extension = path.Ext(name); strings.HasSuffix(name, scene.Extension) {
		extension = scene.Extension
	} else if graph.IsNamed(name) {
		extension = graph.Extension
	}
	return strings.TrimSuffix(name, extension), extension
}

// Flags say how a file has come to differ from its import.
type Flags uint8

const (
	// Dirty is set while the content is not what was imported.
	Dirty Flags = 1 << iota
	// SchemaOutdated is set if an older importer checked the file.
	SchemaOutdated
)

// String names the flags that are set.
func (f Flags) String() string {
	return [...]string{"", "Dirty", "SchemaOutdated", "Dirty, SchemaOutdated"}[f&(Dirty|SchemaOutdated)]
}

// Asset is one file of the project.
type Asset struct {
	ID   ID
	Path string
	Kind Kind
	Size int64
	// Hash is of the content as it is now.
	Hash  uint64
	Flags Flags
}

// SpellSize gives a number of bytes for people.
func SpellSize(size int64) string {
	switch {
	case size < 1<<10:
		return fmt.Sprintf("%d B", size)
	case size < 1<<20:
		return fmt.Sprintf("%.0f KB", float64(size)/(1<<10))
	}
	return fmt.Sprintf("%.1f MB", float64(size)/(1<<20))
}

// Index is the project's files at one moment. It never changes.
type Index struct {
	// Assets and Folders are sorted by path. The project itself is not among the folders.
	Assets  []Asset
	Folders []string
	byID    map[string]int
}

func newIndex(records map[string]*record, folders []string) *Index {
	index := &Index{Folders: slices.Sorted(slices.Values(folders)), byID: make(map[string]int, len(records))}
	for file, each := range records {
		index.Assets = append(index.Assets, Asset{ID: each.ID, Path: file, Kind: KindOf(file), Size: each.Stamp.Size, Hash: each.Hash, Flags: each.flags()})
	}
	slices.SortFunc(index.Assets, func(a, b Asset) int { return strings.Compare(a.Path, b.Path) })
	for place, asset := range index.Assets {
		index.byID[asset.ID.String()] = place
	}
	return index
}

// ByID finds an asset by the text of its id.
func (x *Index) ByID(id string) (Asset, bool) {
	if place, found := x.byID[id]; found {
		return x.Assets[place], true
	}
	return Asset{}, false
}

// ByPath finds an asset by its clean path.
func (x *Index) ByPath(file string) (Asset, bool) {
	if place, found := x.place(file); found {
		return x.Assets[place], true
	}
	return Asset{}, false
}

func (x *Index) place(file string) (int, bool) {
	return slices.BinarySearchFunc(x.Assets, file, func(asset Asset, file string) int { return strings.Compare(asset.Path, file) })
}

// Below returns the assets at any depth in a folder.
func (x *Index) Below(folder string) []Asset {
	if folder == "." {
		return x.Assets
	}
	first, _ := x.place(folder + "/")
	end, _ := x.place(folder + string(rune('/'+1)))
	return x.Assets[first:end]
}

// Search returns the assets below a folder whose path or id holds every word of a query, in any case.
// With kinds given, it returns only those.
func (x *Index) Search(folder, query string, kinds ...Kind) []Asset {
	words := strings.Fields(strings.ToLower(query))
	var found []Asset
	for _, asset := range x.Below(folder) {
		if (len(kinds) == 0 || slices.Contains(kinds, asset.Kind)) && asset.matches(words) {
			found = append(found, asset)
		}
	}
	return found
}

func (a *Asset) matches(words []string) bool {
	// A shorter word would be found in many ids by chance.
	const shortestID = 8
	file := strings.ToLower(a.Path)
	return !slices.ContainsFunc(words, func(word string) bool {
		return !strings.Contains(file, word) && (len(word) < shortestID || !strings.HasPrefix(a.ID.String(), word))
	})
}

func within(folder, file string) bool {
	return file == folder || strings.HasPrefix(file, folder+"/")
}
