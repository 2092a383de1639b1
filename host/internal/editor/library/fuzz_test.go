package library

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"
)

// The sum is added afterwards, or it would refuse nearly every input.
func FuzzASidecarSurvivesBeingWrittenOut(f *testing.F) {
	whole := sidecar{ID: 7, Hash: 8, Schema: 1, Path: "models/a.glb"}.encode()
	f.Add(whole[:len(whole)-crc32.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		read, err := decodeSidecar(binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body)))
		if err != nil {
			return
		}
		if again, err := decodeSidecar(read.encode()); err != nil || again != read {
			t.Fatalf("%+v became %+v, %v", read, again, err)
		}
	})
}
