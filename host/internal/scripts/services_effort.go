package scripts

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// barredFor is the seconds of game time for which a service refuses a script that overworked it.
const barredFor = 10

// caller is one script of one group.
type caller struct {
	group  *group
	script uint32
}

// turn is a caller's share of one stage of a frame.
type turn struct {
	caller
	frame uint64
	stage protocol.Stage
}

// effort limits the work that a service does for one script. That work is not
// on the script's CPU clock, so the budget alone would let it hold every frame.
type effort struct {
	turn        turn
	served      time.Duration
	barredUntil map[caller]float64
}

// admit reports whether a call made at a game time may go ahead.
func (e *effort) admit(current turn, now float64, limit time.Duration) bool {
	if current != e.turn {
		e.turn = current
		e.served = 0
	}
	if e.served > limit {
		if e.barredUntil == nil {
			e.barredUntil = map[caller]float64{}
		}
		e.barredUntil[current.caller] = now + barredFor
	}
	until, barred := e.barredUntil[current.caller]
	return !barred || now >= until
}
