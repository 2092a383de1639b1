package clip_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
)

func FuzzWhatProbesGivesItsFramesAsFiniteNumbers(f *testing.F) {
	samples := chunk("data", pack([]int16{16384, -8192, 0, 1, 2, 3}))
	for _, layout := range [][]byte{format(1, 1, 1), format(1, 2, 2), format(1, 1, 3), format(3, 1, 4)} {
		f.Add(wave(layout, chunk("LIST", []byte("odd")), samples))
	}
	f.Add(slices.Concat([]byte("OggS\x00\x02"), make([]byte, 20), []byte("\x01\x1e\x01vorbis\x00\x00\x00\x00\x01\x44\xac\x00\x00"), make([]byte, 14)))
	f.Fuzz(func(t *testing.T, file []byte) {
		info, err := probe(file)
		if err != nil {
			return
		}
		if seconds := info.Seconds(); !(seconds >= 0) || math.IsInf(seconds, 0) {
			t.Fatalf("it lasts %v s", seconds)
		}
		if bytes.HasPrefix(file, []byte("OggS")) {
			return
		}
		decoder, frames := clip.NewWaveDecoder(bytes.NewReader(file), info), make([]clip.Frame, 64)
		for count := 1; count > 0; {
			count, _ = decoder.Read(frames)
			if text := fmt.Sprint(frames[:count]); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
				t.Fatalf("the frames are %s", text)
			}
		}
	})
}
