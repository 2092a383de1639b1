package board

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// padded returns a field that takes so many bytes. The rest reads as a later release's, so it is never touched.
func padded(t *testing.T, bytes int) []byte {
	t.Helper()
	field, err := item.Encode(&item.Field{Voxel: 1})
	if err != nil {
		t.Fatal(err)
	}
	data := make([]byte, bytes)
	copy(data, field)
	return data
}

// wantPost posts one notice, which is to be refused unless refusal is empty.
func wantPost(t *testing.T, board *Board, slot, key string, data []byte, refusal string) {
	t.Helper()
	err := board.Post(slot, []wire.Notice{{Key: key, Data: data}})
	if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
		t.Fatalf("posting %s/%s gave %v, want %q", slot, key, err, refusal)
	}
}

func TestAnItemMayTakeItsLimitAndNoMore(t *testing.T) {
	data := padded(t, wire.MaxItemBytes+1)
	wantPost(t, &Board{}, "terrain", "a", data[:wire.MaxItemBytes], "")
	wantPost(t, &Board{}, "terrain", "a", data, "limit of 64 MB")
}

func TestASlotsItemsMayTakeTheirLimitAndNoMore(t *testing.T) {
	var board Board
	data := padded(t, maxBytes/16-entryBytes-1)
	for _, key := range "0123456789abcdef" {
		wantPost(t, &board, "terrain", string(key), data, "")
	}
	wantPost(t, &board, "terrain", "g", data[:1000], "limit of 1024 MB")
	wantPost(t, &board, "lava", "g", data, "")
}

func TestReplacingOneItemAgainAndAgainCannotPileUpNews(t *testing.T) {
	var board Board
	data := padded(t, maxNewsBytes/32-entryBytes-1)
	for range 2 {
		for range 32 {
			wantPost(t, &board, "terrain", "a", data, "")
		}
		wantPost(t, &board, "terrain", "a", nil, "limit of 2048 MB")
		wantPost(t, &board, "lava", "a", data, "")
		board.TakeNews()
	}
}
