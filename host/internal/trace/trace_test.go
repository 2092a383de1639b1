package trace

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

type event struct {
	Ph, Cat, Name string
	PID           int
	Ts, Dur       float64
	Args          struct {
		Name  string
		Frame int
	}
}

func parse(t *testing.T, data []byte, err error) []event {
	t.Helper()
	var document struct{ TraceEvents []event }
	if err == nil {
		err = json.Unmarshal(data, &document)
	}
	if err != nil {
		t.Fatal(err)
	}
	return document.TraceEvents
}

func read(t *testing.T, path string) []event {
	t.Helper()
	data, err := os.ReadFile(path)
	return parse(t, data, err)
}

func create(t *testing.T, path string) *Writer {
	t.Helper()
	writer, err := Create(path)
	if err != nil {
		t.Fatal(err)
	}
	return writer
}

func TestASpanKeepsItsNameAndEveryNanosecond(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	writer := create(t, path)
	const name = "a \"b\"\\\n\x1b[2J 名"
	writer.BeginFrame(7)
	writer.Add(Track{41, name, "scripts"}, Span{Script, name, writer.epoch.Add(1_002_003), 40_005})
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	events := read(t, path)
	if len(events) != 3 || events[0].Name != "process_name" || events[0].Args.Name != name || events[0].PID != 41 {
		t.Fatalf("the events are %+v", events)
	}
	if span := events[2]; span.Name != name || span.Cat != "script" || span.Ts != 1002.003 || span.Dur != 40.005 || span.Args.Frame != 7 {
		t.Errorf("the span is %+v", span)
	}
}

func TestTheFileIsWholeBeforeItIsClosedAndMemoryStaysFlat(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	writer := create(t, path)
	if events := read(t, path); len(events) != 0 {
		t.Fatalf("a new trace has %+v", events)
	}
	const spans = 20_000
	add := func() {
		for range spans {
			writer.Add(Track{1, "host", "host"}, Span{Frame, "frame", time.Now(), time.Millisecond})
		}
	}
	// This runs add twice, and counts the second.
	if allocations := testing.AllocsPerRun(1, add); allocations != 0 || cap(writer.pending) > 2*flushBytes {
		t.Errorf("%v allocations, and a buffer of %d bytes", allocations, cap(writer.pending))
	}
	if early := len(read(t, path)); early < spans {
		t.Errorf("only %d events were written before Close", early)
	}
	if err := writer.Close(); err != nil || len(read(t, path)) != 2*spans+2 {
		t.Errorf("Close gave %v, and %d events", err, len(read(t, path)))
	}
}

func TestATraceGoesDownAPipe(t *testing.T) {
	near, far, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	writer := create(t, "/dev/fd/"+strconv.Itoa(int(far.Fd())))
	writer.Add(Track{1, "host", "host"}, Span{Frame, "frame", time.Now(), time.Millisecond})
	writer.flush()
	if err := writer.Close(); err != nil || far.Close() != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(near)
	if events := parse(t, data, err); len(events) != 3 {
		t.Errorf("the events are %+v", events)
	}
}

func TestAFullDiskIsReported(t *testing.T) {
	if _, err := Create("/dev/full"); err == nil {
		t.Error("a trace was begun on a full disk")
	}
}
