package conformance

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

func meetingChecks() []check {
	return []check{
		{name: "rays", run: castsRays, needs: "raycast"},
		{name: "shape casts", run: castsShapes, needs: "spherecast"},
		{name: "overlaps", run: findsOverlaps, needs: "overlapSphere"},
		{name: "materials", run: namesMaterials, needs: "raycast spherecast overlapSphere RigidBody.shape.mesh materials"},
		{name: "contacts", run: tellsOfContacts, needs: "contacts"},
		{name: "triggers", run: tellsOfTriggers, needs: "contacts RigidBody.trigger"},
		{name: "layers", run: keepsLayersApart, needs: "layers"},
	}
}

func down() geom.Vec3 {
	return geom.V(0, -1, 0)
}

func castsRays(t *trial) {
	floor := t.start().floor()
	box, above := t.body(geom.V(0, 2, 0), fields{"gravity": false}), geom.V(0, 10, 0)
	hit := t.Call("raycast", above, down().Scale(3), 20)
	t.expect(hit.Get("node").Node() == box, "a ray at a box that has not yet had a tick gives %s", hit)
	t.near("the hit's distance", hit.Get("distance").Number(), 7.5, margin)
	t.near("its y", hit.Get("y").Number(), 2.5, margin)
	t.near("its ny", hit.Get("ny").Number(), 1, 0.01)
	t.expect(t.Call("raycast", above, down(), 7).IsNil(), "a ray hits what is past its reach")
	t.expect(t.Call("raycast", above, down(), 20, fields{"ignore": box}).Get("node").Node() == floor, "a ray does not pass through what it ignores")
	t.SetCaller(box)
	t.expect(t.Call("raycast", above, down(), 20).Get("node").Node() == floor, "a ray does not pass through its caller")
	t.SetPosition(floor, geom.V(0, -3, 0))
	t.near("the distance to a floor that has just been moved", t.Call("raycast", above, down(), 20).Get("distance").Number(), 12, margin)
}

func castsShapes(t *trial) {
	box := t.start().body(geom.Vec3{}, fields{"mode": "static"})
	hit := t.Call("spherecast", geom.V(0, 10, 0), down(), 2, 20)
	t.expect(hit.Get("node").Node() == box, "a sphere cast at a box gives %s", hit)
	t.near("how far the sphere went", hit.Get("distance").Number(), 7.5, margin)
	t.expect(t.Call("spherecast", geom.V(3, 10, 0), down(), 2, 20).IsNil(), "a sphere that passes a box hits it")
}

func findsOverlaps(t *trial) {
	near := t.start().body(geom.V(2, 0, 0), fields{"mode": "static"})
	t.body(geom.V(0, 0, 3), fields{"mode": "static"})
	hits := t.Call("overlapSphere", geom.Vec3{}, 2)
	t.expect(hits.Len() == 1 && hits.Items()[0].Get("node").Node() == near, "a sphere that touches one of two boxes gives %s", hits)
	t.near("the overlap's depth", hits.Items()[0].Get("depth").Number(), 0.5, margin)
}

func namesMaterials(t *trial) {
	square := sdk.Mesh{Positions: []geom.Vec3{{X: -1, Z: -1}, {X: -1, Z: 1}, {X: 1, Z: 1}, {X: 1, Z: -1}}, Indices: []uint32{0, 1, 2, 0, 2, 3}}
	halved := square
	halved.Materials = []sdk.MeshMaterial{{Name: "grass", Triangles: 1}, {Name: "stone", Triangles: 1}}
	t.setup.Meshes = map[string]*sdk.Mesh{"plain.glb": &square, "halved.glb": &halved}
	t.start().body(geom.V(-9, 0, 0), fields{"mode": "static", "shape": "mesh", "model": "plain.glb"})
	t.body(geom.V(9, 0, 0), fields{"mode": "static", "shape": "mesh", "model": "halved.glb"})
	for material, over := range map[string]geom.Vec3{"grass": {X: 8.5, Y: 0.2, Z: 0.5}, "stone": {X: 9.5, Y: 0.2, Z: -0.5}, "": {X: -9, Y: 0.2}} {
		hits := append(t.Call("overlapSphere", over, 0.3).Items(), t.Call("raycast", over, down(), 1), t.Call("spherecast", over, down(), 0.1, 1))
		for _, hit := range hits {
			t.expect(len(hits) == 3 && !hit.IsNil() && hit.Get("material").Text() == material, "a query on the material %q gives %s", material, hit)
		}
	}
}

// awaitContact ticks until the solver tells of a contact between two nodes that has ended, or one that has not.
func (t *trial) awaitContact(node, other sdk.Node, ended bool) sdk.Contact {
	for range 2 * second {
		t.Tick(1)
		if index := slices.IndexFunc(t.Contacts(), func(contact sdk.Contact) bool {
			return contact.Node == node && contact.Other == other && ended == (contact.Flags&sdk.ContactEnded != 0)
		}); index >= 0 {
			return t.Contacts()[index]
		}
	}
	t.Fatalf("a node that listens was not told of a contact (ended: %t)", ended)
	return sdk.Contact{}
}

func (t *trial) listener(at geom.Vec3, given fields) sdk.Node {
	return t.Create(sdktest.Blueprint{Position: at, Components: components{"RigidBody": given}, Listens: true})
}

func tellsOfContacts(t *trial) {
	floor := t.start().floor()
	ball := t.listener(geom.V(0, 2.5, 0), fields{"shape": "sphere"})
	contact := t.awaitContact(ball, floor, false)
	t.nearVector("the contact's normal", contact.Normal, geom.V(0, 1, 0), 0.01)
	t.nearVector("its point", contact.Point, geom.Vec3{}, 3*margin)
	t.near("its speed after a fall of 2 m", contact.Speed, 6.26, 0.5)
	t.Tick(second / 4)
	t.SetVelocity(ball, geom.V(0, 20, 0))
	t.awaitContact(ball, floor, true)
}

func tellsOfTriggers(t *trial) {
	gate := t.start().listener(geom.Vec3{}, fields{"mode": "static", "trigger": true})
	ball := t.body(geom.V(0, 2, 0), fields{"shape": "sphere"})
	t.expect(t.awaitContact(gate, ball, false).Flags&sdk.ContactTrigger != 0, "a trigger's contact is not marked as one")
	t.awaitContact(gate, ball, true)
	t.expect(t.position(ball).Y < -0.5, "a trigger stopped a ball")
}

func keepsLayersApart(t *trial) {
	t.setup.Layers = []sdk.Layer{{Name: "Default", Passes: 0b10}, {Name: "Ghost", Passes: 0b01}}
	t.start().floor()
	solid := t.body(geom.V(0, 1, 0), nil)
	ghost := t.Create(sdktest.Blueprint{Position: geom.V(3, 1, 0), Layer: "Ghost", Components: components{"RigidBody": {}}})
	t.Tick(2 * second)
	t.near("the height of a box on the floor's layer", t.position(solid).Y, 0.5, margin)
	t.expect(t.position(ghost).Y < -5, "a box did not fall through a floor that its layer passes")
}
