package instance

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Sync takes in the sources that a pass brought and the rows that the mirror
// found changed. It runs no Lua.
func (s *Scheduler) Sync(sources []protocol.Source, changed []uint32) {
	if missing := s.world.Rows() - len(s.byRow); missing > 0 {
		s.byRow = append(s.byRow, make([][]*Instance, missing)...)
	}
	for _, source := range sources {
		s.receive(source)
	}
	if len(sources) > 0 {
		for row := range s.byRow {
			s.reconcile(uint32(row))
		}
		for _, source := range sources {
			if !source.Module {
				// Nodes that come later are starting for the first time.
				s.scripts[source.Path].Restarted = false
			}
		}
	} else {
		for _, row := range changed {
			s.reconcile(row)
		}
	}
	s.rewire(changed)
}

func (s *Scheduler) receive(source protocol.Source) {
	if source.Module {
		s.forget(source.Path)
		return
	}
	script := s.scripts[source.Path]
	if script == nil {
		s.scripts[source.Path] = &Script{Source: source, Kind: kindOf(source.Path)}
		s.readStyle(s.scripts[source.Path])
		return
	}
	s.Drop(script)
	*script = Script{Source: source, Kind: script.Kind}
	s.readStyle(script)
	s.eachOf(script, func(instance *Instance) {
		instance.phase = phaseNew
		instance.Restarted = instance.Restarted || instance.handle != nil
	})
}

func (s *Scheduler) eachOf(script *Script, visit func(instance *Instance)) {
	for _, instance := range s.OfKind(script.Kind) {
		if instance.Script == script {
			visit(instance)
		}
	}
}

// Drop stops a script and ends all of its instances, letting go of their
// globals, timers and callbacks. Only a reload brings it back.
func (s *Scheduler) Drop(script *Script) {
	script.Stopped = true
	script.chunk = nil
	s.eachOf(script, func(instance *Instance) {
		s.end(instance)
		instance.environment = nil
	})
	s.callbacks = slices.DeleteFunc(s.callbacks, func(call callback) bool { return call.owner.Script == script })
}

// reconcile makes a row's instances those that its node should have, keeping any that it already has.
func (s *Scheduler) reconcile(row uint32) {
	node := s.world.At(row)
	old := s.byRow[row]
	s.byRow[row] = nil
	var attached []table.Script
	var steered bool
	if !node.IsZero() && s.share.Holds(row) {
		attached, steered = s.placed(node)
	}
	for slot := range attached {
		script := s.scripts[attached[slot].Path]
		if script == nil {
			s.foreign[kindOf(attached[slot].Path)] = true
			continue
		}
		if steered && s.apart {
			s.refuseControl(script)
			continue
		}
		var instance *Instance
		if kept := slices.IndexFunc(old, func(held *Instance) bool { return held.Node == node && held.Script == script }); kept >= 0 && old[kept].Steered() == steered {
			instance = old[kept]
			old = slices.Delete(old, kept, kept+1)
		} else {
			instance = s.attach(script, node, steered)
			instance.Restarted = script.Restarted
		}
		instance.slot = slot
		s.byRow[row] = append(s.byRow[row], instance)
		if !instance.waiting && s.mayStart(instance) {
			instance.waiting = true
			s.waiting = append(s.waiting, instance)
		}
	}
	for _, instance := range old {
		s.detach(instance)
	}
}

func (s *Scheduler) attach(script *Script, node value.Node, steered bool) *Instance {
	instance := &Instance{Script: script, Node: node, order: s.world.Order(node)}
	if steered {
		instance.steering = &steering{}
		s.Room.steered.joining = append(s.Room.steered.joining, instance)
	}
	instance.sceneScript = script.ObjectStyle() && protocol.IsSceneScript(s.world.Record(node))
	if s.byKind[script.Kind] == nil {
		s.byKind[script.Kind] = &roster{}
	}
	s.byKind[script.Kind].joining = append(s.byKind[script.Kind].joining, instance)
	return instance
}

func (s *Scheduler) detach(instance *Instance) {
	if !instance.detached {
		s.end(instance)
		instance.detached = true
		s.byKind[instance.Script.Kind].shed()
		if instance.Steered() {
			s.Room.steered.leaving++
		}
	}
}

