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
	return spoiler.Subject{Slot: "scatter", Create: create, Play: func(game *sdktest.Game) func() {
		rule := sdktest.Fields{"asset": "box", "halfX": 20, "halfZ": 20, "perChunk": 4, "settleOn": "none", "collider": true}
		var field any
		// The first field's removal goes to the archive when its script ends.
		for seed := range 2 {
			game.EndScript()
			rule["seed"] = seed
			field = game.Call("scatter.create", rule)
			game.Call("scatter.remove", field, game.Call("scatter.near", field, geom.Vec3{}, 30).Items()[0].Get("id"))
		}
		return func() {
			// A field that has become too dense refuses the query.
			_, _ = game.TryCall("scatter.near", field, geom.Vec3{}, 30)
			_, _ = game.TryCall("scatter.create", rule)
			game.View(geom.Vec3{})
		}
	}}
}

func FuzzAnyRecordIsReadOrRefused(f *testing.F) { subject().FuzzReading(f) }

func FuzzADamagedCheckpointIsRefusedOrWorks(f *testing.F) { subject().FuzzPlaying(f) }
