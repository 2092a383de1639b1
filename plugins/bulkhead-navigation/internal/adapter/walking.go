package adapter

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/navigation"
)

const (
	// nearPoint is the stop distance for a place, and the gap that is left to a node, in metres.
	nearPoint = 0.1
	// turnRate, in radians a second, is how fast a node comes round to face its way.
	turnRate = 10
)

// Fields implements sdk.FieldsPhase. It comes before physics, which takes the velocities in the same tick.
func (p *Plugin) Fields(step *sdk.FieldsStep) {
	p.forgetLost(step.Edits)
	if !p.orders.underWay() {
		step.RestUntilCalled()
		return
	}
	p.scenery.refresh()
	p.walkers = p.walkers[:0]
	for _, each := range p.orders.list {
		if p.nodes.Enabled(each.Node) {
			p.brief(each, step.Edits)
			p.walkers = append(p.walkers, &each.walker)
		}
	}
	p.crowd.Step(p.walkers, step.Seconds)
	for _, each := range p.orders.list {
		if !each.Done && p.nodes.Enabled(each.Node) {
			p.carryOut(each, step)
		}
	}
}

func (o *orders) underWay() bool {
	for _, each := range o.list {
		if !each.Done {
			return true
		}
	}
	return false
}

// brief tells a walker where it is and where it is to go.
func (p *Plugin) brief(each *order, edits *sdk.Edits) {
	walker, position := &each.walker, p.nodes.Transform(each.Node).Position
	if !each.measured {
		each.body, each.measured = p.readBody(each.Node), true
		each.targetRadius = max(p.readBody(each.Target).measures.Radius, 0)
		each.use(p.scenery.meshFor(each.Given.over(each.body.measures).over(p.defaults())))
	}
	if !each.Done && !each.body.solid && !each.Lifted {
		if ground, found := each.mesh.Footing(position); found {
			each.Lift = max(position.Y-ground.Y, 0)
		}
		each.Lifted = true
		p.orders.changed = append(p.orders.changed, each.Node)
	}
	walker.Position = position.Sub(geom.Vec3{Y: each.lift()})
	switch {
	case each.Done:
		if walker.State == navigation.Walking {
			walker.State = navigation.Stuck
		}
	case each.body.static:
		p.engine.Log().Error(fmt.Sprintf("the node %q cannot walk, since its RigidBody is static", p.nodes.Name(each.Node)))
		p.conclude(each, "stuck", edits)
	case !each.Target.IsZero() && !p.nodes.Enabled(each.Target):
		p.conclude(each, "targetLost", edits)
	default:
		p.aim(each)
	}
}

func (o *order) lift() float64 {
	if o.body.solid {
		return o.body.lift
	}
	return o.Lift
}

func (p *Plugin) aim(each *order) {
	walker, radius := &each.walker, each.mesh.measures.Radius
	goal, near := each.points[each.Next], nearPoint
	if !each.Target.IsZero() {
		goal, near = p.nodes.Transform(each.Target).Position, radius+each.targetRadius+nearPoint
	}
	walker.Speed, walker.Solid, walker.Heedless = each.Speed, each.body.dynamic, !each.Avoid
	walker.StopDistance, walker.Passing = given(each.StopDistance, near), each.Loop || int(each.Next) < len(each.points)-1
	if walker.Passing {
		walker.StopDistance = radius / 2
	}
	walker.Send(goal)
}

func (p *Plugin) carryOut(each *order, step *sdk.FieldsStep) {
	switch each.walker.State {
	case navigation.Walking:
		p.move(each, step)
	case navigation.Arrived:
		if !each.walker.Passing {
			p.conclude(each, "", step.Edits)
			return
		}
		each.Next = (each.Next + 1) % uint32(len(each.points))
		p.orders.changed = append(p.orders.changed, each.Node)
		p.move(each, step)
	case navigation.Barred:
		p.conclude(each, "unreachable", step.Edits)
	case navigation.Stuck:
		p.conclude(each, "stuck", step.Edits)
	case navigation.Lost:
		p.conclude(each, "offMesh", step.Edits)
	}
}

func (p *Plugin) move(each *order, step *sdk.FieldsStep) {
	velocity, rotation := each.walker.Velocity, p.nodes.Transform(each.Node).Rotation
	turn := 0.0
	if each.Face && velocity.Length() > each.Speed/8 {
		forward := rotation.Rotate(geom.Vec3{Z: -1})
		turn = geom.Atan2(forward.Cross(velocity).Y, forward.Dot(velocity))
		turn = min(max(turn, -turnRate*step.Seconds), turnRate*step.Seconds)
		rotation = geom.AxisAngle(geom.Vec3{Y: 1}, turn).Mul(rotation).Normalized()
	}
	if !each.body.dynamic {
		step.Place(sdk.Placement{Node: each.Node, Position: each.walker.Position.Add(geom.Vec3{Y: each.lift()}), Rotation: rotation})
		return
	}
	velocity.Y = p.nodes.Motion(each.Node).Velocity.Y
	step.Edits.SetVelocity(each.Node, velocity)
	if turn*turn > 1e-8 {
		step.Edits.SetRotation(each.Node, rotation)
	}
}
