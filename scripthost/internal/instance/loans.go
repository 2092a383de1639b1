package instance

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// A run is what plugins know of an instance, from its first call until it ends or reloads.
type run struct {
	number uint32
	// lent holds the functions that it has passed to plugins, by ticket.
	lent map[uint32]*lua.LFunction
}

// loans is the scheduler's record of runs.
type loans struct {
	lastRun uint32
	// lenders holds, for each ticket, the instance that keeps its function.
	lenders map[uint32]*Instance
	// ended holds the runs whose end the host has yet to be told of.
	ended []uint32
	// foretold is how many of those a call has carried ahead.
	foretold int
}

// RunOf returns the number of an instance's present run. An instance that has
// ended gets one that ends with the pass.
func (s *Scheduler) RunOf(instance *Instance) uint32 {
	if instance.run != nil {
		return instance.run.number
	}
	s.loans.lastRun++
	if instance.phase == phaseEnded {
		s.loans.ended = append(s.loans.ended, s.loans.lastRun)
	} else {
		instance.run = &run{number: s.loans.lastRun}
	}
	return s.loans.lastRun
}

// NewlyEnded returns the runs that have ended in this pass since it was last called.
// They are still reported when the pass ends, in case the call that carries them fails.
func (s *Scheduler) NewlyEnded() []uint32 {
	fresh := s.loans.ended[s.loans.foretold:]
	s.loans.foretold = len(s.loans.ended)
	return fresh
}

// Lend keeps a function under a ticket until the host lets go of it or its owner's run ends.
func (s *Scheduler) Lend(owner *Instance, ticket uint32, function *lua.LFunction) {
	if owner.run == nil {
		return
	}
	if owner.run.lent == nil {
		owner.run.lent = map[uint32]*lua.LFunction{}
	}
	if s.loans.lenders == nil {
		s.loans.lenders = map[uint32]*Instance{}
	}
	owner.run.lent[ticket] = function
	s.loans.lenders[ticket] = owner
}

// HearLoan acts on an event about a lent function, and ignores any other.
func (s *Scheduler) HearLoan(event protocol.Event) {
	owner := s.loans.lenders[event.Ticket]
	switch {
	case owner == nil:
	case event.Kind == protocol.EventCallback:
		arguments := make([]lua.LValue, len(event.Data.Items()))
		for index, item := range event.Data.Items() {
			arguments[index] = s.values.ToLua(item)
		}
		s.Defer(owner, owner.run.lent[event.Ticket], arguments...)
	case event.Kind == protocol.EventCallbackDropped:
		delete(owner.run.lent, event.Ticket)
		delete(s.loans.lenders, event.Ticket)
	}
}

func (s *Scheduler) endRun(instance *Instance) {
	if instance.run == nil {
		return
	}
	for ticket := range instance.run.lent {
		delete(s.loans.lenders, ticket)
	}
	s.loans.ended = append(s.loans.ended, instance.run.number)
	instance.run = nil
}

// reportEndedRuns keeps for the next pass what this one has no room for.
func (s *Scheduler) reportEndedRuns() {
	s.loans.foretold = 0
	for len(s.loans.ended) > 0 && s.host.Queue(&protocol.Command{Kind: protocol.CommandScriptEnded, Ticket: s.loans.ended[0]}) == nil {
		s.loans.ended = s.loans.ended[1:]
	}
}
