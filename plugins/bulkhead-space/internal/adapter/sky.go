package adapter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/space"
)

// sky is the nodes that have a CelestialBody, and the system that they make.
type sky struct {
	known map[sdk.Node]celestial
	// nodes holds those that built was made from, by id, which a new process finds the same.
	nodes  []sdk.Node
	built  *space.System
	places map[sdk.Node]int // among its members
	faults []error
	// states are the members' at time, or empty if those have yet to be worked out.
	states []space.State
	time   float64
	// stale says that built is out of date, and unannounced that looks and faults have yet to be told.
	stale, unannounced bool
	published          map[sdk.Node]item.Celestial
	logged             map[string]bool
}

type celestial struct {
	body  space.Body
	looks item.Celestial
}

func newSky() sky {
	return sky{known: map[sdk.Node]celestial{}, built: &space.System{}, published: map[sdk.Node]item.Celestial{}}
}

func (s *sky) nodeOf(member int) sdk.Node {
	return s.nodes[s.built.Members[member].Given]
}

func byID(a, b sdk.Node) int {
	return cmp.Compare(a.Index, b.Index)
}

func (p *Plugin) readCelestial(node sdk.Node) {
	fields, found := p.world.Component(node, celestialName)
	if !found {
		p.dropCelestial(node)
	} else if read := (celestial{bodyOf(p.world.Name(node), fields), looksOf(node, fields)}); read != p.sky.known[node] {
		p.sky.known[node], p.sky.stale = read, true
	}
}

func (p *Plugin) dropCelestial(node sdk.Node) {
	if _, known := p.sky.known[node]; known {
		delete(p.sky.known, node)
		p.sky.stale = true
	}
}

// system returns the system as the world now has it.
func (p *Plugin) system() *space.System {
	s := &p.sky
	if s.stale {
		s.rebuild()
	}
	for index := range s.built.Members {
		if member := &s.built.Members[index]; member.Above == space.None {
			if position := p.world.Transform(s.nodeOf(index)).Position; position != member.Position {
				member.Position, s.states = position, s.states[:0]
			}
		}
	}
	return s.built
}

func (s *sky) rebuild() {
	s.nodes = slices.SortedFunc(maps.Keys(s.known), byID)
	bodies := make([]space.Body, min(len(s.nodes), sdk.MaxFrames))
	for index := range bodies {
		bodies[index] = s.known[s.nodes[index]].body
	}
	if s.built, s.faults = space.NewSystem(bodies); len(s.nodes) > len(bodies) {
		first := s.known[s.nodes[len(bodies)]].body.Name
		s.faults = append(s.faults, fmt.Errorf("the %s of %q: a world holds at most %d", celestialName, first, sdk.MaxFrames))
	}
	s.places = make(map[sdk.Node]int, len(bodies))
	for index := range s.built.Members {
		s.places[s.nodeOf(index)] = index
	}
	s.stale, s.unannounced, s.states = false, true, s.states[:0]
}

// statesAt solves the rails once for a tick and all the queries that follow it.
func (s *sky) statesAt(time float64) []space.State {
	if len(s.states) == 0 || time != s.time {
		s.states, s.time = s.built.States(s.states, time), time
	}
	return s.states
}

// announce logs each new fault, and publishes the looks that have changed. It waits for a
// phase, since a query may come when a script has made a moon but not yet its planet.
func (p *Plugin) announce() {
	s := &p.sky
	if p.system(); !s.unannounced {
		return
	}
	logged := map[string]bool{}
	for _, fault := range s.faults {
		if logged[fault.Error()] = true; !s.logged[fault.Error()] {
			p.engine.Log().Error(fault.Error())
		}
	}
	s.logged, s.unannounced = logged, false
	for _, node := range slices.SortedFunc(maps.Keys(s.published), byID) {
		if _, placed := s.places[node]; !placed {
			p.engine.Withdraw(keyOf(node))
			delete(s.published, node)
		}
	}
	for index := range s.built.Members {
		node := s.nodeOf(index)
		if looks := s.known[node].looks; looks != s.published[node] {
			s.published[node] = looks
			if err := p.engine.Publish(keyOf(node), &looks); err != nil {
				p.engine.Log().Error(err.Error())
			}
		}
	}
}

func keyOf(node sdk.Node) string {
	return fmt.Sprintf("celestial/%d", node.Index)
}
