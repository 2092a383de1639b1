package playroom_test

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
)

func TestARoomDoesNotStepBackAndSaysWhy(t *testing.T) {
	d := open(t, 1)
	d.must(d.Play(document.PlayOptions{}))
	d.until("some ticks have passed", func() bool { return d.World().Table().Tick > 3 })
	record := d.Run("stepBack")
	if _, kept := d.TicksBack(); record.Outcome != action.Noop || !strings.Contains(record.Detail, "room") || kept != 0 || d.Mode() != document.Playing {
		t.Errorf("the step was %s (%s), with %d ticks kept, in mode %v", record.Outcome, record.Detail, kept, d.Mode())
	}
}
