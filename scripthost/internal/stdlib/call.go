package stdlib

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// pollInterval is how many cheap steps a loop takes between polls.
const pollInterval = 1024

// valueBytes is the size of a slot in a table or on the stack.
const valueBytes = 16

// maxResults is the most values that a function may return.
const maxResults = 1_000_000

// call is one call of a library function: it reads the arguments, refuses them
// in Lua's words, and returns the results. Arguments are numbered from 1.
type call struct {
	*runtime
	thread *lua.LState
	name   string
}

func (c call) raise(format string, arguments ...any) {
	vm.Raise(c.thread, format, arguments...)
}

func (c call) refuse(argument int, reason string) {
	c.raise("bad argument #%d to '%s' (%s)", argument, c.name, reason)
}

func (c call) require(condition bool, argument int, reason string) {
	if !condition {
		c.refuse(argument, reason)
	}
}

func (c call) refuseType(argument int, expected string) {
	held := c.thread.Get(argument)
	given := vm.TypeName(held)
	if name, ok := c.thread.GetMetaField(held, "__name").(lua.LString); ok {
		given = string(name)
	}
	if argument > c.thread.GetTop() {
		given = "no value"
	}
	c.refuse(argument, fmt.Sprintf("%s expected, got %s", expected, given))
}

func (c call) omitted(argument int) bool {
	return c.thread.Get(argument) == lua.LNil
}

func (c call) value(argument int) lua.LValue {
	c.require(argument <= c.thread.GetTop(), argument, "value expected")
	return c.thread.Get(argument)
}

func (c call) number(argument int) float64 {
	number, ok := machine.ToNumber(c.thread.Get(argument))
	if !ok {
		c.refuseType(argument, "number")
	}
	return number
}

func (c call) integer(argument int) int {
	integer, ok := toInteger(c.number(argument))
	c.require(ok, argument, "number has no integer representation")
	return integer
}

func (c call) optionalInteger(argument, fallback int) int {
	if c.omitted(argument) {
		return fallback
	}
	return c.integer(argument)
}

func (c call) text(argument int) string {
	text, ok := toText(c.thread.Get(argument))
	if !ok {
		c.refuseType(argument, "string")
	}
	return text
}

func (c call) optionalText(argument int, fallback string) string {
	if c.omitted(argument) {
		return fallback
	}
	return c.text(argument)
}

// results returns the values from the function.
func (c call) results(values ...lua.LValue) int {
	for _, held := range values {
		c.thread.Push(held)
	}
	return len(values)
}

// tick polls at every so many steps of a loop.
func (c call) tick(step int) {
	if step&(pollInterval-1) == pollInterval-1 {
		c.state.Poll(c.thread)
	}
}

// reserve comes before an allocation of count things of that size, or a pass over as many.
func (c call) reserve(count, size int) {
	if count*size >= pollInterval {
		c.state.Poll(c.thread)
		c.state.Reserve(c.thread, count*size)
	}
}

// reserveResults makes sure that the values numbered first to last, at least one, can be returned.
func (c call) reserveResults(first, last int, complaint string) {
	if uint(last-first) >= maxResults {
		c.raise("%s", complaint)
	}
	count := last - first + 1
	c.reserve(count, valueBytes)
	if top := c.thread.GetTop(); count > pollInterval {
		// Left to itself, the stack would be copied again for every few thousand values.
		c.thread.SetTop(top + count)
		c.thread.SetTop(top)
	}
}

func toText(held lua.LValue) (string, bool) {
	switch held := held.(type) {
	case lua.LString:
		return string(held), true
	case lua.LNumber:
		return vm.FormatNumber(float64(held)), true
	}
	return "", false
}

// toInteger accepts the whole numbers that fit in 64 bits.
func toInteger(number float64) (int, bool) {
	if !(number >= math.MinInt64 && number < -math.MinInt64) {
		return 0, false
	}
	return int(number), float64(int(number)) == number
}
