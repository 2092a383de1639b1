package transport

import "sync/atomic"

// Flow counts the packets that have gone one way on one channel, and their bytes without QUIC's own.
type Flow struct {
	Packets uint64 `json:"packets"`
	Bytes   uint64 `json:"bytes"`
}

// Channel is the counters of the stream, or of the datagrams.
type Channel struct {
	Sent     Flow `json:"sent"`
	Received Flow `json:"received"`
}

type gauge struct {
	packets, bytes atomic.Uint64
}

func (g *gauge) count(bytes int) {
	g.packets.Add(1)
	g.bytes.Add(uint64(bytes))
}

func (g *gauge) read() Flow {
	return Flow{g.packets.Load(), g.bytes.Load()}
}

// intake counts a packet once its reader has come back for the next, so that all which is counted has been dealt with.
type intake struct {
	gauge
	handed bool
	size   int
}

func (in *intake) hand(bytes int) {
	in.handed, in.size = true, bytes
}

func (in *intake) settle() {
	if in.handed {
		in.handed = false
		in.count(in.size)
	}
}
