package instance

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// ears keeps the host told of which nodes want their contacts: those with a
// contact hook, and those with a sleeping script, which a contact wakes.
type ears struct {
	told map[value.Node]protocol.Hearing
	// doubted holds the nodes for which that may have changed in this pass.
	doubted []value.Node
	calls   []contactCall
}

type contactCall struct {
	to      *Instance
	contact *protocol.Contact
}

func isContactHook(name string) bool {
	return slices.Contains(hookNames[OnCollisionExit:OnTriggerStay+1], name)
}

func contactHook(contact *protocol.Contact) Hook {
	if contact.Flags&wire.ContactTrigger != 0 {
		return OnTriggerExit + Hook(contact.Phase)
	}
	return OnCollisionExit + Hook(contact.Phase)
}

func (e *ears) doubt(node value.Node) {
	if last := len(e.doubted) - 1; last < 0 || e.doubted[last] != node {
		e.doubted = append(e.doubted, node)
	}
}

// doubtIfTold is for a change that can only make a node hear less.
func (e *ears) doubtIfTold(node value.Node) {
	if e.told[node] != protocol.HearNothing {
		e.doubt(node)
	}
}

func (i *Instance) hearing() protocol.Hearing {
	switch {
	case !i.Valid() || i.environment == nil:
		return protocol.HearNothing
	case i.asleep:
		return protocol.HearChanges
	case i.function(OnCollisionStay) != nil || i.function(OnTriggerStay) != nil:
		return protocol.HearAll
	}
	for hook := OnCollisionExit; hook <= OnTriggerStay; hook++ {
		if i.function(hook) != nil {
			return protocol.HearChanges
		}
	}
	return protocol.HearNothing
}

// reportHearing keeps for the next pass what this one has no room to tell.
func (s *Scheduler) reportHearing() {
	e := &s.ears
	e.doubted = slices.DeleteFunc(e.doubted, func(node value.Node) (settled bool) {
		hearing := protocol.HearNothing
		for _, instance := range s.On(node) {
			hearing = max(hearing, instance.hearing())
		}
		if hearing == e.told[node] {
			return true
		}
		// The node may have gone, and its place in the scene with it, so its row stands for that.
		s.speakFor(protocol.TurnOf(uint64(node.Index), 0))
		if s.host.Queue(&protocol.Command{Kind: protocol.CommandListen, Node: node, Ticket: uint32(hearing)}) != nil {
			return false
		}
		if e.told[node] = hearing; hearing == protocol.HearNothing {
			delete(e.told, node)
		}
		return true
	})
}

// runContacts defers an enter or an exit that an overrun keeps from its turn, and drops a stay.
func (s *Scheduler) runContacts(contacts []protocol.Contact) {
	calls := s.ears.calls[:0]
	for index := range contacts {
		for _, instance := range s.On(contacts[index].Node) {
			calls = append(calls, contactCall{instance, &contacts[index]})
		}
	}
	s.each(len(calls), func(index int) {
		instance, contact := calls[index].to, calls[index].contact
		if !instance.Valid() || instance.environment == nil || !s.active(instance.Node) {
			return
		}
		if contact.Phase == protocol.ContactEnter && contact.Flags&wire.ContactOld == 0 {
			s.Wake(instance)
		}
		hook, ready := contactHook(contact), instance.phase == phaseRunning && instance.Script.mayRun()
		switch function := instance.function(hook); {
		case function == nil || contact.Phase == protocol.ContactStay && (instance.asleep || !ready):
		case ready:
			s.enter(instance, hook)
			s.state.Invoke(instance.environment, function, instance.handle, s.values.Nodes.Of(contact.Other), s.hit(contact))
		default:
			s.Defer(instance, function, instance.handle, s.values.Nodes.Of(contact.Other), s.hit(contact))
		}
	}, nil)
	clear(calls)
	s.ears.calls = calls
}

func (s *Scheduler) hit(contact *protocol.Contact) lua.LValue {
	point, normal := contact.Point, contact.Normal
	hit := value.Pairs(
		value.String("x"), value.Number(point.X), value.String("y"), value.Number(point.Y), value.String("z"), value.Number(point.Z),
		value.String("nx"), value.Number(normal.X), value.String("ny"), value.Number(normal.Y), value.String("nz"), value.Number(normal.Z),
		value.String("impulse"), value.Number(contact.Impulse), value.String("speed"), value.Number(contact.Speed),
	)
	if contact.Other.IsZero() {
		hit = hit.With("field", value.Number(float64(contact.Obstacle.Source))).With("instance", value.Number(float64(contact.Obstacle.ID)))
	}
	return s.values.ToLua(hit)
}
