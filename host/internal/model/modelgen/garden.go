//go:build generate

package main

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/noise"
)

var (
	gardenStone = geom.V(0.36, 0.35, 0.36)
	gardenIron  = geom.V(0.03, 0.03, 0.04)
)

// gardenModels are those of the Lanterns game, whose tiles are 2 m wide.
func gardenModels() map[string]mesh {
	return map[string]mesh{
		"hedge": hedge(), "paving": paving(), "flowers": flowers(), "fountain": fountain(), "lamp": lampPost(),
		"pine": pine(9, 4), "oak": oak(7, 4),
	}
}

// lump adds a rough ball, lighter on top.
func (m *mesh) lump(middle, color geom.Vec3, radius float64, sides int, rough float64) {
	m.lathe(middle, color, sides, rough,
		ring{0, -radius, 0.5}, ring{0.75 * radius, -0.65 * radius, 0.6}, ring{radius, 0, 0.9}, ring{0.75 * radius, 0.65 * radius, 1.15}, ring{0, radius, 1.3})
}

// slab adds a box with no underside, whose top is narrower by a bevel.
func (m *mesh) slab(foot, color geom.Vec3, half, height, bevel float64) {
	corner := func(index int, reach, y float64) geom.Vec3 {
		signs := [4][2]float64{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}}[index%4]
		return foot.Add(geom.V(signs[0]*reach, y, signs[1]*reach))
	}
	top := half - bevel
	for side := range 4 {
		m.quad(color.Scale(0.7), corner(side, half, 0), corner(side+1, half, 0), corner(side+1, top, height), corner(side, top, height))
	}
	m.quad(color, corner(0, top, height), corner(1, top, height), corner(2, top, height), corner(3, top, height))
}

// hedge is a tile of bushes 1.3 m high, with a few blossoms.
func hedge() (bushes mesh) {
	random, green := noise.NewStream(11), geom.V(0.04, 0.17, 0.07)
	bushes.slab(geom.Vec3{}, green.Scale(0.6), 0.97, 0.9, 0.03)
	for place := range 9 {
		middle := geom.V(float64(place%3-1)*0.58, random.Range(0.72, 0.86), float64(place/3-1)*0.58)
		bushes.lump(middle, green.Scale(random.Range(0.8, 1.3)), 0.5, 6, 0.12)
		if place%4 == 1 {
			bushes.lump(middle.Add(geom.V(0.18, 0.43, 0.1)), geom.V(0.8, 0.62, 0.75), 0.07, 4, 0)
		}
	}
	return bushes
}

// paving is a tile of nine flagstones.
func paving() (stones mesh) {
	random := noise.NewStream(5)
	for place := range 9 {
		foot := geom.V(float64(place%3-1)*2/3+random.Range(-0.02, 0.02), 0, float64(place/3-1)*2/3+random.Range(-0.02, 0.02))
		stones.slab(foot, gardenStone.Scale(random.Range(0.6, 0.9)), random.Range(0.27, 0.31), 0.03, 0.02)
	}
	return stones
}

// flowers is a round bed 1.4 m wide.
func flowers() (bed mesh) {
	bed.lathe(geom.Vec3{}, gardenStone, 10, 0, ring{0.7, 0, 0.7}, ring{0.7, 0.4, 1}, ring{0.6, 0.4, 1}, ring{0.6, 0.34, 0.2}, ring{0, 0.34, 0.1})
	petals := []geom.Vec3{geom.V(0.85, 0.15, 0.3), geom.V(0.9, 0.7, 0.15), geom.V(0.5, 0.3, 0.9)}
	for index := range 14 {
		sin, cos := geom.Sincos(2.4 * float64(index))
		foot := geom.V(cos, 0, sin).Scale(0.5 * math.Sqrt(float64(index)/14))
		bed.lump(foot.Add(geom.V(0, 0.42, 0)), geom.V(0.06, 0.22, 0.06), 0.16, 5, 0.1)
		bed.lump(foot.Add(geom.V(0, 0.62, 0)), petals[index%3], 0.075, 5, 0)
	}
	return bed
}

