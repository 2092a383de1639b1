package formats_test

import "testing"

// The run was played in a window. A script was saved, physics and the scripts' process were killed, and keys were pressed.
func TestAStoredRecordingPlaysAsItWas(t *testing.T) {
	workOnCopy(t)
	_, output := bulkhead(t, "run", "recorded", "--replay", "recorded/bug.replay")
	wantText(t, output, "start 3 in 2026", "d at step 2", "the slot physics was lost", "as recorded at every tick; ticks played: 245, frames played: 95 of 95")
}
