package scripts

import (
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

func TestOnlyAThreadThatNothingExplainsCountsAsStandingStill(t *testing.T) {
	const gap, readings = 10 * time.Millisecond, 3000
	for name, test := range map[string]struct {
		each       supervisor.ThreadTimes
		cpu, stall time.Duration
	}{
		"running":           {each: supervisor.ThreadTimes{Running: gap}, cpu: readings * gap},
		"on a busy machine": {each: supervisor.ThreadTimes{Running: gap / 10, Queued: gap * 9 / 10}, cpu: readings * gap / 10},
		"frozen":            {stall: readings * gap},
		"collecting":        {each: supervisor.ThreadTimes{Others: gap / 2}, stall: readings*gap - collectingLimit},
	} {
		var spent spending
		for range readings {
			spent.add(gap, supervisor.ThreadTimes{}, test.each)
		}
		if spent.cpu != test.cpu || spent.stall != test.stall {
			t.Errorf("%s: %+v", name, spent)
		}
	}
}
