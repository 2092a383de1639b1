package main

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/conformance"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

func slot() sdktest.Slot {
	return sdktest.Slot{Name: "wind", Program: sdktest.InProcess(func() sdk.Plugin { return &wind{} })}
}

func TestTheWindStillBlowsAfterACrash(t *testing.T) {
	game := sdktest.Start(t, sdktest.Setup{}, slot())
	kite := game.Create(sdktest.Blueprint{Components: sdktest.Components{"RigidBody": {}, "Sail": {"area": 2}}})
	game.Call("wind.set", sdktest.Fields{"velocity": geom.V(10, 0, 0)})
	game.Restart("wind")
	game.Tick(1)
	if got := game.Force(kite).Force; got.Distance(geom.V(120, 0, 0)) > 1e-9 {
		t.Errorf("the kite is pushed with %v", got)
	}
}

func TestConformance(t *testing.T) {
	conformance.Test(t, slot())
}
