package vm

import (
	"time"

	lua "github.com/yuin/gopher-lua"

	heap "github.com/bulkhead-engine/bulkhead/scripthost/internal/memory"
)

// A collection that Lua asks for makes the whole game wait, and little of it
// shows on the caller's CPU budget. So they may take one part in collectShare of
// the time, and get ahead of that by collectBurst.
const (
	collectShare = 50
	collectBurst = 100 * time.Millisecond
)

// ration is a leaky bucket of time spent on collections that Lua asked for.
type ration struct {
	// paidAt is when the collections so far will have been earned.
	paidAt time.Time
}

func (r *ration) allows(now time.Time) bool {
	return r.paidAt.Sub(now) < collectBurst*collectShare
}

func (r *ration) spend(began time.Time, spent time.Duration) {
	if r.paidAt.Before(began) {
		r.paidAt = began
	}
	r.paidAt = r.paidAt.Add(spent * collectShare)
}

// collectGarbage is Lua's collectgarbage. The collector is every script's, so the
// options that would stop or tune it do nothing.
func (s *State) collectGarbage(thread *lua.LState) int {
	switch option := thread.OptString(1, "collect"); option {
	case "collect":
		if began := time.Now(); s.memory.ration.allows(began) {
			s.machine.Scrub()
			heap.Collect()
			s.memory.ration.spend(began, time.Since(began))
		}
		thread.Push(lua.LNumber(0))
	case "count":
		used := heap.Used()
		if s.memory.watch != nil {
			used = max(used-s.memory.watch.Baseline, 1024)
		}
		thread.Push(lua.LNumber(s.Reading(float64(used) / 1024)))
	case "step", "isrunning":
		// A step says that it finished a cycle, so that a loop which waits for one ends.
		thread.Push(lua.LTrue)
	case "incremental", "generational":
		thread.Push(lua.LString("incremental"))
	case "stop", "restart", "setpause", "setstepmul":
		thread.Push(lua.LNumber(0))
	default:
		Raise(thread, "bad argument #1 to 'collectgarbage' (invalid option '%.60s'; it takes collect, count, step, isrunning, "+
			"incremental, generational, stop, restart, setpause or setstepmul)", option)
	}
	return 1
}
