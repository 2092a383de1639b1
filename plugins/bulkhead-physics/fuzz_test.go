package main

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/adapter"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/spoiler"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

type spoiled struct {
	*adapter.Plugin
	damage *spoiler.Damage
}

func (s spoiled) Restore(records []sdk.Record) error {
	return s.damage.Restore(s.Plugin.Restore, records)
}

func subject() spoiler.Subject {
	create := func(damage *spoiler.Damage) sdk.Plugin { return spoiled{newPlugin(), damage} }
	return spoiler.Subject{Slot: "physics", Create: create, Play: func(game *sdktest.Game) func() {
		body := sdktest.Blueprint{Components: sdktest.Components{"RigidBody": {}}}
		first, second := game.Create(body), game.Create(body)
		game.Tick(1)
		game.Call("physics.ignorePair", first, second)
		game.Call("physics.ignorePair", first, game.Create(body), 5)
		game.Call("node:applyImpulse", first, geom.V(1, 2, 3))
		return func() { game.Tick(3) }
	}}
}

func FuzzAnyRecordIsReadOrRefused(f *testing.F) { subject().FuzzReading(f) }

func FuzzADamagedCheckpointIsRefusedOrWorks(f *testing.F) { subject().FuzzPlaying(f) }
