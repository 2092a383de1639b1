package scripts

import (
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// serve answers one request that the process makes during a pass.
func (w *worker) serve(kind wire.Kind, body *wire.Decoder) error {
	g := w.group
	var reply wire.Reply
	switch kind {
	case protocol.KindLog:
		var line protocol.Log
		if err := line.Decode(body); err != nil {
			return err
		}
		g.hear(&line)
	case protocol.KindOverrun:
		var overrun protocol.Overrun
		if err := overrun.Decode(body); err != nil {
			return err
		}
		if err := w.strike(&overrun); err != nil {
			return err
		}
	case protocol.KindStop:
		var stop protocol.Stop
		if err := stop.Decode(body); err != nil {
			return err
		}
		if script := g.source(stop.Origin.Script); script != nil && !script.Stopped {
			w.stop(script, stop.Origin, stop.Reason)
		}
	case protocol.KindReading:
		var err error
		if reply, err = w.reading(body); err != nil {
			return err
		}
	case protocol.KindShortage:
		if err := w.noteShortage(body); err != nil {
			return err
		}
	case protocol.KindModule:
		var request protocol.ModuleRequest
		if err := request.Decode(body); err != nil {
			return err
		}
		reply = wire.NewReply(g.provide(request))
	case wire.KindCall:
		var call wire.Call
		if err := call.Decode(body); err != nil {
			return err
		}
		began := time.Now()
		g.calling = w.running()
		reply = g.call(&call)
		g.excuse(time.Since(began))
	default:
		return wire.ErrMalformed
	}
	return w.child.Link().Send(reply.Encode(&g.encoder))
}

// strike reports an overrun and gives the rest of the pass a fresh budget.
func (w *worker) strike(overrun *protocol.Overrun) error {
	g := w.group
	w.noteOverrun(overrun)
	spent, err := w.meter.renew(overrun.Origin.Script, len(g.sources))
	if err != nil {
		return err
	}
	w.costs.Overran()
	setting := "script_budget_ms in project.toml, or --script-budget-ms"
	if g.config.Budget != 0 {
		setting = "budget_ms of the script group " + g.config.Name
	}
	hook := cut(overrun.Hook, 64)
	message := fmt.Sprintf("%s was abandoned after %d ms of CPU time and %d ms of wall time; a pass may use %d ms (%s)",
		hook, spent.cpu.Milliseconds(), spent.wall.Milliseconds(), g.budget.Milliseconds(), setting)
	g.report(zerolog.ErrorLevel, overrun.Origin, message, "")
	if script := g.source(overrun.Origin.Script); script != nil && !script.Stopped && overrun.Strikes >= protocol.MaxStrikes {
		w.stop(script, overrun.Origin, fmt.Sprintf("%s overran its budget %d times in a row", hook, protocol.MaxStrikes))
	}
	return nil
}
