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
	return spoiler.Subject{Slot: "terrain", Create: create, Play: func(game *sdktest.Game) func() {
		ground := game.Create(sdktest.Blueprint{Components: sdktest.Components{"Terrain": {"size": 16}}})
		game.Call("terrain.sculpt", geom.V(4, 0, 4), 2, 1, "dig")
		game.Tick(1)
		game.Call("terrain.sculpt", geom.V(5, 0, 4), 1, 1, "raise")
		return func() {
			game.Call("terrain.yields")
			game.Call("terrain.export", ground)
			game.CastRay("terrain", geom.V(4, 9, 4), geom.V(0, -1, 0), 20)
			game.View(geom.V(0, 5, 0))
		}
	}}
}

func FuzzAnyRecordIsReadOrRefused(f *testing.F) { subject().FuzzReading(f) }

func FuzzADamagedCheckpointIsRefusedOrWorks(f *testing.F) { subject().FuzzPlaying(f) }
