// Package sandbox takes away from a script process everything that Lua has no
// use for: files, sockets, other processes and unbounded memory. The kernel
// enforces it, so it holds even for native code, and none of it needs root.
package sandbox

import "fmt"

const (
	megabyte = 1 << 20
	// slack covers what the Go runtime needs whatever scripts do: thread
	// stacks, collector metadata and gRPC's buffers.
	slack = 64 * megabyte
	// maxMemoryMB keeps the arithmetic on limits far from overflow.
	maxMemoryMB = 1 << 24
)

// Limits is what a confined process may use.
type Limits struct {
	// MemoryMB is the group's soft memory limit. The hard one is set above it.
	MemoryMB int
}

func (l Limits) check() error {
	if l.MemoryMB < 1 || l.MemoryMB > maxMemoryMB {
		return fmt.Errorf("a memory limit of %d MB is out of range: it must be from 1 to %d", l.MemoryMB, maxMemoryMB)
	}
	return nil
}

// headroom is how many bytes the process may grow by. It is 3.5 times the soft
// limit because an array that grows holds its old and new copies at once, and
// the heap keeps the addresses of earlier ones. With less, the kernel would
// kill a process that the soft limit could still have saved.
func (l Limits) headroom() uint64 {
	return uint64(l.MemoryMB)*megabyte*7/2 + slack
}

// Support is what the running kernel offers.
type Support struct {
	// Seccomp is whether system calls can be filtered. [Confine] fails without it.
	Seccomp bool
	// Landlock is the version of Landlock's ABI, or 0 where there is none.
	Landlock int
}
