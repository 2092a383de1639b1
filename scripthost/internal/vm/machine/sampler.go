package machine

import (
	"strings"
	"time"
)

// Reading the clock costs several cheap steps, so it is read after every call, and otherwise only now
// and then. A stretch that proves slow has each of the next steps timed, which finds the slow one.
const (
	// The stride is drawn afresh each time, so that it cannot fall into step with a loop.
	strideBits   = 5
	slowStretch  = 4 * time.Microsecond
	carefulSteps = 64
)

// Call is a Lua function at a line.
type Call struct {
	Function *Function
	Line     int
}

// Describe returns where a call is, and its function's name or "".
func (c Call) Describe() (Position, string) {
	name, named := strings.CutPrefix(c.Function.name, "function '")
	if !named {
		name = ""
	}
	return Position{c.Function.prototype.SourceName, c.Line}, strings.TrimSuffix(name, "'")
}

// Sampler notes the calls in progress at intervals of the time that Lua runs. It needs no other
// thread, so it samples as evenly on a busy machine as on an idle one.
type Sampler struct {
	Every time.Duration
	// Depth is how many of the innermost calls a sample has.
	Depth int
	// Take is given each sample, innermost first, with the time since the one before.
	Take func(stack []Call, spent time.Duration)

	epoch time.Time
	// read is when the clock was last read, and owed the time that no sample has had yet.
	read, owed time.Duration
	latest     Call
	stack      []Call
	// stride and careful count steps down.
	stride, careful int
	noise           uint32
}

// Enter comes before Lua is run from Go. The time since Leave belongs to no line.
func (s *Sampler) Enter() {
	if s.epoch.IsZero() {
		s.epoch, s.careful = time.Now(), carefulSteps
	}
	s.read, s.latest = time.Since(s.epoch), Call{}
}

// Leave follows Enter. It catches a long call that was the last thing Lua did.
func (s *Sampler) Leave() {
	if s.advance(); s.owed >= s.Every && s.latest.Function != nil {
		s.take(append(s.stack[:0], s.latest))
	}
}

func (s *Sampler) advance() {
	now := time.Since(s.epoch)
	if now-s.read > slowStretch {
		s.careful = carefulSteps
	}
	s.owed += now - s.read
	s.read = now
}

func (s *Sampler) take(stack []Call) {
	s.Take(stack, s.owed)
	s.stack, s.owed, s.read = stack, 0, time.Since(s.epoch)
}

// check puts the time since the last check down to the instruction before pc.
func (s *Sampler) check(f Frame, pc int) {
	f.call.Pc = pc
	s.latest = callAt(f.call)
	if s.advance(); s.owed >= s.Every {
		s.take(f.thread.appendCalls(s.stack[:0], s.Depth))
	}
	if s.careful > 0 {
		s.careful--
		s.stride = 0
		return
	}
	// A linear congruential generator, whose high bits are the good ones.
	s.noise = s.noise*1664525 + 1013904223
	s.stride = int(s.noise >> (32 - strideBits))
}

func callAt(call *callLayout) Call {
	return Call{functionOf(call), positionOf(call).Line}
}

func (t *Thread) appendCalls(calls []Call, most int) []Call {
	for ; t != nil; t = t.resumer {
		for call := t.state.currentFrame; call != nil && len(calls) < most; call = call.Parent {
			if !call.Fn.IsG {
				calls = append(calls, callAt(call))
			}
		}
	}
	return calls
}

// runSampled is the loop of [Function.run], with the sampler's checks.
func (fn *Function) runSampled(f Frame, pc int) {
	m, sampler := fn.machine, fn.machine.Sampler
	if pc > 0 {
		// An instruction of the virtual machine's own has just run, which may have been a call.
		sampler.check(f, pc)
	}
	for slot := &fn.slots[pc]; slot.step != nil; slot = &fn.slots[pc] {
		pc++
		after := pc
		if slot.step(f) {
			pc = slot.label.pc
		}
		// A step that jumps over a call instruction has made that call itself.
		called := pc > after && fn.slots[after].step == nil
		if sampler.stride--; sampler.stride < 0 || called || fn.slots[pc].step == nil {
			sampler.check(f, after)
		}
		if pc < after && m.alarmed() {
			f.call.Pc = after
			m.owner.Poll(f.thread.lua)
		}
	}
	f.call.Pc = pc
}
