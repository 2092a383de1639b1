// Package playroom is networked play in the editor. The document's own game is the server, and each client is
// another game in the same process, which reaches it over QUIC on loopback. The document steps them all.
package playroom

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/room"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
)

// The bounds of the settings.
const (
	MostClients     = 4
	MostDelayMs     = 500
	MostLossPercent = 50
)

// Settings say how to play. A number out of bounds counts as the nearest within them.
type Settings struct {
	// Players is how many clients the next play starts with. With none it is solo play.
	Players    int  `json:"players"`
	ShowServer bool `json:"showServer"`
	// DelayMs and LossPercent apply each way, to the clients who join from now on.
	DelayMs     float64 `json:"delayMs"`
	LossPercent float64 `json:"lossPercent"`
}

// Room is a document's networked play. It is open from Play to Stop, if Settings asks for players.
type Room struct {
	Settings Settings
	// Window, unless it is nil, gives a new seat the window that its game will be shown in.
	Window func(seat *Seat) game.Window

	ctx      context.Context
	document *document.Document
	// options are those of the document's game while it is being edited.
	options game.Options
	// server is nil while the room is closed.
	server *server.Server
	// seats are in the order that they were added.
	seats   []*Seat
	focused *Seat
	history History
}

// New gives a document networked play, and its commands. When ctx ends, no client waits for a child any longer.
func New(ctx context.Context, open *document.Document) *Room {
	r := &Room{ctx: ctx, document: open}
	open.PlayWith(company{r})
	r.registerCommands()
	return r
}

// Open reports whether a room is being played.
func (r *Room) Open() bool {
	return r.server != nil
}

// Seats returns the clients, oldest first. The slice must not be changed, and a later frame does not change it.
func (r *Room) Seats() []*Seat {
	return r.seats
}

// Focused returns the one client that is heard, or nil if there are none.
func (r *Room) Focused() *Seat {
	if !slices.Contains(r.seats, r.focused) {
		if r.focused = nil; len(r.seats) > 0 {
			r.focused = r.seats[0]
		}
	}
	return r.focused
}

// Focus chooses the client that is heard.
func (r *Room) Focus(seat *Seat) {
	r.focused = seat
}

// Add starts another client, under the lowest free number. It joins during later frames.
func (r *Room) Add() error {
	switch {
	case !r.Open():
		return errors.New("no room is being played; choose a number of players, and play")
	case len(r.seats) == MostClients:
		return fmt.Errorf("the editor plays at most %d clients", MostClients)
	}
	seat := &Seat{Number: 1}
	for slices.ContainsFunc(r.seats, func(other *Seat) bool { return other.Number == seat.Number }) {
		seat.Number++
	}
	if r.Window != nil {
		seat.window = r.Window(seat)
	}
	seat.start(r)
	r.seats = append(slices.Clip(r.seats), seat)
	return nil
}

// company is the room as the document sees it.
type company struct {
	*Room
}

func (c company) Begin() (err error) {
	players, host := min(c.Settings.Players, MostClients), c.document.Game()
	if players <= 0 {
		return nil
	}
	if most := host.Files().Config.Multiplayer.MaxPlayers; players > most {
		return fmt.Errorf("cannot play with %d players: max_players in project.toml is %d", players, most)
	}
	if c.server, err = room.Serve(host, server.Options{Address: "127.0.0.1:0"}); err != nil {
		return fmt.Errorf("cannot open a room: %w", err)
	}
	c.options, c.history = host.Options(), History{}
	silent := c.options
	silent.Sound = false
	host.HostNextPlay(room.ServerOptions(host.Files(), silent))
	host.Book().SetSide("server")
	for range players {
		err = errors.Join(err, c.Add())
	}
	return err
}

func (c company) Frame(seconds float64) {
	if !c.Open() {
		return
	}
	c.admitNext()
	c.each(seconds, (*game.Game).Frame)
	c.history.add(c.server)
}

func (c company) IdleFrame(seconds float64) {
	c.each(seconds, (*game.Game).IdleFrame)
}

// admitNext lets clients in one at a time, so that their slots follow their numbers.
func (r *Room) admitNext() {
	if next := slices.IndexFunc(r.seats, func(seat *Seat) bool { return !seat.Seated() }); next >= 0 {
		r.seats[next].admit(r.document)
	}
}

// each gives every client a turn, and then closes those that are done.
func (r *Room) each(seconds float64, frame func(playing *game.Game, seconds float64)) {
	for _, seat := range r.seats {
		if seat.Client != nil && !seat.leaving {
			seat.play(seconds, seat == r.Focused(), frame)
		}
	}
	for _, seat := range r.seats {
		if seat.leaving {
			r.remove(seat)
		}
	}
}

func (r *Room) remove(seat *Seat) {
	player := r.playerOf(seat)
	seat.close()
	if player != nil {
		// A bad link may lose the goodbye, and the server would keep the slot until it gave up waiting.
		player.Kick("the client was dropped")
	}
	r.seats = slices.DeleteFunc(slices.Clone(r.seats), func(other *Seat) bool { return other == seat })
}

// playerOf returns a client as the server knows it, or nil.
func (r *Room) playerOf(seat *Seat) *server.Player {
	if !seat.Seated() {
		return nil
	}
	return r.server.Player(seat.Client.ID)
}

func (c company) Abandon() {
	for _, seat := range c.seats {
		seat.Interrupt()
	}
}

func (c company) End() {
	if !c.Open() {
		return
	}
	// A seat stays listed while its scripts are told, so that a second Stop can cut them short.
	for _, seat := range c.seats {
		seat.close()
	}
	c.server.Close("play has stopped")
	c.server, c.seats = nil, nil
	c.document.Game().Book().SetSide("")
}
