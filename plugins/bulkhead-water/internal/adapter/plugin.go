// Package adapter joins the water library to the SDK. It keeps a volume for each node
// that has a WaterVolume, asks physics what is in them, and pushes that.
package adapter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/water"
)

const physicsSlot = "physics"

// Plugin is the water plugin. The zero value is ready for sdk.Serve.
type Plugin struct {
	engine *sdk.Engine
	waters map[sdk.Node]*body
	// ordered holds the waters' volumes from the smallest, unless unsorted is set.
	ordered     []*water.Volume
	unsorted    bool
	tickSeconds float64
	// densities holds the nodes that have a Buoyancy.
	densities map[sdk.Node]float64
	floating  floating
}

// A body is one body of water.
type body struct {
	water.Volume
	berth berth
	// shown says that the host has the volume as it is.
	shown bool
}

// A berth is where a water lies in the frame that carries it.
type berth struct {
	carrier  sdk.Node
	position geom.Vec3
	rotation geom.Quat
}

// stillWithin is how many metres of movement are put down to the rounding of an orbit.
const stillWithin = 1e-4

var (
	_ sdk.ArrangePhase = (*Plugin)(nil)
	_ sdk.Watcher      = (*Plugin)(nil)
	_ sdk.ForcesPhase  = (*Plugin)(nil)
	_ sdk.Answerer     = (*Plugin)(nil)
)

// Declare implements sdk.Plugin.
func (p *Plugin) Declare() decl.Manifest {
	return decl.Manifest{Name: "bulkhead-water", Components: declareComponents(), Functions: declareFunctions(), Uses: []string{physicsSlot}}
}

// Start implements sdk.Plugin.
func (p *Plugin) Start(engine *sdk.Engine) error {
	p.engine, p.waters, p.densities = engine, map[sdk.Node]*body{}, map[sdk.Node]float64{}
	p.floating.memories, p.floating.fresh = map[sdk.Node]water.Memory{}, map[sdk.Node]water.Memory{}
	return nil
}

// NodeChanged implements sdk.Watcher.
func (p *Plugin) NodeChanged(node sdk.Node, change sdk.Change) {
	if change&(sdk.Added|sdk.RecordChanged|sdk.Scaled) != 0 {
		p.readBuoyancy(node)
		p.readWater(node)
	}
	if moved := p.waters[node]; moved != nil {
		now, before := p.berthOf(node), moved.berth
		if now.carrier != before.carrier || now.position.Distance(before.position) > stillWithin || !moved.IsSea() && now.rotation != before.rotation {
			p.floating.stir(moved)
			moved.berth = now
		}
	}
}

func (p *Plugin) berthOf(node sdk.Node) berth {
	pose, carrier := p.engine.World().Transform(node), p.engine.World().Carrier(node)
	return berth{carrier.Node, pose.Position.Sub(carrier.Origin()), pose.Rotation}
}

// NodeRemoved implements sdk.Watcher.
func (p *Plugin) NodeRemoved(node sdk.Node) {
	p.setDensity(node, 0)
	p.drain(node)
}

func (p *Plugin) readBuoyancy(node sdk.Node) {
	if fields, has := p.engine.World().Component(node, buoyancyName); has {
		p.setDensity(node, fields.Get("density").Number())
	} else {
		p.setDensity(node, 0)
	}
}

func (p *Plugin) setDensity(node sdk.Node, density float64) {
	p.floating.stirred = p.floating.stirred || p.densities[node] != density
	if p.densities[node] = density; density == 0 {
		delete(p.densities, node)
	}
}

func (p *Plugin) readWater(node sdk.Node) {
	world := p.engine.World()
	fields, has := world.Component(node, volumeName)
	if !has {
		p.drain(node)
		return
	}
	volume, err := readVolume(node, fields, world.Transform(node).Scale)
	if err != nil {
		p.engine.Log().Error(fmt.Sprintf("the WaterVolume of %q: %v", world.Name(node), err))
	}
	known := p.waters[node]
	if known == nil {
		known = &body{berth: p.berthOf(node)}
		p.waters[node] = known
	} else {
		p.floating.stir(known)
	}
	volume.Waves.TickSeconds = p.tickSeconds
	known.Volume, known.shown = volume, false
	p.unsorted, p.floating.stirred = true, true
}

func (p *Plugin) drain(node sdk.Node) {
	if gone := p.waters[node]; gone != nil {
		p.floating.stir(gone)
		p.engine.Withdraw(keyOf(node))
		delete(p.waters, node)
		p.unsorted = true
	}
}

func keyOf(node sdk.Node) string {
	return fmt.Sprintf("%d.%d", node.Index, node.Generation)
}

// volumes returns the waters from the smallest. They have yet to be placed.
func (p *Plugin) volumes() []*water.Volume {
	if p.unsorted {
		p.ordered, p.unsorted = p.ordered[:0], false
		for _, each := range p.waters {
			p.ordered = append(p.ordered, &each.Volume)
		}
		slices.SortFunc(p.ordered, func(a, b *water.Volume) int {
			return cmp.Or(cmp.Compare(a.Volume(), b.Volume()), cmp.Compare(a.Node.Index, b.Node.Index))
		})
	}
	return p.ordered
}

// Arrange implements sdk.ArrangePhase, so that water is seen before any tick.
func (p *Plugin) Arrange(*sdk.FieldsStep) {
	p.show()
}

// show publishes the volumes that have changed.
func (p *Plugin) show() {
	for _, volume := range p.volumes() {
		if each := p.waters[volume.Node]; !each.shown || volume.Waves.TickSeconds != p.tickSeconds {
			each.shown, volume.Waves.TickSeconds = true, p.tickSeconds
			if err := p.engine.Publish(keyOf(volume.Node), &volume.Water); err != nil {
				p.engine.Log().Error(err.Error())
			}
		}
	}
}
