package slots

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func TestAProcessOnTrialMayPublishItsLimitAndNoMore(t *testing.T) {
	var candidate process
	large := []wire.Notice{{Key: "a", Data: make([]byte, maxHeldBytes/1024-heldOverhead-1)}}
	for range 1024 {
		if err := candidate.hold(large); err != nil {
			t.Fatal(err)
		}
	}
	if err := candidate.hold(make([]wire.Notice, 1)); err == nil || !strings.Contains(err.Error(), "limit of 1024 MB") || len(candidate.held) != 1024 {
		t.Errorf("one more, though empty, gave %v with %d held", err, len(candidate.held))
	}
}

func TestAProcessOnTrialMayPublishAnItemForEachOfAMillionNodes(t *testing.T) {
	var candidate process
	data := make([]byte, 512)
	thousand := make([]wire.Notice, 1000)
	for index := range thousand {
		thousand[index] = wire.Notice{Key: "chunk/1000/1000/1000", Data: data}
	}
	for range 1000 {
		if err := candidate.hold(thousand); err != nil {
			t.Fatal(err)
		}
		candidate.held = candidate.held[:0] // Only the count matters here.
	}
}
