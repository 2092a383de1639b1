package sandbox

import (
	"os"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// newSegment returns a segment and a mapping of it, made by shm.Claim or shm.View.
func newSegment(t *testing.T, open func(*os.File) ([]byte, error)) (*os.File, []byte) {
	t.Helper()
	segment, err := shm.NewSegment("world", megabyte)
	if err != nil {
		t.Fatal(err)
	}
	memory, err := open(segment)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		shm.Unmap(memory)
		_ = segment.Close()
	})
	return segment, memory
}

func TestConfinedProcessCannot(t *testing.T) {
	segment, _ := newSegment(t, shm.Claim)
	for _, test := range []struct{ attempt, want string }{
		{"open a file", "EPERM"},
		{"make a socket", "EPERM"},
		{"make a socket pair", "EPERM"},
		{"make a segment", "EPERM"},
		{"start a process", "EPERM"},
		{"fork", "EPERM"},
		{"replace its program", "EPERM"},
		{"signal its parent", "EPERM"},
		{"signal its parent's thread", "EPERM"},
		{"aim SIGIO at its parent", "EPERM"},
		{"set its limits", "EPERM"},
		{"read its environment", "empty"},
		{"read standard input", "EOF"},
		{"map executable memory", "EPERM"},
		{"fill the heap", "died"},
		{"fill the heap at one go", "died"},
		{"fill private memory", "ENOMEM"},
		{"fill shared memory", "EPERM"},
		{"fill memory marked stack", "EPERM"},
		{"fill memory and freeze it", "EPERM"},
		{"fill reserved addresses", "EPERM"},
	} {
		t.Run(test.attempt, func(t *testing.T) {
			if got := outcome(t, asFree, test.attempt, segment); got != succeeded {
				t.Errorf("unconfined: got %q, want %q", got, succeeded)
			}
			if got := outcome(t, asConfined, test.attempt, segment); got != test.want {
				t.Errorf("confined: got %q, want %q", got, test.want)
			}
		})
	}
}

func TestLandlockRefusesFilesWithoutTheFilter(t *testing.T) {
	if Probe().Landlock == 0 {
		t.Skip("this kernel has no Landlock")
	}
	segment, _ := newSegment(t, shm.Claim)
	if got := outcome(t, asFree, "open a file under Landlock", segment); got != "EACCES" {
		t.Errorf("got %q, want EACCES", got)
	}
}

func TestConfinedProcessCan(t *testing.T) {
	segment, _ := newSegment(t, shm.Claim)
	for _, attempt := range []string{"fill its allowance", "start threads"} {
		t.Run(attempt, func(t *testing.T) {
			if got := outcome(t, asConfined, attempt, segment); got != succeeded {
				t.Errorf("got %q, want %q", got, succeeded)
			}
		})
	}
}

func TestConfinedProcessCannotChangeTheWorldBy(t *testing.T) {
	for _, test := range []struct{ attempt, want string }{
		{"store", "faulted"},
		{"write", "EPERM"},
		{"mmap", "EPERM"},
		{"mprotect", "EACCES"},
	} {
		t.Run(test.attempt, func(t *testing.T) {
			segment, world := newSegment(t, shm.Claim)
			if got := outcome(t, asConfined, test.attempt, segment); got != test.want || world[0] != 0 {
				t.Errorf("got %q and a first byte of %d, want %q and 0", got, world[0], test.want)
			}
		})
	}
}

// The same attempts work on a segment that nobody has claimed, so it is the
// seal that stops them. Two of them end in the store that faults above.
func TestUnsealedSegmentCanBeChangedBy(t *testing.T) {
	for _, attempt := range []string{"write", "mmap", "mprotect"} {
		t.Run(attempt, func(t *testing.T) {
			segment, memory := newSegment(t, shm.View)
			if got := outcome(t, asConfined, attempt, segment); got != succeeded || memory[0] != 1 {
				t.Errorf("got %q and a first byte of %d, want %q and 1", got, memory[0], succeeded)
			}
		})
	}
}

func TestHeadroomIsThreeAndAHalfTimesTheSoftLimitPlusSlack(t *testing.T) {
	if got := (Limits{MemoryMB: 512}).headroom() / megabyte; got != 1856 {
		t.Errorf("got %d MB, want 1856", got)
	}
}

func TestLimitOutOfRangeIsRefused(t *testing.T) {
	for _, memoryMB := range []int{-1, 0, maxMemoryMB + 1} {
		if err := Confine(Limits{MemoryMB: memoryMB}); err == nil || !strings.Contains(err.Error(), "from 1 to 16777216") {
			t.Errorf("%d MB: got %v, want the accepted range", memoryMB, err)
		}
	}
}

func TestProbeFindsSeccomp(t *testing.T) {
	if support := Probe(); !support.Seccomp {
		t.Errorf("got %+v on a kernel where Confine works", support)
	}
}
