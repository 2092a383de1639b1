package model

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// maxBones is what a view.Binding can name.
const maxBones = 1 << 16

// Rig is what it takes to pose a model.
type Rig struct {
	Clips []Clip
	// Order lists the model's nodes with parents first.
	Order []int
	// Rest is each node's pose in its parent's space. A node that is not Moved by any clip keeps Node.Local, which may shear.
	Rest  []geom.Transform
	Moved []bool
	// Morphs are the targets of all nodes, and FirstMorph is where each node's begin.
	Morphs     []Morph
	FirstMorph []int
	// Figure is the model before it is posed, and Bones are what its vertices follow. A bone's node may be -1, for the model itself.
	// Both are empty if the model has neither a clip nor a morph target.
	Figure view.Model
	Bones  []Joint
	// Reach is a distance from the model's origin that no pose takes a vertex past.
	Reach float64
}

// Morph is one morph target of one node.
type Morph struct {
	Name string
	Rest float64
}

// readRig needs the model's nodes and its rest pose.
func (d *decoder) readRig(into *Model) error {
	rig := &into.Rig
	rig.Clips = d.readClips(into.Nodes)
	rig.Moved = make([]bool, len(into.Nodes))
	for _, clip := range rig.Clips {
		for _, channel := range clip.Channels {
			rig.Moved[channel.Node] = rig.Moved[channel.Node] || channel.Property != Weights
		}
	}
	for index, entry := range d.document.Nodes {
		rig.Rest = append(rig.Rest, localPose(entry, into.Nodes[index].Local))
		rig.FirstMorph = append(rig.FirstMorph, len(rig.Morphs))
		for target, weight := range into.Nodes[index].Weights {
			rig.Morphs = append(rig.Morphs, Morph{targetName(d.document.Meshes[*entry.Mesh], target), weight})
		}
	}
	if len(rig.Clips)+len(rig.Morphs) == 0 {
		return nil
	}
	builder := figureBuilder{Rig: rig, nodes: into.Nodes, limits: rig.limits(into.Nodes), skins: map[*Skin]int{}, open: map[*view.Finish]*view.Geometry{}}
	return builder.build()
}

func localPose(entry *gltf.Node, local Matrix) geom.Transform {
	if entry.MatrixOrDefault() != gltf.DefaultMatrix {
		return local.Transform()
	}
	turn := entry.RotationOrDefault()
	return geom.Transform{
		Position: local.Origin,
		Rotation: geom.Quat{X: turn[0], Y: turn[1], Z: turn[2], W: turn[3]}.Normalized(),
		Scale:    geom.V(entry.Scale[0], entry.Scale[1], entry.Scale[2]),
	}
}

// figureBuilder merges primitives as the rest pose does, but leaves each vertex in the space of its bones.
type figureBuilder struct {
	*Rig
	nodes  []Node
	limits limits
	// skins holds where each one's joints begin in Bones.
	skins map[*Skin]int
	open  map[*view.Finish]*view.Geometry
}

func (b *figureBuilder) build() error {
	b.Bones = []Joint{{-1, identity()}}
	for index := range b.nodes {
		node := &b.nodes[index]
		if node.Mesh == nil {
			continue
		}
		own := len(b.Bones)
		b.Bones = append(b.Bones, Joint{index, identity()})
		if _, known := b.skins[node.Skin]; node.Skin != nil && !known {
			b.skins[node.Skin] = len(b.Bones)
			b.Bones = append(b.Bones, node.Skin.Joints...)
		}
		for place := range node.Mesh.Primitives {
			b.add(&node.Mesh.Primitives[place], index, own)
		}
		if len(b.Bones) > maxBones || len(b.Figure.Parts) > maxParts {
			return fmt.Errorf("the model has at least %d joints and meshes to move and needs %d draw calls; the limits are %d and %d",
				len(b.Bones), len(b.Figure.Parts), maxBones, maxParts)
		}
	}
	return nil
}

// geometryFor returns the geometry that a primitive joins. One with morph targets or blending has its own.
func (b *figureBuilder) geometryFor(primitive *Primitive, index int) *view.Geometry {
	into, apart := b.open[primitive.Finish], primitive.Shifts != nil || primitive.Finish.Alpha == view.Blended
	if into != nil && !apart && len(into.Vertices)+len(primitive.Geometry.Vertices) <= mergedVertices {
		return into
	}
	into = &view.Geometry{Rigging: &view.Rigging{Shifts: primitive.Shifts, FirstWeight: b.FirstMorph[index]}}
	if !apart {
		b.open[primitive.Finish] = into
	}
	b.Figure.Parts = append(b.Figure.Parts, view.Part{Geometry: into, Finish: primitive.Finish})
	return into
}

func (b *figureBuilder) add(primitive *Primitive, index, ownBone int) {
	node, into := &b.nodes[index], b.geometryFor(primitive, index)
	base, mirrored := uint32(len(into.Vertices)), false
	for place, vertex := range primitive.Geometry.Vertices {
		binding := view.Binding{Bones: [4]uint16{uint16(ownBone)}, Weights: [4]float32{1}}
		if node.Skin != nil && primitive.Influences != nil {
			binding = bind(primitive.Influences[place], b.skins[node.Skin])
		}
		position, rest := widen(vertex.Position), Matrix{}
		shift := b.limits.shift(primitive, place, b.FirstMorph[index])
		for slot, weight := range binding.Weights {
			if bone := &b.Bones[binding.Bones[slot]]; weight > 0 {
				rest = rest.plus(bone.placed(b.nodes), float64(weight))
				b.Reach = max(b.Reach, b.limits.reach(bone, position, shift))
			}
		}
		at := geom.AABB{Min: rest.point(position), Max: rest.point(position)}
		if len(into.Vertices) == 0 {
			into.Bounds = at
		}
		into.Bounds, mirrored = into.Bounds.Union(at), rest.mirrors()
		into.Vertices = append(into.Vertices, vertex)
		into.Rigging.Bindings = append(into.Rigging.Bindings, binding)
	}
	addTriangles(into, primitive.Geometry.Indices, base, mirrored)
}

// bind makes an influence's weights sum to 1. The rest pose has checked its joints. With no weight it follows the model.
func bind(influence Influence, firstBone int) view.Binding {
	total := influence.Weights[0] + influence.Weights[1] + influence.Weights[2] + influence.Weights[3]
	if total == 0 {
		return view.Binding{Weights: [4]float32{1}}
	}
	var binding view.Binding
	for slot, weight := range influence.Weights {
		if weight > 0 {
			binding.Bones[slot], binding.Weights[slot] = uint16(firstBone)+influence.Joints[slot], weight/total
		}
	}
	return binding
}

// placed returns what takes a vertex to the model's space while the joint is at rest.
func (j *Joint) placed(nodes []Node) Matrix {
	if j.Node < 0 {
		return j.InverseBind
	}
	return nodes[j.Node].Placed.Compose(j.InverseBind)
}
