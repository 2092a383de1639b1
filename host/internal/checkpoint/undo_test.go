package checkpoint

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func TestKeysThatHaveComeAndGoneAreNotKeptForUndo(t *testing.T) {
	var store Store
	batch := Batch{changes: []wire.Change{{Key: "brief"}, {Kind: wire.ChangeDelete, Key: "brief"}, {Kind: wire.ChangeDelete, Key: "unknown"}}}
	if err := store.Commit(&batch, 1); err != nil || len(store.former) > 0 {
		t.Errorf("it keeps %v, %v", store.former, err)
	}
}
