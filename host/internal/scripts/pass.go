package scripts

import (
	"errors"
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

var errAbandoned = errors.New("the pass was called off")

// run takes the group's process through one pass and applies the result.
func (g *group) run(stage protocol.Stage, inTick bool, moment Moment) {
	g.now = moment.Time
	// A node that was spawned a moment ago has its script handles in this pass.
	g.director.discover()
	g.pass = protocol.Pass{
		Stage:   stage,
		InTick:  inTick,
		Frame:   moment.Frame,
		Time:    moment.Time,
		Delta:   moment.Delta,
		Input:   *moment.Input,
		Sources: g.unsent,
		Watch:   g.director.watch(),
	}
	g.unsent = nil
	switch stage {
	case protocol.StageStart:
		g.startDue = false
	case protocol.StageContacts:
		g.pass.Contacts = g.contacts
	case protocol.StageSteer:
		g.pass.Steers, g.pass.Readings = g.director.steering.steers, g.director.steering.given
	case protocol.StageEvents:
		g.pass.Events = g.events
		g.events = nil
	}
	err := g.link()
	if err == nil {
		err = g.exchange()
		g.enterCosts(err == nil)
		g.trace(err == nil)
	}
	if err == nil {
		err = checkResult(&g.result)
	}
	if errors.Is(err, errAbandoned) {
		g.dismiss()
		return
	}
	if err != nil {
		g.lose(err)
		return
	}
	g.wanted = g.result.Wants
	if stage == protocol.StageSteer {
		g.director.steering.taken = append(g.director.steering.taken, g.result.Readings...)
	}
	g.reportDropped(g.result.DroppedLines)
	g.drawing.add(g.result.Lines, inTick)
	g.director.Plugins.Seal()
	g.apply(&g.result)
	g.applySequels()
	g.director.Plugins.Seal()
}

// exchange sends the pass, and serves the process until its result has come.
func (g *group) exchange() error {
	meter := newBudget(g.child, g.thread, g.budget)
	if err := g.child.Post(g.pass.Encode(&g.encoder)); err != nil {
		return err
	}
	for probed := time.Duration(0); ; {
		message, err := g.child.Poll(meter.patience())
		if err != nil {
			return err
		}
		if g.director.abandoned {
			return errAbandoned
		}
		if message == nil {
			// The script may be waiting for a plugin that has died or hung.
			waited := g.child.Waited()
			if g.director.Plugins.Attend(waited - probed) {
				probed = g.child.Waited()
			}
			meter.excuse(g.child.Waited() - waited)
		} else {
			kind, body := wire.Open(message)
			if kind == protocol.KindResult {
				waited := g.child.Waited()
				err := g.result.Decode(&body)
				g.director.Meter.Crossed(waited, g.result.Busy, g.result.Mirror)
				return err
			}
			if err := g.serve(kind, &body, &meter); err != nil {
				return err
			}
		}
		if err := meter.enforce(); err != nil {
			return err
		}
	}
}

// serve answers one request that the process makes during a pass.
func (g *group) serve(kind wire.Kind, body *wire.Decoder, meter *budget) error {
	var reply wire.Reply
	switch kind {
	case protocol.KindLog:
		var line protocol.Log
		if err := line.Decode(body); err != nil {
			return err
		}
		g.log(&line)
	case protocol.KindOverrun:
		var overrun protocol.Overrun
		if err := overrun.Decode(body); err != nil {
			return err
		}
		if err := g.strike(&overrun, meter); err != nil {
			return err
		}
	case protocol.KindStop:
		var stop protocol.Stop
		if err := stop.Decode(body); err != nil {
			return err
		}
		if script := g.source(stop.Origin.Script); script != nil && !script.Stopped {
			g.stop(script, stop.Origin, stop.Reason)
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
		reply = g.call(&call)
		meter.excuse(time.Since(began))
	default:
		return wire.ErrMalformed
	}
	return g.child.Link().Send(reply.Encode(&g.encoder))
}

// strike reports an overrun and gives the rest of the pass a fresh budget.
func (g *group) strike(overrun *protocol.Overrun, meter *budget) error {
	spent, err := meter.renew(overrun.Origin.Script, len(g.sources))
	if err != nil {
		return err
	}
	g.costs.Overran()
	setting := "script_budget_ms in project.toml, or --script-budget-ms"
	if g.config.Budget != 0 {
		setting = "budget_ms of the script group " + g.config.Name
	}
	hook := cut(overrun.Hook, 64)
	message := fmt.Sprintf("%s was abandoned after %d ms of CPU time and %d ms of wall time; a pass may use %d ms (%s)",
		hook, spent.cpu.Milliseconds(), spent.wall.Milliseconds(), g.budget.Milliseconds(), setting)
	g.report(zerolog.ErrorLevel, overrun.Origin, message, "")
	if script := g.source(overrun.Origin.Script); script != nil && overrun.Strikes >= protocol.MaxStrikes {
		g.stop(script, overrun.Origin, fmt.Sprintf("%s overran its budget %d times in a row", hook, protocol.MaxStrikes))
	}
	return nil
}
