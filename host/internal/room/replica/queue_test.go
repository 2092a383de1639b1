package replica

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// spawning is an update that makes a node.
func spawning(tick uint64) *packet.Update {
	return &packet.Update{Tick: tick, Nodes: []packet.Node{{Node: world.Node{Index: 9000, Generation: 1}, Place: &packet.Place{}}}}
}

// newQueue returns that of a player who views tick 100 and predicts a node.
func newQueue(t *testing.T) (made *queue, own world.Node) {
	r := newRig(t, 1)
	own, player := r.make("Own", world.Node{}), r.join()
	r.step(1)
	player.predict(own, true)
	player.clock.start(100)
	return &queue{mirror: player.mirror, clock: &player.clock}, own
}

func TestASpawnAndWhatFollowsItWaitForTheViewWithNoSnapshots(t *testing.T) {
	q, _ := newQueue(t)
	update, message := spawning(105), &packet.Message{}
	if q.Hold(message) || q.Hold(&packet.Update{Tick: 105}) || !q.Hold(update) || !q.Hold(message) || q.Hold(&packet.Snapshot{}) {
		t.Fatal("the wrong packets were held")
	}
	for ticks := 0; q.clock.view < 104; ticks++ {
		if q.Next() != nil || ticks == farOff {
			t.Fatalf("after %d ticks the view is at %v", ticks, q.clock.view)
		}
		q.clock.advance()
	}
	if q.Next() != update || q.Next() != message || q.Next() != nil {
		t.Error("they did not come due in order")
	}
}

func TestWhatCannotWaitEndsTheWaitOfAllBeforeIt(t *testing.T) {
	q, own := newQueue(t)
	for name, arrival := range map[string]packet.Packet{
		"a new scene":        &packet.Update{Tick: 106, Revision: 7},
		"a far tick":         spawning(200),
		"the player's end":   &packet.Update{Tick: 106, Gone: []world.Node{own}},
		"the player's seat":  &packet.Update{Tick: 106, Nodes: []packet.Node{{Node: own, Place: &packet.Place{}}}},
		"a new body to play": &packet.Snapshot{Own: []packet.Own{{Node: spawning(0).Nodes[0].Node}}},
		"too many bytes":     &packet.Message{Data: value.String(strings.Repeat("x", mostHeldBytes))},
	} {
		first := spawning(105)
		if q.Hold(first); q.Next() != nil {
			t.Fatalf("before %s, a spawn did not wait", name)
		}
		if q.Hold(arrival); q.Next() != first {
			t.Errorf("%s waits", name)
		}
		for q.Next() != nil {
		}
	}
}
