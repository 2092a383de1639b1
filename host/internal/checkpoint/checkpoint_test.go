package checkpoint_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func add(batch *checkpoint.Batch, change wire.Change) error {
	var encoder wire.Encoder
	encoder.Change(change)
	body := wire.NewDecoder(encoder.Bytes())
	return batch.Add(&body)
}

func TestAStoreFollowsItsChangesAndUndoesThemBackToSettle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var store checkpoint.Store
	var batch checkpoint.Batch
	model, settled := map[string]string{}, map[string]string{}
	for step := 1; step < 2000; step++ {
		key := fmt.Sprintf("%d/%d", random.IntN(4), random.IntN(6))
		change := wire.Change{Kind: wire.ChangePut, Key: key, Data: []byte(strings.Repeat("x", random.IntN(3)))}
		switch random.IntN(10) {
		case 0:
			change.Kind, change.Key = wire.ChangeDeletePrefix, key[:2]
			maps.DeleteFunc(model, func(held, _ string) bool { return held[:2] == key[:2] })
		case 1:
			change.Kind = wire.ChangeDelete
			delete(model, key)
		default:
			model[key] = fmt.Sprint(step, string(change.Data))
		}
		if add(&batch, change) != nil || store.Commit(&batch, step) != nil {
			t.Fatalf("%+v was refused", change)
		}
		switch random.IntN(12) {
		case 0:
			store.Settle()
			settled = maps.Clone(model)
		case 1:
			store.Undo()
			model = maps.Clone(settled)
		}
		held := map[string]string{}
		for _, record := range store.Records() {
			held[record.Key] = fmt.Sprint(record.Version, string(record.Data))
		}
		if copied := checkpoint.Of(store.Records()); !maps.Equal(held, model) || copied.Bytes() != store.Bytes() {
			t.Fatalf("at step %d the store holds %v in %d bytes, and should hold %v in %d", step, held, store.Bytes(), model, copied.Bytes())
		}
	}
}

func TestAnOversizedOrUnknownChangeIsRefused(t *testing.T) {
	if err := add(&checkpoint.Batch{}, wire.Change{Key: "big", Data: make([]byte, checkpoint.MaxRecordBytes)}); err == nil || !strings.Contains(err.Error(), `"big" is past the limit`) {
		t.Errorf("a large record gave %v", err)
	}
	if add(&checkpoint.Batch{}, wire.Change{Kind: 9}) == nil {
		t.Error("an unknown kind was taken")
	}
}
