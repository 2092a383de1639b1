package sdk

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Mesh is the surface of a model: every triangle of its scene, at rest, in the
// model's own space and in metres. It is shared, and must not be changed.
type Mesh struct {
	// Positions are finite. No two are equal, so triangles that meet at a corner share its index.
	Positions []geom.Vec3
	// Indices holds three different places in Positions for each triangle,
	// anticlockwise as seen from its front. There is at least one triangle.
	Indices []uint32
	// Materials divides all of the triangles, in order. It is empty if they wear one material.
	Materials []MeshMaterial
}

// MeshMaterial is a run of a mesh's triangles that wear one material.
type MeshMaterial = control.MeshMaterial

// MeshWatcher is a plugin that keeps what it has made from [Engine.Mesh].
type MeshWatcher interface {
	// MeshChanged reports that a model has been saved while the game plays, by a path that
	// the plugin has asked for. Every [Watcher] then hears RecordChanged of each node that has
	// that path in the `model` of a component.
	MeshChanged(path string)
}

// meshes is the models that the host has sent.
type meshes struct {
	mutex sync.Mutex
	desk  *control.Desk
	// known is by path as it was asked for, and has nil for one that gave an error.
	known map[string]*Mesh
}

// Mesh returns the surface of the glTF model at a path in the project. The
// first call for a path waits while the host decodes the file, so the result
// never depends on timing; later ones return the same pointer at once, until
// the file is saved again. Any goroutine may call it at any time, from Start on.
//
// The error names the file and the cause. The host has logged it already.
func (e *Engine) Mesh(path string) (*Mesh, error) {
	e.meshes.mutex.Lock()
	defer e.meshes.mutex.Unlock()
	if mesh := e.meshes.known[path]; mesh != nil {
		return mesh, nil
	}
	sent, err := e.meshes.desk.Mesh(path)
	if err != nil {
		return nil, fmt.Errorf("asking the host for a model: %w", err)
	}
	if sent.Error != "" {
		e.meshes.known[path] = nil
		return nil, errors.New(sent.Error)
	}
	mesh := &Mesh{Positions: sent.Positions, Indices: sent.Indices, Materials: sent.Materials}
	e.meshes.known[path] = mesh
	return mesh, nil
}

// forget drops a model, and returns in order each spelling of its path that was asked for.
func (m *meshes) forget(shortest string) (spellings []string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, asked := range slices.Sorted(maps.Keys(m.known)) {
		if spells(asked, shortest) {
			spellings = append(spellings, asked)
			delete(m.known, asked)
		}
	}
	return spellings
}

// spells reports whether a path as someone typed it leads to a file.
func spells(typed, shortest string) bool {
	return path.Clean(strings.ReplaceAll(typed, `\`, "/")) == shortest
}

// takeSavedModel carries out a KindModelSaved.
func (s *server) takeSavedModel(body *wire.Decoder) error {
	saved := body.String()
	if err := body.FinishKnown(); err != nil {
		return err
	}
	watcher, watches := s.plugin.(MeshWatcher)
	for _, spelling := range s.engine.meshes.forget(saved) {
		if watches {
			watcher.MeshChanged(spelling)
		}
	}
	if s.catchUp(); s.follower != nil {
		s.follower.reportUsers(saved)
	}
	return nil
}

// ReadFile returns the bytes of a file of at most 256 MB, by its path in the
// project. Any goroutine may call it at any time, from Start on. The error names the file and the cause.
func (e *Engine) ReadFile(path string) ([]byte, error) {
	e.meshes.mutex.Lock()
	defer e.meshes.mutex.Unlock()
	return e.meshes.desk.File(path)
}
