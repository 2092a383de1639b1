// Package workers shares loops out among threads, cheaply enough to do so
// hundreds of times in a tick.
package workers

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// spinsPerYield is about a microsecond of polling. Without the yield, a thread
	// that shares a core would starve the one that it is waiting for.
	spinsPerYield = 1000
	// yieldsBeforeParking bounds the polling through a long serial stage.
	yieldsBeforeParking = 500
	// blocksPerThread trades the cost of claiming a block against uneven shares.
	blocksPerThread = 4
)

// A Job does items begin to end-1 of a loop. No two calls that overlap in time
// have the same worker, which is below the pool's Size.
type Job func(begin, end, worker int)

// Pool is a set of threads. The goroutine that calls Run is one of them, and
// finishes the loop alone if the others are slow to come. Only one goroutine may
// use a Pool at a time.
type Pool struct {
	shares  []share
	wake    []chan struct{}
	stopped sync.WaitGroup
	_       [64]byte

	// A worker reads job only while it holds a claim, and Run does not
	// return until every claim is done, so it cannot change under it.
	job     Job
	resting atomic.Bool
	_       [64]byte

	unfinished atomic.Int64
	_          [64]byte
}

// A share is the part of a loop that one thread starts on, and others may steal
// from. A thread gets the same part each time, so the data is still in its cache.
type share struct {
	span   atomic.Uint64 // the next item in the low half, the end in the high half
	block  atomic.Uint64
	parked atomic.Bool
	_      [104]byte
}

// New returns a pool of size threads, the caller's included.
func New(size int) *Pool {
	p := &Pool{shares: make([]share, size), wake: make([]chan struct{}, size)}
	p.resting.Store(true)
	for worker := 1; worker < size; worker++ {
		p.wake[worker] = make(chan struct{}, 1)
		p.stopped.Go(func() { p.serve(worker) })
	}
	return p
}

// Size returns the number of threads.
func (p *Pool) Size() int {
	return len(p.shares)
}

// Run calls job on blocks that together cover 0 to count-1, and returns when all
// are done. grain is the fewest items that are worth another thread's while.
func (p *Pool) Run(count, grain int, job Job) {
	threads := min(len(p.shares), count/grain)
	if threads <= 1 {
		if count > 0 {
			job(0, count, 0)
		}
		return
	}
	p.job = job
	p.unfinished.Store(int64(count))
	p.resting.Store(false)
	block := uint64(max(grain, count/(threads*blocksPerThread)+1))
	for worker := range threads {
		own := &p.shares[worker]
		own.block.Store(block)
		own.span.Store(uint64(count*worker/threads) | uint64(count*(worker+1)/threads)<<32)
		if own.parked.Load() && own.parked.Swap(false) {
			p.wake[worker] <- struct{}{}
		}
	}
	p.work(0)
	for spins := 1; p.unfinished.Load() != 0; spins++ {
		if spins%spinsPerYield == 0 {
			yield()
		}
	}
}

// Rest parks the other threads until the next Run.
func (p *Pool) Rest() {
	p.resting.Store(true)
}

// Close ends the other threads. The pool must not be used afterwards.
func (p *Pool) Close() {
	p.Rest()
	for _, wake := range p.wake[1:] {
		close(wake)
	}
	p.stopped.Wait()
}

func (p *Pool) serve(worker int) {
	own := &p.shares[worker]
	for {
		for p.await(own) {
			p.work(worker)
		}
		// A loop published just before this store is not lost: its caller steals it.
		own.parked.Store(true)
		if _, open := <-p.wake[worker]; !open {
			return
		}
	}
}

// await polls a share, and reports whether work came before it was time to park.
func (p *Pool) await(own *share) bool {
	for range yieldsBeforeParking {
		for range spinsPerYield {
			if span := own.span.Load(); uint32(span) < uint32(span>>32) {
				return true
			}
		}
		if p.resting.Load() {
			break
		}
		yield()
	}
	return false
}

// work empties the worker's own share, and then each of the others.
func (p *Pool) work(worker int) {
	var done uint64
	for offset := range p.shares {
		from := &p.shares[(worker+offset)%len(p.shares)]
		for {
			span := from.span.Load()
			begin, limit := span&(1<<32-1), span>>32
			if begin >= limit {
				break
			}
			size := min(from.block.Load(), limit-begin)
			if from.span.CompareAndSwap(span, span+size) {
				p.job(int(begin), int(begin+size), worker)
				done += size
			}
		}
	}
	p.unfinished.Add(-int64(done))
}

// yield offers the core to other goroutines and then to other processes.
func yield() {
	runtime.Gosched()
	yieldToKernel()
}
