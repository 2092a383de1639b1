package model

import (
	"fmt"
	"image"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// decoder reads one file. It reads only what the scene uses, and each thing once.
type decoder struct {
	files *project.Project
	name  string
	// sources are the files that the model is made from.
	sources  []string
	document document
	// binary is the chunk that follows the JSON in a .glb.
	binary []byte
	flaws  []error

	bytes, imageBytes, pixels allowance
	size                      geometryAllowance
	shifts                    allowance

	buffers   cache[[]byte]
	accessors cache[*accessor]
	images    cache[*image.NRGBA]
	materials cache[*dressing]
	meshes    cache[*Mesh]
	skins     cache[*Skin]
	// defaultMaterial holds the one for primitives that name none.
	defaultMaterial cache[*dressing]
	// renumbered is scratch for compact, and all zero between calls.
	renumbered []uint32
}

func newDecoder(files *project.Project, name string) *decoder {
	return &decoder{
		files:      files,
		name:       name,
		sources:    []string{name},
		bytes:      allowance{what: "bytes", limit: maxBytes},
		imageBytes: allowance{what: "bytes of images", limit: maxBytes},
		pixels:     allowance{what: "pixels of texture", limit: maxPixels},
		size:       newGeometryAllowance(),
		shifts:     allowance{what: "vertices in morph targets", limit: maxShifts},
	}
}

func (d *decoder) decode(data []byte) (*Model, error) {
	if err := d.bytes.spend(len(data)); err != nil {
		return nil, err
	}
	if err := d.parse(data); err != nil {
		return nil, err
	}
	decoded := &Model{Meshes: make([]Mesh, len(d.document.Meshes))}
	if err := d.readNodes(decoded); err != nil {
		return nil, err
	}
	var err error
	if decoded.Rest, err = restPose(decoded.Nodes); err == nil {
		err = d.readRig(decoded)
	}
	decoded.Flaws = d.flaws
	return decoded, err
}

// allowance is how much of something a model may have.
type allowance struct {
	what         string
	limit, spent int
}

func (a *allowance) spend(amount int) error {
	if amount > a.limit-a.spent {
		return fmt.Errorf("the model has at least %d %s, over the limit of %d", uint(a.spent)+uint(amount), a.what, a.limit)
	}
	a.spent += amount
	return nil
}

type geometryAllowance struct {
	vertices, triangles allowance
}

func newGeometryAllowance() geometryAllowance {
	return geometryAllowance{allowance{what: "vertices", limit: maxVertices}, allowance{what: "triangles", limit: maxTriangles}}
}

// cache holds what has been made from the entries of one of the file's lists.
type cache[Made any] map[int]Made

// fetch makes something from an entry of a list, once. An error says which entry.
func fetch[Entry, Made any](known *cache[Made], what string, list []*Entry, index int, build func(*Entry) (Made, error)) (Made, error) {
	made, found := (*known)[index]
	if found {
		return made, nil
	}
	entry, err := pick(what, list, index)
	if err != nil {
		return made, err
	}
	if made, err = build(entry); err != nil {
		return made, fmt.Errorf("%s %d: %w", what, index, err)
	}
	if *known == nil {
		*known = cache[Made]{}
	}
	(*known)[index] = made
	return made, nil
}

// pick follows a reference into one of the file's lists.
func pick[Entry any](what string, list []*Entry, index int) (*Entry, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("there is no %s %d: the file has %d, counted from 0", what, index, len(list))
	}
	if list[index] == nil {
		return nil, fmt.Errorf("%s %d is null, and must be an object", what, index)
	}
	return list[index], nil
}

// document is the file's JSON.
type document struct {
	gltf.Document
	Accessors []*accessorEntry `json:"accessors"`
}

// accessorEntry keeps the component type as it was written, since gltf takes an unknown one for a float.
type accessorEntry struct {
	gltf.Accessor
	ComponentType componentType `json:"componentType"`
}
