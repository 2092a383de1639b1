package conformance

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

func waterChecks() []check {
	return []check{
		{name: "idling", run: idles},
		{name: "depth", run: measuresDepth, needs: "water.depthAt"},
		{name: "seas", run: measuresSeas, needs: "water.depthAt WaterVolume.kind.sea"},
		{name: "floating", run: floats},
		{name: "freezing", run: freezes, needs: "water.setFrozen"},
		{name: "drawing", run: drawsWater},
	}
}

// pool starts a game with water from a height of -10 to 0.
func (t *trial) pool() sdk.Node {
	return t.start(new(solver).slot()).place(geom.V(0, -5, 0), "WaterVolume", fields{"halfExtents": geom.V(10, 5, 10)})
}

func measuresDepth(t *trial) {
	t.pool()
	t.near("the depth 2 m under a pool's top", t.Call("water.depthAt", geom.V(1, -2, 1)).Number(), 2, 1e-6)
	t.near("the depth beside the pool", t.Call("water.depthAt", geom.V(11, -2, 1)).Number(), 0, 0)
}

func measuresSeas(t *trial) {
	t.start().place(geom.V(100, 0, 0), "WaterVolume", fields{"kind": "sea", "radius": 30})
	t.near("the depth 26 m from the centre of a sea of 30 m", t.Call("water.depthAt", geom.V(74, 0, 0)).Number(), 4, 1e-6)
}

func floats(t *trial) {
	t.pool()
	light, heavy, dry := t.body(geom.V(0, -1, 0), fields{"mass": 250}), t.body(geom.V(3, -1, 0), fields{"mass": 1500}), t.body(geom.V(20, -1, 0), nil)
	t.Tick(1)
	t.near("the lift on a cubic metre under water", t.Force(heavy).Force.Y, 1000*gravity, 100*gravity)
	t.nearVector("the force on a body outside", t.Force(dry).Force, geom.Vec3{}, 0)
	t.Tick(2 * second)
	t.expect(t.position(heavy).Y < -2, "a body denser than water does not sink")
	t.Tick(15 * second)
	t.near("the height of a cube a quarter as dense as water", t.position(light).Y, 0.25, 0.1)
}

func freezes(t *trial) {
	pool := t.pool()
	body := t.body(geom.V(0, -2, 0), fields{"mass": 1000})
	t.Call("water.setFrozen", pool, true)
	t.Tick(1)
	t.nearVector("the force on a body in ice", t.Force(body).Force, geom.Vec3{}, 0)
	t.Call("water.setFrozen", pool, false)
	t.Tick(1)
	t.expect(t.Force(body).Force.Y > 0, "thawed water lifts nothing")
}

func drawsWater(t *trial) {
	pool := t.pool()
	t.Tick(1)
	t.View(geom.V(0, 5, 0))
	drawn := published[*item.Water](t)
	t.expect(len(drawn) == 1 && drawn[0].Node == pool, "it publishes %d Water items for one pool", len(drawn))
}
