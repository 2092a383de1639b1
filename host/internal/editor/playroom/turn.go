package playroom

import (
	"iter"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
)

const (
	// leastTurn is how long a frame runs before it is set aside, so that a slow script which calls the host often still gets on.
	leastTurn = 8 * time.Millisecond
	// longestFrame is the most game time that a client makes up for after it was late.
	longestFrame = 0.25
)

// turns runs a client's frames so that one which waits for a late child is set aside, and the other sides play on.
// A frame is a coroutine: it runs on the caller's thread, as drawing needs, and never beside the caller.
type turns struct {
	// resume and stop are nil unless a frame is unfinished.
	resume func() (struct{}, bool)
	stop   func()
	// yield is nil unless a frame is running that may be set aside, and resumed is when it last went on.
	yield   func(struct{}) bool
	resumed time.Time
	// owed is the seconds that have passed since the last frame began.
	owed float64
}

// attach must follow [game.Game.Show]. A wait that cannot be set aside keeps the window alive as before.
func (t *turns) attach(playing *game.Game) {
	children := playing.Scripts().Supervisor
	keepAlive := children.WhileLate
	children.WhileLate = func() {
		switch {
		case t.yield == nil && keepAlive != nil:
			keepAlive()
		case t.yield != nil && time.Since(t.resumed) > leastTurn && !t.yield(struct{}{}):
			t.yield = nil
		}
	}
}

func (t *turns) late() bool {
	return t.resume != nil
}

// take goes on with the unfinished frame, or else begins one.
func (t *turns) take(seconds float64, frame func(seconds float64)) {
	t.owed = max(min(t.owed+seconds, longestFrame), seconds)
	if !t.late() {
		seconds, t.owed = t.owed, 0
		t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
			t.yield = yield
			frame(seconds)
		})
	}
	t.resumed = time.Now()
	if _, setAside := t.resume(); !setAside {
		t.finish()
	}
}

// finish runs the unfinished frame to its end.
func (t *turns) finish() {
	t.stop()
	t.resume, t.stop, t.yield = nil, nil, nil
}
