package sandbox

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/landlock-lsm/go-landlock/landlock"
	landlockcall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// maxProcessors bounds the threads that the runtime starts. Lua uses one and
// the collector the rest. With cgo each thread's stack counts 8 MB against the
// memory limit, so one for each core of a large machine would use up the slack.
const maxProcessors = 4

// Probe reports what [Confine] can use on this kernel. It changes nothing.
func Probe() Support {
	support := Support{Seccomp: canFilter()}
	if version, err := landlockcall.LandlockGetABIVersion(); err == nil {
		support.Landlock = version
	}
	return support
}

// Confine restricts every thread of this process for good. Call it once, from
// any goroutine, after go-plugin has connected and before a script is loaded.
// Descriptors that are open stay usable, and more can be received over them.
//
// After an error the process is only partly confined, and must run no script.
func Confine(limits Limits) error {
	if err := limits.check(); err != nil {
		return err
	}
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), maxProcessors))
	os.Clearenv()
	if err := dropInput(); err != nil {
		return fmt.Errorf("closing standard input: %w", err)
	}
	if err := limitMemory(limits.headroom()); err != nil {
		return fmt.Errorf("limiting memory: %w", err)
	}
	if err := lowerLimit(unix.RLIMIT_CORE, 0); err != nil {
		return fmt.Errorf("turning off core dumps: %w", err)
	}
	if err := restrictFiles(); err != nil {
		return fmt.Errorf("restricting files with Landlock: %w", err)
	}
	// The filter goes last, since it forbids the calls that the rest is made of.
	if err := install(policy(os.Getpid(), limits.headroom())); err != nil {
		return fmt.Errorf("filtering system calls with seccomp: %w", err)
	}
	return nil
}

// restrictFiles refuses all that this kernel's Landlock can, in case the filter has a gap.
func restrictFiles() error {
	return landlock.V11.BestEffort().Restrict()
}

// dropInput replaces the standard input that go-plugin passes on from the host.
// Closing it would let the next descriptor received take its number.
func dropInput() error {
	null, err := os.Open(os.DevNull)
	if err != nil {
		return err
	}
	return errors.Join(unix.Dup3(int(null.Fd()), unix.Stdin, 0), null.Close())
}

// limitMemory caps private writable memory. RLIMIT_AS cannot be used: the Go
// runtime reserves over a gigabyte of addresses that it never touches.
func limitMemory(headroom uint64) error {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	_, field, _ := strings.Cut(string(status), "\nVmData:")
	var kilobytes uint64
	if _, err := fmt.Sscan(field, &kilobytes); err != nil {
		return fmt.Errorf("reading VmData in /proc/self/status: %w", err)
	}
	return lowerLimit(unix.RLIMIT_DATA, kilobytes<<10+headroom)
}

// lowerLimit sets a soft and hard limit, unless the user has set a lower one.
func lowerLimit(resource int, limit uint64) error {
	var current unix.Rlimit
	if err := unix.Getrlimit(resource, &current); err != nil {
		return err
	}
	limit = min(limit, current.Cur)
	return unix.Setrlimit(resource, &unix.Rlimit{Cur: limit, Max: limit})
}
