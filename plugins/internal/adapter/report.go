package adapter

import (
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// describe returns what the host is told of a body.
func (p *Plugin) describe(body solver.Body, footing physics.Footing) sdk.Body {
	pose := body.Pose()
	motion := sdk.Motion{Velocity: body.Velocity(), AngularVelocity: body.Spin(), Up: body.Up(), GroundNormal: footing.Ground, WallNormal: footing.Wall}
	if footing.Ground != (geom.Vec3{}) {
		motion.Flags |= sdk.BodyGrounded
	}
	if body.Asleep() {
		motion.Flags |= sdk.BodyAsleep
	}
	// Angles that only a script has changed stay as it wrote them.
	if body.Upright() || body.Mode() != physics.Dynamic && motion.AngularVelocity == (geom.Vec3{}) {
		motion.Flags |= sdk.BodyKeepsRotation
	}
	if p.keepsFrame(body) {
		motion.Flags |= sdk.BodyKeepsFrame
	}
	described := sdk.Body{Placement: sdk.Placement{Node: nodeOf(body), Position: worldPoint(body, pose.Position), Rotation: pose.Rotation}, Motion: motion}
	if body.Upright() && p.aligned[described.Node] {
		p.align(&described)
	}
	return described
}

func (p *Plugin) alignmentChanged(node sdk.Node, change sdk.Change) {
	if change&(sdk.Added|sdk.RecordChanged) == 0 {
		return
	}
	delete(p.aligned, node)
	if fields, _ := p.nodes.Component(node, rigidBodyName); fields.Get("alignUp").Bool() {
		p.aligned[node] = true
	}
}

// align tips a node with alignUp onto its body's up by the shortest way, which keeps its heading.
func (p *Plugin) align(body *sdk.Body) {
	rotation := p.nodes.Transform(body.Node).Rotation
	if own := rotation.Rotate(geom.Vec3{Y: 1}); own.Distance(body.Up) > 1e-9 {
		body.Rotation = geom.Between(own, body.Up).Mul(rotation).Normalized()
		body.Flags &^= sdk.BodyKeepsRotation
	}
}

func ownerOf(node sdk.Node) uint64 {
	return uint64(node.Index)<<32 | uint64(node.Generation)
}

func nodeOf(body solver.Body) sdk.Node {
	return sdk.Node{Index: uint32(body.Owner() >> 32), Generation: uint32(body.Owner())}
}

// nodeOfCollider returns the node that a collider was made from.
func (p *Plugin) nodeOfCollider(collider solver.Collider) sdk.Node {
	node := nodeOf(collider.Body())
	if known := p.mirrors[node]; known != nil && collider.Part() < len(known.partNodes) {
		return known.partNodes[collider.Part()]
	}
	return node
}

// partPose returns where a collider of a node is when its body has a pose.
func (p *Plugin) partPose(pose physics.Pose, collider solver.Collider) physics.Pose {
	part := p.mirrors[nodeOf(collider.Body())].definition.Parts[collider.Part()]
	return within(geom.Transform{Position: pose.Position, Rotation: pose.Rotation}, part.Pose)
}

// bodyOf returns the body that moves a node, which for a part is its assembly's, or nil.
func (p *Plugin) bodyOf(node sdk.Node) solver.Body {
	if known := p.assemblies.parts[node]; known != nil {
		node = known.assembly.root
	}
	if known := p.mirrors[node]; known != nil {
		return known.body
	}
	return nil
}
