// Package server is the server's side of a room. It seats players, takes one command a tick from
// each, and calls the parts that make a game of that. It trusts nothing that a player sends.
package server

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// longestFrame is the most game time that one frame covers, so that the world does not leap after a stall.
const longestFrame = 250 * time.Millisecond

// Part is one part of a room. Any of its hooks may be nil. They are called on the game's goroutine, in the order that the parts were added.
type Part struct {
	// Begun follows the loading of the first scene, before any script has run.
	Begun func() error
	// Joined and Left come at the start of a frame. The player is among Players in Joined, and no longer in Left.
	Joined, Left func(player *Player)
	// Heard gets each of a player's messages in order, once the command that it waits for has been taken.
	Heard func(player *Player, message *packet.Message)
	// Acknowledged says which snapshots have reached a player, as [packet.Input] does. The player may be lying.
	Acknowledged func(player *Player, heard, earlier uint64)
	// BeforeTick follows the tick's commands and messages.
	BeforeTick, AfterTick func(moment scripts.Moment)
	// EndFrame follows the frame's last script.
	EndFrame func()
}

// Options say where a room listens and whom it admits.
type Options struct {
	// Address is on loopback unless it names a host.
	Address string
	// Token is what a player must know, unless it is empty.
	Token      string
	MaxPlayers int
	// Files lists those that a player must have too. It is called on the goroutine of each connection.
	Files func() []packet.File
	// Patience replaces the time that a connection has for each step of joining, unless it is 0.
	Patience time.Duration
}

// Counters are sums since the room opened.
type Counters struct {
	// DirtyNodes counts the nodes that changed in each tick.
	DirtyNodes uint64 `json:"dirtyNodes"`
	// DeltaBytes is what was sent of changes, and FullBytes what sending every node each time would have taken.
	DeltaBytes uint64 `json:"deltaBytes"`
	FullBytes  uint64 `json:"fullBytes"`
	// CorrectionBytes is what was sent for players to check their predictions against.
	CorrectionBytes uint64 `json:"correctionBytes"`
}

// Server is one room. The game's goroutine drives it.
type Server struct {
	Game     *game.Game
	Counters Counters

	door    *door
	parts   []Part
	players []*Player
	// seatings counts the players so far, and tick the ticks.
	seatings, tick uint64
}

// capacity is what the door needs to know of the seats, from its own goroutines.
type capacity struct {
	most, taken atomic.Int64
	draining    atomic.Bool
}

// refusal says why nobody more can be seated, or is empty.
func (c *capacity) refusal() string {
	switch most := c.most.Load(); {
	case c.draining.Load():
		return "the room is closing, and takes no more players"
	case c.taken.Load() >= most:
		return fmt.Sprintf("the room is full: its limit on players is %d", most)
	default:
		return ""
	}
}

// New opens a room for a game that has been opened as a server and has not begun. A replay's room does not listen.
func New(playing *game.Game, options Options) (*Server, error) {
	offer := packet.Offer{Project: playing.Files().Config.Name, Seed: protocol.SharedSeed(playing.Seed())}
	entrance := &door{tickRate: playing.Files().Config.TickRate}
	if !playing.Tape().Replaying() {
		var err error
		if entrance, err = openDoor(options, offer, entrance.tickRate); err != nil {
			return nil, err
		}
	}
	made := &Server{Game: playing, door: entrance}
	playing.Enter(hooks{made})
	return made, nil
}

// Add adds a part. Call it before the game begins.
func (s *Server) Add(part Part) {
	s.parts = append(s.parts, part)
}

// Players returns the seated players by slot. The slice must not be changed, and a later frame does not change it.
func (s *Server) Players() []*Player {
	return s.players
}

// Player returns the seated player with an id, or nil.
func (s *Server) Player(id string) *Player {
	if place := slices.IndexFunc(s.players, func(player *Player) bool { return player.ID == id }); place >= 0 {
		return s.players[place]
	}
	return nil
}

// Arriving returns how many players are ready, and wait for a frame to seat them.
func (s *Server) Arriving() int {
	return len(s.door.arrivals)
}

// Tick returns the number of the present tick, or between ticks of the last. They count from 1.
func (s *Server) Tick() uint64 {
	return s.tick
}

// Broadcast sends every player a packet that must arrive.
func (s *Server) Broadcast(sent packet.Packet) {
	data := packet.Encode(sent)
	for _, player := range s.players {
		player.Peer.Send(data)
	}
}

// MaxPlayers returns how many players may be seated at once.
func (s *Server) MaxPlayers() int {
	return int(s.door.seats.most.Load())
}

// SetMaxPlayers changes how many players may be seated. Those who are stay.
func (s *Server) SetMaxPlayers(most int) {
	s.door.seats.most.Store(int64(most))
}

// Drain has the room seat nobody more. Any goroutine may call it.
func (s *Server) Drain() {
	s.door.seats.draining.Store(true)
}

// Frame plays one frame of the given length in seconds.
func (s *Server) Frame(seconds float64) {
	s.Game.Frame(seconds)
}

// Run plays in step with the wall clock, a tick a frame, until ctx ends or a script quits.
func (s *Server) Run(ctx context.Context) {
	rate := s.Game.Files().Config.TickRate
	length := time.Second / time.Duration(rate)
	for due := time.Now(); ctx.Err() == nil && !s.Game.App().Quitting; time.Sleep(time.Until(due)) {
		if time.Since(due) > longestFrame {
			due = time.Now()
		}
		s.Frame(1 / float64(rate))
		due = due.Add(length)
	}
}

// Close tells everyone who is connected why the room has ended, and frees its address. It may be called again.
func (s *Server) Close(reason string) {
	s.door.close(reason)
}

// Logf adds a line of the room's own to the game's log.
func (s *Server) Logf(level zerolog.Level, format string, arguments ...any) {
	s.Game.Book().Add(logbook.Entry{Level: level, Message: fmt.Sprintf(format, arguments...), Process: "room"})
}
