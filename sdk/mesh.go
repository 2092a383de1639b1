package sdk

import (
	"errors"
	"fmt"
	"sync"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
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
}

// meshes is the models that the host has sent.
type meshes struct {
	mutex sync.Mutex
	desk  *control.Desk
	known map[string]*Mesh
}

// Mesh returns the surface of the glTF model at a path in the project. The
// first call for a path waits while the host decodes the file, so the result
// never depends on timing; later ones return the same pointer at once. Any
// goroutine may call it at any time, from Start on.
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
		return nil, errors.New(sent.Error)
	}
	mesh := &Mesh{Positions: sent.Positions, Indices: sent.Indices}
	e.meshes.known[path] = mesh
	return mesh, nil
}

// ReadFile returns the bytes of a file of at most 256 MB, by its path in the
// project. Any goroutine may call it at any time, from Start on. The error names the file and the cause.
func (e *Engine) ReadFile(path string) ([]byte, error) {
	e.meshes.mutex.Lock()
	defer e.meshes.mutex.Unlock()
	return e.meshes.desk.File(path)
}
