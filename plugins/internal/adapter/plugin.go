// Package adapter joins a solver to the SDK, as a physics plugin. It keeps a body for each
// node that has a RigidBody, and rebuilds them from those nodes alone.
package adapter

import (
	"fmt"
	"iter"
	"log/slog"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Backend is what tells one physics plugin from another.
type Backend struct {
	Name    string
	Options []decl.Field
	Lacks   []decl.Lack
	// Open returns an empty world with no gravity.
	Open func(options decl.Values) (solver.World, error)
}

// Plugin is a physics plugin. Given a Backend, it is ready for sdk.Serve.
type Plugin struct {
	Backend Backend

	nodes      nodes
	log        *slog.Logger
	world      solver.World
	mirrors    map[sdk.Node]*mirror
	answers    map[string]func(*Plugin, *sdk.Call) ([]value.Value, error)
	geometry   geometry
	layers     layers
	assemblies assemblies
	joints     joints
	volumes    volumes
	pushes     pushes
	contacts   contacts
	obstacles  obstacles
	grounds    grounds
	simulation simulation
	stored     stored
	roll       roll
	frames     frames
	// aligned holds the nodes whose RigidBody has alignUp.
	aligned map[sdk.Node]bool
}

// nodes is the part of sdk.World that the plugin reads.
type nodes interface {
	Alive(sdk.Node) bool
	Enabled(sdk.Node) bool
	Listens(sdk.Node) bool
	Remote(sdk.Node) bool
	Gravity() geom.Vec3
	Name(sdk.Node) string
	Layer(sdk.Node) string
	Parent(sdk.Node) sdk.Node
	Children(sdk.Node) iter.Seq[sdk.Node]
	Transform(sdk.Node) geom.Transform
	LocalTransform(sdk.Node) geom.Transform
	Motion(sdk.Node) sdk.Motion
	Component(sdk.Node, string) (decl.Values, bool)
}

// A function is a declaration with the method that answers it.
type function struct {
	decl.Function
	answer func(*Plugin, *sdk.Call) ([]value.Value, error)
}

func functions() []function {
	return slices.Concat(queryFunctions(), pushFunctions(), assemblyFunctions(), jointFunctions(), simulationFunctions())
}

var (
	_ sdk.Watcher    = (*Plugin)(nil)
	_ sdk.SolvePhase = (*Plugin)(nil)
	_ sdk.Answerer   = (*Plugin)(nil)
)

// Declare implements sdk.Plugin.
func (p *Plugin) Declare() decl.Manifest {
	var declared []decl.Function
	for _, offered := range functions() {
		declared = append(declared, offered.Function)
	}
	return decl.Manifest{
		Name:       p.Backend.Name,
		Options:    p.Backend.Options,
		Lacks:      p.Backend.Lacks,
		Components: []decl.Component{declareRigidBody(), declareJoint(), declareGravityVolume()},
		Functions:  declared,
		Parts:      append(partNames[:], partSplit, partRebuild),
	}
}

// Start implements sdk.Plugin.
func (p *Plugin) Start(engine *sdk.Engine) error {
	p.geometry.start(engine)
	if err := p.start(engine.World(), engine.Log(), engine.Options()); err != nil {
		return err
	}
	p.grounds.sources = engine
	if framed, can := p.world.(solver.Framed); can {
		p.frames = frames{source: engine.World(), world: framed, known: map[frameKey]*frame{}}
	}
	return p.layers.start(engine.Layers(), p.world)
}

func (p *Plugin) start(source nodes, log *slog.Logger, options decl.Values) error {
	world, err := p.Backend.Open(options)
	*p = Plugin{Backend: p.Backend, nodes: source, log: log, world: world, mirrors: map[sdk.Node]*mirror{}, geometry: p.geometry}
	p.volumes, p.contacts, p.aligned, p.simulation.places = volumes{}, newContacts(), map[sdk.Node]bool{}, map[[2]sdk.Node]int{}
	p.answers = map[string]func(*Plugin, *sdk.Call) ([]value.Value, error){}
	for _, offered := range functions() {
		p.answers[offered.Name] = offered.answer
	}
	return err
}

// Answer implements sdk.Answerer.
func (p *Plugin) Answer(call *sdk.Call) ([]value.Value, error) {
	p.catchUp()
	return p.answers[call.Function](p, call)
}

// NodeChanged implements sdk.Watcher.
func (p *Plugin) NodeChanged(node sdk.Node, change sdk.Change) {
	p.bodyChanged(node, change)
	p.jointChanged(node, change)
	p.volumeChanged(node, change)
	p.listenerChanged(node, change)
	p.alignmentChanged(node, change)
}

// NodeRemoved implements sdk.Watcher.
func (p *Plugin) NodeRemoved(node sdk.Node) {
	p.jointRemoved(node)
	p.volumeRemoved(node)
	delete(p.contacts.listeners, node)
	delete(p.aligned, node)
	p.bodyRemoved(node)
}

// catchUp finishes what had to wait until every change of a batch was known.
func (p *Plugin) catchUp() {
	p.followFrames()
	p.settleAssemblies()
	p.settleJoints()
	p.followCarriers()
	p.followGrounds()
	p.dropFrames()
}

// Solve implements sdk.SolvePhase.
func (p *Plugin) Solve(step *sdk.SolveStep) {
	p.catchUp()
	if p.simulation.takeTick() {
		p.applyPulls(step.Pulls)
		p.timeBodies(step.TimeBodies)
		p.solve(step.Seconds, step.Forces, step.Report)
		p.reportContacts(step)
		p.reportTimes(step)
	} else {
		p.dropForces(step.Report)
	}
	p.storeTies(step.Edits)
	if p.mayRest() && !p.obstacles.riding() {
		step.Rest()
	}
}

func (p *Plugin) solve(seconds float64, forces []sdk.Force, report func(sdk.Body)) {
	p.followGravity()
	p.catchUp()
	p.applyPushes()
	p.applyForces(forces)
	p.keepTruces(seconds)
	p.tuneListeners()
	if err := p.world.Step(seconds); err != nil {
		p.log.Error(err.Error())
		return
	}
	p.noteImpacts()
	footings := p.world.Footings()
	for index, body := range p.world.Moved() {
		if !body.IsGround() {
			report(p.describe(body, footings[index]))
		}
	}
}

func (p *Plugin) followGravity() {
	if err := p.world.SetGravity(p.nodes.Gravity()); err != nil {
		p.log.Error(err.Error())
	}
}

// check logs a refusal by the library, under the name of the node that caused it.
func (p *Plugin) check(node sdk.Node, err error) {
	if err != nil {
		p.log.Error(fmt.Sprintf("the RigidBody of %q: %v", p.nodes.Name(node), err))
	}
}
