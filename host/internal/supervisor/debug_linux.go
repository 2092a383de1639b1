package supervisor

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Held reports whether a debugger has any plugin stopped. Every child may be waiting
// for that one, so no time counts against any of them meanwhile.
func (c *Child) Held() (held bool) {
	c.supervisor.plugins.Range(func(_, pid any) bool {
		held = bytes.HasPrefix(statusOf(pid.(int), "State"), []byte("t"))
		return !held
	})
	return held
}

// statusOf returns the kernel's status of a process from one key's value on, or nothing if the process has gone.
func statusOf(pid int, key string) []byte {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := bytes.Cut(status, []byte("\n"+key+":\t"))
	return rest
}

func (c *Child) isDebugged() bool {
	return c.spec.Kind == KindPlugin && c.spec.Name == c.supervisor.Debugged
}

// awaitDebugger holds back the plugin's Start until there is a debugger to see it.
func (c *Child) awaitDebugger() error {
	message := fmt.Sprintf("the plugin in the slot %s is waiting for a debugger: dlv attach %d", c.spec.Name, c.PID())
	c.supervisor.book.Add(logbook.Entry{Level: zerolog.InfoLevel, Message: message, Process: c.spec.Name})
	for hasUntracedThread(c.PID()) {
		if c.supervisor.Quitting() {
			return errQuit
		}
		time.Sleep(pollTime)
	}
	if c.Exited() {
		return shm.ErrClosed
	}
	return nil
}

// hasUntracedThread looks at them all, since Delve takes the first, reads the program, and only then takes the rest.
func hasUntracedThread(pid int) bool {
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	return slices.ContainsFunc(threads, func(thread os.DirEntry) bool {
		id, _ := strconv.Atoi(thread.Name())
		return bytes.HasPrefix(statusOf(id, "TracerPid"), []byte("0"))
	})
}

// after calls expire once the child has had so long, not counting while it is Held, unless done is closed first.
func (c *Child) after(limit time.Duration, done <-chan struct{}, expire func()) {
	const step = 100 * time.Millisecond
	for limit > 0 {
		select {
		case <-done:
			return
		case <-time.After(step):
		}
		if !c.Held() {
			limit -= step
		}
	}
	expire()
}
