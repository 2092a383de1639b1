package slots

import (
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/board"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Board returns what the plugins have published.
func (s *Set) Board() *board.Board {
	return &s.board
}

// Unfinished reports whether the latest View left a plugin with more to show.
func (s *Set) Unfinished() bool {
	return slices.ContainsFunc(s.slots, func(slot *Slot) bool { return slot.child != nil && slot.unfinished })
}

// takeNotices receives the body of a KindPublish.
func (s *Slot) takeNotices(body *wire.Decoder) error {
	notices, err := wire.DecodeNotices(body)
	if err != nil {
		return err
	}
	return s.set.board.Post(s.Name(), notices)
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
		if err := slot.deliver(slices.Clone(news)); err != nil {
			slot.Recover(err)
		}
		s.Meter.Enter(outside)
	}
}

// deliver sends a subscriber the notices of other slots. It reorders the slice.
func (s *Slot) deliver(notices []wire.Notice) error {
	if !s.description.Subscribes {
		return nil
	}
	notices = slices.DeleteFunc(notices, func(notice wire.Notice) bool { return notice.Slot == s.Name() })
	for len(notices) > 0 {
		s.rests = [wire.PhaseCount]uint64{}
		count := wire.Batch(notices)
		reply, err := s.child.Request(wire.EncodeNotices(&s.set.encoder, wire.KindDeliver, notices[:count]))
		if err != nil {
			return err
		}
		if reply.Error != "" {
			return errors.New("it refused the items of other plugins: " + reply.Error)
		}
		notices = notices[count:]
	}
	return nil
}

// orphan notes that the slot's items have lost their process.
func (s *Slot) orphan() {
	s.set.board.Orphan(s.Name())
	s.sharedOrphans, s.drawnOrphans = true, true
}

// dropSharedOrphans ends a tick. A plugin that was switched off keeps its items:
// ground that cannot be dug is better than none.
func (s *Set) dropSharedOrphans() {
	for _, slot := range s.slots {
		if slot.sharedOrphans && slot.child != nil && slot.lastLoss < s.World.Table().Tick {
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