// fountain is a basin 2.6 m wide, with a bowl on a stem.
func fountain() (basin mesh) {
	water := geom.V(0.05, 0.3, 0.55)
	basin.lathe(geom.Vec3{}, gardenStone, 12, 0, ring{1.3, 0, 0.7}, ring{1.3, 0.55, 1.2}, ring{1.1, 0.55, 1.2}, ring{1.1, 0.3, 0.6})
	basin.lathe(geom.Vec3{}, water, 12, 0, ring{1.2, 0.42, 0.8}, ring{0, 0.42, 1.4})
	basin.lathe(geom.Vec3{}, gardenStone, 10, 0, ring{0.3, 0.4, 0.7}, ring{0.14, 1, 0.9}, ring{0.55, 1.25, 1.2}, ring{0.46, 1.26, 1.2}, ring{0, 1.1, 0.8})
	basin.lathe(geom.Vec3{}, water, 10, 0, ring{0.42, 1.24, 1}, ring{0, 1.24, 1.4})
	return basin
}

// lampPost has room for a flame at a height of 2 m.
func lampPost() (post mesh) {
	post.lathe(geom.Vec3{}, gardenIron, 6, 0, ring{0.24, 0, 1}, ring{0.2, 0.25, 2}, ring{0.06, 0.45, 1}, ring{0.05, 1.7, 1}, ring{0.18, 1.8, 2}, ring{0, 1.8, 1})
	post.lathe(geom.Vec3{}, gardenIron, 6, 0, ring{0, 2.16, 1}, ring{0.17, 2.16, 2}, ring{0, 2.4, 1})
	return post
}

// pitchOf returns the hertz of so many semitones above middle C.
func pitchOf(semitones float64) float64 {
	return 261.63 * math.Pow(2, semitones/12)
}

// chime is a struck bar, whose overtone dies first.
func chime(time, semitones, length float64) float64 {
	return tone(time, pitchOf(semitones), length) + 0.25*tone(time, 4*pitchOf(semitones), length/5)
}

// phrase strikes notes one after another.
func phrase(gap, length float64, notes ...float64) signal {
	return func(time float64) (sum float64) {
		for index, note := range notes {
			sum += chime(time-gap*float64(index), note, length)
		}
		return sum
	}
}

func gardenSounds() map[string][]float64 {
	air, thud := hiss(7), hiss(8)
	sparkle := phrase(0.04, 0.5, 12, 16, 19, 24, 28)
	// Four bars of broken chords, each over its own bass note.
	tune := phrase(1.0/3, 1.6, 9, 12, 16, 21, 16, 12, 5, 12, 17, 21, 19, 17, 7, 12, 16, 19, 24, 19, 7, 11, 14, 19, 16, 14)
	bass := phrase(2, 3.5, -15, -19, -12, -17)
	music := func(time float64) float64 { return tune(time) + 1.2*bass(time) }
	// The loop begins with what still rings from its end.
	loop := record(8.1, func(time float64) float64 { return music(time) + music(time+8) })[:8*soundRate]
	return map[string][]float64{
		"music":   loop,
		"firefly": record(0.6, phrase(0.07, 0.35, 19, 24)),
		"over":    record(2.2, phrase(0.28, 1.2, 9, 7, 4, -3)),
		"flash":   record(0.9, func(time float64) float64 { return sparkle(time) + 2*strike(time, 0.5)*air(600+5000*strike(time, 0.4)) }),
		"caught":  record(0.5, func(time float64) float64 { return tone(time, 150-90*time, 0.4) + 0.6*strike(time, 0.15)*thud(700) }),
		"moan": record(1.4, func(time float64) float64 {
			phase := 2*math.Pi*(230*time-25*time*time) + 2*math.Sin(34*time)
			return (math.Sin(phase) + 0.3*math.Sin(2*phase)) * smoothstep(0, 0.5, time) * (1 - smoothstep(0.6, 1.4, time))
		}),
	}
}
