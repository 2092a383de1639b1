package adapter

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

func TestARemovalOutlastsAFieldWhoseDensityLeftThePropOut(t *testing.T) {
	game := sdktest.Start(t, sdktest.Setup{}, sdktest.Slot{Name: "scatter", Program: sdktest.InProcess(func() sdk.Plugin { return &Plugin{} })})
	rule := sdktest.Fields{"asset": "box", "halfX": 20, "halfZ": 20, "settleOn": "none"}
	field := game.Call("scatter.create", rule)
	felled := game.Call("scatter.near", field, geom.Vec3{}, 30).Items()[0].Get("id")
	game.Call("scatter.remove", field, felled)
	for _, density := range []float64{0, 1} {
		game.EndScript()
		rule["density"], rule["densityRows"] = []any{density, density, density, density}, 2
		field = game.Call("scatter.create", rule)
		game.Restart("scatter")
	}
	if !game.Call("scatter.instance", field, felled).IsNil() {
		t.Error("the prop is back")
	}
}
