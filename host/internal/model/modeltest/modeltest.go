// Package modeltest makes a small animated model whose poses are easy to work out by hand.
package modeltest

import (
	"bytes"
	"math"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// The nodes of an arm.
const (
	sleeve = iota
	shoulder
	elbow
	hand
	flag
)

// Arm returns a flat, unlit model that faces +Z.
//
// A red sleeve, 0.4 wide, is skinned to Shoulder at the origin and Elbow at (0, 1, 0), and ends at Hand, (0, 2, 0).
// A green square of side 1, Flag, is about (-2, 0, 0). Its morph target "wide" moves its left edge by -1.
//
// These clips last 1 s: "bend" turns Elbow until Hand is at (1, 1, 0); "slide", "hop" and "ease" raise Flag by 2 at
// an even pace, in one step at 0.5 s, and along a cubic that starts with a slope of 4; "grow" doubles Flag; "unfurl"
// takes "wide" from 0 to 1. "Idle", "Walk", "WalkBack", "Run", "Jump" and "Fall" hold still; "Run" lasts 0.5 s.
func Arm() *gltf.Document {
	document := gltf.NewDocument()
	document.ExtensionsUsed = []string{"KHR_materials_unlit"}
	skinned := addMesh(document, [4]float64{1, 0, 0, 1}, append(rectangle(-0.2, 0, 0.2, 1), rectangle(-0.2, 1, 0.2, 2)...))
	joints, weights := make([][4]uint8, 12), make([][4]float32, 12)
	for index := range joints {
		joints[index][0], weights[index][0] = uint8(index/6), 1
	}
	skinned.Attributes[gltf.JOINTS_0], skinned.Attributes[gltf.WEIGHTS_0] = modeler.WriteJoints(document, joints), modeler.WriteWeights(document, weights)
	unbind := [][4][4]float32{{{0: 1}, {1: 1}, {2: 1}, {3: 1}}, {{0: 1}, {1: 1, 3: -1}, {2: 1}, {3: 1}}}
	document.Skins = []*gltf.Skin{{Joints: []int{shoulder, elbow}, InverseBindMatrices: new(modeler.WriteAccessor(document, gltf.TargetNone, unbind))}}

	corners := rectangle(-0.5, -0.5, 0.5, 0.5)
	shifts := make([][3]float32, len(corners))
	for index, corner := range corners {
		shifts[index][0] = corner[0] - 0.5
	}
	addMesh(document, [4]float64{0, 1, 0, 1}, corners).Targets = []gltf.PrimitiveAttributes{{gltf.POSITION: modeler.WritePosition(document, shifts)}}
	document.Meshes[1].Extras = map[string][]string{"targetNames": {"wide"}}

	document.Nodes = []*gltf.Node{
		sleeve:   {Name: "Sleeve", Mesh: new(0), Skin: new(0)},
		shoulder: {Name: "Shoulder", Children: []int{elbow}},
		elbow:    {Name: "Elbow", Translation: [3]float64{0, 1, 0}, Children: []int{hand}},
		hand:     {Name: "Hand", Translation: [3]float64{0, 1, 0}},
		flag:     {Name: "Flag", Translation: [3]float64{-2, 0, 0}, Mesh: new(1)},
	}
	document.Scenes[0].Nodes = []int{sleeve, shoulder, flag}
	addClips(document)
	return document
}

func rectangle(left, bottom, right, top float32) [][3]float32 {
	return [][3]float32{{left, bottom}, {right, bottom}, {right, top}, {left, bottom}, {right, top}, {left, top}}
}

func addMesh(document *gltf.Document, color [4]float64, corners [][3]float32) *gltf.Primitive {
	primitive := &gltf.Primitive{Material: new(len(document.Materials)), Attributes: gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(document, corners)}}
	document.Materials = append(document.Materials, &gltf.Material{
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{BaseColorFactor: &color}, Extensions: gltf.Extensions{"KHR_materials_unlit": struct{}{}},
	})
	document.Meshes = append(document.Meshes, &gltf.Mesh{Primitives: []*gltf.Primitive{primitive}})
	return primitive
}

func addClips(document *gltf.Document) {
	add := func(name string, node int, path gltf.TRSProperty, between gltf.Interpolation, times []float32, keys any) {
		document.Animations = append(document.Animations, &gltf.Animation{
			Name:     name,
			Channels: []*gltf.AnimationChannel{{Target: gltf.AnimationChannelTarget{Node: &node, Path: path}}},
			Samplers: []*gltf.AnimationSampler{{
				Interpolation: between,
				Input:         modeler.WriteAccessor(document, gltf.TargetNone, times), Output: modeler.WriteAccessor(document, gltf.TargetNone, keys),
			}},
		})
	}
	const linear, half = gltf.InterpolationLinear, math.Sqrt2 / 2
	second, low, high := []float32{0, 1}, [3]float32{-2, 0, 0}, [3]float32{-2, 2, 0}
	// The second key is the turn's negative, which a blend must not take the long way round.
	add("bend", elbow, gltf.TRSRotation, linear, second, [][4]float32{{0, 0, 0, 1}, {0, 0, half, -half}})
	add("slide", flag, gltf.TRSTranslation, linear, second, [][3]float32{low, high})
	add("hop", flag, gltf.TRSTranslation, gltf.InterpolationStep, []float32{0, 0.5, 1}, [][3]float32{low, high, high})
	add("ease", flag, gltf.TRSTranslation, gltf.InterpolationCubicSpline, second, [][3]float32{{}, low, {0, 4, 0}, {}, high, {}})
	add("grow", flag, gltf.TRSScale, linear, second, [][3]float32{{1, 1, 1}, {2, 2, 2}})
	add("unfurl", flag, gltf.TRSWeights, linear, second, []float32{0, 1})
	for _, name := range []string{"Idle", "WalkBack", "Walk", "Jump", "Fall"} {
		add(name, shoulder, gltf.TRSTranslation, linear, second, [][3]float32{{}, {}})
	}
	add("Run", shoulder, gltf.TRSTranslation, linear, []float32{0, 0.5}, [][3]float32{{}, {}})
}

// Encode returns a document as the bytes of a .glb file.
func Encode(t testing.TB, document *gltf.Document) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := gltf.NewEncoder(&file).Encode(document); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
