package server

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func FuzzRecordedTurn(f *testing.F) {
	sample := turn{entry: entry{7, 5, packet.CommandOf(protocol.Steer{AimYaw: 1})}, repeated: true, heard: 3, earlier: 1}
	var back turn
	if err := back.decode(sample.encode()); err != nil || back != sample {
		f.Fatalf("%v: %+v came back as %+v", err, sample, back)
	}
	f.Add(sample.encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second turn
		if first.decode(data) == nil && (second.decode(first.encode()) != nil || first != second) {
			t.Errorf("%+v came back as %+v", first, second)
		}
	})
}
