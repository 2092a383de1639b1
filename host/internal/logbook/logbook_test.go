package logbook_test

import (
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

func TestARepeatedErrorIsOneRowAndIsSeldomPrinted(t *testing.T) {
	var console strings.Builder
	book := logbook.New(&console, zerolog.InfoLevel, false)
	for frame := range uint64(150) {
		book.SetFrame(frame + 4)
		book.Add(logbook.Entry{Level: zerolog.ErrorLevel, Message: "oops", Script: "a.lua", Line: 3})
	}
	summary := book.Summary()
	if len(summary.Log) != 1 || summary.Log[0].Count != 150 || summary.Log[0].Frame != 4 || summary.Errors != 150 {
		t.Errorf("got %+v", summary)
	}
	if printed := strings.Count(console.String(), "a.lua:3: oops"); printed != 3 {
		t.Errorf("printed %d times", printed)
	}
}

func TestChatterIsBoundedAndDoesNotHideAnError(t *testing.T) {
	book := logbook.New(io.Discard, zerolog.FatalLevel, false)
	for line := range 25_000 {
		book.Add(logbook.Entry{Level: zerolog.InfoLevel, Message: strconv.Itoa(line)})
	}
	book.Add(logbook.Entry{Level: zerolog.ErrorLevel, Message: "late"})
	rows := book.Summary().Log
	if len(rows) != 20_002 || rows[20_000].Message != "late" || !strings.HasPrefix(rows[20_001].Message, "5000 more lines") {
		t.Errorf("%d rows, ending %+v", len(rows), rows[len(rows)-2:])
	}
}

func TestTextCannotDriveTheTerminalOrForgeALine(t *testing.T) {
	if got, want := logbook.Printable("é\x1b[2J\r\u202e\nERR\tno"), `é\x1b[2J\r\u202e`+"\n    ERR\tno"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
