package clip_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
)

func pack(parts ...any) []byte {
	var packed []byte
	for _, part := range parts {
		packed, _ = binary.Append(packed, binary.LittleEndian, part)
	}
	return packed
}

func chunk(name string, body []byte) []byte {
	return pack([]byte(name), uint32(len(body)), body, make([]byte, len(body)%2))
}

func format(tag, channels, width uint16, more ...any) []byte {
	return chunk("fmt ", pack(tag, channels, uint32(8000), uint32(0), channels*width, 8*width, pack(more...)))
}

func wave(chunks ...[]byte) []byte {
	return chunk("RIFF", slices.Concat([]byte("WAVE"), slices.Concat(chunks...)))
}

func probe(file []byte) (clip.Info, error) {
	return clip.Probe(bytes.NewReader(file), int64(len(file)))
}

// ogg encodes some frames of silence with the reference encoder.
func ogg(t *testing.T, frames int, arguments ...string) []byte {
	t.Helper()
	command := exec.Command("oggenc", append(arguments, "--quiet", "-")...)
	command.Stdin = bytes.NewReader(wave(format(1, 1, 2), chunk("data", make([]byte, 2*frames))))
	encoded, err := command.Output()
	if err != nil {
		t.Fatalf("oggenc, of the package vorbis-tools: %v", err)
	}
	return encoded
}

func TestAWaveReadsTheSameHoweverItWasSaved(t *testing.T) {
	plain := chunk("data", pack([]int16{16384, -8192}))
	for name, file := range map[string][]byte{
		"8 bits":       wave(format(1, 1, 1), chunk("data", []byte{192, 96})),
		"16 bits":      wave(format(1, 1, 2), plain),
		"24 bits":      wave(format(1, 1, 3), chunk("data", []byte{0, 0, 0x40, 0, 0, 0xe0})),
		"32 bits":      wave(format(1, 1, 4), chunk("data", pack([]int32{1 << 30, -1 << 29}))),
		"floats":       wave(format(3, 1, 4), chunk("data", pack([]float32{0.5, -0.25}))),
		"doubles":      wave(format(3, 1, 8), chunk("data", pack([]float64{0.5, -0.25}))),
		"A-law":        wave(format(6, 1, 1), chunk("data", []byte{0xa5, 0x35})),
		"mu-law":       wave(format(7, 1, 1), chunk("data", []byte{0x8f, 0x1f})),
		"extensible":   wave(format(0xfffe, 1, 2, uint16(22), uint16(16), uint32(4), uint16(1), make([]byte, 14)), plain),
		"stereo":       wave(format(1, 2, 2), chunk("data", pack([]int16{16384, 16384, -8192, -8192}))),
		"5.1":          wave(format(3, 6, 4), chunk("data", pack([]float32{0, 0, 0.7071, 1, 0, 0, -0.25, -0.25, 0, 1, 0, 0}))),
		"tags":         wave(chunk("JUNK", []byte("odd")), format(1, 1, 2), plain, chunk("LIST", []byte("INFO"))),
		"data first":   wave(plain, format(1, 1, 2)),
		"through pipe": wave(format(1, 1, 2), pack([]byte("data"), int32(-1), plain[8:])),
	} {
		info, err := probe(file)
		if err != nil || info.Frames != 2 || info.Rate != 8000 {
			t.Errorf("%s: %+v, %v", name, info, err)
			continue
		}
		frames := make([]clip.Frame, 2)
		_, err = clip.NewWaveDecoder(bytes.NewReader(file), info).Read(frames)
		for index, want := range []float64{0.5, 0.5, -0.25, -0.25} {
			if err != nil || math.Abs(float64(frames[index/2][index%2])-want) > 0.02 {
				t.Errorf("%s: %v, %v", name, frames, err)
			}
		}
	}
}

func TestAnOggsLengthComesFromItsPages(t *testing.T) {
	first := ogg(t, 12_000, "--serial=1")
	for name, test := range map[string]struct {
		file   []byte
		frames int64
	}{
		"plain":        {first, 12_000},
		"long comment": {ogg(t, 500, "--comment=cover="+strings.Repeat("x", 100_000)), 500},
		"chained":      {slices.Concat(first, ogg(t, 3000, "--serial=2")), 15_000},
		"tag at end":   {slices.Concat(first, []byte("TAG"), make([]byte, 125)), 12_000},
	} {
		if info, err := probe(test.file); err != nil || info.Frames != test.frames || !info.Vorbis {
			t.Errorf("%s: %+v, %v", name, info, err)
		}
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	whole, encoded := wave(format(1, 1, 2), chunk("data", make([]byte, 100))), ogg(t, 12_000)
	flipped := slices.Clone(encoded)
	flipped[len(flipped)-2] ^= 1
	for cause, files := range map[string][][]byte{
		"empty":            {nil},
		"cut short":        {whole[:80], encoded[:len(encoded)-3]},
		"damaged at byte":  {flipped},
		"MP3":              {[]byte("ID3\x04"), wave(format(0x55, 1, 1))},
		"ADPCM":            {wave(format(2, 1, 1))},
		"Git LFS":          {[]byte("version https://git-lfs.github.com/spec/v1")},
		"0 channels":       {wave(format(1, 0, 2))},
		"no samples":       {wave(format(1, 1, 2), chunk("data", nil))},
		"lacks its":        {wave(format(1, 1, 2))},
		"differ in rate":   {slices.Concat(encoded, ogg(t, 3000, "--resample=16000"))},
		"not a sound file": {[]byte("<html>")},
	} {
		for _, file := range files {
			if _, err := probe(file); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("want %q, got %v", cause, err)
			}
		}
	}
}

func TestAWaveThatPassesItsProbeDecodesToFiniteSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := wave(format(3, 2, 4), chunk("data", bytes.Repeat([]byte{0xff, 0x7f}, 32)))
	for range 5000 {
		file := slices.Clone(whole)
		for range 3 {
			file[12+random.IntN(36)] = byte(random.IntN(256) >> random.IntN(8))
		}
		info, err := probe(file)
		if err != nil {
			continue
		}
		frames := make([]clip.Frame, 256)
		count, err := clip.NewWaveDecoder(bytes.NewReader(file), info).Read(frames)
		if err != nil || int64(count) != info.Frames || !(math.Abs(float64(frames[0][0]+frames[0][1])) < 100) {
			t.Fatalf("% x: %d frames of %d, %v, %v", file, count, info.Frames, frames[0], err)
		}
	}
}
