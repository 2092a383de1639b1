package item

import (
	"errors"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func TestALongListIsRefusedBeforeItIsRead(t *testing.T) {
	for _, long := range []Item{&Props{Levels: make([]Level, 50_000)}, &Palette{Slots: make([]Material, 50_000)}} {
		var encoder wire.Encoder
		encoder.Uint(uint64(long.kind()))
		long.encode(&encoder)
		if _, err := Decode(encoder.Bytes()); !errors.As(err, new(*wire.RationError)) {
			t.Errorf("%T gave %v", long, err)
		}
	}
}
