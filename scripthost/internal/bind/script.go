package bind

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func (b *Bindings) bindScripts() {
	b.bindLog()
	b.bindScriptHandles()
	b.bindTimers()
	b.bindSleep()
	b.bindRestarted()
	b.bindSend()
	b.function("require", func(call call) int { return call.result(b.Scheduler.Require(call.thread, call.text(0))) })
}

func (b *Bindings) bindRestarted() {
	b.claim("script.restarted")
	library, err := b.State.Library("script")
	if err != nil {
		b.problem("%w", err)
		return
	}
	b.Scheduler.OnRestarted = func(restarted bool) { library.Set("restarted", lua.LBool(restarted)) }
	b.Scheduler.OnRestarted(false)
}

func (b *Bindings) bindSend() {
	var postage protocol.Postage
	anyData := decl.Data()
	b.method(b.Nodes.Class, "send", func(call call) int {
		command := protocol.Command{Kind: protocol.CommandSend, Node: asHandle(call.self()).Live(call.thread), Name: call.text(0)}
		if len(command.Name) > protocol.MaxKeyBytes {
			call.refuse(0, fmt.Sprintf("a string of at most %d bytes", protocol.MaxKeyBytes))
		}
		command.Data = b.FromLua(call.thread, call.name, "payload", &anyData, call.argument(1))
		if !b.Scheduler.Postage(&postage).Pay(b.Pass.Frame, command.Name, command.Data) {
			call.check(fmt.Errorf("a script group may send %d messages and %d MB in a frame", protocol.MaxMessages, protocol.MaxMessageBytes>>20))
		}
		call.queue(command)
		return 0
	})
}

func (b *Bindings) bindSleep() {
	b.function("script.sleep", b.sleep)
	b.function("script.setRate", b.setRate)
	b.function("script.asleep", func(call call) int { return call.result(lua.LBool(b.namedScript(call, 0).Asleep())) })
	b.function("script.wake", func(call call) int {
		if call.given(1) {
			b.Scheduler.Wake(b.namedScript(call, 0))
		} else {
			b.Scheduler.WakeNode(call.scriptedNode(0))
		}
		return 0
	})
}

// namedScript reads a node and, after it, the kind of a script that it must have.
func (b *Bindings) namedScript(call call, place int) *instance.Instance {
	node := call.scriptedNode(place)
	found := b.scriptOn(call, node, call.text(place+1))
	if found == nil {
		var kinds []string
		for _, other := range b.Scheduler.On(node) {
			kinds = append(kinds, other.Script.Kind)
		}
		call.refuse(place+1, "the kind of a script on that node"+decl.DidYouMean(call.text(place+1), kinds))
	}
	return found
}

func (b *Bindings) sleep(call call) int {
	options := call.options(0)
	seconds, radius := math.Inf(1), -1.0
	if options.Has("seconds") {
		seconds = max(options.Get("seconds").Number(), 0)
	}
	if options.Has("wakeWithin") {
		radius = max(options.Get("wakeWithin").Number(), 0)
	}
	b.Scheduler.Sleep(b.Scheduler.Acting(), seconds, radius)
	return 0
}

func (b *Bindings) setRate(call call) int {
	hertz := 0.0
	if call.given(0) {
		hertz = call.quantity(0, "calls a second, or 0 for every tick")
	}
	target := b.Scheduler.Acting()
	if call.given(1) || call.given(2) {
		target = b.namedScript(call, 1)
	}
	b.Scheduler.SetRate(target, hertz)
	return 0
}

// quantity reads a number that cannot be negative.
func (c call) quantity(place int, unit string) float64 {
	number := c.number(place)
	if math.IsNaN(number) || number < 0 || number > geom.MaxMagnitude {
		c.refuse(place, "0 or more "+unit+" (finite, and at most 1e18)")
	}
	return number
}
