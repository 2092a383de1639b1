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
	view := book.Tail().View()
	for number := range entries {
		book.Add(logbook.Entry{Message: strconv.Itoa(number / 2)})
	}
	view.Refresh(logbook.Filter{})
	last, dropped := view.Line(view.Len()-1), view.Dropped
	if view.Len() > 10_000 || 2*view.Len()+dropped != entries || last.Message != "29999" || last.Count != 2 {
		t.Errorf("%d lines and %d dropped, ending in %+v", view.Len(), dropped, last)
	}
}
