package conformance

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

func terrainChecks() []check {
	return []check{
		{name: "idling", run: idles},
		{name: "queries", run: measuresLand, needs: "terrain.height terrain.query"},
		{name: "field", run: servesField},
		{name: "digging", run: digs, needs: "terrain.dig terrain.query"},
		{name: "yields", run: yields, needs: "terrain.dig terrain.yields"},
		{name: "drawing", run: drawsLand},
	}
}

// flatLand starts a game with level ground at a height of 3.
func (t *trial) flatLand() sdk.Node {
	// It appears in mid-game, when the plugin has had time to rest.
	t.start().Tick(2)
	land := t.place(geom.V(0, 3, 0), "Terrain", fields{"shape": "flat", "size": 64})
	t.Tick(1)
	return land
}

func (t *trial) field() *item.Field {
	found := published[*item.Field](t)
	t.expect(len(found) == 1, "it publishes %d fields for one Terrain", len(found))
	return found[0]
}

func measuresLand(t *trial) {
	land := t.flatLand()
	t.near("terrain.height", t.Call("terrain.height", 5, 5).Number(), 3, margin)
	t.near("terrain.query a metre down", t.Call("terrain.query", geom.V(5, 2, 5)).Number(), -1, margin)
	t.expect(t.Call("terrain.height", 500, 0).IsNil(), "there is a height beyond the edge")
	t.Destroy(land)
	t.expect(t.Call("terrain.query", geom.Vec3{}).IsNil(), "there is a distance with no terrain")
}

func servesField(t *trial) {
	land := t.flatLand()
	t.expect(t.field().Node == land && t.field().Voxel == 1, "the field does not ride its node with a voxel of 1")
	for index, distance := range t.Sample(t.slot.Name, sdk.Brick{Field: land, Low: [3]int32{0, -2, 0}, Size: [3]int32{1, 5, 1}}) {
		t.near("a sampled distance", float64(distance), float64(index-2), margin)
	}
	t.expect(t.Survey(t.slot.Name, sdk.Brick{Field: land, Low: [3]int32{-4, -4, -4}, Size: [3]int32{8, 8, 8}}) == sdk.Mixed, "a brick that the surface crosses is not Mixed")
	hit := t.CastRay(t.slot.Name, geom.V(1, 10, 1), down(), 20)
	t.expect(hit.Node == land, "a ray from above does not hit it")
	t.near("the ray's distance", hit.Distance, 7, margin)
	t.Destroy(land)
	t.Tick(1)
	t.expect(len(published[*item.Field](t)) == 0, "the field of a destroyed Terrain is not withdrawn")
}

func digs(t *trial) {
	t.flatLand()
	before := t.field()
	t.Call("terrain.dig", geom.V(0, 3, 0), 3)
	t.Tick(1)
	t.near("the distance a metre above the bottom of a hole", t.Call("terrain.query", geom.V(0, 1, 0)).Number(), 1, 0.2)
	t.expect(t.field().Revision > before.Revision, "a dig does not raise the field's revision")
	t.Restart(t.slot.Name)
	t.Tick(1)
	t.near("that distance after a restart", t.Call("terrain.query", geom.V(0, 1, 0)).Number(), 1, 0.2)
}

func yields(t *trial) {
	t.flatLand()
	ball := 4 * math.Pi * 27 / 3
	for _, want := range []float64{ball, 0} {
		id := t.Call("terrain.dig", geom.V(0, -8, 0), 3)
		t.Tick(1)
		reports := t.Call("terrain.yields")
		t.expect(reports.Len() == 1 && reports.Items()[0].Get("id").Equal(id), "the reports of the edit %s are %s", id, reports)
		t.near("the volume that a dig of one ball removed, the first time and the second,", reports.Items()[0].Get("removed").Number(), want, ball/10)
	}
}

func drawsLand(t *trial) {
	t.flatLand()
	t.View(geom.V(0, 10, 0))
	t.expect(len(published[*item.Surface](t)) > 0, "it publishes no Surface in View")
}
