//go:build generate

package main

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// The keeper's bones.
const (
	hips = iota
	head
	rightArm
	rightHand
	leftArm
	rightLeg
	leftLeg
)

// keeper is a cloaked figure 1.6 m tall who faces -Z, with a hand held out for a lantern.
func keeper() *figure {
	cloak, skin := geom.V(0.7, 0.09, 0.06), geom.V(0.85, 0.55, 0.38)
	made := &figure{bones: []bone{
		hips: {name: "Hips", at: geom.V(0, 0.4, 0)}, head: {"Head", hips, geom.V(0, 0.85, 0)},
		rightArm: {"RightArm", hips, geom.V(0.2, 0.74, 0)}, rightHand: {"RightHand", rightArm, geom.V(0.35, 0.72, -0.36)},
		leftArm:  {"LeftArm", hips, geom.V(-0.2, 0.74, 0)},
		rightLeg: {"RightLeg", hips, geom.V(0.15, 0.45, 0)}, leftLeg: {"LeftLeg", hips, geom.V(-0.15, 0.45, 0)},
	}}
	made.lathe(geom.Vec3{}, cloak, 9, 0.04, ring{0, 0.24, 0.4}, ring{0.38, 0.22, 0.7}, ring{0.29, 0.52, 1}, ring{0.2, 0.82, 1.1}, ring{0, 0.9, 1})
	made.bind(hips, nil)
	made.lump(geom.V(0, 1, 0), skin, 0.22, 8, 0)
	made.lathe(geom.V(0, 0, 0.03), cloak, 9, 0, ring{0, 1.1, 0.5}, ring{0.34, 1.1, 0.9}, ring{0.19, 1.18, 1}, ring{0, 1.6, 1.2})
	made.bind(head, nil)
	made.lump(geom.V(0.28, 0.69, -0.18), cloak, 0.14, 6, 0)
	made.bind(rightArm, nil)
	made.lump(made.bones[rightHand].at, skin, 0.07, 6, 0)
	made.bind(rightHand, nil)
	made.lump(geom.V(-0.31, 0.62, 0), cloak, 0.13, 6, 0)
	made.lump(geom.V(-0.39, 0.47, 0), skin, 0.07, 6, 0)
	made.bind(leftArm, nil)
	for index, side := range []float64{1, -1} {
		made.eye(head, geom.V(0.08*side, 1.02, -0.19), gardenIron, 0.035, 5)
		made.lathe(geom.V(0.15*side, 0, -0.02), geom.V(0.12, 0.06, 0.03), 6, 0, ring{0, 0, 0.5}, ring{0.12, 0, 1}, ring{0.07, 0.14, 1.2}, ring{0.07, 0.4, 1})
		made.bind(rightLeg+index, nil)
	}
	made.clips = []clip{{"idle", 2.4, keeperIdles}, {"walk", 0.8, keeperSteps(0.6)}, {"run", 0.5, keeperSteps(1)}, {"wave", 0.5, keeperWaves}}
	return made
}

func keeperIdles(share float64) motion {
	return motion{lift: 0.012 * swing(2*share), blink: blinkAt(share), turns: map[int]geom.Angles{head: {Yaw: 0.35 * swing(share)}}}
}

func keeperSteps(vigour float64) func(float64) motion {
	return func(share float64) motion {
		step := vigour * swing(share)
		return motion{lift: 0.08 * math.Abs(step), turns: map[int]geom.Angles{
			hips: {Pitch: -0.15 * vigour, Roll: 0.08 * step}, rightLeg: {Pitch: step}, leftLeg: {Pitch: -step}, leftArm: {Pitch: step}, rightArm: {Pitch: -0.2 * step},
		}}
	}
}

// keeperWaves lifts the lantern high, and keeps it upright.
func keeperWaves(share float64) motion {
	high := smoothstep(0, 0.3, share) * (1 - smoothstep(0.6, 1, share))
	return motion{lift: 0.2 * high, turns: map[int]geom.Angles{
		head: {Pitch: 0.3 * high}, rightArm: {Pitch: 1.4 * high}, rightHand: {Pitch: -1.4 * high}, leftArm: {Roll: -0.9 * high},
	}}
}

// shade is a ghost with a ragged hem that faces -Z, about its own middle.
func shade() *figure {
	const body, hem = 0, 1
	made := &figure{bones: []bone{body: {name: "Body"}, hem: {"Hem", body, geom.V(0, 0.2, 0)}}}
	made.lathe(geom.Vec3{}, geom.V(0.36, 0.24, 0.85), 11, 0.09,
		ring{0, -0.3, 0.2}, ring{0.52, -0.55, 0.4}, ring{0.4, -0.15, 0.7}, ring{0.4, 0.25, 1}, ring{0.28, 0.52, 1.1}, ring{0, 0.62, 1.15})
	made.bind(hem, func(at geom.Vec3) float64 { return smoothstep(-0.5, 0.25, at.Y) })
	for _, side := range []float64{-1, 1} {
		made.eye(body, geom.V(0.15*side, 0.3, -0.31), geom.V(0.75, 0.75, 0.75), 0.12, 6)
		made.eye(body, geom.V(0.15*side, 0.32, -0.4), gardenIron, 0.06, 5)
	}
	made.clips = []clip{
		{"drift", 1.6, func(share float64) motion {
			return motion{lift: 0.1 + 0.1*swing(share), blink: blinkAt(share), turns: map[int]geom.Angles{
				body: {Pitch: -0.15, Roll: 0.1 * swing(share)}, hem: {Yaw: 0.3 * swing(2*share), Pitch: -0.3, Roll: 0.3 * swing(share-0.2)},
			}}
		}},
		{"rise", 0.8, func(share float64) motion {
			left := 1 - smoothstep(0, 1, share)
			return motion{lift: 0.1 - 0.9*left, shrink: 0.9 * left, blink: left, turns: map[int]geom.Angles{body: {Yaw: 2 * math.Pi * left}}}
		}},
	}
	return made
}
