package vm

import lua "github.com/yuin/gopher-lua"

// A table remembers the keys that it has lost, so that a traversal can go on from
// one, and forgets them when it gains another. That leaves the table that was
// filled and then emptied as big as it ever was. Before anyone is refused memory,
// a sweep rebuilds such tables without the dead keys that no traversal is at.
//
// There is no sweep at other times, since a key that comes back after one has a new
// place in the table's order, and that must not depend on when the collector runs.

// leastDead is how many dead keys or empty slots a table must have to be worth rebuilding.
const leastDead = 32

// survey takes a census and sweeps. The tally is of what is left.
func (s *State) survey(running Keeper) tally {
	census := s.takeCensus(running, nil)
	swept := s.sweep(census, running)
	if swept > 0 {
		census = s.takeCensus(running, nil)
		census.swept = swept
	}
	return census.tally
}

// sweep rebuilds the untidy tables of a census, and returns how many keys and slots went.
func (s *State) sweep(census *Census, running Keeper) int {
	if len(census.untidy) == 0 {
		return 0
	}
	cursors := s.findCursors(census, running)
	swept := 0
	for _, table := range census.untidy {
		swept += table.rebuild(cursors)
	}
	return swept
}

// findCursors says which dead keys a traversal may be at. To go on from a key,
// Lua must hold it: in a loop's register, on a coroutine's stack, or wherever a
// script has put it for its next call of `next`.
func (s *State) findCursors(census *Census, running Keeper) map[lua.LValue]bool {
	dead := 0
	for _, table := range census.untidy {
		dead += table.dead()
	}
	cursors := map[lua.LValue]bool{}
	// The set is made of whichever are fewer: values held, or keys that died.
	if census.values < dead {
		s.takeCensus(running, func(held lua.LValue) { cursors[held] = true })
		return cursors
	}
	for _, table := range census.untidy {
		for _, key := range table.keys {
			if table.field(key) == nil {
				cursors[key] = false
			}
		}
	}
	s.takeCensus(running, func(held lua.LValue) {
		if _, died := cursors[held]; died {
			cursors[held] = true
		}
	})
	return cursors
}

// field returns the value for one of the table's keys, or Go's nil if the key is dead.
func (t *tableLayout) field(key lua.LValue) lua.LValue {
	if name, ok := key.(lua.LString); ok {
		return t.strdict[string(name)]
	}
	return t.dict[key]
}

func (t *tableLayout) dead() int {
	return len(t.keys) - len(t.strdict) - len(t.dict)
}

func (t *tableLayout) untidy() bool {
	return t.dead() >= max(leastDead, len(t.keys)/2) || cap(t.array) >= 4*len(t.array)+leastDead
}

// rebuild keeps the live keys and the cursors, in their order, and returns how
// many other keys and empty slots went. It makes new maps, since Go's never shrink.
func (t *tableLayout) rebuild(cursors map[lua.LValue]bool) int {
	old := *t
	live := len(old.strdict) + len(old.dict)
	t.array = append([]lua.LValue{}, old.array...)
	t.keys = make([]lua.LValue, 0, live)
	t.k2i = make(map[lua.LValue]int, live)
	t.strdict = make(map[string]lua.LValue, len(old.strdict))
	t.dict = make(map[lua.LValue]lua.LValue, len(old.dict))
	for _, key := range old.keys {
		held := old.field(key)
		if held == nil && !cursors[key] {
			continue
		}
		t.k2i[key] = len(t.keys)
		t.keys = append(t.keys, key)
		if name, isName := key.(lua.LString); held != nil && isName {
			t.strdict[string(name)] = held
		} else if held != nil {
			t.dict[key] = held
		}
	}
	return len(old.keys) - len(t.keys) + max(cap(old.array)-cap(t.array), 0)
}
