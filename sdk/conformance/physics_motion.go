package conformance

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

// margin is how far from touching a resting body may be, in metres. It leaves room for any solver's skin.
const margin = 0.05

func motionChecks() []check {
	return []check{
		{name: "idling", run: idles},
		{name: "falling", run: falls},
		{name: "script writes", run: followsWrites},
		{name: "resting", run: restsOnFloors},
		{name: "scale", run: scalesShapes},
		{name: "stacking", run: stacks},
		{name: "sleeping", run: sleeps, needs: "sleep"},
		{name: "friction", run: slidesToAStop},
		{name: "bouncing", run: bounces, needs: "RigidBody.restitution"},
		{name: "kinematic bodies", run: kinematicsPush, needs: "RigidBody.mode.kinematic"},
		{name: "characters", run: capsulesStand, needs: "RigidBody.shape.capsule"},
		{name: "hulls and meshes", run: usesModels, needs: "RigidBody.shape.hull RigidBody.shape.mesh"},
		{name: "joints", run: swings, needs: "Joint.kind.ball"},
		{name: "impulses", run: takesImpulses, needs: "node:applyImpulse node:applyForce"},
		{name: "taking over", run: takesOver},
	}
}

func (t *trial) body(at geom.Vec3, given fields) sdk.Node {
	return t.place(at, "RigidBody", given)
}

// floor makes a wide static box whose top is at a height of 0.
func (t *trial) floor() sdk.Node {
	return t.body(geom.V(0, -1, 0), fields{"mode": "static", "halfExtents": geom.V(50, 1, 50)})
}

func falls(t *trial) {
	heavy, floating := t.start().body(geom.V(0, 0, 0), fields{"mass": 50}), t.body(geom.V(5, 0, 0), fields{"gravity": false})
	t.Tick(second)
	t.nearVector("the velocity after a second's fall", t.Motion(heavy).Velocity, geom.V(0, -gravity, 0), 0.05)
	t.near("the height after a second's fall", t.position(heavy).Y, -gravity/2, 0.1)
	t.nearVector("the position of a body without gravity", t.position(floating), geom.V(5, 0, 0), 1e-4)
	t.SetGravity(geom.V(2, gravity, 0))
	t.Tick(second)
	t.nearVector("the velocity a second after the scene's gravity changed", t.Motion(heavy).Velocity, geom.V(2, 0, 0), 0.05)
}

func followsWrites(t *trial) {
	body := t.start().body(geom.Vec3{}, fields{"gravity": false, "angularDamping": 0})
	t.Tick(second)
	t.SetPosition(body, geom.V(10, 0, 0))
	t.SetVelocity(body, geom.V(0, 0, 3))
	t.SetAngularVelocity(body, geom.V(0, math.Pi/2, 0))
	t.Tick(second)
	t.nearVector("the position a second after a teleport and a velocity", t.position(body), geom.V(10, 0, 3), 0.01)
	t.nearVector("the heading after a quarter turn left", t.Transform(body).Rotation.Rotate(geom.V(0, 0, -1)), geom.V(-1, 0, 0), 0.02)
	t.SetComponent(body, "RigidBody", fields{"mode": "static"})
	t.Tick(second)
	t.nearVector("the position after it was made static", t.position(body), geom.V(10, 0, 3), 0.01)
}

func restsOnFloors(t *trial) {
	floor := t.start().floor()
	box, ball := t.body(geom.V(0, 2, 0), nil), t.body(geom.V(3, 2, 0), fields{"shape": "sphere", "radius": 0.25})
	t.Tick(2 * second)
	t.nearVector("the position of a dropped box", t.position(box), geom.V(0, 0.5, 0), margin)
	t.near("the height of a dropped ball", t.position(ball).Y, 0.25, margin)
	t.Destroy(floor)
	t.Tick(second)
	t.expect(t.position(box).Y < -3, "a box stays at a height of %.3g when its floor is destroyed", t.position(box).Y)
}

func scalesShapes(t *trial) {
	t.start().floor()
	parent := t.Create(sdktest.Blueprint{Position: geom.V(4, 1, 0), Scale: geom.V(3, 3, 3)})
	box := t.Create(sdktest.Blueprint{Parent: parent, Position: geom.V(0, 1, 0), Components: components{"RigidBody": {}}})
	t.Tick(2 * second)
	t.nearVector("the position of a box under a parent with a scale of 3", t.position(box), geom.V(4, 1.5, 0), margin)
}

func stacks(t *trial) {
	t.start().floor()
	var top sdk.Node
	for level := range 5 {
		top = t.body(geom.V(0, 0.6+1.1*float64(level), 0), nil)
	}
	t.Tick(4 * second)
	t.nearVector("the position of the top of five boxes", t.position(top), geom.V(0, 4.5, 0), 3*margin)
}

func sleeps(t *trial) {
	t.start().floor()
	box := t.body(geom.V(0, 1, 0), nil)
	t.Tick(5 * second)
	t.expect(t.Motion(box).Flags&sdk.BodyAsleep != 0, "a box is not reported asleep after five seconds on a floor")
	t.expect(t.Resting(t.slot.Name), "it does not call Rest when every body sleeps")
	t.SetVelocity(box, geom.V(0, 5, 0))
	t.Tick(second / 4)
	t.expect(t.position(box).Y > 1 && t.Motion(box).Flags&sdk.BodyAsleep == 0, "a velocity does not wake a sleeper")
}

