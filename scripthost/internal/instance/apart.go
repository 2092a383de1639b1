package instance

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// own is what an instance in a worker has to itself, where the instances of another group share one.
type own struct {
	// modules holds its run of each module that it has required.
	modules map[*module]*module
	postage protocol.Postage
}

func (i *Instance) owned() *own {
	if i.own == nil {
		i.own = &own{modules: map[*module]*module{}}
	}
	return i.own
}

// KeepApart makes the scheduler one of a group's workers, or does nothing for the zero Share. Call it before the first pass.
func (s *Scheduler) KeepApart(group string, share protocol.Share) {
	s.group, s.share, s.apart = group, share, share.Apart()
	s.host.KeepApart(group, share)
}

func (i *Instance) turn() protocol.Turn {
	return protocol.TurnOf(i.order, i.slot)
}

// beginTurn hides the writes of every instance but one, and puts what follows down to it.
func (s *Scheduler) beginTurn(instance *Instance) {
	if turn := instance.turn(); turn != s.host.Turn {
		s.host.Turn = turn
		s.world.Turn(turn)
	}
}

// speakFor ends any turn, and puts the engine's next commands down to a place in the scene. It does nothing outside a worker.
func (s *Scheduler) speakFor(turn protocol.Turn) {
	if s.apart {
		s.world.EndTurn()
		s.host.Turn = turn.Upkeep()
	}
}

// active reports whether a node's scripts run. In a worker, no write of the present pass bears on that.
func (s *Scheduler) active(node value.Node) bool {
	if s.apart {
		return s.world.ActiveBeforePass(node)
	}
	return s.world.Active(node)
}

// Postage returns the group's count of messages or, in a worker, the running instance's. The host then keeps the group's.
func (s *Scheduler) Postage(groups *protocol.Postage) *protocol.Postage {
	if s.apart {
		return &s.current.owned().postage
	}
	return groups
}

// ownCopy returns the running instance's run of a module.
func (s *Scheduler) ownCopy(original *module) *module {
	copies := s.current.owned().modules
	if copies[original] == nil {
		copies[original] = &module{moduleFile: original.moduleFile}
	}
	return copies[original]
}

// ownModules returns the modules that the instance has run for itself.
func (i *Instance) ownModules() map[*module]*module {
	if i.own == nil {
		return nil
	}
	return i.own.modules
}

func (s *Scheduler) releaseOwn(instance *Instance) {
	for _, required := range instance.ownModules() {
		if required.environment != nil {
			s.state.Release(required.environment)
		}
	}
	instance.own = nil
}

// refuseControl says that a worker does not run a script on a node that players control.
func (s *Scheduler) refuseControl(script *Script) {
	message := protocol.WorkersRefusal(s.group, protocol.BecauseNoControl).Error()
	s.host.Log(protocol.Log{Level: protocol.LevelError, Origin: protocol.Origin{Script: script.ID}, Message: message, Once: protocol.BecauseNoControl})
}
