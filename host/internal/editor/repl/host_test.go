package repl_test

import (
	"errors"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/repl"
)

func TestTheProfilerListsTheProcess(t *testing.T) {
	d := newDesk(t)
	for range 2 {
		d.expect("6 * 7", "42")
		rows := d.scene.Game().Perf().Processes()
		if last := rows[len(rows)-1]; last.Name != repl.ProcessName || last.PID != d.PID() || last.MemoryMB == 0 {
			t.Fatalf("the process %d is listed as %+v", d.PID(), last)
		}
		d.Restart()
		d.until("the process has gone", func() bool { return d.PID() == 0 })
	}
}

func TestPlayIsPreparedForHoweverItStarts(t *testing.T) {
	d := newDesk(t)
	d.scene.BeforePlay(func() error { return errors.New("a script is unsaved") })
	for _, entry := range []string{`editor.play().detail`, `editor.run("play").detail`, `editor.run("togglePlay").detail`} {
		d.expectIn(entry, "a script is unsaved")
	}
}
