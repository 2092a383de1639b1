// Package noise is seeded randomness that repeats: a stream of numbers, value
// noise and its fractal sum. Lua's rng, math.noise and math.fbm are these
// functions, so a script and a plugin get the same numbers on every machine.
//
// Products are wrapped in float64(), which keeps the compiler from fusing them
// with an addition on the CPUs that can.
package noise

import "math/bits"

// golden is 2³² divided by the golden ratio: a constant with well-mixed bits.
const golden = 0x9e3779b9

// Stream is Marsaglia's xorshift32 with the shifts 13, 17 and 5. It is not fit
// for secrets. A copy goes on with the same numbers, and the zero Stream is NewStream(0).
type Stream struct {
	state uint32
}

// NewStream returns the stream of a seed. The seed is scrambled first, so that
// neighbouring seeds do not open with neighbouring numbers.
func NewStream(seed uint32) Stream {
	return Stream{scramble(seed)}
}

func (s *Stream) advance() uint32 {
	if s.state == 0 {
		s.state = golden
	}
	s.state ^= s.state << 13
	s.state ^= s.state >> 17
	s.state ^= s.state << 5
	return s.state
}

// Next returns a number in [0, 1), with 24 random bits.
func (s *Stream) Next() float64 {
	return float64(s.advance()>>8) / (1 << 24)
}

// Range returns a number from start up to, but not including, end.
func (s *Stream) Range(start, end float64) float64 {
	if drawn := lerp(start, end, s.Next()); drawn != end {
		return drawn
	}
	return start
}

// Int returns a whole number between two others, both included, in either order.
func (s *Stream) Int(first, last int64) int64 {
	least := min(first, last)
	span := uint64(max(first, last) - least)
	drawn := uint64(s.advance())<<32 | uint64(s.advance())
	// The high word of drawn × (span + 1), where span + 1 may not fit a word.
	offset, low := bits.Mul64(drawn, span)
	_, carry := bits.Add64(low, drawn, 0)
	return least + int64(offset+carry)
}

// scramble is a one-to-one hash in which each bit sways about half the others.
// The constants are those of MurmurHash3's last step.
func scramble(word uint32) uint32 {
	word = (word ^ word>>16) * 0x85ebca6b
	word = (word ^ word>>13) * 0xc2b2ae35
	return word ^ word>>16
}

func lerp(from, to, share float64) float64 {
	return from + float64((to-from)*share)
}
