// Package predict runs control scripts from players' commands. The server runs each command once. A player's side runs it
// at once, checks the outcome against the server's later, and plays the commands since again if the two differ.
package predict

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Helm is the server's part: it steers what each player controls.
type Helm struct {
	// Controlled returns what a player controls, primary first. It must be set before the game begins.
	Controlled func(player *server.Player) []world.Node

	host   *server.Server
	steers []protocol.Steer
}

// Serve adds the part to a server.
func Serve(host *server.Server) *Helm {
	helm := &Helm{host: host}
	helm.Controlled = func(player *server.Player) (bound []world.Node) {
		for node := range host.Game.World().Subtree(world.Node{}) {
			if settings, _ := host.Game.World().Record(node).Component(protocol.MultiplayerComponent); settings.Get("playerSlot").Int() == int(player.Slot) {
				bound = append(bound, node)
			}
		}
		return bound
	}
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
				h.steers = append(h.steers, steer)
			}
		}
	}
	playing.Scripts().Steer(h.steers, moment)
}

// Own returns the exact state of what a player controls, for its side to check its prediction against.
func (h *Helm) Own(player *server.Player) (own []packet.Own) {
	nodes := h.host.Game.World()
	for _, node := range h.Controlled(player) {
		if nodes.Alive(node) {
			own = append(own, packet.Own{Node: node, State: stateOf(nodes, node)})
		}
	}
	return own
}
