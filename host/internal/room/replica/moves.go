package replica

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
)

// mostEarly bounds the moves that wait for the stream to catch up.
const mostEarly = 1 << 17

// earlyMove is the sum of the moves of a node that the stream has yet to bring or to put in its place.
// They must be kept, since their snapshots have been acknowledged.
type earlyMove struct {
	packet.Move
	serial, tick uint64
}

// hear takes a snapshot's moves.
func (m *mirror) hear(snapshot *packet.Snapshot) error {
	for index := range snapshot.Moves {
		move := &snapshot.Moves[index]
		if known := m.tracks[move.Row]; known != nil && move.Placing <= known.placing {
			m.follow(known, move, snapshot.Serial, snapshot.Tick)
			continue
		}
		switch early := m.early[move.Row]; {
		case early == nil || early.Placing < move.Placing:
			m.early[move.Row] = &earlyMove{*move, snapshot.Serial, snapshot.Tick}
		case early.Placing == move.Placing && early.serial < snapshot.Serial:
			early.Pose.Take(move.Parts, &move.Pose)
			early.Parts, early.serial, early.tick = early.Parts|move.Parts, snapshot.Serial, snapshot.Tick
		}
	}
	if len(m.early) > mostEarly {
		return fmt.Errorf("the server has moved more than %d nodes that it has not sent", mostEarly)
	}
	return nil
}

func (m *mirror) follow(known *track, move *packet.Move, serial, tick uint64) {
	if move.Placing == known.placing && !known.presented && !known.node.IsZero() {
		known.add(move, serial, tick)
		m.list(known)
	}
}

func (m *mirror) list(known *track) {
	if !known.listed {
		known.listed, m.moving = true, append(m.moving, known)
	}
}

// show moves the nodes over the present tick, from one view to the next.
func (m *mirror) show(from, to float64) {
	if m.frames != m.world.Table().Frames.Count {
		m.reseat(false)
	}
	m.moving = slices.DeleteFunc(m.moving, func(known *track) bool {
		glides := known.advance(from, to)
		if !known.predicted && m.world.Alive(known.node) {
			m.world.Show(known.node, &known.shown.Sighting, glides)
		}
		known.listed = len(known.ahead) > 0
		return !known.listed
	})
}

// reseat puts the riders of frames in their places, which takes the frames, and so comes after the nodes that lead them.
func (m *mirror) reseat(presentedToo bool) {
	m.frames = m.world.Table().Frames.Count
	if m.frames == 0 {
		return
	}
	for node := range m.world.Subtree(world.Node{}) {
		if known := m.find(node); known != nil && !known.predicted && (presentedToo || !known.presented) {
			m.world.Show(node, &known.shown.Sighting, false)
		}
	}
}

func (m *mirror) predict(node world.Node, on bool) {
	known := m.find(node)
	if known == nil || known.presented || known.predicted == on || !m.world.Alive(node) {
		return
	}
	known.predicted = on
	m.world.SetRemote(node, !on)
	m.list(known)
}
