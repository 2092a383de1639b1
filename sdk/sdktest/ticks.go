package sdktest

import (
	"errors"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Tick plays that many frames of one tick each: Fields, Forces and Solve. A plugin that rests is left to, as the host leaves it.
func (g *Game) Tick(count int) {
	g.t.Helper()
	for range count {
		g.world.Frame++
		g.sync()
		g.world.Tick++
		pulled := len(g.latest.Pulls) > 0
		g.latest = wire.Outcome{}
		step := wire.Step{Phase: wire.PhaseFields, Seconds: 1 / g.setup.TickRate}
		g.runPhase(&step, false)
		step.Phase = wire.PhaseForces
		g.runPhase(&step, false)
		step.Phase, step.Forces, step.Pulls = wire.PhaseSolve, g.latest.Forces, g.latest.Pulls
		g.runPhase(&step, pulled || len(step.Forces)+len(step.Pulls) > 0)
		for _, plugin := range g.plugins {
			plugin.dropOrphans()
		}
		g.relay()
	}
}

// sync shows plugins the scene before the first tick or call, as loading it does.
func (g *Game) sync() {
	g.t.Helper()
	if g.loaded {
		return
	}
	g.loaded = true
	for _, plugin := range g.schedule {
		g.must(plugin.blame(plugin.tell(g.encoder.Begin(wire.KindSync).Bytes())))
	}
	g.relay()
	g.runPhase(&wire.Step{Phase: wire.PhaseArrange}, true)
}

// View draws frames from an eye until no plugin has more to show, as a screenshot does.
func (g *Game) View(eye geom.Vec3) {
	g.t.Helper()
	const mostFrames = 10_000
	g.sync()
	for range mostFrames {
		g.latest.Unfinished = false
		g.runPhase(&wire.Step{Phase: wire.PhaseView, Seconds: 1 / g.setup.TickRate, Eye: eye}, false)
		if !g.latest.Unfinished {
			return
		}
	}
	g.t.Fatalf("a plugin still had more to show after %d frames", mostFrames)
}

func (p *process) wake() {
	p.rests = [wire.PhaseCount]uint64{}
}

func (p *process) awake(phase wire.Phase) bool {
	return p.rests[phase] < p.game.world.revision || p.vacant[phase] && p.rosters[phase] < p.game.world.roster
}

// Resting reports whether the next tick would leave the plugin in a slot asleep, if nothing pushed a body.
func (g *Game) Resting(slot string) bool {
	g.t.Helper()
	plugin := g.plugin(slot)
	return !slices.ContainsFunc([]wire.Phase{wire.PhaseFields, wire.PhaseForces, wire.PhaseSolve}, func(phase wire.Phase) bool {
		return plugin.description.Runs(phase) && plugin.awake(phase)
	})
}

func (g *Game) runPhase(step *wire.Step, urgent bool) {
	g.t.Helper()
	outcomes := map[*process]*wire.Outcome{}
	for _, plugin := range g.schedule {
		if plugin.description.Runs(step.Phase) && (urgent || plugin.awake(step.Phase)) {
			outcomes[plugin] = new(wire.Outcome)
			g.must(plugin.blame(plugin.step(step, outcomes[plugin])))
			g.relay()
		}
	}
	for _, plugin := range g.plugins {
		outcome := outcomes[plugin]
		if outcome == nil {
			continue
		}
		g.apply(outcome)
		if outcome.Resting && !outcome.Dormant && step.Phase == wire.PhaseSolve {
			// The solver's own results are no reason to wake it.
			plugin.rests[step.Phase] = g.world.revision
		}
		g.must(plugin.blame(g.applyEdits(outcome.Edits)))
	}
	g.script.runDue()
}

func (p *process) step(step *wire.Step, outcome *wire.Outcome) error {
	message, err := p.exchange(p.host, step.Encode(&p.game.encoder))
	if err != nil {
		return err
	}
	if kind, body := wire.Open(message); kind != wire.KindOutcome || outcome.Decode(&body) != nil {
		return wire.ErrMalformed
	}
	p.vacant[step.Phase], p.rosters[step.Phase] = outcome.Vacant, p.game.world.roster
	switch {
	case outcome.Dormant:
		p.rests[step.Phase] = math.MaxUint64
	case outcome.Resting:
		p.rests[step.Phase] = p.game.world.revision
	default:
		p.rests[step.Phase] = 0
	}
	return p.game.world.checkOutcome(outcome)
}

func (w *world) checkOutcome(outcome *wire.Outcome) error {
	if len(outcome.Frames) > sdk.MaxFrames {
		return errors.New("there are more frames than sdk.MaxFrames")
	}
	var faults []error
	for index, frame := range outcome.Frames {
		if wire.SharesNode(outcome.Frames, index) {
			return errors.New("there are two frames for one node")
		}
		faults = append(faults, w.check("a frame", frame.Node, frame.Sane()))
	}
	for _, placement := range outcome.Placements {
		faults = append(faults, w.check("a pose", placement.Node, placement.Position.Sane() && placement.Rotation.Sane()))
	}
	for _, force := range outcome.Forces {
		faults = append(faults, w.check("a force", force.Node, force.Force.Sane() && force.Torque.Sane()))
	}
	for _, pull := range outcome.Pulls {
		faults = append(faults, w.check("a gravity", pull.Node, pull.Gravity.Sane()))
	}
	for _, body := range outcome.Bodies {
		faults = append(faults, w.check("a body", body.Node, body.Position.Sane() && body.Rotation.Sane() && body.Sane()))
	}
	for _, contact := range outcome.ObstacleContacts {
		if contact.Flags&sdk.ContactEnded == 0 {
			faults = append(faults, w.check("a contact", contact.Node, contact.Sane()))
		}
	}
	for _, contact := range outcome.Contacts {
		if contact.Flags&sdk.ContactEnded == 0 {
			faults = append(faults, w.check("a contact", contact.Node, contact.Sane()), w.check("a contact", contact.Other, true))
		}
	}
	return errors.Join(faults...)
}

func (g *Game) apply(outcome *wire.Outcome) {
	if outcome.SetsFrames {
		g.world.setFrames(outcome.Frames)
	}
	for _, placement := range outcome.Placements {
		g.world.place(placement.Node.Index, placement.Position)
		g.world.turn(placement.Node.Index, placement.Rotation)
		g.world.logMove(placement.Node.Index, table.ChangePosition|table.ChangeRotation, nil)
		g.world.seat(placement.Node.Index, false)
	}
	for _, force := range outcome.Forces {
		index := slices.IndexFunc(g.latest.Forces, func(sum sdk.Force) bool { return sum.Node == force.Node })
		if index < 0 {
			g.latest.Forces = append(g.latest.Forces, force)
			continue
		}
		sum := &g.latest.Forces[index]
		sum.Force, sum.Torque = sum.Force.Add(force.Force), sum.Torque.Add(force.Torque)
	}
	g.latest.Pulls = append(g.latest.Pulls, outcome.Pulls...)
	g.latest.Contacts = append(g.latest.Contacts, outcome.Contacts...)
	g.latest.ObstacleContacts = append(g.latest.ObstacleContacts, outcome.ObstacleContacts...)
	g.latest.Unfinished = g.latest.Unfinished || outcome.Unfinished
	g.world.applyBodies(outcome.Bodies)
}

func (w *world) applyBodies(bodies []sdk.Body) {
	// A pose in the world becomes a local one through its ancestors, so those go first.
	slices.SortStableFunc(bodies, func(a, b sdk.Body) int { return w.depth(a.Node.Index) - w.depth(b.Node.Index) })
	solved := map[uint32]bool{}
	for _, body := range bodies {
		row := body.Node.Index
		solved[row], w.Motion[row] = true, body.Motion
		w.place(row, body.Position)
		if body.Flags&sdk.BodyKeepsRotation == 0 {
			w.turn(row, body.Rotation)
		}
		w.revision++
	}
	for _, body := range bodies {
		w.logMove(body.Node.Index, table.ChangeRotation, solved)
		w.seat(body.Node.Index, true)
	}
}

// Force returns the sum of what plugins pushed a node with in the last tick.
func (g *Game) Force(node sdk.Node) sdk.Force {
	for _, force := range g.latest.Forces {
		if force.Node == node {
			return force
		}
	}
	return sdk.Force{Node: node}
}

// Pull returns the gravity that a plugin gave a node in the last tick, if any did.
func (g *Game) Pull(node sdk.Node) (gravity geom.Vec3, pulled bool) {
	for _, pull := range slices.Backward(g.latest.Pulls) {
		if pull.Node == node {
			return pull.Gravity, true
		}
	}
	return geom.Vec3{}, false
}

// Contacts returns what the solver told of in the last tick.
func (g *Game) Contacts() []sdk.Contact {
	return g.latest.Contacts
}

// ObstacleContacts is Contacts for published solids.
func (g *Game) ObstacleContacts() []sdk.ObstacleContact {
	return g.latest.ObstacleContacts
}

// Items returns what the plugin in a slot publishes now, by key.
func (g *Game) Items(slot string) map[string]item.Item {
	g.t.Helper()
	items := map[string]item.Item{}
	for key, data := range g.plugin(slot).items {
		items[key], _ = item.Decode(data) // It was checked as it arrived.
	}
	return items
}
