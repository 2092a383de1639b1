package conformance

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

// surroundingChecks are of what a solver owes to other plugins.
func surroundingChecks() []check {
	return []check{
		{name: "forces", run: takesForces},
		{name: "pulls", run: takesPulls, needs: "pulls"},
		{name: "terrain", run: standsOnFields, needs: "fields"},
		{name: "rays at terrain", run: castsAtFields, needs: "fields raycast"},
		{name: "obstacles", run: standsOnObstacles, needs: "obstacles"},
		{name: "contacts with obstacles", run: tellsOfObstacles, needs: "obstacles contacts"},
		{name: "rays for plugins", run: isRayTarget, needs: "rays"},
		{name: "census", run: takesCensus, needs: "census"},
		{name: "frames", run: ridesFrames, needs: "frames"},
	}
}

func takesForces(t *trial) {
	var pusher director
	body := t.start(pusher.slot()).body(geom.Vec3{}, fields{"shape": "sphere", "radius": 1, "mass": 5, "gravity": false, "angularDamping": 0})
	t.Tick(3 * second)
	pusher.forces = func(step *sdk.ForcesStep) {
		step.Push(sdk.Force{Node: body, Force: geom.V(10, 0, 0), Torque: geom.V(0, 2, 0)})
	}
	t.Tick(second)
	pusher.forces = nil
	t.Tick(second / 2)
	t.nearVector("the velocity of 5 kg after a second of 10 N", t.Motion(body).Velocity, geom.V(2, 0, 0), 0.02)
	t.nearVector("the spin of 2 kg·m² after a second of 2 N·m", t.Motion(body).AngularVelocity, geom.V(0, 1, 0), 0.02)
}

func takesPulls(t *trial) {
	var puller director
	body := t.start(puller.slot()).body(geom.Vec3{}, nil)
	puller.forces = func(step *sdk.ForcesStep) { step.Pull(sdk.Pull{Node: body, Gravity: geom.V(3, 0, 0)}) }
	t.Tick(second)
	t.nearVector("the velocity after a second's pull", t.Motion(body).Velocity, geom.V(3, 0, 0), 0.02)
	puller.forces = nil
	t.Tick(second)
	t.nearVector("the velocity a second after it ended", t.Motion(body).Velocity, geom.V(3, -gravity, 0), 0.05)
}

// onGround starts a game with a stand-in terrain, whose surface lies between two planes of its lattice.
func (t *trial) onGround() *ground {
	land := &ground{level: 0.25}
	land.node = t.start(land.slot()).Create(sdktest.Blueprint{Name: "Ground"})
	return land
}

func standsOnFields(t *trial) {
	land := t.onGround()
	box, ball := t.body(geom.V(3.3, 3, -7.1), nil), t.body(geom.V(-16, 3, 16), fields{"shape": "sphere"})
	t.Tick(3 * second)
	t.near("the height of a box on terrain", t.position(box).Y, land.level+0.5, margin)
	t.near("the height of a ball on terrain", t.position(ball).Y, land.level+0.5, margin)
	land.level -= 2
	land.revision++
	t.Tick(2 * second)
	t.near("the height of the box after the terrain was dug away", t.position(box).Y, land.level+0.5, margin)
	t.Restart(t.slot.Name)
	t.SetVelocity(box, geom.V(0, -1, 0))
	t.Tick(second)
	t.near("its height after a restart", t.position(box).Y, land.level+0.5, margin)
}

func castsAtFields(t *trial) {
	land := t.onGround()
	t.Tick(1)
	hit := t.Call("raycast", geom.V(5.5, 6, 5.5), down(), 10)
	t.near("the distance to terrain", hit.Get("distance").Number(), 6-land.level, margin)
	t.expect(hit.Get("node").IsNil(), "a hit on terrain has a node")
}

func standsOnObstacles(t *trial) {
	var forest director
	box := t.start(forest.slot()).body(geom.V(0, 3, 0), nil)
	forest.fields = func(*sdk.FieldsStep) {
		forest.publish("rocks", &item.Obstacles{Source: 1, Solids: []item.Obstacle{{ID: 1, Rotation: geom.NoRotation(), HalfExtents: geom.V(2, 1, 2)}}})
		forest.fields = nil
	}
	t.Tick(3 * second)
	t.near("the height of a box on an obstacle", t.position(box).Y, 1.5, margin)
	forest.fields = func(*sdk.FieldsStep) { forest.engine.Withdraw("rocks") }
	t.Tick(second)
	t.expect(t.position(box).Y < 0, "a box stays up when its obstacle is withdrawn")
}

