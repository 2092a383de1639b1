package animation

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// pose is each node of a model in its parent's space, and the weight of each morph target.
type pose struct {
	nodes   []geom.Transform
	weights []float64
}

// sample replaces the pose with a layer's. What its clip does not move is at rest.
func (p *pose) sample(rig *model.Rig, from *layer) {
	p.nodes = append(p.nodes[:0], rig.Rest...)
	p.weights = p.weights[:0]
	for _, morph := range rig.Morphs {
		p.weights = append(p.weights, morph.Rest)
	}
	if from.clip == nil {
		return
	}
	for index := range from.clip.Channels {
		channel := &from.clip.Channels[index]
		at, node := spanAt(channel, from.seconds), &p.nodes[channel.Node]
		switch channel.Property {
		case model.Translation:
			node.Position = at.vector()
		case model.Rotation:
			node.Rotation = at.rotation()
		case model.Scale:
			node.Scale = at.vector()
		case model.Weights:
			for target := range channel.Width {
				p.weights[rig.FirstMorph[channel.Node]+target] = at.number(target)
			}
		}
	}
}

func (p *pose) blend(other *pose, share float64) {
	for index := range p.nodes {
		node, to := &p.nodes[index], &other.nodes[index]
		node.Position = node.Position.Lerp(to.Position, share)
		node.Rotation = slerp(node.Rotation, to.Rotation, share)
		node.Scale = node.Scale.Lerp(to.Scale, share)
	}
	for index := range p.weights {
		p.weights[index] += (other.weights[index] - p.weights[index]) * share
	}
}

// workbench is the memory in which one animator after another is posed.
type workbench struct {
	pose, other pose
	// placed is each node in the model's space.
	placed         []model.Matrix
	bones, weights [][4]float32
	// holder is the animator that placed and pose are of, as it was at a revision.
	holder   *animator
	revision uint64
}

// strike works out an animator's pose, unless the bench holds it already.
func (w *workbench) strike(subject *animator) {
	if w.holder == subject && w.revision == subject.revision {
		return
	}
	w.holder, w.revision = subject, subject.revision
	rig, nodes := &subject.model.Rig, subject.model.Nodes
	if len(subject.layers) == 0 {
		w.pose.sample(rig, &layer{})
	}
	for index := range subject.layers {
		if each := &subject.layers[index]; index == 0 {
			w.pose.sample(rig, each)
		} else {
			w.other.sample(rig, each)
			w.pose.blend(&w.other, each.share)
		}
	}
	for index, morph := range rig.Morphs {
		if weight, set := subject.morphs[morph.Name]; set {
			w.pose.weights[index] = weight
		}
	}
	w.placed = append(w.placed[:0], make([]model.Matrix, len(nodes))...)
	for _, index := range rig.Order {
		placed := nodes[index].Local
		if rig.Moved[index] {
			placed = model.MatrixOf(&w.pose.nodes[index])
		}
		if parent := nodes[index].Parent; parent >= 0 {
			placed = w.placed[parent].Compose(placed)
		}
		w.placed[index] = placed
	}
}

// rows returns an animator's pose as a view.Stance gives it. It is valid until the next call.
func (w *workbench) rows(subject *animator) (bones, weights [][4]float32) {
	w.strike(subject)
	w.bones, w.weights = w.bones[:0], w.weights[:0]
	for index := range subject.model.Rig.Bones {
		bone := &subject.model.Rig.Bones[index]
		matrix := bone.InverseBind
		if bone.Node >= 0 {
			matrix = w.placed[bone.Node].Compose(matrix)
		}
		w.bones = append(w.bones,
			[4]float32{float32(matrix.X.X), float32(matrix.Y.X), float32(matrix.Z.X), float32(matrix.Origin.X)},
			[4]float32{float32(matrix.X.Y), float32(matrix.Y.Y), float32(matrix.Z.Y), float32(matrix.Origin.Y)},
			[4]float32{float32(matrix.X.Z), float32(matrix.Y.Z), float32(matrix.Z.Z), float32(matrix.Origin.Z)})
	}
	for _, weight := range w.pose.weights {
		w.weights = append(w.weights, [4]float32{float32(weight)})
	}
	return w.bones, w.weights
}

// bone returns one of an animator's nodes in the model's space, at a scale of 1.
func (w *workbench) bone(subject *animator, node int) geom.Transform {
	w.strike(subject)
	placed := w.placed[node].Transform()
	placed.Scale = geom.V(1, 1, 1)
	return placed
}
