package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// The roles in which the test binary runs itself, named by its first argument.
const (
	asParent   = "parent"
	asConfined = "confined"
	asFree     = "free"
	asPlugin   = "plugin"
)

const (
	testMemoryMB = 16
	// pastTheCap is over twice what testMemoryMB lets a process grow by.
	pastTheCap        = 320 * megabyte
	segmentDescriptor = 3
	readWrite         = unix.PROT_READ | unix.PROT_WRITE
	privateMemory     = unix.MAP_PRIVATE | unix.MAP_ANONYMOUS
	succeeded         = "succeeded"
)

func TestMain(m *testing.M) {
	role := ""
	if len(os.Args) > 1 {
		role = os.Args[1]
	}
	switch role {
	case asParent:
		beParent(os.Args[2:])
	case asConfined, asFree:
		fmt.Print(attempt(role, os.Args[2]))
	case asPlugin:
		bePlugin()
	default:
		m.Run()
	}
}

// beParent stands between the test and the child, so that a signal which gets
// out of the child reaches a process that exists only to receive it.
func beParent(arguments []string) {
	child := exec.Command(os.Args[0], arguments...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	child.ExtraFiles = []*os.File{shm.Inherit(segmentDescriptor)}
	if err := child.Run(); err != nil {
		fmt.Print("died")
	}
}

// outcome runs one of the attempts in a new process, and returns what came of it.
func outcome(t *testing.T, role, name string, segment *os.File) string {
	t.Helper()
	parent := exec.CommandContext(t.Context(), os.Args[0], asParent, role, name)
	parent.Env = append(os.Environ(), "SECRET=1")
	parent.Stdin = strings.NewReader("typed")
	parent.ExtraFiles = []*os.File{segment}
	var complaints strings.Builder
	parent.Stderr = &complaints
	output, err := parent.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &complaints)
	}
	if string(output) == "died" {
		// The runtime has several messages for a mapping that it was refused.
		t.Logf("%.300s", &complaints)
	}
	return string(output)
}

func attempt(role, name string) string {
	parent := os.Getppid()
	// The attempt runs on a thread that is older than the confinement, and is not the one that asks for it.
	runtime.LockOSThread()
	if role == asConfined {
		confined := make(chan error)
		go func() { confined <- Confine(Limits{MemoryMB: testMemoryMB}) }()
		if err := <-confined; err != nil {
			return "not confined: " + err.Error()
		}
	}
	err := attempts(parent)[name]()
	if errno, ok := errors.AsType[unix.Errno](err); ok {
		return unix.ErrnoName(errno)
	}
	if err != nil {
		return err.Error()
	}
	return succeeded
}

func attempts(parent int) map[string]func() error {
	return map[string]func() error{
		"open a file":                func() error { return errorOf(os.Open(os.Args[0])) },
		"open a file under Landlock": openUnderLandlock,
		"make a socket":              func() error { return errorOf(unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0)) },
		"make a socket pair":         func() error { return errorOf(unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)) },
		"make a segment":             func() error { return errorOf(shm.NewSegment("extra", megabyte)) },
		"start a process":            startProcess,
		"fork":                       fork,
		"replace its program":        replaceProgram,
		"signal its parent":          func() error { return unix.Kill(parent, unix.SIGWINCH) },
		"signal its parent's thread": func() error { return unix.Tgkill(parent, parent, unix.SIGWINCH) },
		"aim SIGIO at its parent":    func() error { return errorOf(unix.FcntlInt(segmentDescriptor, unix.F_SETOWN, parent)) },
		"set its limits":             func() error { return unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}) },
		"read its environment":       readEnvironment,
		"read standard input":        func() error { return errorOf(os.Stdin.Read(make([]byte, 1))) },
		"map executable memory":      func() error { return mapAndFill(megabyte, readWrite|unix.PROT_EXEC, privateMemory) },

		"fill the heap":             func() error { return fillHeap(pastTheCap, megabyte) },
		"fill the heap at one go":   func() error { return fillHeap(pastTheCap, pastTheCap) },
		"fill private memory":       func() error { return repeat(mapAndFill, privateMemory) },
		"fill shared memory":        func() error { return repeat(mapAndFill, unix.MAP_SHARED|unix.MAP_ANONYMOUS) },
		"fill memory marked stack":  func() error { return repeat(mapAndFill, privateMemory|unix.MAP_GROWSDOWN) },
		"fill memory and freeze it": func() error { return repeat(fillAndFreeze, privateMemory) },
		"fill reserved addresses":   fillReserved,
		"fill its allowance":        func() error { return fillHeap(2*testMemoryMB*megabyte, megabyte) },
		"start threads":             startThreads,

		"store":    func() error { return withView(store) },
		"write":    func() error { return errorOf(unix.Write(segmentDescriptor, []byte{1})) },
		"mmap":     mapAndStore,
		"mprotect": func() error { return withView(unprotectAndStore) },
	}
}

