package scripts

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// barredFor is the seconds of game time for which a service refuses a script that overworked it.
const barredFor = 10

// caller is one script of one group. The script is nil if the process has named none that it has.
type caller struct {
	group  *group
	script *source
}

// turn is one stage of a frame.
type turn struct {
	frame uint64
	stage protocol.Stage
}

// effort limits the work that a service does for one script. That work is not
// on the script's CPU clock, so the budget alone would let it hold every frame.
type effort struct {
	turn turn
	// served is by caller, since the instances of two scripts may take turns.
	served      map[caller]time.Duration
	barredUntil map[caller]float64
}

// admit reports whether a call made at a game time may go ahead. The time that it then takes is to be added to served.
func (e *effort) admit(who caller, current turn, now float64, limit time.Duration) bool {
	if e.served == nil {
		e.served, e.barredUntil = map[caller]time.Duration{}, map[caller]float64{}
	}
	if current != e.turn {
		e.turn = current
		clear(e.served)
	}
	if e.served[who] > limit {
		e.barredUntil[who] = now + barredFor
	}
	until, barred := e.barredUntil[who]
	return !barred || now >= until
}
