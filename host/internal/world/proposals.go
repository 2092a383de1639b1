package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// nestedBody is a reported body that has a parent.
type nestedBody struct {
	body  *wire.Body
	depth int
}

// Check returns an error unless every node that a plugin's outcome names is
// alive and every number in it is sane. The world does not change during a
// phase, so an honest plugin cannot hold a stale handle.
func (w *World) Check(outcome *wire.Outcome) error {
	for index := range outcome.Placements {
		placement := &outcome.Placements[index]
		if err := w.checkProposal("a pose", placement.Node, placement.Position.Sane() && placement.Rotation.Sane()); err != nil {
			return err
		}
	}
	for index := range outcome.Forces {
		force := &outcome.Forces[index]
		if err := w.checkProposal("a force", force.Node, force.Force.Sane() && force.Torque.Sane()); err != nil {
			return err
		}
	}
	for index := range outcome.Bodies {
		body := &outcome.Bodies[index]
		if err := w.checkProposal("a body", body.Node, body.Position.Sane() && body.Rotation.Sane() && body.Sane()); err != nil {
			return err
		}
	}
	return cmp.Or(w.checkFrames(outcome.Frames), w.checkNews(outcome))
}

func (w *World) checkNews(outcome *wire.Outcome) error {
	for _, pull := range outcome.Pulls {
		if err := w.checkProposal("a gravity", pull.Node, pull.Gravity.Sane()); err != nil {
			return err
		}
	}
	for _, cost := range outcome.Costs {
		if err := w.checkProposal("a cost", cost.Node, cost.Time >= 0); err != nil {
			return err
		}
	}
	for index := range outcome.ObstacleContacts {
		if contact := &outcome.ObstacleContacts[index]; contact.Flags&wire.ContactEnded == 0 {
			if err := w.checkProposal("a contact", contact.Node, contact.Sane()); err != nil {
				return err
			}
		}
	}
	for index := range outcome.Contacts {
		if contact := &outcome.Contacts[index]; contact.Flags&wire.ContactEnded == 0 {
			if err := cmp.Or(w.checkProposal("a contact", contact.Node, contact.Sane()), w.checkProposal("a contact", contact.Other, true)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *World) checkProposal(what string, node Node, sane bool) error {
	switch {
	case !w.Alive(node):
		return fmt.Errorf("it sent %s for node %d, which does not exist", what, node.Index)
	case !sane:
		return fmt.Errorf("it sent %s for %q with a number that is not finite or is out of range", what, w.Record(node).Name)
	default:
		return nil
	}
}

// ApplyPlacements moves nodes over the present tick. They must have passed Check.
func (w *World) ApplyPlacements(placements []wire.Placement) {
	for index := range placements {
		placement := &placements[index]
		if w.has(placement.Node.Index, table.FlagRemote) {
			continue
		}
		w.glide(placement, true)
		w.logMove(placement.Node.Index, table.ChangePosition|table.ChangeRotation, belowRotation)
		w.reseat(placement.Node.Index)
	}
}

// ApplyBodies takes the solver's results for the present tick. They must have passed Check.
func (w *World) ApplyBodies(bodies []wire.Body) {
	if w.sharing.mirrors {
		bodies = slices.DeleteFunc(bodies, func(body wire.Body) bool { return w.has(body.Node.Index, table.FlagRemote) })
	}
	w.nested = w.nested[:0]
	for index := range bodies {
		body := &bodies[index]
		row := body.Node.Index
		w.keep(row)
		w.table.Motion[row] = body.Motion
		w.rows[row].solvedTick = w.table.Tick
		if w.table.Identity[row].Parent == 0 {
			w.glide(&body.Placement, body.Flags&wire.BodyKeepsRotation == 0)
		} else {
			w.nested = append(w.nested, nestedBody{body, w.depth(row)})
		}
	}
	// A pose in the world becomes a local one through its ancestors, so those go first.
	slices.SortStableFunc(w.nested, func(a, b nestedBody) int { return a.depth - b.depth })
	for _, nested := range w.nested {
		w.glide(&nested.body.Placement, nested.body.Flags&wire.BodyKeepsRotation == 0)
	}
	for index := range bodies {
		w.logBelow(bodies[index].Node.Index, belowRotation, true)
	}
	if len(bodies) > 0 {
		w.revision++
	}
}

// keepPast notes where a node began the tick, before the tick first moves it.
func (w *World) keepPast(index uint32) {
	w.keep(index)
	if past, local := &w.table.Past[index], &w.table.Local[index]; past.Tick != w.table.Tick {
		*past = table.Past{Position: local.Position, Rotation: local.Rotation, Tick: w.table.Tick}
	}
}

// glide moves a node to a pose in the world, keeping where it began the tick
// for the frames that fall between.
func (w *World) glide(to *wire.Placement, turn bool) {
	index := to.Node.Index
	local := &w.table.Local[index]
	w.keepPast(index)
	w.stir(index)
	position, rotation := to.Position, to.Rotation
	if parent := w.table.Identity[index].Parent; parent != 0 {
		above := w.table.World(parent)
		position = above.Unapply(position)
		rotation = above.Rotation.Inverse().Mul(rotation)
	}
	// Under a parent that is scaled to almost nothing, the local position overflows.
	if position.Sane() {
		local.Position = position
	}
	if turn && rotation != local.Rotation {
		local.Rotation = rotation
		w.table.Identity[index].Flags &^= table.FlagAngles
	}
}
