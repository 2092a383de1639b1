// Package adapter joins the space library to the SDK. It gives each node with a CelestialBody
// a frame, and all that it holds beside the world is the clock.
package adapter

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/space"
)

// Plugin is the space plugin. The zero value is ready for sdk.Serve.
type Plugin struct {
	engine  *sdk.Engine
	world   *sdk.World
	answers map[string]func(*Plugin, *sdk.Call) ([]value.Value, error)
	clock   clock
	sky     sky
	crafts  []craft
	// before and after are the members' states at the two ends of a tick, and shown those that scripts see.
	before, after, shown []space.State
	frames               []sdk.Frame
}

var (
	_ sdk.Watcher      = (*Plugin)(nil)
	_ sdk.ArrangePhase = (*Plugin)(nil)
	_ sdk.FieldsPhase  = (*Plugin)(nil)
	_ sdk.Answerer     = (*Plugin)(nil)
)

// Declare implements sdk.Plugin.
func (p *Plugin) Declare() decl.Manifest {
	manifest := decl.Manifest{Name: "bulkhead-space", Shares: decl.SharesRecords, Components: []decl.Component{declareCelestial(), declareCoasting()}}
	for _, offered := range functions() {
		manifest.Functions = append(manifest.Functions, offered.Function)
	}
	return manifest
}

// Start implements sdk.Plugin.
func (p *Plugin) Start(engine *sdk.Engine) error {
	*p = Plugin{engine: engine, world: engine.World(), clock: clock{Warp: 1}, sky: newSky()}
	p.answers = map[string]func(*Plugin, *sdk.Call) ([]value.Value, error){}
	for _, offered := range functions() {
		p.answers[offered.Name] = offered.answer
	}
	return nil
}

// Answer implements sdk.Answerer.
func (p *Plugin) Answer(call *sdk.Call) ([]value.Value, error) {
	return p.answers[call.Function](p, call)
}

// NodeChanged implements sdk.Watcher.
func (p *Plugin) NodeChanged(node sdk.Node, change sdk.Change) {
	if change&(sdk.Added|sdk.RecordChanged) != 0 {
		p.readCelestial(node)
		p.readCraft(node)
	}
}

// NodeRemoved implements sdk.Watcher.
func (p *Plugin) NodeRemoved(node sdk.Node) {
	p.dropCelestial(node)
	p.crafts = slices.DeleteFunc(p.crafts, func(each craft) bool { return each.node == node })
}

// Arrange implements sdk.ArrangePhase.
func (p *Plugin) Arrange(step *sdk.FieldsStep) {
	p.announce()
	p.before = append(p.before[:0], p.sky.statesAt(p.clock.now(p.world.Tick()))...)
	p.after = append(p.after[:0], p.before...)
	p.setFrames(step)
}

// Fields implements sdk.FieldsPhase.
func (p *Plugin) Fields(step *sdk.FieldsStep) {
	p.announce()
	p.clock.begin(p.world.Tick(), step.Seconds)
	system := p.system()
	p.before = append(p.before[:0], p.sky.statesAt(p.clock.Time)...)
	p.clock.Time += p.coast(system, step.Seconds) + step.Seconds
	p.after = append(p.after[:0], p.sky.statesAt(p.clock.Time)...)
	p.setFrames(step)
	p.placeCrafts(system, step)
	if p.clock.Resting = len(p.sky.nodes) == 0; p.clock.Resting {
		step.RestUntilNeeded()
	}
}

// setFrames gives no frame to a body that has left the world's range, as one on a hyperbola will.
func (p *Plugin) setFrames(step *sdk.FieldsStep) {
	p.frames = p.frames[:0]
	for index := range p.sky.built.Members {
		member := &p.sky.built.Members[index]
		frame := sdk.Frame{
			Node: p.sky.nodeOf(index), From: p.before[index].Position, Center: p.after[index].Position, Velocity: p.after[index].Velocity,
			Reach: member.Influence, Mu: member.Mu, Radius: member.Radius,
		}
		if member.Above != space.None {
			frame.Flags = sdk.FrameCarries
		}
		if frame.Sane() {
			p.frames = append(p.frames, frame)
		}
	}
	step.SetFrames(p.frames)
}
