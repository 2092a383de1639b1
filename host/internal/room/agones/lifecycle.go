package agones

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

const (
	// defaultPulse has two pings fall in Agones' default period of 5 s.
	defaultPulse = 2 * time.Second
	// defaultFirstArrival is time for an allocator to hand the invitation on, and for a player to load the project.
	defaultFirstArrival = 2 * time.Minute
	// retriesPerPulse paces a call that has failed, and settlingLooks bounds the wait for Agones to store a change.
	retriesPerPulse = 10
	settlingLooks   = 25
	// annotationPrefix is what the sidecar puts before the key of an annotation.
	annotationPrefix = "agones.dev/sdk-"
)

// Room is what a lifecycle knows of its room.
type Room struct {
	// Invitation is published with the address that Agones gives the room.
	Invitation transport.Invitation
	// Drain has the room seat nobody more. It is called from another goroutine.
	Drain func()
	Book  *logbook.Book
	// Linger is how long an allocated room may be empty once it has had a player.
	Linger time.Duration
	// FirstArrival is how long it waits for its first, and Pulse the time between health pings. Each has a default for 0.
	FirstArrival, Pulse time.Duration
}

// Lifecycle takes one room from ready to shut down. It talks to the sidecar on goroutines of its own, so no frame waits for that.
type Lifecycle struct {
	sidecar *Sidecar
	room    Room
	// frames counts the room's frames, and busyFrames those that had a player.
	frames, busyFrames atomic.Uint64
	// occupied says that the latest frame had a player.
	occupied, allocated atomic.Bool
	// over says that Agones knows of the room's end.
	over    atomic.Bool
	stop    context.CancelFunc
	workers sync.WaitGroup
}

// Attend starts a room's lifecycle. The room becomes ready after its first [Lifecycle.Frame].
func (s *Sidecar) Attend(room Room) *Lifecycle {
	room.Pulse, room.FirstArrival = cmp.Or(room.Pulse, defaultPulse), cmp.Or(room.FirstArrival, defaultFirstArrival)
	ctx, stop := context.WithCancel(context.Background())
	life := &Lifecycle{sidecar: s, room: room, stop: stop}
	life.workers.Go(func() { life.ping(ctx) })
	life.workers.Go(func() {
		life.becomeReady(ctx)
		life.workers.Go(func() { life.follow(ctx) })
		life.endWhenEmpty(ctx)
	})
	return life
}

// Frame says that the room has played a frame with so many players. A room that stops calling it goes unhealthy.
func (l *Lifecycle) Frame(players int) {
	l.frames.Add(1)
	l.occupied.Store(players > 0)
	if players > 0 {
		l.busyFrames.Add(1)
	}
}

// Close ends the lifecycle, and tells Agones that the room is over unless it knows.
func (l *Lifecycle) Close() {
	l.stop()
	l.workers.Wait()
	if !l.over.Load() {
		// A pod that is being deleted may have lost its sidecar already.
		_ = l.sidecar.post(context.Background(), "/shutdown")
	}
	l.sidecar.client.CloseIdleConnections()
}

// rest waits the time between two tries, and reports whether the lifecycle is still running.
func (l *Lifecycle) rest(ctx context.Context) bool {
	return sleep(ctx, l.room.Pulse/retriesPerPulse)
}

func sleep(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// insist repeats a call until it succeeds or never can, and reports which. It logs the first failure.
func (l *Lifecycle) insist(ctx context.Context, call func() error) bool {
	for warned := false; ; warned = true {
		err := call()
		switch {
		case err == nil || ctx.Err() != nil:
			return err == nil
		case errors.Is(err, errUnsupported):
			l.log(zerolog.WarnLevel, "%v", err)
			return false
		case !warned:
			l.log(zerolog.InfoLevel, "waiting for the sidecar: %v", err)
		}
		l.rest(ctx)
	}
}

func (l *Lifecycle) ping(ctx context.Context) {
	for pinged := uint64(0); sleep(ctx, l.room.Pulse); {
		if frames := l.frames.Load(); frames > pinged {
			pinged = frames
			_ = l.sidecar.post(ctx, "/health") // The next ping is the retry.
		}
	}
}

// becomeReady publishes the invitation first, so that no allocation can come without it.
func (l *Lifecycle) becomeReady(ctx context.Context) {
	for l.frames.Load() == 0 {
		if !l.rest(ctx) {
			return
		}
	}
	invitation := l.room.Invitation
	record := l.settle(ctx, func(record *gameServer) bool { return record.address() != "" })
	invitation.Address = record.address()
	l.publish(ctx, "fingerprint", invitation.Fingerprint)
	if invitation.Address != "" {
		l.publish(ctx, "invitation", invitation.String())
	}
	if l.insist(ctx, func() error { return l.sidecar.post(ctx, "/ready") }) {
		l.log(zerolog.InfoLevel, "the room is ready to be allocated")
	}
}

func (l *Lifecycle) publish(ctx context.Context, key, text string) {
	if l.insist(ctx, func() error { return l.sidecar.annotate(ctx, key, text) }) {
		l.settle(ctx, func(record *gameServer) bool { return record.Meta.Annotations[annotationPrefix+key] == text })
	}
}

// settle reads the room's record until it is as wanted, or for a while: Agones stores changes in its own time.
func (l *Lifecycle) settle(ctx context.Context, wanted func(*gameServer) bool) (record gameServer) {
	read := func() (err error) {
		record, err = l.sidecar.describe(ctx)
		return err
	}
	for range settlingLooks {
		if !l.insist(ctx, read) || wanted(&record) || !l.rest(ctx) {
			break
		}
	}
	return record
}

func (l *Lifecycle) follow(ctx context.Context) {
	for ctx.Err() == nil {
		_ = l.sidecar.watch(ctx, l.enter) // However it ended, it begins again with the present state.
		sleep(ctx, l.room.Pulse)
	}
}

func (l *Lifecycle) enter(state string) {
	if was := l.allocated.Swap(state == stateAllocated); !was && state == stateAllocated {
		l.log(zerolog.InfoLevel, "the room has been allocated")
	}
	if state == stateShutdown {
		l.over.Store(true)
		l.room.Drain()
	}
}

// endWhenEmpty asks Agones to remove an allocated room that nobody is in. Agones then sends SIGTERM.
func (l *Lifecycle) endWhenEmpty(ctx context.Context) {
	patience, since, seen := l.room.FirstArrival, time.Now(), uint64(0)
	for l.rest(ctx) {
		switch busy := l.busyFrames.Load(); {
		case !l.allocated.Load():
			patience, since, seen = l.room.FirstArrival, time.Now(), busy
		case busy > seen || l.occupied.Load():
			patience, since, seen = max(l.room.Linger, l.room.Pulse), time.Now(), busy
		case time.Since(since) >= patience:
			l.log(zerolog.InfoLevel, "the room has been empty for %v, and is shutting down", patience)
			l.room.Drain()
			if l.insist(ctx, func() error { return l.sidecar.post(ctx, "/shutdown") }) {
				l.over.Store(true)
			}
			return
		}
	}
}

func (l *Lifecycle) log(level zerolog.Level, format string, arguments ...any) {
	l.room.Book.Add(logbook.Entry{Level: level, Message: fmt.Sprintf(format, arguments...), Process: "agones"})
}
