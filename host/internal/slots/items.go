package slots

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/board"
)

// Board returns what the plugins have published.
func (s *Set) Board() *board.Board {
	return &s.board
}

// Unfinished reports whether the latest View left a plugin with more to show.
func (s *Set) Unfinished() bool {
	return slices.ContainsFunc(s.slots, func(slot *Slot) bool { return slot.child != nil && slot.unfinished })
}

// relay tells the subscribers what has been published. No plugin may be busy.
// What a subscriber publishes in turn waits for the next relay.
func (s *Set) relay() {
	news := s.board.TakeNews()
	if len(news) == 0 {
		return
	}
	for _, slot := range s.slots {
		if slot.child == nil {
			continue
		}
		outside := s.Meter.Enter(slot.bucket)
		if err := slot.process.deliver(slices.Clone(news)); err != nil {
			slot.Recover(err)
		}
		s.Meter.Enter(outside)
	}
}

// orphan notes that the slot's items have lost their process.
func (s *Slot) orphan(resumed bool) {
	s.set.board.Orphan(s.Name(), resumed)
	s.sharedOrphans, s.drawnOrphans = true, true
}

// dropSharedOrphans ends a tick. A plugin that was switched off keeps its items:
// ground that cannot be dug is better than none.
func (s *Set) dropSharedOrphans() {
	for _, slot := range s.slots {
		if slot.sharedOrphans && slot.child != nil && slot.began < s.now() {
			slot.sharedOrphans = false
			s.board.DropOrphans(slot.Name(), false)
		}
	}
	s.relay()
}

// dropDrawnOrphans ends a View.
func (s *Set) dropDrawnOrphans() {
	for _, slot := range s.slots {
		if slot.drawnOrphans && slot.child != nil && !slot.unfinished && !slot.sharedOrphans {
			slot.drawnOrphans = false
			s.board.DropOrphans(slot.Name(), true)
		}
	}
}
