//go:build generate

package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
)

const soundRate = 22050

// signal gives a sound's sample at a time in seconds. It is asked in order of time.
type signal func(time float64) float64

// hiss returns white noise with all above a cutoff, in hertz, taken out. Its level is about the same at any cutoff.
func hiss(seed uint64) func(cutoff float64) float64 {
	random := rand.New(rand.NewPCG(seed, 1))
	var first, second float64
	return func(cutoff float64) float64 {
		share := 1 - math.Exp(-2*math.Pi*cutoff/soundRate)
		first += share * (2*random.Float64() - 1 - first)
		second += share * (first - second)
		return second / math.Sqrt(share)
	}
}

// strike is an envelope that jumps up at time 0 and dies away over about length seconds.
func strike(time, length float64) float64 {
	return smoothstep(0, 0.003, time) * math.Exp(-4*max(time, 0)/length)
}

// tone is a struck sine.
func tone(time, hertz, length float64) float64 {
	return strike(time, length) * math.Sin(2*math.Pi*hertz*time)
}

// record samples a signal, and fades its very end.
func record(seconds float64, sound signal) []float64 {
	samples := make([]float64, int(seconds*soundRate))
	for index := range samples {
		time := float64(index) / soundRate
		samples[index] = sound(time) * smoothstep(0, 0.02, seconds-time)
	}
	return samples
}

// recordLoop samples a signal for longer than asked, and blends the excess into the start.
func recordLoop(seconds float64, sound signal) []float64 {
	samples, length := record(seconds+1, sound), int(seconds*soundRate)
	for index, late := range samples[length:] {
		angle := float64(index) / soundRate * math.Pi / 2
		samples[index] = samples[index]*math.Sin(angle) + late*math.Cos(angle)
	}
	return samples[:length]
}

// waves is two breakers of unlike size over a steady rumble.
func waves() []float64 {
	const seconds = 10
	rumble, foam := hiss(1), hiss(2)
	return recordLoop(seconds, func(time float64) float64 {
		breaker := func(at float64) float64 {
			since := math.Mod(time-at+seconds, seconds)
			return smoothstep(0, 1.4, since) * (1 - smoothstep(1.2, 5.5, since))
		}
		swell := breaker(0.3) + 0.7*breaker(5.4)
		return 0.3*rumble(180) + (0.08+0.6*swell)*foam(500+1800*swell*swell)
	})
}

// dig is a spade's thud, and the grit that follows it.
func dig() []float64 {
	earth, grit := hiss(3), hiss(4)
	return record(0.35, func(time float64) float64 {
		grains := math.Pow(math.Sin(170*time)*math.Sin(263*time), 2)
		return 0.7*tone(time, 85, 0.14) + strike(time, 0.12)*earth(900) + 0.6*strike(time-0.03, 0.35)*grains*grit(3500)
	})
}

// fell is an axe's blow, the trunk creaking, and the crown sweeping down.
func fell() []float64 {
	chips, leaves := hiss(5), hiss(6)
	return record(2.2, func(time float64) float64 {
		blow := tone(time, 190, 0.16) + 0.6*tone(time, 470, 0.09) + strike(time, 0.05)*chips(4000)
		slips := math.Mod(18*time+14*time*time, 1) / (18 + 28*time)
		creak := (tone(slips, 310, 0.02) + 0.5*tone(slips, 720, 0.012)) * smoothstep(0.15, 0.5, time) * (1 - smoothstep(0.9, 1.4, time))
		sweep := leaves(2600) * smoothstep(0.7, 1.6, time) * (1 - smoothstep(1.6, 2.2, time))
		return blow + 0.4*creak + 0.35*sweep
	})
}

// saveSounds writes each sound as a 16-bit mono WAV, at the same peak.
func saveSounds(folder string, sounds map[string][]float64) error {
	err := os.MkdirAll(folder, 0o755)
	for name, samples := range sounds {
		peak := 0.0
		for _, sample := range samples {
			peak = max(peak, math.Abs(sample))
		}
		stored := make([]int16, len(samples))
		for index, sample := range samples {
			stored[index] = int16(sample / peak * 0.8 * math.MaxInt16)
		}
		size := uint32(2 * len(stored))
		var file bytes.Buffer
		for _, part := range []any{
			[]byte("RIFF"), 36 + size, []byte("WAVEfmt "), uint32(16), []uint16{1, 1}, []uint32{soundRate, 2 * soundRate}, []uint16{2, 16},
			[]byte("data"), size, stored,
		} {
			err = errors.Join(err, binary.Write(&file, binary.LittleEndian, part))
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name+".wav"), file.Bytes(), 0o644))
	}
	return err
}
