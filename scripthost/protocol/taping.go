package protocol

import "github.com/bulkhead-engine/bulkhead/sdk/wire"

// KindReading carries one float that a script has read from a clock or the heap, in a game that is
// recorded or replayed. The reply's one result is the number that the script is to get.
const KindReading wire.Kind = 170

// Cue has a replayed pass overrun where the recorded one did.
type Cue struct {
	// Step is [Overrun.Step], and Script the ID of the script to blame.
	Step, Script uint64
}

// KindShortage carries a [Shortage], in a game that is recorded or replayed.
const KindShortage wire.Kind = 171

// Shortage is one thing that the memory limit did in a pass. With no Text it is one that cannot be repeated.
type Shortage struct {
	// Step is as [Overrun.Step], and Reserve counts the allocations that were asked about since.
	Step, Reserve uint64
	// Keeper is the script that was stopped for the reason in Text. If it is 0, Text was raised.
	Keeper uint64
	Text   string
}

// Encode writes the shortage's fields.
func (s *Shortage) Encode(e *wire.Encoder) {
	e.Uint(s.Step)
	e.Uint(s.Reserve)
	e.Uint(s.Keeper)
	e.String(s.Text)
}

// DecodeShortage reads what [Shortage.Encode] wrote.
func DecodeShortage(d *wire.Decoder) Shortage {
	return Shortage{Step: d.Uint(), Reserve: d.Uint(), Keeper: d.Uint(), Text: d.String()}
}
