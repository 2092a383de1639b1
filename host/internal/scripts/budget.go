package scripts

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	// meterAfter is how long a pass runs before the kernel is first asked about
	// it. Most passes are over by then and cost no system call; a longer one
	// gets this much for free.
	meterAfter = 2 * time.Millisecond
	// meterEvery is the longest gap between two readings.
	meterEvery = 10 * time.Millisecond
	// cpuGrace is the CPU time that a process has to notice the interrupt. It
	// must cover a garbage collection of a full heap.
	cpuGrace = time.Second
	// A thread that neither runs nor waits for a core is stalled: frozen, or
	// waiting on a plugin. After stallLimit beyond its budget it is interrupted,
	// and after stallGrace more it is killed.
	stallLimit = time.Second
	stallGrace = time.Second
	// collectingLimit is how much standing still is excused in one budget because
	// the process's other threads were at work, as they are in a collection.
	collectingLimit = 20 * time.Second
	// longestGap is the most that one gap between readings counts for. A longer
	// one means that the host itself was suspended.
	longestGap = 250 * time.Millisecond
)

// spending is what a pass has used since its budget was last fresh.
type spending struct {
	cpu, stall, collecting, wall time.Duration
}

// add counts the gap between two readings of the Lua thread.
func (s *spending) add(gap time.Duration, before, after supervisor.ThreadTimes) {
	running := after.Running - before.Running
	still := min(gap, longestGap) - min(running+after.Queued-before.Queued, longestGap)
	// On a busy machine the collector gets only part of a core, so any real share of the gap counts.
	if others := after.Others - before.Others; still > 0 && others > still/10 && s.collecting < collectingLimit {
		s.collecting += still
		still = 0
	}
	s.cpu += running
	s.stall += still
}

// budget holds one pass to its CPU time. It reads the Lua thread's clock from
// the kernel, so it needs no help from the process, and a busy machine slows a
// pass without using up its budget.
type budget struct {
	child  *supervisor.Child
	thread int
	limit  time.Duration

	// metering is set from the first reading on; read and times are the latest.
	metering bool
	read     time.Time
	times    supervisor.ThreadTimes
	spent    spending
	// interrupted is set once the flag is up; atInterrupt is what was spent by then.
	interrupted bool
	atInterrupt spending
	blamed      []uint32
}

func newBudget(child *supervisor.Child, thread int, limit time.Duration) budget {
	child.Link().Signals()[protocol.SignalInterrupt].Store(0)
	return budget{child: child, thread: thread, limit: limit, read: time.Now()}
}

// patience is how long after one reading the next is due.
func (b *budget) patience() time.Duration {
	if !b.metering {
		return meterAfter
	}
	if b.interrupted {
		return meterEvery
	}
	return min(max(b.limit-b.spent.cpu, time.Millisecond), meterEvery)
}

// excuse keeps time that the host spent on the process's behalf from counting as a stall.
func (b *budget) excuse(served time.Duration) {
	if b.metering {
		b.spent.stall -= min(served, longestGap)
	}
}

func (b *budget) measure() {
	times, err := b.child.ThreadTimes(b.thread)
	if err != nil {
		// The thread has gone. If its process has not, the time counts as a stall.
		times = b.times
	}
	gap := time.Since(b.read)
	b.spent.wall += gap
	if b.metering {
		stalled := b.spent.stall
		if b.spent.add(gap, b.times, times); b.spent.stall-stalled > min(gap, longestGap)/2 && b.child.Held() {
			b.spent.stall = stalled
		}
	}
	b.metering = true
	b.read = b.read.Add(gap)
	b.times = times
}

// enforce raises the interrupt when the budget is spent, and returns an error
// when the process must be killed for ignoring it.
func (b *budget) enforce() error {
	if time.Since(b.read) < b.patience() {
		return nil
	}
	b.measure()
	switch {
	case !b.interrupted:
		if b.spent.cpu >= b.limit || b.spent.stall >= b.limit+stallLimit {
			b.interrupted = true
			b.atInterrupt = b.spent
			b.child.Link().Signals()[protocol.SignalInterrupt].Store(1)
		}
	case b.spent.cpu-b.atInterrupt.cpu > cpuGrace:
		return fmt.Errorf("it was killed after %d ms of CPU time, having ignored its budget of %d ms", b.spent.cpu.Milliseconds(), b.limit.Milliseconds())
	case b.spent.stall-b.atInterrupt.stall > stallGrace:
		return fmt.Errorf("it was killed after it had stood still for %d ms", b.spent.stall.Milliseconds())
	}
	return nil
}

// renew returns what was spent and starts a fresh budget. Each of a group's
// scripts can earn the pass one, and so can the engine's own work, as script 0.
func (b *budget) renew(script uint32, scripts int) (spending, error) {
	if !b.interrupted || int(script) > scripts || slices.Contains(b.blamed, script) {
		return spending{}, errors.New("it asked for a fresh budget that it had no right to")
	}
	b.measure()
	spent := b.spent
	b.blamed = append(b.blamed, script)
	b.spent = spending{}
	b.interrupted = false
	b.child.Link().Signals()[protocol.SignalInterrupt].Store(0)
	return spent, nil
}
