package supervisor

import (
	"bytes"
	"fmt"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// tiedToHost has the kernel kill the child when the host dies. A process group
// of its own keeps the terminal's Ctrl+C for the host to handle.
func tiedToHost() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

// kill ends the child's whole process group, since a helper that a plugin
// started would hold its pipes open.
func (c *Child) kill() {
	if !c.Exited() {
		_ = unix.Kill(-c.PID(), unix.SIGKILL) // It fails only if they have all gone.
	}
}

func cpuTime(pid int) (time.Duration, error) {
	// This is clock_getcpuclockid: the clock of a process is made from its id.
	const schedulerClock = 2
	var clock unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &clock)
	return time.Duration(clock.Nano()), err
}

func measure(pid int) (Usage, error) {
	cpu, err := cpuTime(pid)
	if err != nil {
		return Usage{}, err
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return Usage{}, err
	}
	_, peak, _ := bytes.Cut(status, []byte("VmHWM:"))
	var kilobytes int64
	_, err = fmt.Fscan(bytes.NewReader(peak), &kilobytes)
	return Usage{cpu, kilobytes << 10}, err
}

// ThreadTimes is how one thread has spent its life so far.
type ThreadTimes struct {
	// Running is its CPU time, and Queued the time it was ready but had no core.
	Running, Queued time.Duration
	// Others is the CPU time of the rest of its process.
	Others time.Duration
}

// ThreadTimes asks the kernel about one of the child's threads.
func (c *Child) ThreadTimes(thread int) (ThreadTimes, error) {
	var times ThreadTimes
	statistics, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/schedstat", c.PID(), thread))
	if err != nil {
		return times, err
	}
	if _, err := fmt.Fscan(bytes.NewReader(statistics), &times.Running, &times.Queued); err != nil {
		return times, err
	}
	whole, err := cpuTime(c.PID())
	times.Others = whole - times.Running
	return times, err
}
