package conformance

import (
	"maps"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func scatterChecks() []check {
	return []check{
		{name: "idling", run: idles},
		{name: "settling", run: settles},
		{name: "harvesting", run: harvests, needs: "scatter.remove scatter.restore scatter.instance"},
		{name: "colliders", run: publishesObstacles, needs: "obstacles"},
		{name: "drawing", run: drawsProps},
	}
}

// forest starts a game with a small field on stand-in terrain, and returns the field's id.
func (t *trial) forest(more fields) (*ground, value.Value) {
	land := t.onGround()
	t.Tick(1)
	rule := fields{"asset": "box", "halfX": 16, "halfZ": 16, "perChunk": 8}
	maps.Copy(rule, more)
	field := t.Call("scatter.create", rule)
	t.Tick(1)
	return land, field
}

func (t *trial) props(field value.Value) []value.Value {
	props := t.Call("scatter.near", field, geom.Vec3{}, 14).Items()
	t.expect(len(props) > 0, "scatter.near finds no props in the middle of a field")
	return props
}

func settles(t *trial) {
	land, field := t.forest(nil)
	for range 2 {
		nearer := 0.0
		for _, prop := range t.props(field) {
			t.near("a prop's height", prop.Get("pos").Vector().Y, land.level, margin)
			t.expect(prop.Get("distance").Number() >= nearer, "scatter.near does not give the nearest first")
			nearer = prop.Get("distance").Number()
		}
		land.level -= 2
		land.revision++
		t.Tick(2)
		t.doing = "after the ground was dug: "
	}
}

func harvests(t *trial) {
	_, field := t.forest(nil)
	id := t.props(field)[0].Get("id")
	t.expect(t.Call("scatter.remove", field, id).Bool() && !t.Call("scatter.remove", field, id).Bool(), "scatter.remove should be true once")
	t.expect(t.Call("scatter.instance", field, id).IsNil(), "a removed prop is still there")
	t.Restart(t.slot.Name)
	t.Tick(1)
	t.expect(t.Call("scatter.instance", field, id).IsNil(), "a removed prop is back after a restart")
	t.expect(t.Call("scatter.restore", field).Number() == 1 && t.props(field)[0].Get("id").Equal(id), "scatter.restore does not bring it back")
}

func publishesObstacles(t *trial) {
	_, field := t.forest(fields{"collider": true})
	t.expect(len(published[*item.Obstacles](t)) > 0, "a field with a collider publishes no Obstacles")
	t.Call("scatter.destroy", field)
	t.Tick(1)
	t.expect(len(published[*item.Obstacles](t)) == 0, "a destroyed field's Obstacles are not withdrawn")
}

func drawsProps(t *trial) {
	t.forest(nil)
	t.View(geom.V(0, 2, 0))
	t.expect(len(published[*item.Props](t)) > 0, "it publishes no Props in View")
}
