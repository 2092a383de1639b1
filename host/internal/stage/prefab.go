package stage

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// maxFailedReads bounds the time that one frame spends on prefabs that do not load.
const maxFailedReads = 64

// Prefab is a tree of nodes that can be spawned.
type Prefab struct {
	// Nodes counts them at every level.
	Nodes int

	root *scene.Entity
	// file is what the file was before it was read, and checked the frame in which that last held.
	file    fs.FileInfo
	checked uint64
}

// prefabs remembers files by their clean paths: those that loaded for as long
// as they do not change, and those that did not until the frame ends.
type prefabs struct {
	frame  uint64
	read   map[string]*Prefab
	failed map[string]error
}

// Empty returns a prefab of one node that has nothing but a name.
func Empty(name string) *Prefab {
	return &Prefab{Nodes: 1, root: &scene.Entity{Name: name, Scale: geom.V(1, 1, 1), Enabled: true}}
}

// BeginFrame has each prefab's file looked at again when it is next spawned.
func (s *Stage) BeginFrame() {
	s.prefabs.frame++
	clear(s.prefabs.failed)
}

// Prefab returns the prefab of that name, as its file was at some time in this frame.
func (s *Stage) Prefab(name string) (*Prefab, error) {
	path, err := scene.PrefabPath(name)
	if err != nil {
		return nil, err
	}
	known := s.prefabs.read[path]
	switch {
	case known != nil && known.checked == s.prefabs.frame:
		return known, nil
	case s.prefabs.failed[path] != nil:
		return nil, s.prefabs.failed[path]
	case known == nil && len(s.prefabs.failed) >= maxFailedReads:
		return nil, fmt.Errorf("no new prefab is read in a frame in which %d have failed to load", maxFailedReads)
	}
	file, _ := os.Stat(filepath.Join(s.files.Dir, path)) // Loading says what is wrong with a file.
	if known == nil || !unchanged(known.file, file) {
		root, err := scene.LoadPrefab(s.files, path, s.catalog)
		if err != nil {
			s.prefabs.failed[path] = err
			return nil, err
		}
		known = &Prefab{Nodes: count(root), root: root, file: file}
		s.prefabs.read[path] = known
	}
	known.checked = s.prefabs.frame
	return known, nil
}

func unchanged(before, now fs.FileInfo) bool {
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

func count(entity *scene.Entity) int {
	nodes := 1
	for index := range entity.Children {
		nodes += count(&entity.Children[index])
	}
	return nodes
}
