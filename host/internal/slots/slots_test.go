package slots

import (
	"fmt"
	"testing"
)

// Following every chain of Uses here would take 2^62 steps.
func TestSlotsThatEachUseAllBeforeThemAreOrderedAndFoundIdle(t *testing.T) {
	var set Set
	var names []string
	for index := range 64 {
		slot := &Slot{set: &set, process: &process{}}
		slot.choice.Config.Name = fmt.Sprint("slot", index)
		slot.process.description.Manifest.Uses = names
		set.slots, names = append(set.slots, slot), append(names, slot.Name())
	}
	first, last := set.slots[0], set.slots[63]
	depths := map[*Slot]int{}
	if err := set.measure([]*Slot{last}, depths); err != nil || depths[last] != 63 || depths[first] != 0 {
		t.Errorf("the depths go from %d to %d: %v", depths[first], depths[last], err)
	}
	if !last.idle() {
		t.Error("the last slot is busy, though none is at work")
	}
	if first.recovering = true; last.idle() {
		t.Error("the last slot is idle while one that it uses recovers")
	}
}
