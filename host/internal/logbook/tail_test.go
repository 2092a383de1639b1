package logbook_test

import (
	"io"
	"strconv"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

func TestATailKeepsTheLatestAndAccountsForTheRest(t *testing.T) {
	const entries = 60_000
	book := logbook.New(io.Discard, zerolog.Disabled, false)
	tail := book.Tail()
	for number := range entries {
		book.Add(logbook.Entry{Message: strconv.Itoa(number / 2)})
	}
	lines, dropped := tail.AppendTo(nil)
	last := lines[len(lines)-1]
	if len(lines) > 10_000 || 2*len(lines)+dropped != entries || last.Message != "29999" || last.Count != 2 {
		t.Errorf("%d lines and %d dropped, ending in %+v", len(lines), dropped, last)
	}
}
