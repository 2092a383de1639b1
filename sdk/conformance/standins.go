package conformance

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

// standIn is what the plugins that surround the one on trial have in common. They run in this process, so a check can set their fields.
type standIn struct {
	engine  *sdk.Engine
	watches []string
}

func (s *standIn) Declare() decl.Manifest {
	return decl.Manifest{Name: "stand-in", Watches: s.watches}
}

func (s *standIn) Start(engine *sdk.Engine) error {
	s.engine = engine
	return nil
}

func (s *standIn) publish(key string, published item.Item) {
	if err := s.engine.Publish(key, published); err != nil {
		panic(err)
	}
}

func slotOf(name string, plugin sdk.Plugin) sdktest.Slot {
	return sdktest.Slot{Name: name, Program: sdktest.InProcess(func() sdk.Plugin { return plugin })}
}

// director does what a check tells it to in Fields and Forces.
type director struct {
	standIn
	fields func(*sdk.FieldsStep)
	forces func(*sdk.ForcesStep)
}

func (d *director) slot() sdktest.Slot {
	return slotOf("director", d)
}

func (d *director) Fields(step *sdk.FieldsStep) {
	if d.fields != nil {
		d.fields(step)
	}
}

func (d *director) Forces(step *sdk.ForcesStep) {
	if d.forces != nil {
		d.forces(step)
	}
}

// ground is a level field of rock with a voxel of 1 m, which rides a node. With no node there is none.
type ground struct {
	standIn
	node sdk.Node
	// level is the surface's height. After changing it, raise revision.
	level               float64
	revision, announced uint64
}

func (g *ground) slot() sdktest.Slot {
	g.revision = 1
	return slotOf("terrain", g)
}

func (g *ground) Fields(*sdk.FieldsStep) {
	if g.node.IsZero() || g.announced == g.revision {
		return
	}
	g.announced = g.revision
	bounds := geom.AABB{Min: geom.V(-64, -32, -64), Max: geom.V(64, 8, 64)}
	g.publish("ground", &item.Field{Node: g.node, Voxel: 1, Bounds: bounds, Friction: 0.6, Revision: g.revision, Edits: []geom.AABB{bounds}})
}

func (g *ground) Survey(brick sdk.Brick) sdk.Filling {
	switch {
	case float64(brick.Low[1]) >= g.level:
		return sdk.Air
	case float64(brick.Low[1]+brick.Size[1]-1) < g.level:
		return sdk.Rock
	default:
		return sdk.Mixed
	}
}

func (g *ground) Sample(brick sdk.Brick, distances []float32) {
	for index := range distances {
		height := float64(brick.Low[1] + int32(index)/brick.Size[0]%brick.Size[1])
		distances[index] = float32(min(max(height-g.level, -item.Band), item.Band))
	}
}

func (g *ground) CastRays(rays []sdk.Ray, hits []sdk.Hit) {
	for index, ray := range rays {
		distance := 0.0
		if above := ray.Origin.Y - g.level; above > 0 {
			distance = above / -ray.Direction.Y
		}
		if distance >= 0 && distance <= ray.Reach && !g.node.IsZero() {
			hits[index] = sdk.Hit{Node: g.node, Distance: distance, Normal: geom.V(0, 1, 0)}
		}
	}
}

// solver moves dynamic bodies as boxes that neither turn nor collide.
type solver struct {
	standIn
	bodies []sdk.Node
}

func (s *solver) slot() sdktest.Slot {
	s.watches = []string{"RigidBody"}
	return slotOf("physics", s)
}

func (s *solver) NodeChanged(node sdk.Node, change sdk.Change) {
	if body, _ := s.engine.World().Component(node, "RigidBody"); change&sdk.Added != 0 && body.Get("mode").Text() == "dynamic" {
		s.bodies = append(s.bodies, node)
	}
}

func (s *solver) NodeRemoved(node sdk.Node) {
	s.bodies = slices.DeleteFunc(s.bodies, func(body sdk.Node) bool { return body == node })
}

func (s *solver) CastRays([]sdk.Ray, []sdk.Hit) {}

func (s *solver) Census(_ []sdk.Region, census *sdk.Census) {
	world := s.engine.World()
	for _, node := range s.bodies {
		body, _ := world.Component(node, "RigidBody")
		mass, pose, place := body.Get("mass").Number(), world.Transform(node), uint32(len(census.Solids))
		census.Solids = append(census.Solids, sdk.Solid{Kind: sdk.SolidBox, Rotation: pose.Rotation, HalfExtents: body.Get("halfExtents").Vector()})
		census.Bodies = append(census.Bodies, sdk.Dynamic{
			Node: node, Center: pose.Position, Velocity: world.Motion(node).Velocity, Gravity: world.Gravity(),
			Mass: mass, InverseMass: geom.V(1, 1, 1).Scale(1 / mass), Solids: sdk.Span{From: place, To: place + 1},
		})
	}
}

func (s *solver) Solve(step *sdk.SolveStep) {
	const fastest = 1e3
	world := s.engine.World()
	for _, node := range s.bodies {
		body, _ := world.Component(node, "RigidBody")
		acceleration, pose, motion := world.Gravity(), world.Transform(node), world.Motion(node)
		for _, force := range step.Forces {
			if force.Node == node {
				acceleration = acceleration.Add(force.Force.Scale(1 / body.Get("mass").Number()))
			}
		}
		motion.Velocity = motion.Velocity.Add(acceleration.Scale(step.Seconds))
		motion.Velocity = motion.Velocity.Scale(fastest / math.Max(motion.Velocity.Length(), fastest))
		position := pose.Position.Add(motion.Velocity.Scale(step.Seconds))
		step.Report(sdk.Body{Placement: sdk.Placement{Node: node, Position: position, Rotation: pose.Rotation}, Motion: motion})
	}
}
