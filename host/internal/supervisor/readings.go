package supervisor

import (
	"os"
	"time"
)

// Reading is what the host, a slot or a group has used so far, over all its processes.
type Reading struct {
	Name string
	Kind Kind
	// PID is 0 while it has no process.
	PID int
	// CPU is the kernel's figure. Waited is how long the host has waited for it, or on the host's own row for all of them.
	CPU, Waited   time.Duration
	Restarts      int
	MemoryLimitMB int
}

// Readings replaces a list with the host's reading, each child's and
// any outsider's. It costs one system call for each and reads no file.
func (s *Supervisor) Readings(readings []Reading) []Reading {
	own, _ := cpuTime(os.Getpid())
	readings = append(readings[:0], Reading{Name: "host", Kind: KindHost, PID: os.Getpid(), CPU: own})
	for _, account := range s.accounts {
		child := account.latest
		reading := Reading{Name: account.name, Kind: account.kind, Restarts: account.restarts, MemoryLimitMB: child.spec.MemoryMB}
		if !child.Exited() {
			if cpu, err := cpuTime(child.PID()); err == nil {
				reading.PID, child.usage.CPU = child.PID(), cpu
			}
		}
		reading.CPU, reading.Waited = account.earlier.CPU+child.usage.CPU, account.blocked+child.blocked
		readings[0].Waited += reading.Waited
		readings = append(readings, reading)
	}
	if s.Outsider != nil {
		readings = append(readings, s.Outsider())
	}
	return readings
}
