//go:build generate

package main

import (
	"errors"
	"math"
	"os"
	"path/filepath"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func saveArena(folder string) error {
	models := filepath.Join(folder, "models")
	var gun mesh
	gun.blaster(geom.Vec3{})
	sounds := map[string][]float64{"rifle": zap(), "rocket": whoosh(), "blast": blast(), "hit": tick()}
	return errors.Join(os.MkdirAll(models, 0o755), fighter().save(models, "fighter"), gun.save(models, "blaster"), saveSounds(filepath.Join(folder, "sounds"), sounds))
}

// block adds a box about a middle.
func (m *mesh) block(middle, half, color geom.Vec3) {
	axes := [3]geom.Vec3{{X: half.X}, {Y: half.Y}, {Z: half.Z}}
	for index, out := range axes {
		for _, side := range []float64{1, -1} {
			face, across, up := middle.Add(out.Scale(side)), axes[(index+1)%3].Scale(side), axes[(index+2)%3]
			m.quad(color, face.Sub(across).Sub(up), face.Add(across).Sub(up), face.Add(across).Add(up), face.Sub(across).Add(up))
		}
	}
}

// blaster adds a gun that points along -Z from its grip.
func (m *mesh) blaster(grip geom.Vec3) {
	steel, dark, pale := geom.V(0.16, 0.17, 0.2), geom.V(0.03, 0.03, 0.04), geom.V(0.8, 0.8, 0.8)
	m.block(grip.Add(geom.V(0, -0.04, 0)), geom.V(0.022, 0.07, 0.03), dark)
	m.block(grip.Add(geom.V(0, 0.06, -0.1)), geom.V(0.04, 0.045, 0.2), steel)
	m.block(grip.Add(geom.V(0, 0.075, -0.17)), geom.V(0.045, 0.012, 0.11), pale)
	m.block(grip.Add(geom.V(0, 0.07, -0.39)), geom.V(0.016, 0.016, 0.1), dark)
	m.block(grip.Add(geom.V(0, 0.07, -0.48)), geom.V(0.024, 0.024, 0.02), pale)
	m.block(grip.Add(geom.V(0, -0.01, -0.22)), geom.V(0.03, 0.03, 0.1), dark)
	m.block(grip.Add(geom.V(0, 0.115, -0.02)), geom.V(0.012, 0.012, 0.05), dark)
}

// fighter is a robot 1.8 m tall who faces -Z, on the keeper's bones. Its armour is white, for a player's colour to tint.
func fighter() *figure {
	armour, joint := geom.V(0.9, 0.9, 0.9), geom.V(0.04, 0.04, 0.05)
	made := &figure{bones: []bone{
		hips: {name: "Hips", at: geom.V(0, 0.85, 0)}, head: {"Head", hips, geom.V(0, 1.45, 0)},
		rightArm: {"RightArm", hips, geom.V(0.33, 1.32, 0)}, rightHand: {"RightHand", rightArm, geom.V(0.3, 1.12, -0.3)},
		leftArm:  {"LeftArm", hips, geom.V(-0.33, 1.32, 0)},
		rightLeg: {"RightLeg", hips, geom.V(0.14, 0.82, 0)}, leftLeg: {"LeftLeg", hips, geom.V(-0.14, 0.82, 0)},
	}}
	made.lathe(geom.Vec3{}, joint, 8, 0, ring{0, 0.74, 1}, ring{0.22, 0.8, 1}, ring{0.17, 1.05, 1}, ring{0, 1.5, 1})
	made.lathe(geom.Vec3{}, armour, 8, 0, ring{0, 1, 0.5}, ring{0.2, 1, 0.6}, ring{0.3, 1.3, 1}, ring{0.22, 1.44, 1}, ring{0, 1.46, 1})
	made.block(geom.V(0, 1.22, 0.27), geom.V(0.16, 0.19, 0.07), joint)
	made.bind(hips, nil)
	made.lump(geom.V(0, 1.62, 0), armour.Scale(0.75), 0.19, 8, 0)
	made.block(geom.V(0, 1.63, -0.12), geom.V(0.14, 0.045, 0.08), joint)
	made.bind(head, nil)
	made.lump(made.bones[rightArm].at, armour.Scale(0.75), 0.14, 6, 0)
	made.block(geom.V(0.33, 1.13, -0.1), geom.V(0.055, 0.06, 0.18), joint)
	made.bind(rightArm, nil)
	made.blaster(made.bones[rightHand].at)
	made.bind(rightHand, nil)
	made.lump(made.bones[leftArm].at, armour.Scale(0.75), 0.14, 6, 0)
	made.lathe(geom.V(-0.37, 0, 0), joint, 6, 0, ring{0, 0.78, 1}, ring{0.08, 0.84, 8}, ring{0.06, 1.25, 1})
	made.bind(leftArm, nil)
	for index, side := range []float64{1, -1} {
		made.lathe(geom.V(0.14*side, 0, 0), armour, 6, 0, ring{0.08, 0.08, 0.5}, ring{0.11, 0.42, 0.9}, ring{0.07, 0.47, 0.05}, ring{0.12, 0.82, 0.8})
		made.block(geom.V(0.14*side, 0.05, -0.05), geom.V(0.09, 0.05, 0.16), joint)
		made.bind(rightLeg+index, nil)
	}
	made.clips = []clip{{"idle", 2.4, keeperIdles}, {"walk", 0.8, keeperSteps(0.45)}, {"run", 0.55, keeperSteps(0.8)}}
	return made
}

// zap is a falling tone with a crack at its start.
func zap() []float64 {
	crack := hiss(21)
	return record(0.22, func(time float64) float64 {
		return strike(time, 0.2)*math.Sin(500*(1-math.Exp(-22*time))+900*time) + 0.5*strike(time, 0.04)*crack(6000)
	})
}

func whoosh() []float64 {
	air := hiss(22)
	return record(0.6, func(time float64) float64 { return tone(time, 110, 0.15) + strike(time, 0.7)*air(500+3000*time) })
}

func blast() []float64 {
	roar := hiss(23)
	return record(0.9, func(time float64) float64 {
		return tone(time, 55, 0.5) + 1.5*strike(time, 0.8)*roar(150+2500*math.Exp(-9*time))
	})
}

// tick tells a player that a shot has landed.
func tick() []float64 {
	return record(0.1, func(time float64) float64 { return tone(time, 1500, 0.08) + 0.5*tone(time, 2250, 0.05) })
}
