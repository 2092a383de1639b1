package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/agones"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/hosting"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
)

const (
	// agonesDrain ends a room before the 30 s for which Kubernetes waits by default.
	agonesDrain      = 25 * time.Second
	shortestAutosave = 100 * time.Millisecond
)

// hostingFlags are those of `serve` for a room that is left to run.
type hostingFlags struct {
	MaxPlayers    *int           `placeholder:"N" help:"The most players, in place of max_players."`
	Autosave      string         `placeholder:"FILE" help:"Resume the world from this file if it is there, and save to it at intervals and at the end."`
	AutosaveEvery time.Duration  `placeholder:"TIME" default:"1m" help:"The time between two saves."`
	Drain         *time.Duration `placeholder:"TIME" help:"After a signal to end, seat nobody more and play on for this long while there are players. The default is 0s, or 25s with --agones."`
	Agones        bool           `help:"Report to the Agones sidecar at the port in AGONES_SDK_HTTP_PORT."`
	Linger        time.Duration  `placeholder:"TIME" default:"15s" help:"With --agones, how long an allocated room waits once its last player has left."`

	// sidecar is nil without --agones.
	sidecar *agones.Sidecar
	// asked ends at the first signal.
	asked context.Context
}

// prepare checks the flags, and puts the cap in a room's options.
func (f *hostingFlags) prepare(options *server.Options) (err error) {
	if f.Agones {
		f.sidecar, err = agones.At(os.Getenv(agones.PortVariable))
	}
	if f.MaxPlayers != nil {
		options.MaxPlayers = *f.MaxPlayers
		err = errors.Join(err, hosting.CheckCap("--max-players", *f.MaxPlayers))
	}
	return errors.Join(err, checkTime("--autosave-every", f.AutosaveEvery, shortestAutosave), checkTime("--drain", f.drainTime(), 0), checkTime("--linger", f.Linger, 0))
}

func (f *hostingFlags) drainTime() time.Duration {
	switch {
	case f.Drain != nil:
		return *f.Drain
	case f.Agones:
		return agonesDrain
	default:
		return 0
	}
}

// outlastSignal returns the console for a room's game. If the room is to drain, it ends only at the second signal.
func (f *hostingFlags) outlastSignal(c *console) (lasting *console, release func()) {
	if f.asked = c.ctx; f.drainTime() == 0 {
		return c, func() {}
	}
	copied := *c
	ctx, end := context.WithCancel(context.WithoutCancel(c.ctx))
	copied.ctx = ctx
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		defer end()
		defer signal.Stop(signals)
		for range cap(signals) {
			select {
			case <-signals:
			case <-ctx.Done():
			}
		}
	}()
	return &copied, end
}

// host plays a room that has begun, from its save if it has one, to the end of its draining. It calls opened before the first frame.
// The caller runs ended once the players have been told, as Agones may remove the pod from then on.
func (f *hostingFlags) host(c *console, room *server.Server, opened func() error) (ended func(), err error) {
	var saver *hosting.Autosave
	if f.Autosave != "" {
		if saver, err = hosting.StartAutosave(room, f.Autosave, f.AutosaveEvery); err != nil {
			return nil, err
		}
	}
	if err := opened(); err != nil {
		return nil, err
	}
	ended = func() {}
	if f.sidecar != nil {
		life := f.sidecar.Attend(agones.Room{Invitation: room.Invitation(), Drain: room.Drain, Book: c.book, Linger: f.Linger})
		room.Game.BetweenFrames(func() { life.Frame(len(room.Players())) })
		ended = life.Close
	}
	room.Run(f.asked)
	hosting.Drain(c.ctx, room, f.drainTime())
	if saver != nil {
		saver.Finish()
	}
	return ended, nil
}
