package model

import (
	"fmt"

	"github.com/qmuntal/gltf"
)

// Skin is the nodes that a mesh's vertices follow.
type Skin struct {
	Joints []Joint
}

// Joint is one node of a skin.
type Joint struct {
	// Node is a place in Model.Nodes.
	Node int
	// InverseBind takes a vertex into that node's space.
	InverseBind Matrix
}

// Influence is how much a vertex follows each of four places in Skin.Joints.
type Influence struct {
	Joints  [4]uint16
	Weights [4]float32
}

func (d *decoder) readSkin(entry *gltf.Skin) (*Skin, error) {
	skin := &Skin{Joints: make([]Joint, len(entry.Joints))}
	for index, node := range entry.Joints {
		if _, err := pick("node", d.document.Nodes, node); err != nil {
			return nil, err
		}
		skin.Joints[index] = Joint{node, identity()}
	}
	if entry.InverseBindMatrices == nil {
		return skin, nil
	}
	matrices, err := d.accessor(*entry.InverseBindMatrices, gltf.AccessorMat4)
	if err != nil {
		return nil, err
	}
	if matrices.count < len(skin.Joints) {
		return nil, fmt.Errorf("it has %d joints but only %d inverseBindMatrices", len(skin.Joints), matrices.count)
	}
	for index := range skin.Joints {
		var columns [16]float64
		for place := range columns {
			columns[place] = matrices.number(index, place)
		}
		skin.Joints[index].InverseBind = fromColumns(columns)
	}
	return skin, nil
}

// rest returns what takes a vertex to its place while the joints are at rest. One with no weight stays put.
func (s *Skin) rest(influence Influence, nodes []Node) (Matrix, error) {
	var sum Matrix
	total := 0.0
	for slot, weight := range influence.Weights {
		if weight == 0 {
			continue
		}
		if int(influence.Joints[slot]) >= len(s.Joints) {
			return sum, fmt.Errorf("a vertex follows joint %d, but its skin has only %d", influence.Joints[slot], len(s.Joints))
		}
		joint := &s.Joints[influence.Joints[slot]]
		sum = sum.plus(joint.placed(nodes), float64(weight))
		total += float64(weight)
	}
	if total == 0 {
		return identity(), nil
	}
	return Matrix{}.plus(sum, 1/total), nil
}
