package memory

import (
	"runtime"
	"testing"
	"unsafe"
)

func TestASmallHeapGetsANurseryAndAFullOneStopsJustPastTheLimit(t *testing.T) {
	for _, test := range []struct{ live, limit, goal int }{
		{live: 16, limit: 512, goal: 112},
		{live: 200, limit: 512, goal: 400},
		{live: 400, limit: 512, goal: 576},
		{live: 640, limit: 512, goal: 704},
		{live: 4, limit: 32, goal: 36},
	} {
		percent := pace(test.live*Megabyte, 0, test.limit*Megabyte)
		if goal := test.live + test.live*percent/100; goal != test.goal {
			t.Errorf("%d MB under a limit of %d MB is next collected at %d MB, want %d", test.live, test.limit, goal, test.goal)
		}
	}
}

func TestTheAlarmSoundsOnceACollectionFindsTooMuch(t *testing.T) {
	alarms := make(chan struct{}, 64)
	watch := NewWatch(4*Megabyte, func() { alarms <- struct{}{} })
	defer watch.Close()
	Collect()
	if len(alarms) != 0 {
		t.Fatal("the alarm sounded for an empty heap")
	}
	hoard := make([]byte, 8*Megabyte)
	for collections := 0; len(alarms) == 0; collections++ {
		if collections == 1000 {
			t.Fatal("no alarm sounded for 8 MB under a limit of 4 MB")
		}
		Collect()
	}
	runtime.KeepAlive(hoard)
}

func TestEveryObjectHasAMarkOfItsOwn(t *testing.T) {
	objects := make([]*int, 200_000)
	var marks Marks
	for index := range objects {
		*marks.At(unsafe.Pointer(&objects[index])) += uint16(index)
	}
	for index := range objects {
		if mark := *marks.At(unsafe.Pointer(&objects[index])); mark != uint16(index) {
			t.Fatalf("object %d has the mark %d", index, mark)
		}
	}
}
