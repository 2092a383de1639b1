package slots

import (
	"errors"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// FileSource holds files that are not on disk. It is called on any goroutine.
type FileSource func(path string) (data []byte, found bool)

// ServeFiles has the plugins' reads look in a source before the project.
func (s *Set) ServeFiles(source FileSource) {
	s.unsaved.Store(&source)
}

// now is the time by which losses and swaps are judged: ticks, and the frames that stand for them.
func (s *Set) now() uint64 {
	return s.World.Table().Tick + s.idled
}

// Idle takes the place of Tick in a world that is only being edited. No plugin runs.
func (s *Set) Idle() {
	s.idled++
	s.dropSharedOrphans()
}

// Work gives one plugin the Fields phase outside a tick, so that it carries out what calls have queued.
func (s *Slot) Work() {
	if s.description.Runs(wire.PhaseFields) {
		s.set.runWaves([][]*Slot{{s}}, &wire.Step{Phase: wire.PhaseFields}, s.set.applyFields)
	}
}

// Restart replaces a slot's process by another of the same build, which has its state. It also switches
// on a slot that was off. Call it between frames: done hears how it went before it returns.
func (s *Set) Restart(name string, done func(error)) {
	slot := s.find(name)
	if slot == nil {
		done(s.noSuchSlot(name))
		return
	}
	defer s.Meter.Enter(s.Meter.Enter(slot.bucket))
	if slot.checkpoint(); slot.child != nil {
		_ = slot.child.Fail(errors.New("it was asked to restart")) // That only says how it ended.
	}
	slot.child, slot.losses, slot.recovering = nil, losses{}, true
	err := slot.restart()
	if slot.recovering = false; err != nil && (slot.child == nil || !slot.Recover(err)) {
		done(slot.blame(err))
		return
	}
	slot.logf(zerolog.InfoLevel, "the plugin in the slot %s was restarted", name)
	slot.reconnectUsers()
	done(nil)
}
