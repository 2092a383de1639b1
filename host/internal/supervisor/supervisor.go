// Package supervisor starts, meters and ends the host's child processes. No
// child outlives the host, and nothing a child does can hang or crash it.
package supervisor

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
)

// errQuit ends a wait because the game is being closed. It is nobody's fault.
var errQuit = errors.New("the game is closing")

// Kind is what a process is for.
type Kind string

// The kinds of process.
const (
	KindHost    Kind = "host"
	KindPlugin  Kind = "plugin"
	KindScripts Kind = "scripts"
	KindEditor  Kind = "editor"
)

// Supervisor keeps the children of one game. Start may be called from several
// goroutines at once; everything else belongs to the frame loop's.
type Supervisor struct {
	ctx   context.Context
	world *os.File
	book  *logbook.Book
	// WhileLate, if set, is called again and again while a child keeps the frame
	// waiting, so that a window can go on drawing and taking input.
	WhileLate func()
	// Debugged names the slot whose processes wait for a debugger as they start.
	Debugged string
	// Trace, if set, is where [Child.Trace] writes.
	Trace *trace.Writer
	// Outsider, if set, reads a process that serves the host and is not kept here.
	Outsider func() Reading
	// plugins maps each living plugin's *Child to its process id.
	plugins sync.Map
	gaveUp  atomic.Bool

	mutex    sync.Mutex
	accounts []*account
}

// account follows one slot or group through the processes that serve it in turn.
type account struct {
	name     string
	kind     Kind
	latest   *Child
	earlier  Usage
	restarts int
	blocked  time.Duration
}

// New returns a supervisor whose children map the world from a segment. When
// ctx ends, every long wait for a child ends with errQuit.
func New(ctx context.Context, world *os.File, book *logbook.Book) *Supervisor {
	return &Supervisor{ctx: ctx, world: world, book: book}
}

// Quitting reports whether the game is being closed.
func (s *Supervisor) Quitting() bool {
	return s.ctx.Err() != nil
}

// GaveUp reports whether closing the game has cut a child short. What fails from then on may be for want of that child.
func (s *Supervisor) GaveUp() bool {
	return s.gaveUp.Load()
}

// Close ends every child.
func (s *Supervisor) Close() {
	for _, account := range s.accounts {
		account.latest.Stop()
	}
}

// Enrol enters a child in the accounts, in place of the one of its name, which it stops.
// That counts as a restart if the earlier one had failed.
func (s *Supervisor) Enrol(child *Child) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, account := range s.accounts {
		if account.name == child.spec.Name && account.kind == child.spec.Kind {
			account.latest.Stop()
			account.earlier = account.earlier.then(account.latest.usage)
			account.blocked += account.latest.blocked
			if account.latest.failed {
				account.restarts++
			}
			account.latest = child
			return
		}
	}
	s.accounts = append(s.accounts, &account{name: child.spec.Name, kind: child.spec.Kind, latest: child})
}

// Usage is what a process has cost, by the kernel's figures.
type Usage struct {
	CPU time.Duration
	// PeakBytes is its largest resident set, shared memory included.
	PeakBytes int64
}

// then adds the usage of the process that came next.
func (u Usage) then(next Usage) Usage {
	return Usage{u.CPU + next.CPU, max(u.PeakBytes, next.PeakBytes)}
}

// Process is one row of the cost report. A restarted child's row covers all its lives.
type Process struct {
	Name     string  `json:"name"`
	Kind     Kind    `json:"kind"`
	PID      int     `json:"pid"`
	CPUMs    float64 `json:"cpuMs"`
	PeakMB   float64 `json:"peakMB"`
	Restarts int     `json:"restarts"`
}

// Processes reports the host and then each child.
func (s *Supervisor) Processes() []Process {
	row := func(name string, kind Kind, pid int, usage Usage, restarts int) Process {
		return Process{name, kind, pid, timing.Milliseconds(usage.CPU), float64(usage.PeakBytes) / (1 << 20), restarts}
	}
	own, _ := measure(os.Getpid())
	rows := []Process{row("host", KindHost, os.Getpid(), own, 0)}
	for _, account := range s.accounts {
		child := account.latest
		child.sample()
		rows = append(rows, row(account.name, account.kind, child.PID(), account.earlier.then(child.usage), account.restarts))
	}
	return rows
}
