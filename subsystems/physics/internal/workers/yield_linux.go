package workers

import "golang.org/x/sys/unix"

func yieldToKernel() {
	_, _ = unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0)
}
