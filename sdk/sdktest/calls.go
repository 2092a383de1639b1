package sdktest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// script stands in for the script that makes the test's calls.
type script struct {
	id     wire.Script
	caller sdk.Node
	// functions holds the callbacks by ticket, from 1. One that has been let go is nil.
	functions []func(...value.Value) value.Value
	due       []func()
}

func (s *script) function(ticket uint64) func(...value.Value) value.Value {
	if ticket == 0 || ticket > uint64(len(s.functions)) {
		return nil
	}
	return s.functions[ticket-1]
}

func (s *script) signal(edit *wire.Edit) {
	function, arguments := s.function(edit.Callback.Ticket), edit.Data.Items()
	if function == nil || edit.Callback.Script != s.id {
		return
	}
	if edit.Kind != wire.EditNotify {
		s.functions[edit.Callback.Ticket-1] = nil
	}
	if edit.Kind != wire.EditDrop {
		s.due = append(s.due, func() { function(arguments...) })
	}
}

func (s *script) runDue() {
	for len(s.due) > 0 {
		run := s.due[0]
		s.due = s.due[1:]
		run()
	}
}

// Callback returns an argument that stands for a Lua function. Its result counts only when a plugin samples it.
func (g *Game) Callback(function func(arguments ...value.Value) value.Value) value.Value {
	g.script.functions = append(g.script.functions, function)
	return value.Function(uint32(len(g.script.functions)))
}

// SetCaller says on which node the script that makes the following calls is. At first it is on none.
func (g *Game) SetCaller(node sdk.Node) {
	g.script.caller = node
}

// EndScript ends the script that has made the calls so far, as a reload would. Another makes those that follow.
func (g *Game) EndScript() {
	g.t.Helper()
	for _, plugin := range g.plugins {
		plugin.wake()
		g.encoder.Begin(wire.KindScriptEnded).Uint(uint64(g.script.id))
		g.must(plugin.blame(plugin.tell(g.encoder.Bytes())))
		g.must(plugin.blame(plugin.checkpoint()))
	}
	g.script.id++
	g.relay()
}

// Call calls a declared function with whatever [Value] takes, and returns its first result. A refusal fails the test.
func (g *Game) Call(function string, arguments ...any) value.Value {
	g.t.Helper()
	results, err := g.TryCall(function, arguments...)
	g.must(err)
	if len(results) == 0 {
		return value.Value{}
	}
	return results[0]
}

// TryCall is Call with every result, or the error that a script would see. Arguments reach the plugin unchecked.
func (g *Game) TryCall(function string, arguments ...any) ([]value.Value, error) {
	g.t.Helper()
	plugin, declared := g.route(function)
	if plugin == nil {
		return nil, fmt.Errorf("no plugin has a function %q", function)
	}
	g.sync()
	call := wire.Call{Function: function, Caller: g.script.caller, Arguments: values(arguments), Script: g.script.id}
	reply := g.deliverCall(plugin, declared, &call)
	if reply.Sampling != nil && g.sample(&call, reply.Sampling) {
		reply = g.deliverCall(plugin, declared, &call)
	}
	if reply.Repeat {
		call.AfterPass = true
		if again := g.deliverCall(plugin, declared, &call); again.Error != "" {
			return nil, errors.New(again.Error)
		}
	}
	g.script.runDue()
	return reply.Unpack()
}

// route finds the plugin that declares a function, or else one that says that it lacks it.
func (g *Game) route(name string) (*process, *decl.Function) {
	for _, plugin := range g.plugins {
		functions := plugin.description.Manifest.Functions
		if index := slices.IndexFunc(functions, func(function decl.Function) bool { return function.Name == name }); index >= 0 {
			return plugin, &functions[index]
		}
	}
	for _, plugin := range g.plugins {
		if plugin.description.Manifest.Lacking(name) != nil {
			return plugin, &decl.Function{Name: name, ReadOnly: true}
		}
	}
	return nil, nil
}

