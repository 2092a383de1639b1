package adapter

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/space"
)

const coastingName = "Coasting"

func declareCoasting() decl.Component {
	return decl.Component{
		Name: coastingName,
		Doc:  "Has a dynamic body in flight follow its orbit at the speed of the rails under `space.warp`, which ends when it comes down.",
		Fields: []decl.Field{
			{Name: "active", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether it does."},
			{
				Name: "floor", Type: amount().In("m"), Default: value.Number(0),
				Doc: "The height above a `bodyRadius` at which the warp ends, if that is above the atmosphere. Below it, the body moves as any other.",
			},
			{Name: "stopAtBoundary", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether the warp also ends when it enters another sphere of influence."},
		},
	}
}

// A craft is a node that coasts.
type craft struct {
	node  sdk.Node
	start space.Craft
	// leg is how it went in the tick in hand, if it flies.
	leg   space.Leg
	flies bool
}

func (p *Plugin) readCraft(node sdk.Node) {
	place, known := slices.BinarySearchFunc(p.crafts, node, func(each craft, node sdk.Node) int { return byID(each.node, node) })
	if known {
		p.crafts = slices.Delete(p.crafts, place, place+1)
	}
	fields, coasts := p.world.Component(node, coastingName)
	body, solid := p.world.Component(node, "RigidBody")
	if coasts && fields.Get("active").Bool() && solid && body.Get("mode").Text() == "dynamic" {
		start := space.Craft{Floor: fields.Get("floor").Number(), StopsAtBoundary: fields.Get("stopAtBoundary").Bool()}
		p.crafts = slices.Insert(p.crafts, place, craft{node: node, start: start})
	}
}

// coast takes each craft through what the warp adds to a tick, and returns how long that
// is. It is cut short for all by the first that stops. Physics then flies the tick itself.
func (p *Plugin) coast(system *space.System, tick float64) float64 {
	seconds, stopped := (p.clock.Warp-1)*tick, false
	for index := range p.crafts {
		each := &p.crafts[index]
		if each.flies = p.clock.Warp > 1 && p.launch(system, each); !each.flies {
			continue
		}
		if each.leg = system.Coast(each.start, p.clock.Time, seconds, tick); each.leg.Seconds < seconds || each.leg.Stopped {
			seconds, stopped = each.leg.Seconds, each.leg.Stopped
		}
	}
	for index := range p.crafts {
		if each := &p.crafts[index]; each.flies && each.leg.Seconds > seconds {
			each.leg = system.Coast(each.start, p.clock.Time, seconds, tick)
		}
	}
	if stopped {
		p.clock.Warp = 1
	}
	return seconds
}

// launch reads where a craft starts the tick, and reports whether it is in flight.
func (p *Plugin) launch(system *space.System, each *craft) bool {
	carrier, motion := p.world.Carrier(each.node), p.world.Motion(each.node)
	around, carried := p.sky.places[carrier.Node]
	each.start.Around = around
	each.start.State = space.State{Position: p.world.Transform(each.node).Position.Sub(carrier.Center), Velocity: motion.Velocity}
	return carried && motion.Flags&(sdk.BodyGrounded|sdk.BodyAsleep) == 0 && system.Aloft(&each.start)
}

// placeCrafts puts each craft where it coasted to, in its frame as the whole tick leaves that.
func (p *Plugin) placeCrafts(system *space.System, step *sdk.FieldsStep) {
	for index := range p.crafts {
		each := &p.crafts[index]
		if !each.flies {
			continue
		}
		end := each.leg.Craft.Add(p.after[each.leg.Craft.Around])
		if dominant := system.Dominant(p.after, end.Position); dominant != space.None {
			end.Velocity = end.Velocity.Sub(p.after[dominant].Velocity)
		}
		if end.Position.Sane() && end.Velocity.Sane() {
			step.Place(sdk.Placement{Node: each.node, Position: end.Position, Rotation: p.world.Transform(each.node).Rotation})
			p.speedUp(each.node, end.Velocity.Sub(each.start.Velocity), step.Edits)
		}
	}
}

// speedUp adds to the velocity of a body and of those under it, such as its wheels.
func (p *Plugin) speedUp(node sdk.Node, gain geom.Vec3, edits *sdk.Edits) {
	if velocity := p.world.Motion(node).Velocity.Add(gain); velocity.Sane() {
		edits.SetVelocity(node, velocity)
	}
	for child := range p.world.Children(node) {
		p.speedUp(child, gain, edits)
	}
}
