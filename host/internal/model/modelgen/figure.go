//go:build generate

package main

import (
	"math"
	"path/filepath"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// keysPerClip is how many spans a clip's motion is sampled in.
const keysPerClip = 16

// figure is a mesh on a skeleton.
type figure struct {
	mesh
	// bones begins with the root, and has parents first.
	bones []bone
	// joints, weights and blink have one for each vertex that has been bound. blink is the one morph target.
	joints  [][4]uint8
	weights [][4]float32
	blink   []geom.Vec3
	clips   []clip
}

// bone is unturned at rest, at a place in the model.
type bone struct {
	name   string
	parent int
	at     geom.Vec3
}

// clip gives the motion at each share of its length.
type clip struct {
	name    string
	seconds float64
	motion  func(share float64) motion
}

// motion is how far a figure is from rest. Every share of a clip must turn the same bones.
type motion struct {
	// lift and shrink move and scale the root.
	lift, shrink, blink float64
	turns               map[int]geom.Angles
}

// bind gives the vertices added since the last call to a bone. It shares them with its parent by as much as loose says, unless that is nil.
func (f *figure) bind(to int, loose func(geom.Vec3) float64) {
	for _, position := range f.positions[len(f.joints):] {
		joints, weights := [4]uint8{uint8(to)}, [4]float32{1}
		if loose != nil && loose(position) > 0 {
			joints[1], weights[1] = uint8(f.bones[to].parent), float32(loose(position))
			weights[0] -= weights[1]
		}
		f.joints, f.weights, f.blink = append(f.joints, joints), append(f.weights, weights), append(f.blink, geom.Vec3{})
	}
}

// eye adds a ball that a blink flattens.
func (f *figure) eye(to int, middle, color geom.Vec3, radius float64, sides int) {
	first := len(f.positions)
	f.lump(middle, color, radius, sides, 0)
	f.bind(to, nil)
	for index := first; index < len(f.positions); index++ {
		f.blink[index].Y = 0.85 * (middle.Y - f.positions[index].Y)
	}
}

func (f *figure) save(folder, name string) error {
	document := f.document(name)
	shape, skin := document.Meshes[0], &gltf.Skin{}
	primitive := shape.Primitives[0]
	primitive.Attributes[gltf.JOINTS_0] = modeler.WriteJoints(document, f.joints)
	primitive.Attributes[gltf.WEIGHTS_0] = modeler.WriteWeights(document, f.weights)
	primitive.Targets = []gltf.PrimitiveAttributes{{gltf.POSITION: modeler.WritePosition(document, narrow(f.blink))}}
	shape.Extras = map[string][]string{"targetNames": {"blink"}}
	var unbind [][4][4]float32
	for index, each := range f.bones {
		at := each.at
		if index > 0 {
			at = at.Sub(f.bones[each.parent].at)
			above := document.Nodes[1+each.parent]
			above.Children = append(above.Children, 1+index)
		}
		document.Nodes = append(document.Nodes, &gltf.Node{Name: each.name, Translation: [3]float64{at.X, at.Y, at.Z}})
		skin.Joints = append(skin.Joints, 1+index)
		unbind = append(unbind, [4][4]float32{{1, 0, 0, float32(-each.at.X)}, {0, 1, 0, float32(-each.at.Y)}, {0, 0, 1, float32(-each.at.Z)}, {3: 1}})
	}
	skin.InverseBindMatrices = new(modeler.WriteAccessor(document, gltf.TargetNone, unbind))
	document.Skins, document.Nodes[0].Skin, document.Scenes[0].Nodes = []*gltf.Skin{skin}, new(0), []int{0, 1}
	for _, each := range f.clips {
		document.Animations = append(document.Animations, f.record(document, each))
	}
	return gltf.SaveBinary(document, filepath.Join(folder, name+".glb"))
}

func (f *figure) record(document *gltf.Document, played clip) *gltf.Animation {
	var times, blinks []float32
	var places, scales []geom.Vec3
	turns := make([][][4]float32, len(f.bones))
	for key := range keysPerClip + 1 {
		share := float64(key) / keysPerClip
		now := played.motion(share)
		times, blinks = append(times, float32(share*played.seconds)), append(blinks, float32(now.blink))
		places, scales = append(places, f.bones[0].at.Add(geom.Vec3{Y: now.lift})), append(scales, geom.V(1, 1, 1).Scale(1-now.shrink))
		for index, angles := range now.turns {
			turn := angles.Quat()
			turns[index] = append(turns[index], [4]float32{float32(turn.X), float32(turn.Y), float32(turn.Z), float32(turn.W)})
		}
	}
	input := modeler.WriteAccessor(document, gltf.TargetNone, times)
	document.Accessors[input].Min, document.Accessors[input].Max = []float64{0}, []float64{float64(times[keysPerClip])}
	recorded := &gltf.Animation{Name: played.name}
	add := func(node int, path gltf.TRSProperty, keys any) {
		recorded.Channels = append(recorded.Channels, &gltf.AnimationChannel{Sampler: len(recorded.Samplers), Target: gltf.AnimationChannelTarget{Node: &node, Path: path}})
		recorded.Samplers = append(recorded.Samplers, &gltf.AnimationSampler{Input: input, Output: modeler.WriteAccessor(document, gltf.TargetNone, keys)})
	}
	add(0, gltf.TRSWeights, blinks)
	add(1, gltf.TRSTranslation, narrow(places))
	add(1, gltf.TRSScale, narrow(scales))
	for index, keys := range turns {
		if keys != nil {
			add(1+index, gltf.TRSRotation, keys)
		}
	}
	return recorded
}

// swing is a sine wave with a period of 1.
func swing(share float64) float64 {
	return geom.Sin(2 * math.Pi * share)
}

// blinkAt closes the eyes at one key of a clip.
func blinkAt(share float64) float64 {
	return max(1-keysPerClip*math.Abs(share-0.75), 0)
}