func (g *Game) deliverCall(plugin *process, function *decl.Function, call *wire.Call) wire.Reply {
	g.t.Helper()
	link := plugin.client
	if !function.ReadOnly {
		link = plugin.host
		plugin.wake()
	}
	reply, err := plugin.request(link, call.Encode(&g.encoder))
	if err == nil {
		err = g.applyEdits(reply.Edits)
	}
	if err == nil && !function.ReadOnly {
		err = plugin.checkpoint()
	}
	if err != nil {
		g.must(plugin.blame(fmt.Errorf("in %s%s: %w", call.Function, value.List(call.Arguments...), err)))
	}
	g.relay()
	return reply
}

// sample puts a function's results in its place among a call's arguments.
func (g *Game) sample(call *wire.Call, sampling *wire.Sampling) bool {
	function := g.script.function(uint64(sampling.Ticket))
	if function == nil {
		return false
	}
	samples := make([]value.Value, len(sampling.Points))
	for index, point := range sampling.Points {
		samples[index] = function(value.Number(point.X), value.Number(point.Y), value.Number(point.Z))
	}
	call.Arguments = value.List(call.Arguments...).Map(func(leaf value.Value) value.Value {
		if leaf.Ticket() == sampling.Ticket {
			return value.List(samples...)
		}
		return leaf
	}).Items()
	return true
}

// CastRay asks the sdk.RayTarget in a slot, as another plugin would.
func (g *Game) CastRay(slot string, origin, direction geom.Vec3, reach float64) sdk.Hit {
	g.t.Helper()
	wire.PutSlice(g.encoder.Begin(wire.KindCastRays), []sdk.Ray{{Origin: origin, Direction: direction.Normalized(), Reach: reach}})
	return fetch[sdk.Hit](g, slot, 1)[0]
}

// Survey asks the sdk.FieldSource in a slot what a brick holds.
func (g *Game) Survey(slot string, brick sdk.Brick) sdk.Filling {
	g.t.Helper()
	wire.PutSlice(g.encoder.Begin(wire.KindSurvey), []sdk.Brick{brick})
	return fetch[sdk.Filling](g, slot, 1)[0]
}

// Sample asks the sdk.FieldSource in a slot for a brick's distances.
func (g *Game) Sample(slot string, brick sdk.Brick) []float32 {
	g.t.Helper()
	wire.PutPlain(g.encoder.Begin(wire.KindSample), &brick)
	return fetch[float32](g, slot, brick.Points())
}

// fetch is data for a list of so many answers.
func fetch[Answer any](g *Game, slot string, count int) []Answer {
	g.t.Helper()
	body := g.data(slot)
	answers := wire.GetSlice[Answer](&body, nil)
	if body.Finish() != nil || len(answers) != count {
		g.must(g.plugin(slot).blame(wire.ErrMalformed))
	}
	return answers
}

// Census asks the sdk.BodySource in a slot for the dynamic bodies in some regions.
func (g *Game) Census(slot string, regions ...sdk.Region) (census sdk.Census) {
	g.t.Helper()
	wire.PutSlice(g.encoder.Begin(wire.KindCensus), regions)
	body := g.data(slot)
	g.must(g.plugin(slot).blame(census.Decode(&body)))
	return census
}

// data sends the request in the game's encoder, and returns the body of its KindData.
func (g *Game) data(slot string) wire.Decoder {
	g.t.Helper()
	plugin := g.plugin(slot)
	message, err := plugin.exchange(plugin.client, g.encoder.Bytes())
	g.must(plugin.blame(err))
	kind, body := wire.Open(message)
	if kind != wire.KindData {
		reply, _ := wire.ParseReply(message)
		g.t.Fatalf("the slot %s: %s", slot, cmp.Or(reply.Error, wire.ErrMalformed.Error()))
	}
	return body
}
