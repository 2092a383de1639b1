package adapter

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/spoiler"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

type spoiled struct {
	*onFloor
	damage *spoiler.Damage
}

func (s spoiled) Restore(records []sdk.Record) error {
	return s.damage.Restore(s.Plugin.Restore, records)
}

func subject() spoiler.Subject {
	create := func(damage *spoiler.Damage) sdk.Plugin { return spoiled{&onFloor{}, damage} }
	return spoiler.Subject{Slot: "navigation", Create: create, Play: func(game *sdktest.Game) func() {
		walker := game.Create(sdktest.Blueprint{Position: geom.V(0, 0.5, 0)})
		game.Call("nav.moveTo", walker, geom.V(9, 0, 9))
		game.Tick(1)
		return func() { game.Tick(10) }
	}}
}

func FuzzAnyRecordIsReadOrRefused(f *testing.F) { subject().FuzzReading(f) }

func FuzzADamagedCheckpointIsRefusedOrWorks(f *testing.F) { subject().FuzzPlaying(f) }
