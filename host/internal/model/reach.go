package model

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// limits holds what no clip, nor any blend of clips, goes past. They let a model be culled without being posed.
type limits struct {
	// distance and stretch bound each node's place and scale in the model's space.
	distance, stretch []float64
	// weight bounds the size of each morph target's weight.
	weight []float64
}

func (r *Rig) limits(nodes []Node) limits {
	var most limits
	for index := range nodes {
		most.distance = append(most.distance, nodes[index].Local.Origin.Length())
		most.stretch = append(most.stretch, nodes[index].Local.stretch())
	}
	for _, morph := range r.Morphs {
		most.weight = append(most.weight, max(1, math.Abs(morph.Rest)))
	}
	for _, clip := range r.Clips {
		for index := range clip.Channels {
			most.admit(&clip.Channels[index], r.FirstMorph)
		}
	}
	for _, index := range r.Order {
		if parent := nodes[index].Parent; parent >= 0 {
			most.distance[index] = most.distance[parent] + most.stretch[parent]*most.distance[index]
			most.stretch[index] *= most.stretch[parent]
		}
	}
	return most
}

func (l *limits) admit(channel *Channel, firstMorph []int) {
	node := channel.Node
	switch channel.Property {
	case Translation:
		l.distance[node] = max(l.distance[node], geom.V(channel.largest(0), channel.largest(1), channel.largest(2)).Length())
	case Scale:
		l.stretch[node] = max(l.stretch[node], channel.largest(0), channel.largest(1), channel.largest(2))
	case Weights:
		for target := range channel.Width {
			l.weight[firstMorph[node]+target] = max(l.weight[firstMorph[node]+target], channel.largest(target))
		}
	case Rotation:
	}
}

// largest bounds the size of one of a channel's numbers at any time.
func (c *Channel) largest(component int) (most float64) {
	size := func(place int) float64 { return math.Abs(float64(c.Values[place*c.Width+component])) }
	for key := range c.Times {
		if c.Interpolation != Cubic {
			most = max(most, size(key))
			continue
		}
		// A slope's basis function peaks at 4/27.
		next := min(key+1, len(c.Times)-1)
		overshoot := 4.0 / 27 * float64(c.Times[next]-c.Times[key]) * (size(3*key+2) + size(3*next))
		most = max(most, max(size(3*key+1), size(3*next+1))+overshoot)
	}
	return most
}

// shift bounds how far morph targets move a vertex.
func (l *limits) shift(primitive *Primitive, vertex, firstMorph int) (most float64) {
	for target := range primitive.targets() {
		shift := primitive.Shifts[target*len(primitive.Geometry.Vertices)+vertex][0]
		most += l.weight[firstMorph+target] * widen([3]float32(shift[:3])).Length()
	}
	return most
}

// reach bounds how far from the model's origin a bone takes a vertex.
func (l *limits) reach(bone *Joint, position geom.Vec3, shift float64) float64 {
	onBone := bone.InverseBind.point(position).Length() + bone.InverseBind.stretch()*shift
	if bone.Node < 0 {
		return onBone
	}
	return l.distance[bone.Node] + l.stretch[bone.Node]*onBone
}
