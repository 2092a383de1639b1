package replica

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// mostHeldBytes bounds what waits in a queue.
const mostHeldBytes = 1 << 20

// queue holds back an update that makes, moves or destroys nodes until the view reaches its tick, so that it shows
// in step with the poses. All that follows it on the stream waits too, since a message may speak of those nodes.
// It is a [client.Queue].
type queue struct {
	mirror *mirror
	clock  *viewClock

	held  []heldPacket
	bytes uint64
	// hurried says that nothing which is held now is to wait any longer.
	hurried bool
	scratch wire.Encoder
}

type heldPacket struct {
	packet.Packet
	// tick is 0 for one that waits only for its turn.
	tick, bytes uint64
}

// Hold does not keep what the player predicts waiting, since that is ahead of the view.
func (q *queue) Hold(got packet.Packet) bool {
	waiting := heldPacket{Packet: got}
	switch got := got.(type) {
	case *packet.Snapshot:
		q.hurried = q.hurried || slices.ContainsFunc(got.Own, func(own packet.Own) bool { return q.mirror.find(own.Node) == nil })
		return false
	case *packet.Update:
		if q.urgent(got) {
			q.hurried = true
		} else if len(got.Gone) > 0 || slices.ContainsFunc(got.Nodes, func(told packet.Node) bool { return told.Place != nil }) {
			// The view must get there even if no snapshot does.
			waiting.tick, q.clock.newest = got.Tick, max(q.clock.newest, float64(got.Tick))
		}
	}
	if waiting.tick == 0 && len(q.held) == 0 {
		return false
	}
	waiting.bytes = packet.Size(got, &q.scratch)
	q.held, q.bytes = append(q.held, waiting), q.bytes+waiting.bytes
	return true
}

// urgent reports whether an update brings a scene, is far ahead of the view, or takes or re-hangs a predicted node.
func (q *queue) urgent(update *packet.Update) bool {
	predicted := func(node world.Node) bool {
		known := q.mirror.find(node)
		return known != nil && known.predicted
	}
	return !q.clock.started || update.Revision != q.mirror.world.Table().Scene || float64(update.Tick) > q.clock.view+farOff ||
		slices.ContainsFunc(update.Gone, predicted) ||
		slices.ContainsFunc(update.Nodes, func(told packet.Node) bool { return told.Place != nil && predicted(told.Node) })
}

// Next counts an update as due if the coming tick takes the view to it.
func (q *queue) Next() packet.Packet {
	if len(q.held) == 0 {
		q.hurried = false
		return nil
	}
	first := q.held[0]
	if float64(first.tick) > q.clock.view+1 && !q.hurried && q.bytes <= mostHeldBytes {
		return nil
	}
	q.held[0] = heldPacket{}
	q.held, q.bytes = q.held[1:], q.bytes-first.bytes
	return first.Packet
}

// Hurry has all that is held come due.
func (q *queue) Hurry() {
	q.hurried = true
}
