package sandbox

import (
	"encoding/binary"
	"testing"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// verdict runs the policy on one call in an interpreter, which reads words big-endian.
func verdict(t *testing.T, architecture, call uint32, arguments ...uint64) uint32 {
	t.Helper()
	const pid, headroom = 41, 5 << 30
	machine, err := bpf.NewVM(compile(unix.AUDIT_ARCH_X86_64, policy(pid, headroom)))
	if err != nil {
		t.Fatal(err)
	}
	data := make([]byte, lowWord(6))
	binary.BigEndian.PutUint32(data[numberOffset:], call)
	binary.BigEndian.PutUint32(data[architectureOffset:], architecture)
	for index, argument := range arguments {
		binary.BigEndian.PutUint32(data[lowWord(uint32(index)):], uint32(argument))
		binary.BigEndian.PutUint32(data[highWord(uint32(index)):], uint32(argument>>32))
	}
	result, err := machine.Run(data)
	if err != nil {
		t.Fatal(err)
	}
	return uint32(result)
}

func TestPolicyJudgesArguments(t *testing.T) {
	const (
		allowed = unix.SECCOMP_RET_ALLOW
		refused = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
		thread  = unix.CLONE_THREAD | unix.CLONE_VM | unix.CLONE_SIGHAND | unix.CLONE_FS | unix.CLONE_FILES
		x32     = 1 << 30
	)
	for _, test := range []struct {
		name      string
		call      uint32
		arguments []uint64
		want      uint32
	}{
		{"a signal to itself", unix.SYS_TGKILL, []uint64{41}, allowed},
		{"a signal to another", unix.SYS_TGKILL, []uint64{40}, refused},
		{"a thread", unix.SYS_CLONE, []uint64{thread}, allowed},
		{"a thread in a new namespace", unix.SYS_CLONE, []uint64{thread | unix.CLONE_NEWNET}, refused},
		{"clone3", unix.SYS_CLONE3, nil, unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
		{"a new connection", unix.SYS_ACCEPT4, nil, unix.SECCOMP_RET_ERRNO | uint32(unix.EAGAIN)},
		{"sending to an address", unix.SYS_SENDTO, []uint64{3, 0, 0, 0, 1 << 32}, refused},
		{"mapping under 4 GB", unix.SYS_MMAP, []uint64{0, 3 << 30, readWrite, privateMemory}, allowed},
		{"mapping the headroom", unix.SYS_MMAP, []uint64{0, 5 << 30, readWrite, privateMemory}, allowed},
		{"mapping a byte more", unix.SYS_MMAP, []uint64{0, 5<<30 + 1, readWrite, privateMemory}, refused},
		{"mapping 8 GB", unix.SYS_MMAP, []uint64{0, 8 << 30, readWrite, privateMemory}, refused},
		{"mapping huge pages", unix.SYS_MMAP, []uint64{0, 1, readWrite, privateMemory | unix.MAP_HUGETLB}, refused},
		{"mapping a segment as code", unix.SYS_MMAP, []uint64{0, 1, unix.PROT_READ | unix.PROT_EXEC, unix.MAP_SHARED}, refused},
		{"punching a hole", unix.SYS_MADVISE, []uint64{0, 1, unix.MADV_REMOVE}, refused},
		{"an allowed call under its x32 number", x32 | unix.SYS_READ, nil, refused},
	} {
		if got := verdict(t, unix.AUDIT_ARCH_X86_64, test.call, test.arguments...); got != test.want {
			t.Errorf("%s: got verdict %#x, want %#x", test.name, got, test.want)
		}
	}
}

func TestCallOfAnotherArchitectureKills(t *testing.T) {
	if got := verdict(t, unix.AUDIT_ARCH_I386, unix.SYS_READ); got != unix.SECCOMP_RET_KILL_PROCESS {
		t.Errorf("got verdict %#x", got)
	}
}
