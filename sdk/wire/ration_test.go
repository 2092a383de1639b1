package wire_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func TestARationCoversAllOfAMessagesLists(t *testing.T) {
	var encoder wire.Encoder
	encoder.Begin(1)
	for range 10 {
		encoder.Values(make([]value.Value, 100))
	}
	for ration, fits := range map[int]bool{0: true, 100_000: true, 20_000: false} {
		_, decoder := wire.Open(encoder.Bytes())
		decoder.Ration(ration)
		for range 10 {
			decoder.Values()
		}
		if err := decoder.Finish(); (err == nil) != fits {
			t.Errorf("with a ration of %d bytes: %v", ration, err)
		}
	}
}
