package vm

import (
	"fmt"
	"sync/atomic"
	"time"

	lua "github.com/yuin/gopher-lua"

	heap "github.com/bulkhead-engine/bulkhead/scripthost/internal/memory"
)

const (
	// largestUnlimited bounds one allocation in a state that has no limit.
	largestUnlimited = 512 * heap.Megabyte
	// A request is large from this share of the limit up. Smaller ones are added
	// together until they reach it, so that most never read the heap's size.
	largeShare = 16
	// maxRefusals is how often one script may find the heap full without
	// letting go. Each time costs a collection, which its neighbours wait for.
	maxRefusals = 5
	// forgiveAfter is how many passes with no refusal start the counts again.
	forgiveAfter = 1000
)

// Keepers are the scripts that share a state, as its memory limit sees them.
type Keepers interface {
	// Declare gives a census the roots of what each script keeps.
	Declare(census *Census)
	// Running returns the script whose code is running, or Nobody.
	Running() Keeper
	// Stop ends a script for good and lets go of all that it keeps.
	Stop(keeper Keeper, reason string)
	// Excuse says that the running script has just waited for a pause that another caused.
	Excuse(pause time.Duration)
}

// MemoryLimit is what the scripts of a state may keep between them.
type MemoryLimit struct {
	Bytes int
	// Setting completes "the limit of 512 MB " in messages, and says how to change it.
	Setting string
}

// memory is the soft memory limit.
type memory struct {
	// alarm is set from any goroutine to have checkMemory run at the next poll.
	alarm atomic.Uint32

	keepers Keepers
	limit   MemoryLimit
	// watch is nil while there is no limit.
	watch *heap.Watch
	// asked adds up small requests since the heap's size was last read.
	asked int
	// refusals counts by script, and calm is how many passes have ended since the last.
	refusals map[Keeper]int
	calm     int
	// condemned is a running script that is to be stopped as soon as it is off
	// the stack. Until then every poll raises, so that no pcall can carry on.
	condemned Keeper
	sentence  string
	// relieving is the time that relieve has taken since TakeRelieving.
	relieving time.Duration

	ration ration
}

// SetKeepers says who shares the state. Call it before anything runs.
func (s *State) SetKeepers(keepers Keepers) {
	s.memory.keepers = keepers
}

// LimitMemory bounds what the heap may gain from now on, and paces the collector
// to suit. Both concern the whole process. It returns a function that undoes it.
func (s *State) LimitMemory(limit MemoryLimit) (lift func()) {
	s.memory.limit = limit
	s.memory.refusals = map[Keeper]int{}
	s.memory.calm = 1
	s.memory.watch = heap.NewWatch(limit.Bytes, func() { s.memory.alarm.Store(1) })
	return s.memory.watch.Close
}

// checkMemory raises "not enough memory" if the heap is past the limit.
func (s *State) checkMemory(thread *lua.LState) {
	s.memory.alarm.Store(0)
	if s.memory.watch != nil {
		s.makeRoom(thread, 0)
	}
}

// Reserve raises "not enough memory" unless that many more bytes fit under the
// limit. Call it before an allocation whose size Lua chooses.
func (s *State) Reserve(thread *lua.LState, bytes int) {
	if s.reserves++; len(s.shortages) > 0 {
		s.repeatShortages(thread)
	}
	if bytes < 0 || bytes >= s.memory.limit.Bytes/largeShare-s.memory.asked {
		s.weigh(thread, bytes)
		return
	}
	s.memory.asked += bytes
}

func (s *State) weigh(thread *lua.LState, bytes int) {
	m := &s.memory
	m.asked = 0
	if m.watch == nil {
		if bytes < 0 || bytes > largestUnlimited {
			s.refuseMemory(thread, "not enough memory: no one value may take more than %s", megabytes(largestUnlimited))
		}
		return
	}
	if bytes < 0 || bytes > m.limit.Bytes {
		s.refuseMemory(thread, "not enough memory: this alone needs more than %s", m.limit)
	}
	room := m.limit.Bytes
	if bytes < m.limit.Bytes/largeShare {
		// The collector lets garbage reach past the limit, and is about to run anyway.
		room += room / 4
	}
	if heap.Used()-m.watch.Baseline+bytes > room {
		s.makeRoom(thread, bytes)
	}
}

