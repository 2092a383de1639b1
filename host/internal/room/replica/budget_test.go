package replica

import "testing"

func TestSnapshotsMakeWayForABusyStreamAndThenRecover(t *testing.T) {
	var player feed
	streamed := uint64(50 << 20)
	run := func(snapshots int, each uint64) {
		for range snapshots {
			streamed += each
			player.makeWay(streamed)
		}
	}
	if run(1, 0); player.streamShare > snapshotBytes/4 {
		t.Errorf("a large world took %d bytes of a snapshot", player.streamShare)
	}
	if run(60, 400); player.streamShare < 390 || player.streamShare > 400 {
		t.Errorf("400 bytes on the stream took %d", player.streamShare)
	}
	if run(60, 0); player.streamShare > 10 {
		t.Errorf("a quiet stream took %d", player.streamShare)
	}
}
