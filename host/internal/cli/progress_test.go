package cli

import (
	"strings"
	"testing"
	"time"
)

func TestProgressIsToldEveryFewSecondsAndNotAtTheEnd(t *testing.T) {
	var said strings.Builder
	began := time.Now()
	meter := progress{to: &said, frames: 15, began: began, told: began}
	for frame := 1; frame <= meter.frames; frame++ {
		meter.reached(frame, began.Add(time.Duration(frame)*time.Second))
	}
	if want := "frame 5 of 15 (33%), about 10s left\nframe 10 of 15 (66%), about 5s left\n"; said.String() != want {
		t.Errorf("got %q", said.String())
	}
}
