package server

import (
	"slices"
	"strconv"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
)

// bucketName is where the room's own time is charged.
const bucketName = "room"

// hooks is the server as its game sees it.
type hooks struct {
	*Server
}

func (h hooks) Begun() error {
	for _, part := range h.parts {
		if part.Begun == nil {
			continue
		}
		if err := part.Begun(); err != nil {
			return err
		}
	}
	return nil
}

// Seconds ignores pausing and the scale of time, since every player keeps the same clock.
func (hooks) Seconds(wall, _ float64) float64 {
	return wall
}

func (hooks) Show(scripts.Moment) {}

func (h hooks) Receive(scripts.Moment) {
	meter := h.Game.Meter()
	defer meter.Enter(meter.Enter(meter.Named(bucketName)))
	for _, player := range h.players {
		if err := h.departure(player); err != nil {
			h.unseat(player, err)
		}
	}
	h.repeatSeating()
	// A newcomer is sent the whole world, so a crowd at the door is let in one a frame.
	for len(h.door.arrivals) > 0 {
		if h.seat(<-h.door.arrivals) {
			break
		}
	}
}

// seat admits a player if there is room, and reports whether it did.
func (s *Server) seat(player *Player) bool {
	if refusal := s.door.refusal(player); refusal != "" {
		player.Kick(refusal)
	}
	if player.Peer.Err() != nil {
		return false
	}
	s.Game.Tape().Note(seatingTopic(), nil)
	s.admit(player)
	return true
}

// admit gives a player the lowest free slot.
func (s *Server) admit(player *Player) {
	place := 0
	for place < len(s.players) && s.players[place].Slot == uint32(place+1) {
		place++
	}
	s.seatings++
	player.ID, player.Slot = "p"+strconv.FormatUint(s.seatings, 10), uint32(place+1)
	s.setPlayers(slices.Insert(slices.Clone(s.players), place, player))
	player.Send(&packet.Welcome{ID: player.ID, Slot: player.Slot})
	s.Logf(zerolog.InfoLevel, "%s joined in slot %d, from %s", player.ID, player.Slot, player.Peer.Address())
	for _, part := range s.parts {
		if part.Joined != nil {
			part.Joined(player)
		}
	}
}

func (s *Server) unseat(player *Player, why error) {
	s.setPlayers(slices.DeleteFunc(slices.Clone(s.players), func(other *Player) bool { return other == player }))
	s.Logf(zerolog.InfoLevel, "%s left: %s", player.ID, whyLeft(why))
	for _, part := range s.parts {
		if part.Left != nil {
			part.Left(player)
		}
	}
}

func (s *Server) setPlayers(players []*Player) {
	s.players = players
	s.door.seats.taken.Store(int64(len(players)))
}

func (h hooks) BeforeTick(moment scripts.Moment) {
	meter := h.Game.Meter()
	defer meter.Enter(meter.Enter(meter.Named(bucketName)))
	h.tick++
	for _, player := range h.players {
		heard, earlier := player.takeCommand(h.nextTurn(player), h.tick, moment.Delta)
		for _, part := range h.parts {
			if part.Acknowledged != nil && heard > 0 {
				part.Acknowledged(player, heard, earlier)
			}
		}
	}
	for _, player := range h.players {
		h.hearAll(player, moment.Delta)
	}
	for _, part := range h.parts {
		if part.BeforeTick != nil {
			part.BeforeTick(moment)
		}
	}
}

func (s *Server) hear(player *Player, message *packet.Message) {
	for _, part := range s.parts {
		if part.Heard != nil {
			part.Heard(player, message)
		}
	}
}

func (h hooks) AfterTick(moment scripts.Moment) {
	meter := h.Game.Meter()
	defer meter.Enter(meter.Enter(meter.Named(bucketName)))
	for _, part := range h.parts {
		if part.AfterTick != nil {
			part.AfterTick(moment)
		}
	}
}

func (h hooks) EndFrame() {
	meter := h.Game.Meter()
	defer meter.Enter(meter.Enter(meter.Named(bucketName)))
	for _, part := range h.parts {
		if part.EndFrame != nil {
			part.EndFrame()
		}
	}
}
