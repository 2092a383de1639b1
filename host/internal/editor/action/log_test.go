package action_test

import (
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
)

func TestALogForgetsOldRecordsButNotTheLastOfAKind(t *testing.T) {
	log := action.NewLog()
	drag := log.Publish(&action.Record{Action: action.Drag, Entities: []action.Row{{ID: "a"}}}, time.Now())
	for range action.MaxRecords {
		log.Publish(&action.Record{Action: action.Select}, time.Now())
	}
	seen := log.Observe()
	if len(seen.History) != action.MaxRecords || seen.History[0].Seq != 2 || log.Last(action.Drag) != drag || log.Last("").Action != action.Select {
		t.Errorf("it has %d records from number %d", len(seen.History), seen.History[0].Seq)
	}
	if seen.Counts[action.Committed] != 1 || seen.Counts[action.Noop] != action.MaxRecords {
		t.Errorf("the counts are %v", seen.Counts)
	}
}
