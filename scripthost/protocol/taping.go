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