// makeRoom returns once that many more bytes fit, and raises if the running script is why they do not.
func (s *State) makeRoom(thread *lua.LState, bytes int) {
	m := &s.memory
	running := m.keepers.Running()
	if m.condemned != Nobody && m.condemned == running {
		m.alarm.Store(1)
		s.refuseMemory(thread, "not enough memory: the script has gone on past %s", m.limit)
	}
	began := time.Now()
	live, fits := s.relieve(running, bytes)
	if fits {
		m.keepers.Excuse(time.Since(began))
		return
	}
	m.refusals[running]++
	m.calm = 0
	// The first refusal can come late through no fault of the script's, as it waits for the collector.
	if count := m.refusals[running]; count >= maxRefusals || count > 1 && live > m.limit.Bytes*3/2 {
		delete(m.refusals, running)
		m.condemned = running
		m.sentence = fmt.Sprintf("there is not enough memory, and it kept asking for more than %s", m.limit)
		m.alarm.Store(1)
	}
	if bytes > 0 {
		s.refuseMemory(thread, "not enough memory: this needs %s on top of the %s in use, which is more than %s", megabytes(bytes), megabytes(live), m.limit)
	}
	s.refuseMemory(thread, "not enough memory: %s are in use, which is more than %s", megabytes(live), m.limit)
}

// relieve frees memory until that many more bytes fit: garbage first, then dead
// keys, then whichever script keeps most. It gives up when that is the running
// one, or when what fills the heap is not the scripts' to let go of.
func (s *State) relieve(running Keeper, bytes int) (live int, fits bool) {
	m := &s.memory
	defer func(began time.Time) { m.relieving += time.Since(began) }(time.Now())
	if m.condemned != Nobody {
		s.stopKeeper(m.condemned, m.sentence)
		m.condemned = Nobody
	}
	s.machine.Scrub()
	full := func() bool {
		heap.Aside(func() { live = heap.Collect() - m.watch.Baseline })
		// That collection's own alarm, if it has come yet, is answered here.
		m.alarm.Store(0)
		return live+bytes > m.limit.Bytes
	}
	for full() {
		var tally tally
		heap.Aside(func() { tally = s.survey(running) })
		if tally.swept > 0 && !full() {
			break
		}
		hoarder, kept := tally.most(running, bytes)
		if hoarder == running || tally.total() < live/4 {
			return live, false
		}
		s.stopKeeper(hoarder, fmt.Sprintf("there is not enough memory and it keeps the most: about %s, against %s", megabytes(min(kept, live)), m.limit))
		if len(tally.lent[hoarder]) > 0 && full() {
			s.noteShortage(hoarder, "")
			reclaim(tally.lent[hoarder])
		}
	}
	return live, true
}

// TakeRelieving returns the time spent freeing memory at the limit since it was last called.
func (s *State) TakeRelieving() (spent time.Duration) {
	spent, s.memory.relieving = s.memory.relieving, 0
	return spent
}

// EndPass is for when no Lua is running. It stops whoever has left the heap too
// big. It returns an error if no script is the cause, which only a new process can mend.
func (s *State) EndPass() error {
	s.repeatShortages(nil)
	m := &s.memory
	m.calm++
	if m.calm == forgiveAfter {
		clear(m.refusals)
	}
	if m.watch == nil || m.calm > 1 && m.alarm.Load() == 0 {
		return nil
	}
	live, fits := s.relieve(Nobody, 0)
	if live < m.limit.Bytes/2 {
		clear(m.refusals)
	}
	if !fits {
		return fmt.Errorf("not enough memory: %s that no script keeps are in use, which is more than %s", megabytes(live), m.limit)
	}
	return nil
}

// String names the limit and its setting.
func (l MemoryLimit) String() string {
	return fmt.Sprintf("the limit of %s %s", megabytes(l.Bytes), l.Setting)
}

func megabytes(bytes int) string {
	return fmt.Sprintf("%d MB", (bytes+heap.Megabyte-1)/heap.Megabyte)
}
