package framing_test

import (
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/framing"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
)

func TestAPointerPicksOnceItRestsAndNotAgainUntilSomethingChanges(t *testing.T) {
	var hover framing.Hover
	picks := uint32(0)
	for second, each := range []struct {
		x       float64
		picture int
		want    uint32
	}{{1, 1, 0}, {2, 1, 0}, {3, 1, 0}, {3, 1, 1}, {3, 1, 1}, {3, 2, 0}, {3, 2, 2}, {4, 2, 0}} {
		got := hover.Rest(lens.Pixel{X: each.x}, each.picture, time.Unix(int64(second), 0), func() world.Node {
			picks++
			return world.Node{Index: picks}
		})
		if got.Index != each.want {
			t.Errorf("at second %d the pointer has the result of pick %d, want %d", second, got.Index, each.want)
		}
	}
}
