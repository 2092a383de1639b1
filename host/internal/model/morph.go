package model

import (
	"fmt"
	"strconv"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

const (
	maxTargets = 256
	// maxShifts bounds the vertices of all morph targets.
	maxShifts = 8_000_000
)

// readTargets returns, for each morph target in turn, the shift of each vertex that is used.
func (d *decoder) readTargets(entry *gltf.Primitive, used []uint32, vertices int) ([]view.Shift, error) {
	if len(entry.Targets) > maxTargets {
		return nil, fmt.Errorf("it has %d morph targets, over the limit of %d", len(entry.Targets), maxTargets)
	}
	if err := d.shifts.spend(len(entry.Targets) * len(used)); err != nil || len(entry.Targets) == 0 {
		return nil, err
	}
	shifts := make([]view.Shift, len(entry.Targets)*len(used))
	for target, named := range entry.Targets {
		for column, name := range [...]string{gltf.POSITION, gltf.NORMAL} {
			index, found := named[name]
			if !found {
				continue
			}
			array, err := d.accessor(index, gltf.AccessorVec3)
			if err == nil && array.count != vertices {
				err = fmt.Errorf("it has %d elements and the primitive has %d; they must be equal", array.count, vertices)
			}
			if err != nil {
				return nil, fmt.Errorf("%s of morph target %d: %w", name, target, err)
			}
			for place, element := range used {
				shift := array.vector(int(element))
				if !moderate(shift.Length()) {
					return nil, fmt.Errorf("morph target %d moves vertex %d by %v, which is not finite or is out of range", target, element, shift)
				}
				copy(shifts[target*len(used)+place][column][:], new(narrow(shift))[:])
			}
		}
	}
	return shifts, nil
}

func (p *Primitive) targets() int {
	return len(p.Shifts) / len(p.Geometry.Vertices)
}

// morph moves a copy of one of the primitive's vertices by the weights of its targets.
func (p *Primitive) morph(vertex *view.Vertex, index int, weights []float64) {
	for target := range p.targets() {
		shift := &p.Shifts[target*len(p.Geometry.Vertices)+index]
		for axis := range vertex.Position {
			vertex.Position[axis] += float32(weights[target]) * shift[0][axis]
			vertex.Normal[axis] += float32(weights[target]) * shift[1][axis]
		}
	}
}

// weighNodes gives each node that shows morph targets their weights at rest.
func (d *decoder) weighNodes(nodes []Node) error {
	shown := allowance{what: "vertices in morph targets", limit: maxShifts}
	for index := range nodes {
		node, entry := &nodes[index], d.document.Nodes[index]
		if node.Mesh == nil {
			continue
		}
		targets := 0
		for _, primitive := range node.Mesh.Primitives {
			targets = max(targets, primitive.targets())
			if err := shown.spend(len(primitive.Shifts)); err != nil {
				return err
			}
		}
		node.Weights = make([]float64, targets)
		copy(node.Weights, d.document.Meshes[*entry.Mesh].Weights)
		copy(node.Weights, entry.Weights)
	}
	return nil
}

// targetName is what exporters put in a mesh's extras, or else the target's number.
func targetName(mesh *gltf.Mesh, target int) string {
	extras, _ := mesh.Extras.(map[string]any)
	if names, _ := extras["targetNames"].([]any); target < len(names) {
		if name, _ := names[target].(string); name != "" {
			return name
		}
	}
	return "morph" + strconv.Itoa(target)
}