func tellsOfObstacles(t *trial) {
	var forest director
	t.start(forest.slot())
	heard := t.listener(geom.V(0, 1.6, 0), nil)
	t.listener(geom.V(9, 1.6, 0), nil)
	rock := func(x float64) []item.Obstacle {
		return []item.Obstacle{{ID: 7, Position: geom.V(x, 0, 0), Rotation: geom.NoRotation(), HalfExtents: geom.V(2, 1, 2)}}
	}
	await := func(ended bool) (told sdk.ObstacleContact) {
		for range second {
			t.Tick(1)
			t.expect(len(t.Contacts()) == 0, "a contact with an obstacle is told as one with a node")
			for _, told = range t.ObstacleContacts() {
				t.expect(told.Node == heard && told.Obstacle == sdk.ObstacleName{Source: 3, ID: 7}, "only the obstacle with Hooks should be told of, not %+v", told)
				if ended == (told.Flags&sdk.ContactEnded != 0) {
					return told
				}
			}
		}
		t.Fatalf("a node that listens was not told of an obstacle with Hooks (ended: %t)", ended)
		return told
	}
	forest.fields = func(*sdk.FieldsStep) {
		forest.publish("loud", &item.Obstacles{Source: 3, Solids: rock(0), Hooks: true})
		forest.publish("quiet", &item.Obstacles{Source: 4, Solids: rock(9)})
		forest.fields = nil
	}
	t.nearVector("the normal out of an obstacle", await(false).Normal, geom.V(0, 1, 0), 0.01)
	forest.fields = func(*sdk.FieldsStep) { forest.engine.Withdraw("loud") }
	await(true)
}

func isRayTarget(t *trial) {
	floor := t.start().floor()
	t.body(geom.V(0, 2, 0), nil)
	hit := t.CastRay(t.slot.Name, geom.V(0, 5, 0), down(), 10)
	t.expect(hit.Node == floor, "another plugin's ray should pass a dynamic body and hit a static one; it gives %+v", hit)
	t.near("its distance", hit.Distance, 5, margin)
}

func takesCensus(t *trial) {
	t.start().floor()
	inside := t.body(geom.V(1, 2, 0), fields{"mass": 7, "halfExtents": geom.V(1, 0.5, 0.25)})
	t.body(geom.V(40, 2, 0), nil)
	census := t.Census(t.slot.Name, sdk.Region{Box: geom.AABB{Min: geom.V(-5, -5, -5), Max: geom.V(5, 5, 5)}})
	t.expect(len(census.Bodies) == 1 && census.Bodies[0].Node == inside, "a region with one dynamic body has %d in its census", len(census.Bodies))
	body := census.Bodies[0]
	t.near("its mass", body.Mass, 7, 1e-4)
	t.nearVector("its centre", body.Center, geom.V(1, 2, 0), 1e-4)
	t.nearVector("its gravity", body.Gravity, geom.V(0, -gravity, 0), 1e-4)
	t.expect(body.Solids.To == body.Solids.From+1, "a box does not have one solid")
	t.nearVector("its solid's half extents", census.Solids[body.Solids.From].HalfExtents, geom.V(1, 0.5, 0.25), 1e-4)
}

func ridesFrames(t *trial) {
	var rails director
	planet := t.start(rails.slot()).body(geom.Vec3{}, fields{"mode": "static", "shape": "sphere", "radius": 20})
	box := t.body(geom.V(22, 0, 0), nil)
	frame := sdk.Frame{Node: planet, Velocity: geom.V(0, 0, 600), Reach: 100, Mu: 4000, Radius: 20, Flags: sdk.FrameCarries}
	rails.fields = func(step *sdk.FieldsStep) {
		frame.From, frame.Center = frame.Center, frame.Center.Add(frame.Velocity.Scale(step.Seconds))
		step.SetFrames([]sdk.Frame{frame})
	}
	t.Tick(2 * second)
	t.nearVector("the place of a box on the side of a planet that moves at 600 m/s", t.position(box).Sub(frame.Center), geom.V(20.5, 0, 0), 2*margin)
}
