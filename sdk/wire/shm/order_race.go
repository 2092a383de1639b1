//go:build race

package shm

import "sync/atomic"

var order atomic.Uint32

// noteOrder tells the race detector, which does not follow shared memory, that a
// message orders its sender and its receiver when both are in one process.
func noteOrder() {
	order.Add(1)
}