func (s *Scheduler) end(instance *Instance) {
	instance.phase = phaseEnded
	s.release(instance)
}

// release undoes all that running an instance's code has asked of the scheduler.
func (s *Scheduler) release(instance *Instance) {
	if instance.environment != nil {
		s.state.Release(instance.environment)
	}
	for len(instance.timers) > 0 {
		s.Cancel(instance.timers[0])
	}
	if instance.Steered() {
		instance.steering.history = history{}
	}
	s.releaseOwn(instance)
	s.endRun(instance)
	s.endNap(instance)
	s.unwire(instance)
	s.delist(instance)
	clear(instance.steady[:])
	instance.pace = nil
	instance.exposed = false
	instance.registered = false
}

func (s *Scheduler) mayStart(instance *Instance) bool {
	return instance.phase < phaseRunning && !instance.Script.Stopped && s.active(instance.Node)
}

// startWaiting runs the top-level code of every new instance, and then every
// start. Instances that an overrun keeps from their turn go on waiting.
func (s *Scheduler) startWaiting() {
	slices.SortFunc(s.waiting, bySceneOrder)
	due := func(instance *Instance, at phase) bool {
		return instance.phase == at && instance.Script.mayRun() && s.mayStart(instance)
	}
	s.each(len(s.waiting), func(index int) {
		if instance := s.waiting[index]; due(instance, phaseNew) && s.compile(instance) {
			s.load(instance, func(topLevel *lua.LFunction) { s.state.Invoke(instance.environment, topLevel) })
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

// compile enters an instance's top-level code. A syntax error is logged once and stops the script.
func (s *Scheduler) compile(instance *Instance) (compiled bool) {
	s.enter(instance, TopLevel)
	script := instance.Script
	if script.chunk != nil {
		return true
	}
	chunk, failure := s.state.Compile(script.Path, script.Text)
	if failure != nil {
		s.report(failure, "syntax")
		script.Stopped = true
		return false
	}
	script.chunk = chunk
	script.traits = traitsOf(script.Path, script.Text)
	return true
}

// load has run call an instance's top-level code in fresh globals. If that raises, the instance is new again.
func (s *Scheduler) load(instance *Instance, run func(topLevel *lua.LFunction)) {
	instance.handle = s.values.Nodes.Of(instance.Node)
	instance.environment = s.state.NewEnvironment(scramble(s.seed), scramble(instance.order<<8+uint64(instance.slot)))
	instance.environment.Owner = instance
	if instance.Steered() {
		s.beginSteering(instance)
	}
	instance.environment.Set(globalNode, instance.handle)
	instance.environment.Set(globalParams, vm.AsRecord(s.values.ToTable(s.given(instance))))
	s.offerHandlers(instance)
	if instance.Script.ObjectStyle() {
		s.Objects.Furnish(instance, instance.environment)
	}
	instance.loading = true
	defer func() {
		if instance.loading {
			instance.loading = false
			s.release(instance)
			instance.environment = nil
		}
	}()
	run(s.state.Instantiate(instance.Script.chunk, instance.environment))
	instance.loading = false
	if instance.phase != phaseNew {
		return
	}
	instance.phase = phaseLoaded
	s.fillParams(instance)
	s.checkParams(instance)
	instance.cacheHooks()
	if instance.Script.writesParams {
		s.touch(instance)
	}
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

// runDestroying ends no instance until all have been told, so that they can still reach each other.
func (s *Scheduler) runDestroying(events []protocol.Event) {
	var leaving []*Instance
	for _, event := range events {
		if event.Kind == protocol.EventDestroying {
			leaving = append(leaving, s.On(event.Node)...)
		}
	}
	slices.SortStableFunc(leaving, func(a, b *Instance) int { return a.rank() - b.rank() })
	s.dismiss(leaving)
}

func (s *Scheduler) dismiss(leaving []*Instance) {
	s.each(len(leaving), func(index int) {
		if instance := leaving[index]; instance.phase == phaseRunning && instance.Script.mayRun() {
			s.invoke(instance, OnDestroy)
		}
	}, nil)
	for _, instance := range leaving {
		s.detach(instance)
	}
}
