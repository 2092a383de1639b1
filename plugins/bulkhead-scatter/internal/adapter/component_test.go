package adapter

import (
	"maps"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

func TestAComponentKeepsItsFieldAndItsRemovalsUntilItsNodeGoes(t *testing.T) {
	game := sdktest.Start(t, sdktest.Setup{}, sdktest.Slot{Name: "scatter", Program: sdktest.InProcess(func() sdk.Plugin { return &Plugin{} })})
	game.View(geom.Vec3{})
	rule := sdktest.Fields{"asset": "box", "halfX": 16, "halfZ": 16, "perChunk": 2, "settleOn": "none"}
	wood := game.Create(sdktest.Blueprint{Name: "Wood", Components: sdktest.Components{scatterComponent: rule}})
	if game.View(geom.Vec3{}); len(game.Items("scatter")) == 0 {
		t.Fatal("the component has not woken the plugin")
	}
	field := game.Call("scatter.field", wood)
	props := game.Call("scatter.near", field, geom.Vec3{}, 100)
	game.Call("scatter.remove", field, props.Items()[0].Get("id"))
	if _, err := game.TryCall("scatter.destroy", field); err == nil {
		t.Error("a script can destroy the component's field")
	}

	tinted := maps.Clone(rule)
	tinted["shade"] = 0.5
	for _, each := range []struct {
		name string
		work func()
	}{
		{"a script's field", func() { game.Call("scatter.create", rule) }},
		{"a restart", func() { game.Restart("scatter") }},
		{"the script's end", game.EndScript},
		{"another shade", func() { game.SetComponent(wood, scatterComponent, tinted) }},
		{"a rest", func() {
			game.SetEnabled(wood, false)
			game.Tick(1)
			game.Restart("scatter")
			game.Tick(1)
			game.SetEnabled(wood, true)
		}},
		{"another restart", func() { game.Restart("scatter") }},
	} {
		each.work()
		game.Tick(1)
		if left := game.Call("scatter.near", field, geom.Vec3{}, 100).Len(); left != props.Len()-1 {
			t.Fatalf("after %s there are %d props, want %d", each.name, left, props.Len()-1)
		}
	}
	if id := game.Call("scatter.create", rule).Int(); id != 2 {
		t.Errorf("a script's second field has the id %d", id)
	}
	game.EndScript()
	game.Destroy(wood)
	if game.View(geom.Vec3{}); len(game.Items("scatter")) > 0 || game.Call("scatter.cost", field).Len() > 0 {
		t.Error("the field outlasts its node")
	}

	rule["radius"] = 5
	game.Create(sdktest.Blueprint{Name: "Odd", Components: sdktest.Components{scatterComponent: rule}})
	if game.View(geom.Vec3{}); !strings.Contains(game.Log("scatter"), `the Scatter of \"Odd\": give a`) {
		t.Errorf("a rule that cannot be kept logged %s", game.Log("scatter"))
	}
}

func TestPropsSettleAgainWhenTheirNodeIsLifted(t *testing.T) {
	s := newStage(t)
	wood := sdk.Node{Index: 3, Generation: 1}
	if err := s.plugin.plant(wood, sdktest.Value(sdktest.Fields{"asset": "box", "halfX": 16, "halfZ": 16, "parent": wood}), nil); err != nil {
		t.Fatal(err)
	}
	s.look()
	standing := s.heights()[0]
	s.places[wood] = geom.V(0, 10, 0)
	s.plugin.NodeChanged(wood, sdk.Moved)
	if s.look(); standing == 0 || s.heights()[-10] != standing {
		t.Errorf("%d props stood on the ground, and their heights below the node are now %v", standing, s.heights())
	}
}
