package sdk

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Script names one run of one script on one node. A reload begins another run.
type Script = wire.Script

// Call is one call of a declared function. Its arguments have been checked. It
// is valid only until Answer returns.
type Call struct {
	Function string
	// Caller is the node whose script made the call, or zero for a plugin.
	Caller Node
	// Script is the script that made the call. It is zero for a read-only function.
	Script    Script
	Arguments decl.Values
	// Edits are applied unless Answer returns an error. A read-only function may make none.
	Edits Edits
	// AfterPass is set when this is the second delivery that [Call.RepeatAfterPass] asked for.
	AfterPass bool

	repeat bool
}

// Answerer is a plugin that declares functions.
type Answerer interface {
	// Answer returns the call's results in their declared order. An error is
	// raised in the calling script, after the function's name.
	Answer(call *Call) ([]value.Value, error)
}

// ScriptWatcher is an Answerer that keeps things on behalf of scripts.
type ScriptWatcher interface {
	// ScriptEnded reports that a script which has made a call that is not read-only
	// is over: its node was destroyed, it was reloaded, or its process was lost.
	// It comes before any such call by the script that takes its place.
	ScriptEnded(script Script)
}

// RepeatAfterPass has the host deliver the call again when the script's pass has
// ended. The world then shows what scripts wrote in that pass and the edits of
// the calls before this one, which it does not during the pass. The second
// answer's edits are applied at once, its results are dropped and its error is logged.
func (c *Call) RepeatAfterPass() {
	c.repeat = true
}

// Callback returns the callback that an argument declared with [decl.Callback]
// holds. For any other value it returns the zero Callback.
func (c *Call) Callback(argument value.Value) Callback {
	if argument.Kind() != value.KindFunction {
		return Callback{}
	}
	return Callback{Script: c.Script, Ticket: uint64(argument.Ticket())}
}

// Sample returns an error for Answer to return, which the script never sees. It
// has the script call a function among the arguments with the x, y and z of each
// point, and then make the call again with the list of its results in that
// function's place. So declare the argument as [decl.OneOf] a callback and a list.
func (c *Call) Sample(function value.Value, points []geom.Vec3) error {
	return &wire.Sampling{Ticket: function.Ticket(), Points: points}
}
