package uplink

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

type callKey struct {
	script   uint32
	function string
}

// charge enters a call that has just ended in the pass's costs.
func (u *Uplink) charge(call *wire.Call, began time.Time) {
	key := callKey{u.Running().Load(), call.Function}
	place, known := u.called[key]
	if !known {
		if place = len(u.Costs.Calls); place == protocol.MaxCallCosts {
			return
		}
		u.called[key] = place
		u.Costs.Calls = append(u.Costs.Calls, protocol.CallCost{Script: key.script, Function: key.function})
	}
	cost := &u.Costs.Calls[place]
	cost.Calls++
	cost.Spent += time.Since(began)
	if len(call.Arguments) > 0 {
		cost.Items += uint32(len(call.Arguments[0].Items()))
	}
}
