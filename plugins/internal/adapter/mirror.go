package adapter

import (
	"reflect"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// A mirror is a node's body, and what it was made from.
type mirror struct {
	body       solver.Body
	definition physics.Definition
	// partNodes holds, for an assembly, the node that each of the definition's parts came from.
	partNodes []sdk.Node
	// ignoresAngles is for a round body that does not rotate. Turning its node, as
	// a script does to a character in every frame, need not disturb it.
	ignoresAngles bool
}

// reshaping are the changes that may alter what a node's body is, or whose part it is.
// A new parent higher up the tree is heard of as a change of scale.
const reshaping = sdk.Added | sdk.RecordChanged | sdk.Reparented | sdk.Scaled

func (p *Plugin) bodyRemoved(node sdk.Node) {
	p.assemblies.leave(node)
	delete(p.assemblies.roots, node)
	p.removeBody(node)
}

func (p *Plugin) removeBody(node sdk.Node) {
	if removed := p.mirrors[node]; removed != nil {
		p.rejoin(node, removed)
		removed.body.Remove()
		delete(p.mirrors, node)
	}
}

// rejoin has the joints on a body, or on any of its parts, made again.
func (p *Plugin) rejoin(node sdk.Node, changed *mirror) {
	p.joints.bodyChanged(node)
	for _, partNode := range changed.partNodes {
		p.joints.bodyChanged(partNode)
	}
}

func (p *Plugin) bodyChanged(node sdk.Node, change sdk.Change) {
	if change&reshaping != 0 {
		if _, solid := p.nodes.Component(node, rigidBodyName); solid {
			p.enrol(node, change)
		} else {
			p.bodyRemoved(node)
		}
	} else if moved := p.assemblies.parts[node]; moved != nil {
		p.partMoved(node, moved)
	} else if whole := p.assemblies.roots[node]; whole != nil {
		p.assemblies.note(whole, change)
	} else if p.mirrors[node] != nil {
		p.follow(node, change)
	}
}

// follow brings a node's own body up to date, and makes it if there is none.
func (p *Plugin) follow(node sdk.Node, change sdk.Change) {
	known := p.mirrors[node]
	if known == nil {
		p.add(node)
		return
	}
	if change&sdk.Boarded != 0 && p.followFrame(node, known) {
		change = change&^sdk.Moved | sdk.VelocitySet
	}
	if change&(sdk.RecordChanged|sdk.Scaled|sdk.Reparented) != 0 {
		if change |= p.redefine(node, known); p.mirrors[node] == nil {
			return
		}
	}
	if change&(sdk.Moved|sdk.Reparented) != 0 || change&sdk.Turned != 0 && !known.ignoresAngles {
		p.check(node, known.body.MoveTo(known.pose(p.placed(node))))
	}
	p.copyMotion(node, known.body, change)
}

// add takes the velocities and sleep from the node too, which is all that a
// restarted plugin needs to carry on.
func (p *Plugin) add(node sdk.Node) {
	p.followGravity()
	added := p.read(node)
	ridden, pose := p.locate(node)
	body, err := ridden.Add(added.definition, added.pose(pose))
	if err != nil {
		p.check(node, err)
		return
	}
	body.SetOwner(ownerOf(node))
	added.body = body
	p.mirrors[node] = &added
	p.rejoin(node, &added)
	p.renewTruces(node)
	for _, partNode := range added.partNodes {
		p.renewTruces(partNode)
	}
	p.copyMotion(node, body, sdk.VelocitySet|sdk.AsleepSet)
}

// read returns the mirror that a node should have, without a body.
func (p *Plugin) read(node sdk.Node) mirror {
	wanted := p.readFields(node)
	if wanted.definition.Mode == physics.Dynamic && p.nodes.Remote(node) {
		wanted.definition.Mode = physics.Kinematic
	}
	return wanted
}

func (p *Plugin) readFields(node sdk.Node) mirror {
	fields, _ := p.nodes.Component(node, rigidBodyName)
	if whole := p.assemblies.roots[node]; whole != nil {
		return p.readAssembly(whole, fields)
	}
	definition := define(fields)
	definition.Parts = p.partsOf(node, fields, p.nodes.Transform(node).Scale)
	return mirror{definition: definition, ignoresAngles: definition.Upright && fields.Get("shape").Text() != "box"}
}

// redefine rebuilds a body if its definition has changed, which a new name or tag
// does not do. It returns the changes that follow from that.
func (p *Plugin) redefine(node sdk.Node, known *mirror) sdk.Change {
	fresh := p.read(node)
	if reflect.DeepEqual(fresh.definition, known.definition) && slices.Equal(fresh.partNodes, known.partNodes) {
		return 0
	}
	body := known.body
	center := body.Center()
	if err := body.Redefine(fresh.definition); err != nil {
		// An assembly cannot go on as it was, since some of those parts may be gone.
		if p.check(node, err); known.partNodes != nil {
			p.removeBody(node)
		}
		return 0
	}
	// The velocity is that of the centre of mass. Where that has shifted, each part keeps its own.
	if gain := body.Spin().Cross(body.Center().Sub(center)); gain != (geom.Vec3{}) {
		p.check(node, body.SetVelocity(body.Velocity().Add(gain), body.Spin()))
	}
	p.rejoin(node, known)
	fresh.body = body
	*known = fresh
	p.rejoin(node, known)
	// Redefining drops a kinematic body's target, and may free a body to lean.
	return sdk.Moved
}

func (m *mirror) pose(transform geom.Transform) physics.Pose {
	if m.ignoresAngles {
		return physics.Pose{Position: transform.Position}
	}
	return physics.Pose{Position: transform.Position, Rotation: transform.Rotation}
}

func (p *Plugin) copyMotion(node sdk.Node, body solver.Body, change sdk.Change) {
	if p.nodes.Remote(node) {
		// The server's poses have the velocity in them already.
		p.check(node, body.SetVelocity(geom.Vec3{}, geom.Vec3{}))
		return
	}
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
