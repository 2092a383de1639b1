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

func TestABatchWithPrefixesGivesWhatItsChangesWouldOneByOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var store checkpoint.Store
	var batch checkpoint.Batch
	model := map[string]string{}
	for round := range 500 {
		for step := range random.IntN(30) {
			key := fmt.Sprintf("%04b", random.IntN(16))[:random.IntN(5)]
			change := wire.Change{Kind: wire.ChangePut, Key: key, Data: fmt.Append(nil, round, step)}
			switch random.IntN(8) {
			case 0:
				change.Kind = wire.ChangeDeletePrefix
				maps.DeleteFunc(model, func(held, _ string) bool { return strings.HasPrefix(held, key) })
			case 1:
				change.Kind = wire.ChangeDelete
				delete(model, key)
			default:
				model[key] = string(change.Data)
			}
			if err := add(&batch, change); err != nil {
				t.Fatal(err)
			}
		}
		if err := store.Commit(&batch, 1); err != nil {
			t.Fatal(err)
		}
		held := map[string]string{}
		for _, record := range store.Records() {
			held[record.Key] = string(record.Data)
		}
		if !maps.Equal(held, model) {
			t.Fatalf("after batch %d the store holds %v, and should hold %v", round, held, model)
		}
	}
}
