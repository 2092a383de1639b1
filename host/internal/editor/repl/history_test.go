package repl_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/repl"
)

func TestHistoryKeepsTheDraftAndNoRepeats(t *testing.T) {
	var history repl.History
	for _, entry := range []string{"a", "b", "a"} {
		history.Add(entry)
	}
	shown := "draft"
	for index, want := range []string{"a", "b", "b", "a", "draft", "draft"} {
		back := 1
		if index >= 3 {
			back = -1
		}
		if shown = history.Move(back, shown); shown != want {
			t.Fatalf("move %d shows %q, want %q", index, shown, want)
		}
	}
}

func TestOnlyAnEntryThatCouldGoOnIsUnfinished(t *testing.T) {
	for source, want := range map[string]bool{
		"for i = 1, 2 do": true, "f({ a = 1,": true, "1 +": true, "x = [[a": true, "if a then\nb()": true, "x =": true,
		"": false, "x": false, "x = 1": false, "x = = 1": false, "end": false, "x = 'a": false, "x = [[a]] )": false,
	} {
		if got := repl.Unfinished(source); got != want {
			t.Errorf("%q: %v, want %v", source, got, want)
		}
	}
}
