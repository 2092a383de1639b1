package supervisor

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Failure is why a child was lost.
type Failure struct {
	cause string
	// Trace is what the child printed as it crashed, if it did.
	Trace string
	// Killed says that it was ended from outside, through no fault of its own.
	Killed bool
}

// Error gives the cause as a clause about the child: "it was killed".
func (f *Failure) Error() string {
	return f.cause
}

// Fail stops a child because of err, and explains the loss. If the child had
// died on its own, how it died is the better explanation.
func (c *Child) Fail(err error) *Failure {
	c.Stop()
	c.failed = true
	failure := &Failure{cause: err.Error()}
	if explained, ok := errors.AsType[*Failure](err); ok {
		failure.Trace = explained.Trace
		return failure
	}
	headline, trace := c.stderr.crash()
	switch {
	case c.spec.MemoryMB != 0 && tellsOfNoMemory(headline):
		failure.cause = fmt.Sprintf("it passed its memory cap of %d MB (memory_mb in project.toml): %s", c.spec.MemoryMB, headline)
		failure.Trace = trace
	case headline != "":
		failure.cause = "it crashed: " + headline
		failure.Trace = trace
	case errors.Is(err, shm.ErrClosed) && c.command.ProcessState != nil:
		failure.cause = fmt.Sprintf("it ended (%s)", c.command.ProcessState)
		failure.Killed = wasKilled(c.command.ProcessState)
	}
	return failure
}

// wasKilled reports whether another process ended this one.
func wasKilled(state *os.ProcessState) bool {
	status, _ := state.Sys().(syscall.WaitStatus)
	return status.Signal() == syscall.SIGKILL || status.Signal() == syscall.SIGTERM
}

// tellsOfNoMemory knows the ways in which Go and C++ say that the kernel refused them memory.
func tellsOfNoMemory(headline string) bool {
	return strings.Contains(headline, "out of memory") || strings.Contains(headline, "cannot allocate") || strings.Contains(headline, "std::bad_alloc")
}
