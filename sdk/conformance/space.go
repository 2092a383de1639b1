package conformance

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

func spaceChecks() []check {
	return []check{
		{name: "idling", run: idles},
		{name: "rails", run: movesOnRails},
		{name: "gravity", run: measuresGravity, needs: "space.gravity space.dominant"},
		{name: "frames", run: carriesRiders, needs: "frames"},
		{name: "warp", run: warps, needs: "space.warp space.time"},
	}
}

// The planet's orbit is a circle that takes eight seconds.
const (
	orbitRadius = 1000
	orbitRate   = 2 * math.Pi / 8
	sunMu       = orbitRate * orbitRate * orbitRadius * orbitRadius * orbitRadius
)

// solarSystem starts a game with a sun at the origin, and returns its planet.
func (t *trial) solarSystem() sdk.Node {
	t.start().Create(sdktest.Blueprint{Name: "Sun", Components: components{"CelestialBody": {"mu": sunMu, "bodyRadius": 50}}})
	return t.Create(sdktest.Blueprint{Name: "Planet", Components: components{"CelestialBody": {"mu": 4000, "bodyRadius": 20, "soi": 100, "parent": "Sun", "a": orbitRadius}}})
}

func movesOnRails(t *trial) {
	planet := t.solarSystem()
	t.Tick(2 * second)
	t.nearVector("the planet's position after a quarter of its orbit", t.position(planet), geom.V(0, 0, orbitRadius), 0.01)
}

func measuresGravity(t *trial) {
	t.solarSystem()
	point := geom.V(orbitRadius, 40, 0)
	t.expect(t.Call("space.dominant", point).Text() == "Planet", "the planet does not dominate its own sphere of influence")
	pull, err := t.TryCall("space.gravity", point)
	t.expect(err == nil && len(pull) == 3, "space.gravity gives %v, %v", pull, err)
	t.nearVector("its gravity at 40 m", geom.V(pull[0].Number(), pull[1].Number(), pull[2].Number()), geom.V(0, -2.5, 0), 1e-6)
}

func carriesRiders(t *trial) {
	planet := t.solarSystem()
	rider := t.Create(sdktest.Blueprint{Position: geom.V(orbitRadius, 30, 0)})
	t.Tick(second)
	t.nearVector("the place of a node beside the planet", t.position(rider).Sub(t.position(planet)), geom.V(0, 30, 0), 1e-3)
}

func warps(t *trial) {
	planet := t.solarSystem()
	t.Call("space.warp", 2)
	t.Tick(second)
	t.Restart(t.slot.Name)
	t.Tick(second)
	t.near("space.time after two seconds at a warp of 2, with a restart between", t.Call("space.time").Number(), 4, 1e-6)
	t.nearVector("the planet's position", t.position(planet), geom.V(-orbitRadius, 0, 0), 0.01)
}
