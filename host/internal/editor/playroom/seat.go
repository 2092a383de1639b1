package playroom

import (
	"context"
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/lossy"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

// jitterShare is how much of the delay a packet may come early or late by.
const jitterShare = 0.1

// Seat is one client of the room.
type Seat struct {
	// Number counts from 1.
	Number int
	// Client is nil until its game has begun, and once it has ended.
	Client *client.Client

	book    *logbook.Book
	window  game.Window
	cancel  context.CancelFunc
	leaving bool
	turns   turns
	// prepared is closed once the connection is made and the plugins have started, or that has failed.
	// Until then, what follows belongs to the goroutine that does it.
	prepared chan struct{}
	failure  error
	relay    *lossy.Link
	link     *client.Link
	game     *game.Game
}

// Seated reports whether the server has given the client a slot.
func (s *Seat) Seated() bool {
	return s.Client != nil && s.Client.Seated()
}

// Late reports whether the client is in the middle of a frame, waiting for a script or a plugin. Its game must be left alone meanwhile.
func (s *Seat) Late() bool {
	return s.turns.late()
}

// Drop has the client leave as the next frame ends.
func (s *Seat) Drop() {
	s.leaving = true
}

// Interrupt drops the client without running another of its scripts. It cuts short one that is spinning.
func (s *Seat) Interrupt() {
	if s.leaving = true; s.Client != nil {
		s.Client.Game.AbandonPlay()
	}
}

// start does the slow part of joining in the background, so that the others play on.
func (s *Seat) start(r *Room) {
	ctx, cancel := context.WithCancel(r.ctx)
	s.book = r.document.Game().Book().Branch(fmt.Sprint("client ", s.Number))
	s.cancel, s.prepared = cancel, make(chan struct{})
	delay := time.Duration(min(max(r.Settings.DelayMs, 0), MostDelayMs) * float64(time.Millisecond))
	conditions := lossy.Conditions{
		Delay: delay, Jitter: time.Duration(jitterShare * float64(delay)),
		Loss: min(max(r.Settings.LossPercent, 0), MostLossPercent) / 100, Seed: r.options.Seed + uint64(s.Number),
	}
	invitation, files, options := r.server.Invitation(), r.document.Files(), r.options
	options.DebugPlugin = ""
	go func() {
		defer close(s.prepared)
		s.failure = s.prepare(ctx, invitation, conditions, files, options)
	}()
}

func (s *Seat) prepare(ctx context.Context, invitation transport.Invitation, conditions lossy.Conditions, files *project.Project, options game.Options) (err error) {
	if conditions.Delay > 0 || conditions.Loss > 0 {
		if s.relay, err = lossy.Open(invitation.Address, conditions); err != nil {
			return err
		}
		invitation.Address = s.relay.Address()
	}
	// Both sides read one folder, so there are no files to compare.
	if s.link, err = client.Dial(ctx, invitation); err != nil {
		return err
	}
	s.game, err = game.Open(ctx, files, s.book, room.ClientOptions(s.link, options))
	return err
}

// admit begins the client's game, if it is prepared and has not begun.
func (s *Seat) admit(open *document.Document) {
	if s.Client != nil || s.leaving || !s.isPrepared() {
		return
	}
	if s.failure == nil {
		open.Lend(s.game)
		s.Client = room.Join(s.link, s.game)
		s.failure = s.game.Begin()
	}
	if s.failure != nil {
		s.book.Logf(zerolog.ErrorLevel, "%v", s.failure)
		s.leaving = true
		return
	}
	if s.window != nil {
		s.game.App().Shown = true
		s.game.Show(s.window, "", s.Drop)
	}
	s.turns.attach(s.game)
}

// play gives the client its turn, with one of the game's kinds of frame.
func (s *Seat) play(seconds float64, heard bool, frame func(playing *game.Game, seconds float64)) {
	s.turns.take(seconds, func(seconds float64) {
		s.game.Mute(!heard)
		frame(s.game, seconds)
		s.leaving = s.leaving || s.game.App().Quitting
	})
}

func (s *Seat) isPrepared() bool {
	select {
	case <-s.prepared:
		return true
	default:
		return false
	}
}

// close tells the scripts that play is ending, and ends every child.
func (s *Seat) close() {
	if s.Late() {
		s.game.AbandonPlay()
		s.turns.finish()
	}
	if s.Client != nil {
		s.game.Farewell()
		s.Client = nil
	}
	s.cancel()
	<-s.prepared
	if s.link != nil {
		s.link.Close()
	}
	if s.game != nil {
		s.game.Close()
	}
	if s.relay != nil {
		s.relay.Close()
	}
}
