package bind

import (
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// askHost has the host carry out a built-in function, under the same name. The host checks the arguments.
func (c call) askHost(arguments ...value.Value) []value.Value {
	if c.postpone(arguments) {
		return []value.Value{{}}
	}
	results, err := c.bindings.Host.Call("", false, &wire.Call{Function: c.name, Arguments: arguments})
	if err != nil {
		vm.Raise(c.thread, "%s: %s", c.name, strings.TrimPrefix(err.Error(), c.name+": "))
	}
	return results
}

// plainArguments appends the declared arguments as plain data.
func (c call) plainArguments(into ...value.Value) []value.Value {
	for place := range c.params {
		into = append(into, c.bindings.FromLua(c.thread, c.name, c.params[place].Name, nil, c.argument(place)))
	}
	return into
}

// plainResults pushes results, for a body to return.
func (c call) plainResults(results []value.Value) int {
	for _, result := range results {
		c.thread.Push(c.bindings.ToLua(result))
	}
	return len(results)
}

// forward is the body of a function whose arguments and results are all plain data.
func forward(call call) int {
	return call.plainResults(call.askHost(call.plainArguments()...))
}
