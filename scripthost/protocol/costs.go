package protocol

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// The limits of one pass's [Costs].
const (
	MaxCallCosts = 1024
	// MaxStacks is how many different stacks are told apart. The rest make one more, which is empty.
	MaxStacks = 512
	// MaxStackDepth is how many of a stack's innermost calls are kept.
	MaxStackDepth = 48
)

// Watch is what a pass is to measure beyond what is always measured.
type Watch struct {
	// SampleEvery is the script time between two samples, or 0 for none.
	SampleEvery time.Duration
	Allocations bool
}

// ScriptCost is one script's share of a pass.
type ScriptCost struct {
	Script uint64
	Spent  time.Duration
	// Allocated is in bytes.
	Allocated uint64
}

// CallCost is one script's calls of one function of the host or of a plugin.
type CallCost struct {
	Script   uint32
	Function string
	// Items sums the lengths of the calls' first arguments that were lists.
	Calls, Items uint32
	Spent        time.Duration
}

// StackLine is one call in progress.
type StackLine struct {
	Origin
	// Function is "" if it has no name.
	Function string
}

// Stack is the samples that found the same calls in progress.
type Stack struct {
	// Lines is innermost first.
	Lines   []StackLine
	Samples uint32
	Spent   time.Duration
}

// Costs is where a pass's time went.
type Costs struct {
	// Scripts is in the order in which they first ran.
	Scripts []ScriptCost
	Calls   []CallCost
	Stacks  []Stack
	// Refreshed is how many nodes the mirror read again. RebuiltFor is why it read them all, or "".
	Refreshed  uint32
	RebuiltFor string
	// Relieving is the time spent freeing memory because the limit was reached.
	Relieving time.Duration
}

// Reset empties the costs, and keeps their memory.
func (c *Costs) Reset() {
	*c = Costs{Scripts: c.Scripts[:0], Calls: c.Calls[:0], Stacks: c.Stacks[:0]}
}

func (c *Costs) encode(e *wire.Encoder) {
	wire.PutSlice(e, c.Scripts)
	e.Uint(uint64(c.Refreshed))
	e.String(c.RebuiltFor)
	e.Uint(uint64(c.Relieving))
	e.Uint(uint64(len(c.Calls)))
	for _, call := range c.Calls {
		e.Uint(uint64(call.Script))
		e.String(call.Function)
		e.Uint(uint64(call.Calls))
		e.Uint(uint64(call.Items))
		e.Uint(uint64(call.Spent))
	}
	e.Uint(uint64(len(c.Stacks)))
	for _, stack := range c.Stacks {
		e.Uint(uint64(stack.Samples))
		e.Uint(uint64(stack.Spent))
		e.Uint(uint64(len(stack.Lines)))
		for _, line := range stack.Lines {
			e.Uint(uint64(line.Script))
			e.Uint(uint64(line.Line))
			e.String(line.Function)
		}
	}
}

func (c *Costs) decode(d *wire.Decoder) {
	c.Reset()
	c.Scripts = wire.GetSlice(d, c.Scripts)
	c.Refreshed, c.RebuiltFor = d.Uint32(), d.String()
	c.Relieving = time.Duration(d.Uint())
	for range countUpTo(d, MaxCallCosts) {
		c.Calls = append(c.Calls, CallCost{Script: d.Uint32(), Function: d.String(), Calls: d.Uint32(), Items: d.Uint32(), Spent: time.Duration(d.Uint())})
	}
	for range countUpTo(d, MaxStacks+1) {
		stack := Stack{Samples: d.Uint32(), Spent: time.Duration(d.Uint())}
		for range countUpTo(d, MaxStackDepth) {
			stack.Lines = append(stack.Lines, StackLine{Origin{Script: d.Uint32(), Line: d.Uint32()}, d.String()})
		}
		c.Stacks = append(c.Stacks, stack)
	}
}

func countUpTo(d *wire.Decoder, most int) int {
	count := d.Count(1)
	if count > most {
		d.Fail()
		return 0
	}
	return count
}

// KindWeigh asks a script process, between passes, what each script keeps. It has no body,
// and the answer is a [Weights] of the same kind.
const KindWeigh wire.Kind = 160

// Weights is the bytes that each script keeps, indexed by its ID.
type Weights []uint64

// Encode writes the weights as a whole message.
func (w Weights) Encode(e *wire.Encoder) []byte {
	wire.PutSlice(e.Begin(KindWeigh), w)
	return e.Bytes()
}

// DecodeWeights reads a whole message.
func DecodeWeights(message []byte) (Weights, error) {
	kind, body := wire.Open(message)
	if kind != KindWeigh {
		return nil, wire.ErrMalformed
	}
	weights := wire.GetSlice[uint64](&body, nil)
	return weights, body.Finish()
}
