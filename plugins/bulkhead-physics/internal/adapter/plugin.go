// Package adapter joins the physics library to the SDK. It keeps a body for each
// node that has a RigidBody, and holds nothing that it could not rebuild from them.
package adapter

import (
	"fmt"
	"log/slog"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// Plugin is the physics plugin. The zero value is ready for sdk.Serve.
type Plugin struct {
	nodes   nodes
	log     *slog.Logger
	world   *physics.World
	mirrors map[sdk.Node]*mirror
}

// nodes is the part of sdk.World that the plugin reads.
type nodes interface {
	Gravity() geom.Vec3
	Name(sdk.Node) string
	Transform(sdk.Node) geom.Transform
	Motion(sdk.Node) sdk.Motion
	Component(sdk.Node, string) (decl.Values, bool)
}

var (
	_ sdk.Watcher    = (*Plugin)(nil)
	_ sdk.SolvePhase = (*Plugin)(nil)
	_ sdk.Answerer   = (*Plugin)(nil)
)

// Declare implements sdk.Plugin.
func (p *Plugin) Declare() decl.Manifest {
	return decl.Manifest{
		Name: "bulkhead-physics",
		Options: []decl.Field{{
			Name: "threads", Type: decl.Integer().Within(0, physics.MaxThreads), Default: value.Number(0),
			Doc: "How many threads share a tick; 0 is every core. The result is the same for any number.",
		}},
		Components: []decl.Component{declareRigidBody()},
		Functions:  []decl.Function{declareRaycast()},
	}
}

// Start implements sdk.Plugin.
func (p *Plugin) Start(engine *sdk.Engine) error {
	return p.start(engine.World(), engine.Log(), physics.Options{Threads: engine.Options().Get("threads").Int()})
}

func (p *Plugin) start(source nodes, log *slog.Logger, options physics.Options) error {
	world, err := physics.NewWorld(options)
	*p = Plugin{nodes: source, log: log, world: world, mirrors: map[sdk.Node]*mirror{}}
	return err
}

// Answer implements sdk.Answerer.
func (p *Plugin) Answer(call *sdk.Call) ([]value.Value, error) {
	switch call.Function {
	case "raycast":
		return p.raycast(call)
	default:
		return nil, fmt.Errorf("physics has no function %q", call.Function)
	}
}

// Solve implements sdk.SolvePhase.
func (p *Plugin) Solve(step *sdk.SolveStep) {
	p.solve(step.Seconds, step.Forces, step.Report)
	if p.world.Idle() {
		step.Rest()
	}
}

func (p *Plugin) solve(seconds float64, forces []sdk.Force, report func(sdk.Body)) {
	p.followGravity()
	for _, force := range forces {
		if pushed := p.mirrors[force.Node]; pushed != nil {
			p.check(force.Node, pushed.body.Push(force.Force, force.Torque))
		}
	}
	if err := p.world.Step(seconds); err != nil {
		p.log.Error(err.Error())
		return
	}
	for _, body := range p.world.Moved() {
		report(describe(body))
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

// describe returns what the host is told of a body.
func describe(body *physics.Body) sdk.Body {
	pose := body.Pose()
	ground, grounded := body.Ground()
	motion := sdk.Motion{Velocity: body.Velocity(), AngularVelocity: body.Spin(), Up: body.Up(), GroundNormal: ground}
	if grounded {
		motion.Flags |= sdk.BodyGrounded
	}
	if body.Asleep() {
		motion.Flags |= sdk.BodyAsleep
	}
	// Angles that only a script has changed stay as it wrote them.
	if body.Upright() || body.Mode() != physics.Dynamic && motion.AngularVelocity == (geom.Vec3{}) {
		motion.Flags |= sdk.BodyKeepsRotation
	}
	return sdk.Body{Placement: sdk.Placement{Node: nodeOf(body), Position: pose.Position, Rotation: pose.Rotation}, Motion: motion}
}

func ownerOf(node sdk.Node) uint64 {
	return uint64(node.Index)<<32 | uint64(node.Generation)
}

func nodeOf(body *physics.Body) sdk.Node {
	return sdk.Node{Index: uint32(body.Owner >> 32), Generation: uint32(body.Owner)}
}
