package replica

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// window is how many snapshots one acknowledgement covers.
	window = 64
	// reorder is how many later snapshots must arrive before one counts as lost. A mistake only sends a pose twice.
	reorder = 2
	// leastMoveBytes is what moves get, if the datagram has it, when a player's own objects or stream have taken the budget.
	leastMoveBytes = 260
	// mostMoves is more than fit a datagram in practice, and bounds the sorting.
	mostMoves = 96
	// A node halfway metres from the player is sent half as often as one beside it, when not all fit. Past farthest, distance adds nothing.
	halfway, farthest = 25.0, 500.0
)

// feed is what one player knows of the poses in a census.
type feed struct {
	// joined is the pass in which the player was given the whole world.
	joined uint64
	rows   []standing
	// owed lists the rows that may have a pose to send.
	owed    []uint32
	serial  uint64
	flights [window]flight
	// streamed counts the bytes on the player's stream, and streamShare is how many of them a snapshot has lately made way for.
	streamed    uint64
	streamShare int

	chosen []candidate
	moves  []packet.Move
}

// standing is what one player knows of one row, as passes of the census.
type standing struct {
	acknowledged, sent uint64
	// owedSince is the serial that was next when the row was listed, or 0 if it is not.
	owedSince uint64
}

// flight is a snapshot whose fate is not known.
type flight struct {
	serial, pass uint64
	rows         []uint32
}

type candidate struct {
	row     uint32
	urgency float64
}

func (f *feed) owe(rows []uint32) {
	for _, row := range rows {
		if missing := int(row) + 1 - len(f.rows); missing > 0 {
			f.rows = append(f.rows, make([]standing, missing)...)
		}
		if known := &f.rows[row]; known.owedSince == 0 {
			known.owedSince, f.owed = f.serial+1, append(f.owed, row)
		}
	}
}

// acknowledge takes the player's word for which snapshots have arrived. A lie harms only the liar.
func (f *feed) acknowledge(heard, earlier uint64) {
	for index := range f.flights {
		sent := &f.flights[index]
		if len(sent.rows) == 0 || sent.serial > heard || heard > f.serial {
			continue
		}
		if behind := heard - sent.serial; behind == 0 || earlier>>(behind-1)&1 != 0 {
			for _, row := range sent.rows {
				f.rows[row].acknowledged = max(f.rows[row].acknowledged, sent.pass)
			}
			sent.rows = sent.rows[:0]
		} else if behind >= reorder {
			f.lose(sent)
		}
	}
}

// lose owes again each pose that no later snapshot has.
func (f *feed) lose(lost *flight) {
	for index, row := range lost.rows {
		if known := &f.rows[row]; known.sent == lost.pass {
			known.sent = known.acknowledged
			f.owe(lost.rows[index : index+1])
		}
	}
	lost.rows = lost.rows[:0]
}

// makeWay has snapshots shrink by what the stream has lately carried between two, given its bytes so far.
// One large packet, such as the whole world, counts for little.
func (f *feed) makeWay(streamed uint64) {
	const memory = 8
	f.streamShare += (int(min(streamed-f.streamed, 2*snapshotBytes)) - f.streamShare) / memory
	f.streamed = streamed
}

// fill gives a snapshot its serial, and the most urgent moves that keep it within its budget. They are valid until the next call.
// The first goes whatever its size, so that nothing waits for ever.
func (f *feed) fill(snapshot *packet.Snapshot, nodes *census, focus *geom.Vec3) {
	sent := &f.flights[(f.serial+1)%window]
	f.lose(sent)
	f.serial++
	snapshot.Serial, sent.serial, sent.pass = f.serial, f.serial, nodes.pass
	used := int(packet.Size(snapshot, &nodes.scratch))
	bytes := min(max(snapshotBytes-f.streamShare-used, leastMoveBytes), packet.MaxDatagram-used)
	f.moves = f.moves[:0]
	for _, next := range f.choose(nodes, focus) {
		known := &f.rows[next.row]
		move := nodes.move(next.row, max(known.acknowledged, f.joined))
		if bytes -= move.Size(&nodes.scratch); bytes < 0 && len(f.moves) > 0 {
			break
		}
		known.sent, known.owedSince = nodes.pass, f.serial+1
		f.moves, sent.rows = append(f.moves, move), append(sent.rows, next.row)
	}
	snapshot.Moves = f.moves
}

// choose returns the most urgent rows, first the first. Urgency grows with waiting, so far nodes get their turn.
func (f *feed) choose(nodes *census, focus *geom.Vec3) []candidate {
	f.chosen = f.chosen[:0]
	least, still := -1.0, f.owed[:0]
	for _, row := range f.owed {
		known, actual := &f.rows[row], &nodes.rows[row]
		if actual.latest <= max(known.sent, known.acknowledged, f.joined) {
			known.owedSince = 0
			continue
		}
		still = append(still, row)
		urgency := float64(f.serial + 1 - known.owedSince)
		if urgency > least && focus != nil {
			urgency /= 1 + min(actual.where.Distance(*focus), farthest)/halfway
		}
		if urgency <= least {
			continue
		}
		if f.chosen = append(f.chosen, candidate{row, urgency}); len(f.chosen) == 2*mostMoves {
			f.keepMostUrgent()
			least = f.chosen[mostMoves-1].urgency
		}
	}
	f.owed = still
	f.keepMostUrgent()
	return f.chosen
}

func (f *feed) keepMostUrgent() {
	slices.SortFunc(f.chosen, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.urgency, a.urgency), cmp.Compare(a.row, b.row)) })
	f.chosen = f.chosen[:min(len(f.chosen), mostMoves)]
}
