package group

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// OwnThread gives the calling goroutine its thread for good, so that the
// thread's CPU time is the goroutine's, and returns the kernel's id for it.
func OwnThread() int {
	runtime.LockOSThread()
	return unix.Gettid()
}
