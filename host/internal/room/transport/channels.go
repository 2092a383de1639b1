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

func (g *gauge) count(data []byte) {
	g.packets.Add(1)
	g.bytes.Add(uint64(len(data)))
}

func (g *gauge) read() Flow {
	return Flow{g.packets.Load(), g.bytes.Load()}
}
