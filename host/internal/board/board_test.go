package board

import (
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func post(t *testing.T, board *Board, slot, key string, published item.Item) {
	t.Helper()
	notice := wire.Notice{Key: key}
	var err error
	if published != nil {
		notice.Data, err = item.Encode(published)
	}
	if err == nil {
		err = board.Post(slot, []wire.Notice{notice})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func drawn(board *Board) []string {
	var keys []string
	for _, entry := range board.Drawn() {
		keys = append(keys, entry.Slot+"/"+entry.Key)
	}
	slices.Sort(keys)
	return keys
}

// told spells notices, with a minus before each withdrawal.
func told(notices []wire.Notice) []string {
	var keys []string
	for _, notice := range notices {
		sign := ""
		if len(notice.Data) == 0 {
			sign = "-"
		}
		keys = append(keys, sign+notice.Slot+"/"+notice.Key)
	}
	return keys
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachSlotHasItsOwnKeys(t *testing.T) {
	var board Board
	post(t, &board, "terrain", "a", &item.Surface{})
	post(t, &board, "lava", "a", &item.Surface{})
	first := board.Find("terrain", "a")
	post(t, &board, "terrain", "a", &item.Surface{})
	expect(t, drawn(&board), "lava/a", "terrain/a")
	if board.Find("terrain", "a") == first {
		t.Error("publishing again kept the entry, so a reader's cache would be stale")
	}
	post(t, &board, "lava", "a", nil)
	post(t, &board, "lava", "never published", nil)
	expect(t, drawn(&board), "terrain/a")
}

func TestSubscribersHearOnlyOfWhatIsNotDrawn(t *testing.T) {
	var board Board
	post(t, &board, "terrain", "chunk", &item.Surface{})
	post(t, &board, "terrain", "field", &item.Field{Voxel: 1})
	post(t, &board, "terrain", "other", &item.Field{Voxel: 1})
	post(t, &board, "terrain", "other", &item.Surface{})
	expect(t, told(board.TakeNews()), "terrain/field", "terrain/other", "-terrain/other")
	expect(t, told(board.TakeNews()))
	expect(t, told(board.Everything()), "terrain/field")
}

func TestItemsOutliveTheirProcessUntilItsSuccessorIsDone(t *testing.T) {
	var board Board
	post(t, &board, "terrain", "kept", &item.Surface{})
	post(t, &board, "terrain", "stale", &item.Surface{})
	post(t, &board, "terrain", "field", &item.Field{Voxel: 1})
	post(t, &board, "scatter", "trees", &item.Surface{})
	board.TakeNews()
	board.Orphan("terrain", false)
	post(t, &board, "terrain", "kept", &item.Surface{})
	board.DropOrphans("terrain", false)
	expect(t, told(board.TakeNews()), "-terrain/field")
	expect(t, drawn(&board), "scatter/trees", "terrain/kept", "terrain/stale")
	board.DropOrphans("terrain", true)
	expect(t, drawn(&board), "scatter/trees", "terrain/kept")
}

func TestGarbageIsRefusedAndTheOldItemStays(t *testing.T) {
	var board Board
	post(t, &board, "terrain", "a", &item.Surface{})
	err := board.Post("terrain", []wire.Notice{{Key: "a", Data: []byte{64, 1, 2}}})
	if err == nil || !strings.Contains(err.Error(), `it published "a"`) {
		t.Errorf("got %v", err)
	}
	expect(t, drawn(&board), "terrain/a")
}
