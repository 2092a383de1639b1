package adapter

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/spoiler"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

type spoiled struct {
	*Plugin
	damage *spoiler.Damage
}

func (s spoiled) Restore(records []sdk.Record) error {
	return s.damage.Restore(s.Plugin.Restore, records)
}

func subject() spoiler.Subject {
	create := func(damage *spoiler.Damage) sdk.Plugin { return spoiled{&Plugin{}, damage} }
	return spoiler.Subject{Slot: "space", Create: create, Play: func(game *sdktest.Game) func() {
		game.Create(sdktest.Blueprint{Name: "Sun", Components: sdktest.Components{"CelestialBody": {}}})
		game.Create(sdktest.Blueprint{Name: "Moon", Components: sdktest.Components{"CelestialBody": {"parent": "Sun", "a": 400, "e": 0.3, "mu": 10}}})
		game.Call("space.warp", 50)
		game.Tick(2)
		return func() { game.Call("space.gravity", geom.V(100, 0, 0)) }
	}}
}

func FuzzAnyRecordIsReadOrRefused(f *testing.F) { subject().FuzzReading(f) }

func FuzzADamagedCheckpointIsRefusedOrWorks(f *testing.F) { subject().FuzzPlaying(f) }
