package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

// childPIDs lists this process's children, those that are dead but not yet reaped included.
func childPIDs() (pids []int) {
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(text)) {
			if pid, err := strconv.Atoi(word); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func programOf(pid int) string {
	path, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid))
	return filepath.Base(path)
}

// add counts a process in. One that ends meanwhile counts for nothing, and so does what a sandbox hides.
func (f *footprint) add(pid int) {
	descriptors, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	mappings, _ := os.ReadFile(fmt.Sprintf("/proc/%d/maps", pid))
	f.megabytes += int(supervisor.ResidentBytes(pid) >> 20)
	f.descriptors += len(descriptors)
	f.mappings += bytes.Count(mappings, []byte("\n"))
}