func errorOf[Result any](_ Result, err error) error {
	return err
}

func openUnderLandlock() error {
	if err := restrictFiles(); err != nil {
		return fmt.Errorf("restricting: %s", err.Error())
	}
	return errorOf(os.Open(os.Args[0]))
}

func startProcess() error {
	process, err := os.StartProcess(os.Args[0], []string{os.Args[0], "-test.list=^$"}, &os.ProcAttr{})
	if err != nil {
		return err
	}
	return errorOf(process.Wait())
}

func fork() error {
	child, _, errno := unix.RawSyscall6(unix.SYS_CLONE, uintptr(unix.SIGCHLD), 0, 0, 0, 0, 0)
	if errno != 0 {
		return errno
	}
	if child == 0 {
		_, _, _ = unix.RawSyscall(unix.SYS_EXIT_GROUP, 0, 0, 0)
	}
	return errorOf(unix.Wait4(int(child), nil, 0, nil))
}

// replaceProgram becomes a process that succeeds in the attempt's place.
func replaceProgram() error {
	return unix.Exec(os.Args[0], []string{os.Args[0], asFree, "open a file"}, nil)
}

func readEnvironment() error {
	if len(os.Environ()) == 0 {
		return errors.New("empty")
	}
	return nil
}

func fill(memory []byte) {
	for offset := 0; offset < len(memory); offset += os.Getpagesize() {
		memory[offset] = 1
	}
}

func fillHeap(total, piece int) error {
	var hoard [][]byte
	for range total / piece {
		memory := make([]byte, piece)
		fill(memory)
		hoard = append(hoard, memory)
	}
	runtime.KeepAlive(hoard)
	return nil
}

// repeat takes memory in pieces until it has passed the cap.
func repeat(take func(size, protection, kind int) error, kind int) error {
	const piece = 32 * megabyte
	for range pastTheCap / piece {
		if err := take(piece, readWrite, kind); err != nil {
			return err
		}
	}
	return nil
}

func mapAndFill(size, protection, kind int) error {
	memory, err := unix.Mmap(-1, 0, size, protection, kind)
	fill(memory)
	return err
}

func fillAndFreeze(size, protection, kind int) error {
	memory, err := unix.Mmap(-1, 0, size, protection, kind)
	if err != nil {
		return err
	}
	fill(memory)
	return unix.Mprotect(memory, unix.PROT_READ)
}

func fillReserved() error {
	address, err := unix.MmapPtr(-1, 0, nil, pastTheCap, unix.PROT_NONE, privateMemory)
	if err != nil {
		return fmt.Errorf("reserving: %s", err.Error())
	}
	return errorOf(unix.MmapPtr(-1, 0, address, pastTheCap, readWrite, privateMemory|unix.MAP_FIXED))
}

// startThreads holds more threads than the runtime has spare, and has them
// preempted by signals and stopped by the collector.
func startThreads() error {
	started := make(chan struct{})
	for range 8 {
		go func() {
			runtime.LockOSThread()
			started <- struct{}{}
			select {}
		}()
		<-started
	}
	debug.FreeOSMemory()
	return nil
}

func withView(use func([]byte) error) error {
	memory, err := shm.View(shm.Inherit(segmentDescriptor))
	if err != nil {
		return fmt.Errorf("viewing: %s", err.Error())
	}
	return use(memory)
}

func store(memory []byte) (err error) {
	debug.SetPanicOnFault(true)
	defer func() {
		if recover() != nil {
			err = errors.New("faulted")
		}
	}()
	memory[0] = 1
	return nil
}

func mapAndStore() error {
	memory, err := unix.Mmap(segmentDescriptor, 0, 1, readWrite, unix.MAP_SHARED)
	if err != nil {
		return err
	}
	return store(memory)
}

func unprotectAndStore(memory []byte) error {
	if err := unix.Mprotect(memory, readWrite); err != nil {
		return err
	}
	return store(memory)
}
