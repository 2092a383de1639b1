package adapter

import (
	"bytes"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const slot = "navigation"

// onFloor is the plugin in a world of one published floor, with no physics.
type onFloor struct {
	Plugin
}

func (f *onFloor) Start(engine *sdk.Engine) error {
	err := f.Plugin.Start(engine)
	floor := item.Obstacle{Position: geom.V(0, -1, 0), Rotation: geom.NoRotation(), HalfExtents: geom.V(20, 1, 20)}
	f.ItemChanged("test", "floor", &item.Obstacles{Solids: []item.Obstacle{floor}})
	return err
}

func start(t *testing.T) (*sdktest.Game, sdk.Node) {
	t.Helper()
	game := sdktest.Start(t, sdktest.Setup{}, sdktest.Slot{Name: slot, Program: sdktest.InProcess(func() sdk.Plugin { return &onFloor{} })})
	return game, game.Create(sdktest.Blueprint{Name: "Ghost", Position: geom.V(0, 0.5, 0)})
}

func TestAnOrderOutlivesARestartAndThePluginThenRests(t *testing.T) {
	game, ghost := start(t)
	arrivals := 0
	onArrive := game.Callback(func(...value.Value) value.Value {
		arrivals++
		return value.Value{}
	})
	game.Call("nav.followPath", ghost, value.List(value.Vector(geom.V(3, 0, 0)), value.Vector(geom.V(3, 0, 6))), sdktest.Fields{"speed": 3, "onArrive": onArrive})
	game.Tick(120)
	game.Restart(slot)
	game.Tick(70)
	if at := game.Transform(ghost).Position; arrivals != 1 || at.Distance(geom.V(3, 0.5, 6)) > 0.11 || !game.Resting(slot) {
		t.Errorf("%d arrivals, at %v; resting: %v", arrivals, at, game.Resting(slot))
	}
}

func TestAnOrderEndsWithItsTargetAndIsForgottenWithItsNode(t *testing.T) {
	game, ghost := start(t)
	prey := game.Create(sdktest.Blueprint{Position: geom.V(9, 0, 0)})
	var reasons []string
	onFail := game.Callback(func(arguments ...value.Value) value.Value {
		reasons = append(reasons, arguments[1].Text())
		return value.Value{}
	})
	game.Call("nav.moveTo", ghost, prey, sdktest.Fields{"onFail": onFail})
	game.Tick(10)
	game.Destroy(prey)
	game.Tick(10)
	game.Call("nav.moveTo", ghost, geom.V(9, 0, 9))
	game.Tick(1)
	game.Destroy(ghost)
	game.Tick(1)
	if !slices.Equal(reasons, []string{"targetLost"}) || len(game.Records(slot)) != 0 {
		t.Errorf("reasons %v, records %v", reasons, game.Records(slot))
	}
}

func TestAnOrderThatIsGivenEveryTickCostsNoSpeed(t *testing.T) {
	game, ghost := start(t)
	for tick := range 60 {
		game.Call("nav.moveTo", ghost, geom.V(15+float64(tick)/60, 0, 0), 4)
		game.Tick(1)
	}
	if at := game.Transform(ghost).Position; at.Distance(geom.V(4, 0.5, 0)) > 0.01 {
		t.Errorf("it is at %v", at)
	}
}

func TestADamagedRecordIsRefused(t *testing.T) {
	game, ghost := start(t)
	game.Call("nav.moveTo", ghost, geom.V(9, 0, 9))
	game.Tick(1)
	whole := game.Records(slot)[0]
	restore := func(data []byte) error {
		fresh := Plugin{orders: orders{byNode: map[sdk.Node]*order{}}}
		return fresh.Restore([]sdk.Record{{Key: whole.Key, Data: data}})
	}
	if err := restore(whole.Data); err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{nil, whole.Data[:len(whole.Data)-1], slices.Concat(whole.Data[:8], bytes.Repeat([]byte{0xff}, len(whole.Data)-8))} {
		if restore(data) == nil {
			t.Errorf("%x was accepted", data)
		}
	}
}
