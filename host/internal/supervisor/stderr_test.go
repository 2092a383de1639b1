package supervisor

import (
	"io"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

func TestAChildsLinesKeepTheirLevelsAndItsCrashIsKept(t *testing.T) {
	book := logbook.New(io.Discard, zerolog.InfoLevel, false)
	log := stderrLog{book: book, ended: func() bool { return true }}
	for _, piece := range []string{
		`{"time":"x","level":"WARN","msg":"slog","n":1}` + "\n",
		`{"level":"fatal","mess`, `age":"zerolog"}`, "\n",
		`{"@message":1,"level":7}` + "\n",
		strings.Repeat("x", 3*maxLineBytes) + "\n",
		"panic: oh\n\ngoroutine 1\n",
	} {
		if _, err := log.Write([]byte(piece)); err != nil {
			t.Fatal(err)
		}
	}
	want := []logbook.Entry{
		{Level: zerolog.WarnLevel, Message: "slog n=1"},
		{Level: zerolog.ErrorLevel, Message: "zerolog"},
		{Level: zerolog.InfoLevel, Message: "@message=1 level=7"},
		{Level: zerolog.InfoLevel, Message: strings.Repeat("x", maxLineBytes)},
	}
	rows := book.Summary().Log
	if len(rows) != len(want) {
		t.Fatalf("%d rows", len(rows))
	}
	for index, row := range rows {
		if row.Entry != want[index] {
			t.Errorf("row %d is %s %.60s", index, row.Level, row.Message)
		}
	}
	if headline, trace := log.crash(); headline != "panic: oh" || trace != "goroutine 1" {
		t.Errorf("the crash is %q, %q", headline, trace)
	}
}
