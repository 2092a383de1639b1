package shm

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// NewSegment makes a region of zeros whose size can never change, so a reader
// cannot be faulted by a writer that shrinks it. Only the pages that are
// touched use memory. The name shows in /proc/PID/maps.
func NewSegment(name string, size int) (*os.File, error) {
	descriptor, err := unix.MemfdCreate("bulkhead-"+name, unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, fmt.Errorf("creating shared memory: %w", err)
	}
	segment := os.NewFile(uintptr(descriptor), name)
	if err = segment.Truncate(int64(size)); err == nil {
		err = seal(segment, unix.F_SEAL_SHRINK|unix.F_SEAL_GROW)
	}
	if err != nil {
		closeAll(segment)
		return nil, fmt.Errorf("sizing shared memory: %w", err)
	}
	return segment, nil
}

// Claim maps a segment for its one writer. From then on the kernel refuses
// every other way of writing to it, whoever holds a descriptor.
func Claim(segment *os.File) ([]byte, error) {
	memory, err := mapSegment(segment, unix.PROT_READ|unix.PROT_WRITE)
	if err != nil {
		return nil, err
	}
	if err := seal(segment, unix.F_SEAL_FUTURE_WRITE); err != nil {
		Unmap(memory)
		return nil, fmt.Errorf("sealing shared memory: %w", err)
	}
	return memory, nil
}

// View maps a segment for reading.
func View(segment *os.File) ([]byte, error) {
	return mapSegment(segment, unix.PROT_READ)
}

// Unmap releases what Claim or View returned. Any later use of it faults.
func Unmap(memory []byte) {
	_ = unix.Munmap(memory) // It fails only on memory that is not mapped.
}

func mapSegment(segment *os.File, protection int) ([]byte, error) {
	var status unix.Stat_t
	if err := unix.Fstat(int(segment.Fd()), &status); err != nil {
		return nil, fmt.Errorf("measuring shared memory: %w", err)
	}
	memory, err := unix.Mmap(int(segment.Fd()), 0, int(status.Size), protection, unix.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("mapping shared memory: %w", err)
	}
	return memory, nil
}

func seal(segment *os.File, seals int) error {
	_, err := unix.FcntlInt(segment.Fd(), unix.F_ADD_SEALS, seals)
	return err
}
