package game

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/player"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func (g *Game) openPlayer() {
	g.player = player.New(player.Setup{
		World: g.world,
		Sweep: g.sweep,
		Warn:  func(message string) { g.book.Logf(zerolog.WarnLevel, "%s", message) },
	})
}

// Controls returns the node whose PlayerControls names the scene's actions, or zero.
func (g *Game) Controls() world.Node {
	return g.player.Controls()
}

// Unbind rewrites a tick's keys as they would be had the player rebound no action.
func (g *Game) Unbind(controls *protocol.Controls) {
	controls.Unbind(g.services.controls.Actions, g.files.Config.Actions)
}

// sweep finds nothing in the way if physics is switched off.
func (g *Game) sweep(from, direction geom.Vec3, radius, reach float64, ignored world.Node) float64 {
	options := value.Table(
		value.Named("ignore", value.NodeRef(ignored)), value.Named("ignoreChildren", value.Bool(true)), value.Named("ignoreStart", value.Bool(true)))
	reply := g.plugins.Call(&wire.Call{
		Function: "spherecast", Arguments: []value.Value{value.Vector(from), value.Vector(direction), value.Number(radius), value.Number(reach), options},
	})
	if len(reply.Results) == 0 || reply.Results[0].IsNil() {
		return reach
	}
	if distance := reply.Results[0].Get("distance").Number(); distance >= 0 && distance < reach {
		return distance
	}
	return reach
}
