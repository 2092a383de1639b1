package adapter

import (
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

var _ sdk.BodySource = (*Plugin)(nil)

// roll is the scratch memory of a census.
type roll struct {
	counted, pushed map[solver.Body]bool
}

// Census implements sdk.BodySource.
func (p *Plugin) Census(regions []sdk.Region, census *sdk.Census) {
	p.catchUp()
	if p.roll.counted == nil {
		p.roll = roll{map[solver.Body]bool{}, map[solver.Body]bool{}}
	}
	defer clear(p.roll.counted)
	defer clear(p.roll.pushed)
	for _, queued := range p.pushes.queue {
		p.roll.pushed[p.bodyOf(queued.node)] = true
	}
	census.Lead = p.world.Lead()
	for index := range regions {
		region := &regions[index]
		p.world.DynamicNear(p.boundsOf(region), func(body solver.Body) {
			asleep := body.Asleep() && !p.roll.pushed[body]
			if (!asleep || region.Sleepers != 0) && !p.roll.counted[body] {
				p.roll.counted[body] = true
				p.count(body, asleep, census)
			}
		})
	}
}

func (p *Plugin) boundsOf(region *sdk.Region) geom.AABB {
	if region.Node.IsZero() {
		return region.Box
	}
	frame := p.nodes.Transform(region.Node)
	return region.Box.Placed(frame.Position, frame.Rotation)
}

func (p *Plugin) count(body solver.Body, asleep bool, census *sdk.Census) {
	node := nodeOf(body)
	counted := sdk.Dynamic{Node: node, Center: worldPoint(body, body.Center()), Velocity: body.VelocityAt(body.Center()), AngularVelocity: body.Spin(), Mass: body.Mass()}
	counted.InverseMass, counted.InverseInertia = body.Mobility()
	if !body.Weightless() {
		counted.Gravity = body.Gravity()
	}
	if asleep {
		counted.Flags |= sdk.BodyAsleep
	}
	if body.Held() {
		counted.Flags |= sdk.BodyHeld
	}
	counted.Solids.From = uint32(len(census.Solids))
	pose, parts := body.Pose(), p.mirrors[node].definition.Parts
	frame := geom.Transform{Position: pose.Position.Sub(body.Center()), Rotation: pose.Rotation}
	for part := range body.Parts() {
		if collider := body.Collider(part); !collider.Trigger() {
			countSolid(collider.Shape(), within(frame, parts[part].Pose), census)
		}
	}
	counted.Solids.To = uint32(len(census.Solids))
	census.Bodies = append(census.Bodies, counted)
}

func countSolid(shape physics.Shape, pose physics.Pose, census *sdk.Census) {
	bounds := shape.Bounds()
	middle := bounds.Center()
	solid := sdk.Solid{Offset: pose.Position.Add(pose.Rotation.Rotate(middle)), Rotation: pose.Rotation, HalfExtents: bounds.Size().Scale(0.5)}
	switch {
	case shape.Round() && solid.HalfExtents.Y > solid.HalfExtents.X:
		solid.Kind = sdk.SolidCapsule
	case shape.Round():
		solid.Kind = sdk.SolidSphere
	case shape.IsHull():
		solid.Kind, solid.Triangles.From = sdk.SolidHull, uint32(len(census.Triangles))
		for face := range shape.Skin {
			census.Triangles = append(census.Triangles, sdk.Triangle{face[0].Sub(middle), face[1].Sub(middle), face[2].Sub(middle)})
		}
		solid.Triangles.To = uint32(len(census.Triangles))
	}
	census.Solids = append(census.Solids, solid)
}
