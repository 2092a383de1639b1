package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// apart reports whether the group has `workers`.
func (b *Bindings) apart() bool {
	return b.Config.Share.Apart()
}

// refuseInWorkers raises if the group has `workers`. What names the call or the field.
func (b *Bindings) refuseInWorkers(thread *lua.LState, what, because string) {
	if b.apart() {
		vm.Raise(thread, "%s: %v", what, protocol.WorkersRefusal(b.Config.Group, because))
	}
}

// keptApart returns a function that always raises in place of one through which workers' instances would meet.
func (b *Bindings) keptApart(name string, function lua.LGFunction) lua.LGFunction {
	var because string
	switch name {
	case "node:getScript", "node:getscript", "findScript", "findScripts", "scriptref":
		because = protocol.BecauseNoHandles
	case "input.heldSecs", "input.buffered", "input.consume", "input.pushContext", "input.popContext", "input.captureKey":
		because = protocol.BecauseNoSharedInput
	}
	if because == "" || !b.apart() {
		return function
	}
	return func(thread *lua.LState) int {
		b.refuseInWorkers(thread, name, because)
		return 0
	}
}

// scriptedNode reads the node whose scripts a call is about, which in a worker must be the caller's.
func (c call) scriptedNode(place int) value.Node {
	node := c.node(place)
	if node != c.bindings.Scheduler.Current().Node {
		c.bindings.refuseInWorkers(c.thread, c.name, protocol.BecauseNoHandles)
	}
	return node
}

// postpone queues a worker's call of the host for the merge, if it is one that can wait.
func (c call) postpone(arguments []value.Value) (postponed bool) {
	if postponed = c.bindings.apart() && protocol.IsPostponed(c.name); postponed {
		c.queue(protocol.Command{Kind: protocol.CommandCall, Name: c.name, Data: value.List(arguments...)})
	}
	return postponed
}

// draftVariable is a variable as one instance in a worker has set it in the present pass.
type draftVariable struct {
	protocol.Variable
	turn protocol.Turn
}

// variable returns a variable's value as the running script sees it.
func (o *objectStyle) variable(variable protocol.Variable) value.Value {
	if len(o.drafts) > 0 {
		if held, written := o.drafts[draftVariable{variable, o.Host.Turn}]; written {
			return held
		}
	}
	return o.variables.Get(variable)
}

// assign sets the process's copy of a variable. In a worker that waits for the host's word, and only the writer sees it till then.
func (o *objectStyle) assign(variable protocol.Variable, to value.Value) error {
	if !o.apart() {
		return o.variables.Set(variable, to)
	}
	if o.drafts == nil {
		o.drafts = map[draftVariable]value.Value{}
	}
	o.drafts[draftVariable{variable, o.Host.Turn}] = to
	return nil
}
