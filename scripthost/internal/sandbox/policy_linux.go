package sandbox

import (
	"slices"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// adviseGuard is MADV_GUARD_INSTALL, with which glibc 2.42 and later guard a thread's stack.
const adviseGuard = 102

// policy is every system call that a confined process may make. The rest fail
// with EPERM rather than killing it, since the Go runtime and glibc try calls
// that they can do without.
func policy(pid int, headroom uint64) []rule {
	return slices.Concat(descriptorRules(), threadRules(pid), clockRules(), mappingRules(headroom), upkeepRules())
}

func allowAll(calls ...uint32) []rule {
	rules := make([]rule, len(calls))
	for index, call := range calls {
		rules[index] = allow(call)
	}
	return rules
}

// allowWhen allows a call whose argument has one of the values.
func allowWhen(call, argument uint32, values ...uint32) []rule {
	rules := make([]rule, len(values))
	for index, value := range values {
		rules[index] = allow(call, is(argument, value))
	}
	return rules
}

// descriptorRules lets the process use the descriptors that it has or is sent, and make none.
func descriptorRules() []rule {
	const command, address = 1, 4
	return slices.Concat(
		allowAll(unix.SYS_READ, unix.SYS_WRITE, unix.SYS_WRITEV, unix.SYS_RECVFROM, unix.SYS_RECVMSG,
			unix.SYS_PPOLL, unix.SYS_EPOLL_PWAIT, unix.SYS_EPOLL_CTL, unix.SYS_FSTAT, unix.SYS_CLOSE),
		// F_SETOWN is left out because it aims SIGIO at any process.
		allowWhen(unix.SYS_FCNTL, command, unix.F_GETFL, unix.F_GETFD, unix.F_SETFD, unix.F_ADD_SEALS, unix.F_GET_SEALS),
		[]rule{
			allow(unix.SYS_SENDTO, is(address, 0), word(highWord(address), bpf.JumpEqual, 0)),
			// go-plugin is still listening, and any other error would stop its server.
			answer(unix.SYS_ACCEPT4, unix.EAGAIN),
		})
}

// threadRules lets the process start, signal and end its own threads, and no process.
func threadRules(pid int) []rule {
	const (
		thread = unix.CLONE_THREAD | unix.CLONE_VM | unix.CLONE_SIGHAND | unix.CLONE_FS | unix.CLONE_FILES
		extras = unix.CLONE_SYSVSEM | unix.CLONE_SETTLS | unix.CLONE_PARENT_SETTID | unix.CLONE_CHILD_CLEARTID
	)
	return append(
		allowAll(unix.SYS_SCHED_YIELD, unix.SYS_FUTEX, unix.SYS_GETPID, unix.SYS_GETTID, unix.SYS_SCHED_GETAFFINITY,
			unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_SIGALTSTACK,
			unix.SYS_RSEQ, unix.SYS_SET_ROBUST_LIST, unix.SYS_RESTART_SYSCALL, unix.SYS_EXIT, unix.SYS_EXIT_GROUP),
		allow(unix.SYS_TGKILL, is(0, uint32(pid))),
		allow(unix.SYS_CLONE, flags(0, thread, extras)),
		// A filter cannot read clone3's flags. On ENOSYS glibc falls back to clone.
		answer(unix.SYS_CLONE3, unix.ENOSYS))
}

func clockRules() []rule {
	return allowAll(unix.SYS_CLOCK_GETTIME, unix.SYS_GETTIMEOFDAY, unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP,
		unix.SYS_GETRANDOM)
}

// mappingRules allows segments, and only those kinds of memory that RLIMIT_DATA
// counts: not shared and anonymous, not growing down. Nothing is executable.
func mappingRules(headroom uint64) []rule {
	const (
		length, protection, kind = 1, 2, 3
		readWrite                = unix.PROT_READ | unix.PROT_WRITE
	)
	private := flags(kind, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS, unix.MAP_FIXED|unix.MAP_NORESERVE|unix.MAP_STACK)
	high, low := uint32(headroom>>32), uint32(headroom)
	return []rule{
		allow(unix.SYS_MMAP, is(kind, unix.MAP_SHARED), flags(protection, unix.PROT_READ, unix.PROT_WRITE)),
		allow(unix.SYS_MMAP, private, is(protection, unix.PROT_NONE)),
		// The Go heap grows by mapping over addresses that it has reserved, and the
		// kernel refuses that only once the limit is already passed. So one such
		// mapping could be of any size, unless its length is bounded here.
		allow(unix.SYS_MMAP, private, is(protection, readWrite), word(highWord(length), bpf.JumpLessThan, high)),
		allow(unix.SYS_MMAP, private, is(protection, readWrite), word(highWord(length), bpf.JumpEqual, high),
			word(lowWord(length), bpf.JumpLessOrEqual, low)),
		// Memory made read-only would keep its pages and stop being counted.
		allow(unix.SYS_MPROTECT, is(protection, readWrite)),
	}
}

// upkeepRules lets the allocators of Go and glibc manage what they have mapped.
func upkeepRules() []rule {
	const advice = 2
	return append(allowAll(unix.SYS_MUNMAP, unix.SYS_BRK),
		allowWhen(unix.SYS_MADVISE, advice, unix.MADV_DONTNEED, unix.MADV_FREE,
			unix.MADV_HUGEPAGE, unix.MADV_NOHUGEPAGE, unix.MADV_COLLAPSE, adviseGuard)...)
}
