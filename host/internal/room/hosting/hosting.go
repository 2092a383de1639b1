// Package hosting is what an operator does with a room's server: lists, caps, kicks and bans its players,
// switches its script groups, saves its world and drains it.
package hosting

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxReasonBytes leaves a reason room in the packet that closes a connection.
const maxReasonBytes = 200

// Status is a room as its operator sees it.
type Status struct {
	MaxPlayers int                   `json:"maxPlayers"`
	Players    []server.PlayerReport `json:"players"`
	Groups     []scripts.GroupStatus `json:"groups"`
	Bans       []server.Ban          `json:"bans"`
}

// StatusOf returns the status of a room whose game has begun.
func StatusOf(host *server.Server) Status {
	connected := slices.DeleteFunc(host.Report().Players, func(seated server.PlayerReport) bool { return host.Player(seated.ID).Peer.Err() != nil })
	return Status{host.MaxPlayers(), connected, host.Game.Scripts().Groups(), host.Bans()}
}

// CheckCap returns an error, under the name of a flag or an argument, unless a room can be capped at so many players.
func CheckCap(name string, players int) error {
	_, err := decl.Integer().Within(1, project.MostPlayers).Check(name, value.Number(float64(players)))
	return err
}

// Cap changes how many players a room seats. Those who are in it stay.
func Cap(host *server.Server, players int) error {
	if err := CheckCap("the cap", players); err != nil {
		return err
	}
	host.SetMaxPlayers(players)
	host.Logf(zerolog.InfoLevel, "the operator capped the players at %d", players)
	return nil
}

// CheckBan returns an error unless a ban can last so long.
func CheckBan(length time.Duration) error {
	if length < 0 {
		return fmt.Errorf("a ban of %v is not accepted; it takes a time such as 10m", length)
	}
	return nil
}

// Kick ends the connection of the player with an id or a slot, and keeps that address out for the length of a ban, which may be 0.
// The player leaves at the start of a later frame.
func Kick(host *server.Server, who, reason string, ban time.Duration) error {
	if err := CheckBan(ban); err != nil {
		return err
	}
	if len(reason) > maxReasonBytes {
		return fmt.Errorf("a reason of %d bytes is not accepted; it takes up to %d", len(reason), maxReasonBytes)
	}
	var seated []string
	for _, player := range host.Players() {
		if player.ID == who || strconv.Itoa(int(player.Slot)) == who {
			if ban > 0 {
				host.Ban(player, ban)
				host.Logf(zerolog.InfoLevel, "the operator banned the address of %s for %v", player.ID, ban)
			}
			player.Kick(strings.TrimSuffix("kicked by the operator: "+reason, ": "))
			return nil
		}
		seated = append(seated, player.ID)
	}
	return fmt.Errorf("no player has the id or slot %q; the room has %s", who, cmp.Or(strings.Join(seated, ", "), "nobody"))
}

// Unban lets an address in again.
func Unban(host *server.Server, address netip.Addr) error {
	if !host.Unban(address) {
		return fmt.Errorf("%v is not banned", address)
	}
	host.Logf(zerolog.InfoLevel, "the operator ended the ban on %v", address)
	return nil
}
