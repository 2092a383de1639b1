package instance

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Sync takes in the sources that a pass brought and the rows that the mirror
// found changed. It runs no Lua.
func (s *Scheduler) Sync(sources []protocol.Source, changed []uint32) {
	if missing := s.world.Rows() - len(s.byRow); missing > 0 {
		s.byRow = append(s.byRow, make([][]*Instance, missing)...)
	}
	for _, source := range sources {
		if script := s.scripts[source.Path]; script != nil {
			script.Source = source
			script.chunk = nil
		} else {
			s.scripts[source.Path] = &Script{Source: source}
		}
	}
	if len(sources) > 0 {
		for row := range s.byRow {
			s.reconcile(uint32(row))
		}
		return
	}
	for _, row := range changed {
		s.reconcile(row)
	}
}

// reconcile makes a row's instances those that its node should have, keeping any that it already has.
func (s *Scheduler) reconcile(row uint32) {
	node := s.world.At(row)
	old := s.byRow[row]
	s.byRow[row] = nil
	var attached []table.Script
	if !node.IsZero() {
		attached = s.world.Record(node).Scripts
	}
	for slot := range attached {
		script := s.scripts[attached[slot].Path]
		if script == nil {
			continue
		}
		var instance *Instance
		if kept := slices.IndexFunc(old, func(held *Instance) bool { return held.Node == node && held.Script == script }); kept >= 0 {
			instance = old[kept]
			old = slices.Delete(old, kept, kept+1)
		} else {
			instance = &Instance{Script: script, Node: node, order: s.world.Order(node)}
		}
		instance.slot = slot
		s.byRow[row] = append(s.byRow[row], instance)
		if !instance.waiting && s.mayStart(instance) {
			instance.waiting = true
			s.waiting = append(s.waiting, instance)
		}
	}
	for _, instance := range old {
		s.end(instance)
	}
}

func (s *Scheduler) end(instance *Instance) {
	instance.phase = phaseEnded
	if instance.environment != nil {
		s.state.Release(instance.environment)
	}
	for _, pair := range stageHooks {
		if instance.listed.has(pair.hook) {
			s.rosters[pair.hook].stale = true
		}
	}
}

// Drop stops a script and ends all of its instances, letting go of their
// globals, timers and callbacks. Only a reload brings it back.
func (s *Scheduler) Drop(script *Script) {
	script.Stopped = true
	script.chunk = nil
	for _, instances := range s.byRow {
		for _, instance := range instances {
			if instance.Script == script {
				s.end(instance)
				instance.environment = nil
			}
		}
	}
	s.callbacks = slices.DeleteFunc(s.callbacks, func(call callback) bool { return call.owner.Script == script })
}

func (s *Scheduler) mayStart(instance *Instance) bool {
	return instance.phase < phaseRunning && !instance.Script.Stopped && s.world.Active(instance.Node)
}

// startWaiting runs the top-level code of every new instance, and then every
// start. Instances that an overrun keeps from their turn go on waiting.
func (s *Scheduler) startWaiting() {
	slices.SortFunc(s.waiting, bySceneOrder)
	due := func(instance *Instance, at phase) bool {
		return instance.phase == at && instance.Script.mayRun() && s.mayStart(instance)
	}
	s.each(len(s.waiting), func(index int) {
		if instance := s.waiting[index]; due(instance, phaseNew) {
			s.load(instance)
		}
	}, func(failure *vm.Error) {
		if !failure.Interrupted {
			s.end(s.current)
		}
	})
	s.each(len(s.waiting), func(index int) {
		if instance := s.waiting[index]; due(instance, phaseLoaded) {
			instance.phase = phaseRunning
			s.invoke(instance, Start)
		}
	}, nil)
	s.waiting = slices.DeleteFunc(s.waiting, func(instance *Instance) bool {
		instance.waiting = s.mayStart(instance)
		return !instance.waiting
	})
}

// load runs an instance's top-level code in fresh globals.
func (s *Scheduler) load(instance *Instance) {
	s.enter(instance, TopLevel)
	script := instance.Script
	if script.chunk == nil {
		chunk, failure := s.state.Compile(script.Path, script.Text)
		if failure != nil {
			s.report(failure)
			script.Stopped = true
			return
		}
		script.chunk = chunk
	}
	if instance.environment != nil {
		s.state.Release(instance.environment)
	}
	instance.handle = s.values.Nodes.Of(instance.Node)
	instance.environment = s.state.NewEnvironment(scramble(s.seed), scramble(instance.order<<8+uint64(instance.slot)))
	instance.environment.Owner = instance
	instance.environment.Set(globalNode, instance.handle)
	instance.environment.Set(globalParams, s.values.ToTable(s.world.Record(instance.Node).Scripts[instance.slot].Params))
	s.state.Invoke(instance.environment, s.state.Instantiate(script.chunk, instance.environment))
	instance.fillParams()
	instance.phase = phaseLoaded
}

// scramble spreads neighbouring numbers over all 64 bits, by Fibonacci hashing.
func scramble(number uint64) uint64 {
	return (number + 1) * 0x9E3779B97F4A7C15
}

// invoke calls a hook that takes only the node, if the instance has it.
func (s *Scheduler) invoke(instance *Instance, hook Hook) {
	if function := instance.function(hook); function != nil {
		s.enter(instance, hook)
		s.state.Invoke(instance.environment, function, instance.handle)
	}
}

func (s *Scheduler) runDestroying(events []protocol.Event) {
	var leaving []*Instance
	for _, event := range events {
		if event.Kind == protocol.EventDestroying && s.world.Alive(event.Node) {
			leaving = append(leaving, s.byRow[event.Node.Index]...)
		}
	}
	s.each(len(leaving), func(index int) {
		instance := leaving[index]
		started := instance.phase == phaseRunning
		s.end(instance)
		if started && instance.Script.mayRun() {
			s.invoke(instance, OnDestroy)
		}
	}, nil)
}
