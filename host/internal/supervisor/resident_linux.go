package supervisor

import (
	"bytes"
	"fmt"
	"os"
)

// ResidentBytes returns a process's resident set, shared memory included, or 0 if it has gone.
func ResidentBytes(pid int) int64 {
	statistics, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if err != nil {
		return 0
	}
	var size, resident int64
	if _, err := fmt.Fscan(bytes.NewReader(statistics), &size, &resident); err != nil {
		return 0
	}
	return resident * int64(os.Getpagesize())
}
