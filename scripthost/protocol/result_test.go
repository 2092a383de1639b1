package protocol

import (
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

const valueBytes = int(unsafe.Sizeof(value.Value{}))

func TestAResultsCommandsShareOneLimitForTheirValues(t *testing.T) {
	const ration, commands = 1 << 20, 100
	items := make([]value.Value, ration/valueBytes+1)
	send := func(items []value.Value) error {
		var sent Result
		for share := range slices.Chunk(items, len(items)/commands) {
			sent.Commands = append(sent.Commands, Command{Data: value.List(share...)})
		}
		_, body := wire.Open(sent.Encode(&wire.Encoder{}))
		return sent.decode(&body, ration)
	}
	if err := send(items[1:]); err != nil {
		t.Errorf("the most gave %v", err)
	}
	if err := send(items); err == nil || !strings.Contains(err.Error(), "limit of 1 MB") {
		t.Errorf("one more gave %v", err)
	}
}

func TestAFullPassHasRoomForFourteenFieldsInEachCommand(t *testing.T) {
	if fields := maxResultValueBytes / MaxCommands / (2 * valueBytes); fields < 14 {
		t.Errorf("it has room for %d", fields)
	}
}
