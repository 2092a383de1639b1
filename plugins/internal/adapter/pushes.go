package adapter

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// pushes waits for the next tick, since what the caller wrote to the node in the
// same pass, such as its velocity or its place, has yet to arrive.
type pushes struct {
	queue []push
}

// A pushKind names the argument that holds its amount. Checkpoints store it.
type pushKind string

const (
	impulsePush pushKind = "impulse"
	forcePush   pushKind = "force"
	torquePush  pushKind = "torque"
)

type push struct {
	kind   pushKind
	node   sdk.Node
	amount geom.Vec3
	// point is in the world. Without one, the push acts at the centre of mass.
	point value.Value
	// frame is where the point was measured from, and origin where that frame was then.
	frame  solver.Frame
	origin geom.Vec3
	// measured says that origin holds though the frame is not known, as after a restart.
	measured bool
}

func pushFunctions() []function {
	self := decl.Field{Name: "node", Type: decl.Node(), Doc: "A node with a RigidBody. Only a dynamic one takes notice."}
	at := decl.Field{Name: "at", Type: decl.Vector(), Optional: true, Doc: "Where it acts, in world space. Left out, it is the centre of mass."}
	amount := func(name, units string) decl.Field {
		return decl.Field{Name: name, Type: decl.Vector().In(units), Doc: "In world space."}
	}
	return []function{
		{decl.Function{
			Name: "node:applyImpulse", Doc: "Adds to the body's momentum at the next tick.",
			Example: "node:applyImpulse(vec3(0, 5, 0))", Params: []decl.Field{self, amount("impulse", "N·s"), at},
		}, impulsePush.queue},
		{decl.Function{
			Name: "node:applyForce", Doc: "Pushes the body for the next tick; call it from `fixedUpdate` for a steady push.",
			Example: "node:applyForce(node.forward * 20, node.worldPos + vec3(0, 0.5, 0))", Params: []decl.Field{self, amount("force", "N"), at},
		}, forcePush.queue},
		{decl.Function{
			Name: "node:applyTorque", Doc: "Twists the body for the next tick.",
			Example: "node:applyTorque(vec3(0, 2, 0))", Params: []decl.Field{self, amount("torque", "N·m")},
		}, torquePush.queue},
	}
}

func (k pushKind) queue(p *Plugin, call *sdk.Call) ([]value.Value, error) {
	queued := push{kind: k, node: call.Arguments.Get("node").Node(), amount: call.Arguments.Get(string(k)).Vector()}
	if err := p.needBody(queued.node); err != nil {
		return nil, err
	}
	if k != torquePush {
		queued.point = call.Arguments.Get("at")
	}
	if body := p.bodyOf(queued.node); body != nil {
		queued.frame, queued.origin = body.Frame(), body.Frame().Origin()
	}
	p.pushes.queue = append(p.pushes.queue, queued)
	return nil, nil
}

func (k pushKind) apply(body solver.Body, amount, point geom.Vec3) error {
	switch k {
	case impulsePush:
		return body.KickAt(amount, point)
	case forcePush:
		return body.PushAt(amount, point)
	default:
		return body.Push(geom.Vec3{}, amount)
	}
}

// needBody lets a disabled node pass, since the caller may have just enabled it.
func (p *Plugin) needBody(node sdk.Node) error {
	if p.bodyOf(node) != nil {
		return nil
	}
	if _, solid := p.nodes.Component(node, rigidBodyName); !solid {
		return fmt.Errorf("the node %q has no RigidBody", p.nodes.Name(node))
	}
	return nil
}

// dropForces ends a tick in which nothing moves. Impulses wait, summed in their bodies' velocities,
// which are reported so that the world holds them.
func (p *Plugin) dropForces(report func(sdk.Body)) {
	p.pushes.queue = slices.DeleteFunc(p.pushes.queue, func(queued push) bool { return queued.kind != impulsePush })
	struck := p.pushes.queue
	p.applyPushes()
	for _, queued := range struck {
		if body := p.bodyOf(queued.node); body != nil && body.Mode() == physics.Dynamic {
			report(p.describe(body, body.Footing()))
		}
	}
}

func (p *Plugin) applyPushes() {
	for _, queued := range p.pushes.queue {
		body := p.bodyOf(queued.node)
		if body == nil {
			continue
		}
		point := body.Center()
		if !queued.point.IsNil() {
			if queued.frame != body.Frame() && !queued.measured {
				queued.origin = p.formerOrigin(queued.node)
			}
			point = queued.point.Vector().Sub(queued.origin)
		}
		p.check(queued.node, queued.kind.apply(body, queued.amount, point))
	}
	p.pushes.queue = p.pushes.queue[:0]
}

// applyForces passes on what other plugins ask for in this tick.
func (p *Plugin) applyForces(forces []sdk.Force) {
	for _, force := range forces {
		body := p.bodyOf(force.Node)
		if body == nil {
			continue
		}
		p.check(force.Node, body.Push(geom.Vec3{}, force.Torque))
		if nodeOf(body) == force.Node {
			p.check(force.Node, body.Push(force.Force, geom.Vec3{}))
		} else {
			p.check(force.Node, body.PushAt(force.Force, p.placed(force.Node).Position))
		}
	}
}

func (p *Plugin) applyPulls(pulls []sdk.Pull) {
	for _, pull := range pulls {
		if body := p.bodyOf(pull.Node); body != nil && nodeOf(body) == pull.Node {
			p.check(pull.Node, body.Pull(pull.Gravity))
		}
	}
}
