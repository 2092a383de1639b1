package adapter

import (
	"reflect"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// A mirror is a node's body, and what it was made from.
type mirror struct {
	body       *physics.Body
	definition physics.Definition
	// ignoresAngles is for a round body that does not rotate. Turning its node, as
	// a script does to a character in every frame, need not disturb it.
	ignoresAngles bool
}

func (p *Plugin) bodyRemoved(node sdk.Node) {
	if removed := p.mirrors[node]; removed != nil {
		removed.body.Remove()
		delete(p.mirrors, node)
	}
}

func (p *Plugin) bodyChanged(node sdk.Node, change sdk.Change) {
	if change&(sdk.Added|sdk.RecordChanged) != 0 {
		if _, solid := p.nodes.Component(node, rigidBodyName); !solid {
			p.bodyRemoved(node)
			return
		}
	} else if p.mirrors[node] == nil {
		return
	}
	known := p.mirrors[node]
	if known == nil {
		p.add(node)
		return
	}
	if change&(sdk.RecordChanged|sdk.Scaled|sdk.Reparented) != 0 {
		change |= p.redefine(node, known)
	}
	if change&(sdk.Moved|sdk.Reparented) != 0 || change&sdk.Turned != 0 && !known.ignoresAngles {
		p.check(node, known.body.MoveTo(known.pose(p.nodes.Transform(node))))
	}
	p.copyMotion(node, known.body, change)
}

// add takes the velocities and sleep from the node too, which is all that a
// restarted plugin needs to carry on.
func (p *Plugin) add(node sdk.Node) {
	p.followGravity()
	added := p.read(node)
	body, err := p.world.Add(added.definition, added.pose(p.nodes.Transform(node)))
	if err != nil {
		p.check(node, err)
		return
	}
	body.Owner, added.body = ownerOf(node), body
	p.mirrors[node] = &added
	p.copyMotion(node, body, sdk.VelocitySet|sdk.AsleepSet)
}

// read returns the mirror that a node should have, without a body.
func (p *Plugin) read(node sdk.Node) mirror {
	fields, _ := p.nodes.Component(node, rigidBodyName)
	definition := define(fields)
	definition.Parts = p.partsOf(node, fields, p.nodes.Transform(node).Scale)
	return mirror{definition: definition, ignoresAngles: definition.Upright && fields.Get("shape").Text() != "box"}
}

// redefine rebuilds a body if its definition has changed, which a new name or tag
// does not do. It returns the changes that follow from that.
func (p *Plugin) redefine(node sdk.Node, known *mirror) sdk.Change {
	fresh := p.read(node)
	if reflect.DeepEqual(fresh.definition, known.definition) {
		return 0
	}
	if err := known.body.Redefine(fresh.definition); err != nil {
		p.check(node, err)
		return 0
	}
	fresh.body = known.body
	*known = fresh
	// Redefining drops a kinematic body's target, and may free a body to lean.
	return sdk.Moved
}

func (m *mirror) pose(transform geom.Transform) physics.Pose {
	if m.ignoresAngles {
		return physics.Pose{Position: transform.Position}
	}
	return physics.Pose{Position: transform.Position, Rotation: transform.Rotation}
}

func (p *Plugin) copyMotion(node sdk.Node, body *physics.Body, change sdk.Change) {
	motion := p.nodes.Motion(node)
	if change&(sdk.VelocitySet|sdk.AngularVelocitySet) != 0 {
		p.check(node, body.SetVelocity(motion.Velocity, motion.AngularVelocity))
	}
	if change&sdk.AsleepSet == 0 {
		return
	}
	if motion.Flags&sdk.BodyAsleep != 0 {
		body.Sleep()
	} else if body.Mode() == physics.Dynamic {
		body.Wake()
	}
}
