package supervisor

import (
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

// printer is the standard error of a child that lives until it is said to be gone.
type printer struct {
	stderrLog
	t    *testing.T
	gone atomic.Bool
}

// withPrinter runs a test on a clock that moves only when it sleeps.
func withPrinter(t *testing.T, test func(*printer)) {
	synctest.Test(t, func(t *testing.T) {
		child := &printer{t: t}
		child.book, child.ended = logbook.New(io.Discard, zerolog.InfoLevel, false), child.gone.Load
		test(child)
	})
}

func (p *printer) print(text string, thenWait time.Duration) {
	_, _ = p.Write([]byte(text)) // It never fails.
	time.Sleep(thenWait)
	synctest.Wait()
}

func (p *printer) want(headline string, logged ...string) {
	p.t.Helper()
	var messages []string
	for _, row := range p.book.Summary().Log {
		messages = append(messages, row.Message)
	}
	if got, _ := p.crash(); got != headline || !slices.Equal(messages, logged) {
		p.t.Errorf("the crash is %q and the log %q, want %q and %q", got, messages, headline, logged)
	}
}

func TestAChildThatOutlivesItsAlarmIsHeardAgain(t *testing.T) {
	for _, start := range []string{"panic: recovered", "fatal error: not really"} {
		withPrinter(t, func(child *printer) {
			child.print(start+"\nnext\n", holdTime)
			child.print("later\n", 0)
			child.want(start, start, "next", "later")
			child.print("", blameTime)
			child.want("", start, "next", "later")
		})
	}
}

func TestACrashStaysOutOfTheLogHoweverLateItIsNoticed(t *testing.T) {
	withPrinter(t, func(child *printer) {
		child.print("runtime: out of memory\nfatal error: out of memory\ngoroutine 1\n", 0)
		child.gone.Store(true)
		child.print("", time.Hour)
		child.want("runtime: out of memory")
	})
}

func TestACrashIsNotLaidOnAnEarlierFalseAlarm(t *testing.T) {
	withPrinter(t, func(child *printer) {
		child.print("panic: recovered\nnext\npanic: real\ngoroutine 1\n", 0)
		child.want("panic: real", "panic: recovered", "next")
	})
}

func TestWhatIsHeldBackIsBoundedAndTheRestCounted(t *testing.T) {
	withPrinter(t, func(child *printer) {
		child.print("panic: recovered\n"+strings.Repeat("next\n", maxLinesPerSecond+6), holdTime)
		child.flush(nil)
		child.want("panic: recovered", "panic: recovered", "next", "7 lines of output were dropped; the limit is 1000 a second")
	})
}

func TestOnlyAChildThatFailsByItselfHasCrashed(t *testing.T) {
	for ending, crashed := range map[string]bool{"exit 2": true, "exit 0": false, "kill -KILL $$": false} {
		command := exec.Command("sh", "-c", ending)
		_ = command.Run() // Its state says how it ended.
		withPrinter(t, func(child *printer) {
			child.print("panic: oh\nnext\n", 0)
			if child.flush(command.ProcessState); crashed {
				child.want("panic: oh")
			} else {
				child.want("", "panic: oh", "next")
			}
		})
	}
}
