package playroom

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
)

// HistoryFrames is how many frames a series holds.
const HistoryFrames = 128

// Series is a number for each of the latest frames, oldest first.
type Series []float64

func (s *Series) add(sample float64) {
	*s = append(slices.Delete(*s, 0, max(len(*s)+1-HistoryFrames, 0)), sample)
}

// Last returns the newest number, or 0.
func (s Series) Last() float64 {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1]
}

// Mean returns the mean, or 0.
func (s Series) Mean() float64 {
	sum := 0.0
	for _, sample := range s {
		sum += sample
	}
	return sum / float64(max(len(s), 1))
}

// History is what the server has sent in the latest frames. Bytes are for all the players together.
type History struct {
	// Channels counts the players' connections.
	Channels                                Series
	DirtyNodes, CorrectionBytes, DeltaBytes Series
	// DeltaPercent compares what was sent with sending every node. A frame with no snapshot repeats the last.
	DeltaPercent Series

	// sampled is the counters as of the last frame, and compared as of the last with a snapshot.
	sampled, compared server.Counters
}

func (h *History) add(host *server.Server) {
	now := host.Counters
	h.Channels.add(float64(len(host.Players())))
	h.DirtyNodes.add(float64(now.DirtyNodes - h.sampled.DirtyNodes))
	h.CorrectionBytes.add(float64(now.CorrectionBytes - h.sampled.CorrectionBytes))
	h.DeltaBytes.add(float64(now.DeltaBytes - h.sampled.DeltaBytes))
	percent := h.DeltaPercent.Last()
	if full := now.FullBytes - h.compared.FullBytes; full > 0 {
		percent, h.compared = 100*float64(now.DeltaBytes-h.compared.DeltaBytes)/float64(full), now
	}
	h.DeltaPercent.add(percent)
	h.sampled = now
}

// History returns that of the present room, or else of the last.
func (r *Room) History() *History {
	return &r.history
}

// Connection is how one client's connection has gone so far.
type Connection struct {
	Number int
	ID     string
	Slot   uint32
	// LossPercent is the share of the server's packets that never arrived.
	RoundTripMs, LossPercent float64
	// BytesDown came from the server, and BytesUp went to it.
	BytesDown, BytesUp uint64
	// Corrections counts the predictions that were wrong.
	Corrections uint64
}

// Connections lists the seated clients by number.
func (r *Room) Connections() (connections []Connection) {
	for _, seat := range r.seats {
		player := r.playerOf(seat)
		if player == nil {
			continue
		}
		traffic := player.Peer.Traffic()
		connections = append(connections, Connection{
			Number: seat.Number, ID: player.ID, Slot: player.Slot,
			RoundTripMs: traffic.RoundTripMs, LossPercent: 100 * float64(traffic.PacketsLost) / float64(max(traffic.PacketsSent, 1)),
			BytesDown: traffic.BytesSent, BytesUp: traffic.BytesReceived, Corrections: seat.Client.Counters.Corrections,
		})
	}
	slices.SortFunc(connections, func(a, b Connection) int { return a.Number - b.Number })
	return connections
}
