package sdk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// System is a component, with the work that is done for each enabled node that carries it. Each function may be nil.
// It runs after the plugin's own method for that phase, over the nodes in scene order. It need not rest: the phase
// does so while there are no such nodes.
type System struct {
	Component decl.Component
	// Arrange runs when a scene has loaded. It is the only one that a [decl.Cold] component can have.
	Arrange func(step *FieldsStep, world *World, node Node)
	// Fields and Forces run in each tick, and View in each drawn frame.
	Fields func(step *FieldsStep, world *World, node Node)
	Forces func(step *ForcesStep, world *World, node Node)
	View   func(step *ViewStep, world *World, node Node)
}

// Composer is a plugin with systems. Their components join its manifest, so they can live in files of their own, as
// those of the editor's Component Generator do. A [Watcher] hears of them only if its manifest Watches them.
type Composer interface {
	// Systems is called once, after Declare.
	Systems() []System
}

// runningSystem is a system and the nodes that it has work on.
type runningSystem struct {
	System
	follower follower
	nodes    []Node
	stale    bool
}

type systems []*runningSystem

// declare returns a plugin's whole manifest, with the components of its systems last.
func declare(plugin Plugin) (decl.Manifest, systems) {
	manifest := plugin.Declare()
	var all systems
	if composer, composes := plugin.(Composer); composes {
		for _, system := range composer.Systems() {
			manifest.Components = append(slices.Clip(manifest.Components), system.Component)
			all = append(all, &runningSystem{System: system})
		}
	}
	return manifest, all
}

func (s *System) phases() (phases uint32) {
	for phase, has := range [wire.PhaseCount]bool{
		wire.PhaseArrange: s.Arrange != nil, wire.PhaseFields: s.Fields != nil, wire.PhaseForces: s.Forces != nil, wire.PhaseView: s.View != nil,
	} {
		if has {
			phases |= 1 << phase
		}
	}
	return phases
}

func (all systems) phases() (phases uint32) {
	for _, system := range all {
		phases |= system.phases()
	}
	return phases
}

func (all systems) validate() error {
	for _, system := range all {
		if system.Component.Storage == decl.Cold && system.phases()&^(1<<wire.PhaseArrange) != 0 {
			return fmt.Errorf("the component %q is cold, so its system can have only Arrange", system.Component.Name)
		}
	}
	return nil
}

func (r *runningSystem) follow(world *table.Table) {
	r.follower = follower{world: world, watcher: r, components: []string{r.Component.Name}}
}

func (r *runningSystem) NodeChanged(_ Node, change Change) {
	r.stale = r.stale || change&(Added|Reparented) != 0
}

func (r *runningSystem) NodeRemoved(Node) { r.stale = true }

// carriers returns the nodes in an order that does not depend on when the process started.
func (r *runningSystem) carriers() []Node {
	if r.follower.catchUp(); r.stale {
		r.nodes, r.stale = slices.DeleteFunc(append(r.nodes[:0], r.follower.followed...), Node.IsZero), false
		identity := &r.follower.world.Identity
		slices.SortStableFunc(r.nodes, func(a, b Node) int { return cmp.Compare(identity[a.Index].Order, identity[b.Index].Order) })
	}
	return r.nodes
}

func (s *server) runSystems() {
	world, phase := s.engine.World(), s.step.Phase
	for _, system := range s.systems {
		if system.phases()&(1<<phase) == 0 {
			continue
		}
		nodes := system.carriers()
		for _, node := range nodes {
			switch phase {
			case wire.PhaseArrange:
				system.Arrange(&s.fields, world, node)
			case wire.PhaseFields:
				system.Fields(&s.fields, world, node)
			case wire.PhaseForces:
				system.Forces(&s.forces, world, node)
			case wire.PhaseView:
				system.View(&s.view, world, node)
			}
		}
		// However deeply the plugin itself rests, a node that gains the component must wake the system.
		s.outcome.Resting = len(nodes) == 0 && (s.outcome.Resting || s.outcome.Dormant)
		s.outcome.Dormant, s.outcome.Vacant = false, false
	}
}
