package sandbox

import (
	"fmt"
	"math"
	"runtime"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// Offsets into the kernel's struct seccomp_data, which a filter reads in words
// of 32 bits. Both supported processors put an argument's low word first.
const (
	numberOffset       = 0
	architectureOffset = 4
	argumentsOffset    = 16
)

// A rule gives its verdict on a system call if all its conditions hold.
type rule struct {
	verdict    uint32
	conditions []condition
}

// A condition compares the masked bits of one word with a value.
type condition struct {
	offset uint32
	mask   uint32
	test   bpf.JumpTest
	value  uint32
}

func allow(call uint32, conditions ...condition) rule {
	return rule{unix.SECCOMP_RET_ALLOW, append([]condition{word(numberOffset, bpf.JumpEqual, call)}, conditions...)}
}

func answer(call uint32, errno unix.Errno) rule {
	return rule{unix.SECCOMP_RET_ERRNO | uint32(errno), []condition{word(numberOffset, bpf.JumpEqual, call)}}
}

func word(offset uint32, test bpf.JumpTest, value uint32) condition {
	return condition{offset, math.MaxUint32, test, value}
}

func lowWord(argument uint32) uint32 {
	return argumentsOffset + 8*argument
}

func highWord(argument uint32) uint32 {
	return lowWord(argument) + 4
}

// is holds when an argument of C's type int has the value.
func is(argument, value uint32) condition {
	return word(lowWord(argument), bpf.JumpEqual, value)
}

// flags holds when an argument has all the required bits, and beside them only optional ones.
func flags(argument, required, optional uint32) condition {
	return condition{lowWord(argument), ^optional, bpf.JumpEqual, required}
}

// compile turns rules into a program in which the first that matches decides.
// Every condition loads its own word, so none can see what another left behind.
func compile(architecture uint32, rules []rule) []bpf.Instruction {
	foreign := rule{unix.SECCOMP_RET_KILL_PROCESS, []condition{word(architectureOffset, bpf.JumpNotEqual, architecture)}}
	otherwise := rule{verdict: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)}
	program := foreign.appendTo(nil)
	for _, rule := range rules {
		program = rule.appendTo(program)
	}
	return otherwise.appendTo(program)
}

func (r rule) appendTo(program []bpf.Instruction) []bpf.Instruction {
	const instructionsPerCondition = 3
	for index, condition := range r.conditions {
		pastVerdict := (len(r.conditions)-1-index)*instructionsPerCondition + 1
		program = append(program,
			bpf.LoadAbsolute{Off: condition.offset, Size: 4},
			bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: condition.mask},
			bpf.JumpIf{Cond: condition.test, Val: condition.value, SkipFalse: uint8(pastVerdict)})
	}
	return append(program, bpf.RetConstant{Val: r.verdict})
}

func nativeArchitecture() (uint32, error) {
	switch runtime.GOARCH {
	case "amd64":
		return unix.AUDIT_ARCH_X86_64, nil
	case "arm64":
		return unix.AUDIT_ARCH_AARCH64, nil
	}
	return 0, fmt.Errorf("there is no filter for %s, only for amd64 and arm64", runtime.GOARCH)
}

// canFilter asks the kernel whether it knows the newest verdict that compile uses.
func canFilter() bool {
	verdict := uint32(unix.SECCOMP_RET_KILL_PROCESS)
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&verdict)))
	return errno == 0
}

// install puts every thread under the rules, and under no_new_privs.
func install(rules []rule) error {
	architecture, err := nativeArchitecture()
	if err != nil {
		return err
	}
	assembled, err := bpf.Assemble(compile(architecture, rules))
	if err != nil {
		return err
	}
	instructions := make([]unix.SockFilter, len(assembled))
	for index, raw := range assembled {
		instructions[index] = unix.SockFilter{Code: raw.Op, Jt: raw.Jt, Jf: raw.Jf, K: raw.K}
	}
	program := unix.SockFprog{Len: uint16(len(instructions)), Filter: &instructions[0]}

	// no_new_privs belongs to a thread. The kernel copies it to the others with the filter.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	straggler, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
		unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	if straggler != 0 {
		return fmt.Errorf("thread %d has a filter of its own", straggler)
	}
	return nil
}