func slidesToAStop(t *trial) {
	t.start().floor()
	box := t.body(geom.V(0, 0.25, 0), fields{"friction": 0.6, "halfExtents": geom.V(1, 0.25, 1)})
	t.Tick(second / 2)
	t.SetVelocity(box, geom.V(5, 0, 0))
	t.Tick(3 * second)
	t.near("the slide from 5 m/s with frictions of 0.6 and 0.3, which combine as their geometric mean,", t.position(box).X, 25/(2*math.Sqrt(0.6*0.3)*gravity), 0.3)
}

func bounces(t *trial) {
	t.start().floor()
	ball, fastest := t.body(geom.V(0, 5.5, 0), fields{"shape": "sphere", "restitution": 0.8}), 0.0
	for range 2 * second {
		t.Tick(1)
		fastest = max(fastest, t.Motion(ball).Velocity.Y)
	}
	t.near("the rebound from 5 m with restitutions of 0.8 and 0, of which the larger holds,", fastest, 0.8*math.Sqrt(2*gravity*5), 0.6)
}

func kinematicsPush(t *trial) {
	t.start().floor()
	plough, box := t.body(geom.V(0, 0.6, 0), fields{"mode": "kinematic", "halfExtents": geom.V(0.5, 0.5, 3)}), t.body(geom.V(2, 0.5, 0), nil)
	for tick := range 2 * second {
		t.SetPosition(plough, geom.V(2*float64(tick+1)/second, 0.6, 0))
		t.Tick(1)
	}
	t.nearVector("the position of a kinematic body", t.position(plough), geom.V(4, 0.6, 0), 1e-3)
	t.near("the x of the box that it pushes", t.position(box).X, 5, 0.3)
}

func capsulesStand(t *trial) {
	t.start().floor()
	walker := t.body(geom.V(0, 3, 0), fields{"shape": "capsule"})
	t.Tick(2)
	t.expect(t.Motion(walker).Flags&sdk.BodyGrounded == 0, "a capsule in the air is reported grounded")
	t.Tick(second)
	for range second {
		t.SetVelocity(walker, geom.V(2, t.Motion(walker).Velocity.Y, 0))
		t.Tick(1)
	}
	motion := t.Motion(walker)
	t.nearVector("the position of a capsule that has walked for a second", t.position(walker), geom.V(2, 1, 0), 0.15)
	t.expect(motion.Flags&sdk.BodyGrounded != 0, "a capsule on a floor is not reported grounded")
	t.expect(motion.Flags&sdk.BodyKeepsRotation != 0, "a capsule's rotation is not left to scripts")
	t.nearVector("its ground normal", motion.GroundNormal, geom.V(0, 1, 0), 0.01)
	t.nearVector("its up", motion.Up, geom.V(0, 1, 0), 0.01)
}

func usesModels(t *trial) {
	t.setup.Meshes = map[string]*sdk.Mesh{
		"sheet.glb": {Positions: []geom.Vec3{{X: -9, Z: -9}, {X: -9, Z: 9}, {X: 9, Z: 9}, {X: 9, Z: -9}}, Indices: []uint32{0, 1, 2, 0, 2, 3}},
		"spike.glb": {Positions: []geom.Vec3{{X: -2, Y: -1, Z: -1}, {Y: -1, Z: 2}, {X: 2, Y: -1, Z: -1}, {Y: 1}}, Indices: []uint32{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3}},
	}
	t.start().body(geom.Vec3{}, fields{"mode": "static", "shape": "mesh", "model": "sheet.glb"})
	spike := t.body(geom.V(0, 2, 0), fields{"shape": "hull", "model": "spike.glb"})
	t.Tick(3 * second)
	t.near("the height of a hull that rests on a mesh", t.position(spike).Y, 1, 2*margin)
}

func swings(t *trial) {
	bob := t.start().Create(sdktest.Blueprint{
		Position:   geom.V(2, 0, 0),
		Components: components{"RigidBody": {"shape": "sphere", "radius": 0.2}, "Joint": {"kind": "ball", "base": "", "anchor": geom.V(-2, 0, 0)}},
	})
	lowest := 0.0
	for range second {
		t.Tick(1)
		t.near("a pendulum's length", t.position(bob).Length(), 2, margin)
		lowest = min(lowest, t.position(bob).Y)
	}
	t.near("the lowest point of its swing", lowest, -2, margin)
}

func takesImpulses(t *trial) {
	body := t.start().body(geom.Vec3{}, fields{"gravity": false, "mass": 4})
	t.Call("node:applyImpulse", body, geom.V(8, 0, 0))
	t.Call("node:applyForce", body, geom.V(0, 4*second, 0))
	t.Tick(3)
	t.nearVector("the velocity of 4 kg after 8 N·s and one tick of 240 N", t.Motion(body).Velocity, geom.V(2, 1, 0), 0.01)
	_, err := t.TryCall("node:applyImpulse", t.Create(sdktest.Blueprint{}), geom.V(1, 0, 0))
	t.expect(err != nil, "an impulse on a node with no RigidBody is not refused")
}

// takesOver is what a crash and a swap both rely on.
func takesOver(t *trial) {
	t.start().floor()
	resting, thrown := t.body(geom.V(-5, 0.5, 0), nil), t.body(geom.V(0, 20, 0), fields{"shape": "sphere", "angularDamping": 0})
	t.SetVelocity(thrown, geom.V(3, 0, 0))
	t.SetAngularVelocity(thrown, geom.V(0, 2, 0))
	t.Tick(second / 2)
	t.Restart(t.slot.Name)
	t.Tick(second / 2)
	t.nearVector("the position of a thrown body across a restart", t.position(thrown), geom.V(3, 20-gravity/2, 0), 0.1)
	t.nearVector("its spin", t.Motion(thrown).AngularVelocity, geom.V(0, 2, 0), 0.01)
	t.nearVector("the position of a resting body", t.position(resting), geom.V(-5, 0.5, 0), margin)
}
