// Package predict runs control scripts from players' commands. The server runs each command once. A player's side runs it
// at once, checks the outcome against the server's later, and plays the commands since again if the two differ.
package predict

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// A player's control scripts are read in readSpan ticks of every readEvery, so that one of those ticks has a snapshot.
const (
	readEvery = 10
	readSpan  = 2
)

// Helm is the server's part: it steers what each player controls.
type Helm struct {
	// Controlled returns what a player controls, primary first. It must be set before the game begins.
	Controlled func(player *server.Player) []world.Node

	host   *server.Server
	steers []protocol.Steer
	// readings are those of the latest tick.
	readings []protocol.Reading
}

// Serve adds the part to a server.
func Serve(host *server.Server) *Helm {
	helm := &Helm{host: host}
	host.Add(server.Part{BeforeTick: helm.steer})
	return helm
}

// steer runs every control script in one pass.
func (h *Helm) steer(moment scripts.Moment) {
	playing := h.host.Game
	controls := playing.Controls()
	h.steers = h.steers[:0]
	for _, player := range h.host.Players() {
		for _, node := range h.Controlled(player) {
			if playing.World().Alive(node) {
				steer := player.Steer
				steer.Node, steer.Bus.Controls = node, controls
				if (h.host.Tick()+uint64(player.Slot))%readEvery < readSpan {
					steer.Flags |= protocol.SteerRead
				}
				h.steers = append(h.steers, steer)
			}
		}
	}
	h.readings = playing.Scripts().Steer(h.steers, nil, moment)
}

// Own returns the exact state of what a player controls, for its side to check its prediction against.
func (h *Helm) Own(player *server.Player) (own []packet.Own) {
	nodes, room := h.host.Game.World(), protocol.MaxReadings
	for _, node := range h.Controlled(player) {
		if !nodes.Alive(node) {
			continue
		}
		told := packet.Own{Node: node, State: stateOf(nodes, node)}
		for _, reading := range h.readings {
			if reading.Node == node && room > 0 && reading.Kind <= protocol.ReadingTrue && !math.IsNaN(reading.Number) {
				told.Readings, room = append(told.Readings, reading), room-1
			}
		}
		own = append(own, told)
	}
	return own
}
