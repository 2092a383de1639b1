package slots

import (
	"math"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Tick runs Fields, Forces and Solve, and applies what each proposes.
func (s *Set) Tick(seconds float64) {
	s.runPhase(&wire.Step{Phase: wire.PhaseFields, Seconds: seconds}, s.applyFields)
	s.gatherForces(seconds)
	s.solve(seconds)
	s.World.HandOver()
	for _, slot := range s.slots {
		if slot.child != nil {
			slot.settle()
		}
	}
	s.dropSharedOrphans()
}

func (s *Set) gatherForces(seconds float64) {
	s.runPhase(&wire.Step{Phase: wire.PhaseForces, Seconds: seconds}, func(outcome *wire.Outcome) {
		s.forces.add(outcome.Forces)
		s.mail.pulls = append(s.mail.pulls, outcome.Pulls...)
	})
}

func (s *Set) applyFields(outcome *wire.Outcome) {
	if outcome.SetsFrames {
		s.World.SetFrames(outcome.Frames)
	}
	s.World.ApplyPlacements(outcome.Placements)
}

// View runs the phase of a frame that is about to be drawn.
func (s *Set) View(seconds float64, eye geom.Vec3) {
	s.setAside(true)
	defer s.setAside(false)
	s.runPhase(&wire.Step{Phase: wire.PhaseView, Seconds: seconds, Eye: eye}, func(*wire.Outcome) {})
	s.dropDrawnOrphans()
}

// Sync has every plugin catch up with the world, so that a scene's cost is paid when it loads, and runs Arrange.
func (s *Set) Sync() {
	s.Mark()
	for _, slot := range s.slots {
		if slot.child == nil {
			continue
		}
		if _, err := slot.child.Request(s.encoder.Begin(wire.KindSync).Bytes()); err != nil {
			slot.Recover(err)
		}
	}
	s.relay()
	s.runPhase(&wire.Step{Phase: wire.PhaseArrange}, s.applyFields)
}

// Revive begins a frame. It swaps the plugins that are due, and restarts those that have died while nothing was asked of them.
func (s *Set) Revive() {
	s.Mark()
	s.setAside(true)
	defer s.setAside(false)
	defer s.relay()
	s.grantWishes()
	s.tendSwaps()
	for _, slot := range s.slots {
		if slot.child != nil && slot.child.Exited() {
			slot.Recover(shm.ErrClosed)
		}
	}
}

// runPhase runs every plugin that has work in a phase, and only then applies
// their outcomes, in the order of project.toml.
func (s *Set) runPhase(step *wire.Step, apply func(*wire.Outcome)) {
	s.runWaves(s.waves[step.Phase], step, apply)
}

func (s *Set) runWaves(waves [][]*Slot, step *wire.Step, apply func(*wire.Outcome)) {
	if len(waves) == 0 {
		return
	}
	for _, wave := range waves {
		s.Mark()
		s.runWave(wave, step)
		s.Mark()
		s.relay()
	}
	for _, slot := range s.slots {
		if !slot.answered {
			continue
		}
		slot.answered = false
		outside := s.Meter.Enter(slot.bucket)
		apply(&slot.outcome)
		slot.chargeParts()
		s.Meter.Enter(outside)
		if slot.outcome.Resting && !slot.outcome.Dormant && step.Phase == wire.PhaseSolve {
			// The solver's own results are no reason to wake it.
			slot.rests[step.Phase] = s.World.Revision() + 1
		}
		slot.applyPhaseEdits()
	}
}

func (s *Set) runWave(wave []*Slot, step *wire.Step) {
	var few [8]*Slot
	awake := few[:0]
	for _, slot := range wave {
		if slot.child != nil && (slot.rests[step.Phase] <= s.World.Revision() || slot.vacancies[step.Phase] < s.World.Roster() || s.urgent(step)) {
			awake = append(awake, slot)
		}
	}
	if len(awake) == 0 {
		return
	}
	defer s.Meter.Enter(s.Meter.Enter(awake[0].bucket))
	message := step.Encode(&s.encoder)
	for _, slot := range awake {
		slot.fault = slot.post(message)
	}
	var waited, busiest time.Duration
	for _, slot := range awake {
		s.Meter.Enter(slot.bucket)
		if slot.fault == nil {
			slot.fault = slot.collect(step.Phase)
		}
		waited = max(waited, slot.waited)
		busiest = max(busiest, slot.outcome.Busy)
	}
	s.Meter.Crossed(waited, busiest, 0)
	// A restart makes requests of other plugins, so it waits until they are all idle.
	for _, slot := range awake {
		for failures := 0; slot.fault != nil && slot.recoverAgain(slot.fault, failures); failures++ {
			if slot.fault = slot.post(step.Encode(&s.encoder)); slot.fault == nil {
				slot.fault = slot.collect(step.Phase)
			}
		}
	}
}

// collect takes and checks the plugin's outcome.
func (s *Slot) collect(phase wire.Phase) error {
	message, err := s.child.Await()
	s.waited = s.child.Waited()
	if err != nil {
		s.child.Trace(trace.Phase, trace.PhaseName(phase), 0, trace.UntilNow)
		return err
	}
	kind, body := wire.Open(message)
	if kind != wire.KindOutcome {
		return wire.ErrMalformed
	}
	if err := s.outcome.Decode(&body); err != nil {
		return err
	}
	s.child.Trace(trace.Phase, trace.PhaseName(phase), 0, s.outcome.Busy)
	if err := s.set.World.Check(&s.outcome); err != nil {
		return err
	}
	if err := s.set.checkEdits(s.outcome.Edits); err != nil {
		return err
	}
	if phase != wire.PhaseView {
		if err := s.commit(); err != nil {
			return err
		}
		s.settle()
	}
	s.answered = true
	if phase == wire.PhaseView {
		s.unfinished = s.outcome.Unfinished
	}
	s.rests[phase], s.vacancies[phase] = 0, math.MaxUint64
	if s.outcome.Vacant {
		s.vacancies[phase] = s.set.World.Roster()
	}
	if s.outcome.Resting {
		s.rests[phase] = s.set.World.Revision() + 1
	}
	if s.outcome.Dormant {
		s.rests[phase] = math.MaxUint64
	}
	return nil
}
