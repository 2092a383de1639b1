package supervisor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// Program is an executable file as it was when it was opened. It can be started
// again after a build has replaced or removed it.
type Program struct {
	Path string

	file *os.File
	info fs.FileInfo
}

// OpenProgram holds on to the file at a path.
func OpenProgram(path string) (*Program, error) {
	// With O_PATH the file need not be readable, and a named pipe does not block.
	file, err := os.OpenFile(path, unix.O_PATH, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no such file as %s", path)
	}
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && (!info.Mode().IsRegular() || info.Mode()&0o111 == 0) {
		err = fmt.Errorf("%s is not a plugin: it is not an executable file", path)
	}
	if err != nil {
		closeQuietly(file)
		return nil, err
	}
	return &Program{Path: path, file: file, info: info}, nil
}

// Close lets go of the file.
func (p *Program) Close() {
	closeQuietly(p.file)
}

// Info describes the file as it was when it was opened.
func (p *Program) Info() fs.FileInfo {
	return p.info
}

// SameBuild reports whether two descriptions are of one file with one content. Either may be nil.
func SameBuild(a, b fs.FileInfo) bool {
	return a != nil && b != nil && os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// location returns a path by which the file can be run now.
func (p *Program) location() string {
	if now, err := os.Stat(p.Path); err == nil && os.SameFile(now, p.info) {
		return p.Path
	}
	return fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), p.file.Fd())
}

// capMemory has the kernel refuse the child writable memory past its cap. Shared segments do not count.
func (c *Child) capMemory() error {
	if c.spec.MemoryMB == 0 {
		return nil
	}
	var limit unix.Rlimit
	if err := unix.Prlimit(c.PID(), unix.RLIMIT_DATA, nil, &limit); err != nil {
		return fmt.Errorf("capping its memory: %w", err)
	}
	most := min(uint64(c.spec.MemoryMB)<<20, limit.Cur)
	if err := unix.Prlimit(c.PID(), unix.RLIMIT_DATA, &unix.Rlimit{Cur: most, Max: most}, nil); err != nil {
		return fmt.Errorf("capping its memory: %w", err)
	}
	return nil
}
