package slots

import (
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Queries go straight from one child to another, so the host learns in two ways that
// one is stuck. A plugin that finds its link dead wishes for a new one at its desk. And
// when a child is late, the host probes those that it may be waiting for.

// probeAfter is how long a wait goes on between probes.
const probeAfter = 100 * time.Millisecond

// A wish is a process's request for a link to the plugin in a slot.
type wish struct {
	by     *process
	slot   string
	answer chan *shm.Pair
}

// wishFor runs on a desk's goroutine, and waits for the frame's.
func (s *Set) wishFor(by *process, slot string) *shm.Pair {
	if !s.has(slot) {
		return nil
	}
	made := wish{by, slot, make(chan *shm.Pair, 1)}
	select {
	case s.wishBox <- made:
	case <-s.closed:
		return nil
	}
	select {
	case pair := <-made.answer:
		return pair
	case <-s.closed:
		return nil
	}
}

// Attend is called while the host waits for a script process, with the time since it last
// returned true. It restarts any plugin that the script, or one that it has asked, is stuck on.
func (s *Set) Attend(unprobed time.Duration) (probed bool) {
	return s.attend(unprobed, func(*Slot) bool { return true })
}

func (s *Set) attend(unprobed time.Duration, suspect func(*Slot) bool) (probed bool) {
	s.grantWishes()
	if unprobed < probeAfter {
		return false
	}
	for _, slot := range s.slots {
		if slot.child != nil && suspect(slot) && slot.idle() {
			if _, err := slot.child.Request(s.encoder.Begin(wire.KindPing).Bytes()); err != nil {
				slot.Recover(err)
			}
		}
	}
	return true
}

// idle reports whether the host is in the middle of nothing with the slot, or with any that it uses.
func (s *Slot) idle() bool {
	reached := []*Slot{s}
	for index := 0; index < len(reached); index++ {
		user := reached[index]
		if user.recovering || user.child != nil && user.child.Asked() {
			return false
		}
		for _, used := range s.set.slots {
			if user.uses(used) && !slices.Contains(reached, used) {
				reached = append(reached, used)
			}
		}
	}
	return true
}

// grantWishes answers those that can be answered now. It is entered again while it waits.
func (s *Set) grantWishes() {
	for {
		for len(s.wishBox) > 0 {
			s.wishes = append(s.wishes, <-s.wishBox)
		}
		index := slices.IndexFunc(s.wishes, func(made wish) bool {
			target := s.find(made.slot)
			return target == nil || !made.by.uses(target) || target.idle()
		})
		if index < 0 {
			return
		}
		made := s.wishes[index]
		s.wishes = slices.Delete(s.wishes, index, index+1)
		made.answer <- s.find(made.slot).offerLink(made.by)
	}
}

// offerLink returns a link that the plugin serves, having restarted it if need be, or nil. A slot that failed to join is nil.
func (s *Slot) offerLink(user *process) *shm.Pair {
	for s != nil && user.uses(s) && s.child != nil {
		pair, culprit, err := supervisor.Offer(s.child, user.slot.Name())
		if err == nil || culprit == nil {
			return pair
		}
		s.Recover(err)
	}
	return nil
}

func (s *Set) find(name string) *Slot {
	if index := slices.IndexFunc(s.slots, func(slot *Slot) bool { return slot.Name() == name }); index >= 0 {
		return s.slots[index]
	}
	return nil
}
