// Package packet is the wire format of a room: what a server and its players say to each other.
//
// A packet is one byte of kind and a body. [Input] and [Snapshot] travel as datagrams, and the
// rest in order on one stream. Decoding trusts nothing: whatever it returns is within the limits.
package packet

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Version changes whenever any packet does. The kind of a Hello and its first number never do.
const Version = 2

// The sizes of packets, in bytes.
const (
	// MaxDatagram fits the smallest path that QUIC runs on.
	MaxDatagram = 1100
	// MaxFromPlayer and MaxFromServer bound one packet on the stream.
	MaxFromPlayer = 4 << 10
	MaxFromServer = 256 << 20
	// MaxOffer bounds the first packet, which lists a project's files.
	MaxOffer = 16 << 20
	// maxDecoded bounds the memory of one packet's lists.
	maxDecoded = 1 << 30
)

const (
	kindHello wire.Kind = iota + 1
	kindOffer
	kindReady
	kindWelcome
	kindUpdate
	kindMessage
	kindInput
	kindSnapshot
	kindPace
)

// Packet is a pointer to one of this package's packets.
type Packet interface {
	write(e *wire.Encoder)
	read(d *wire.Decoder)
}

// Encode returns a packet in memory of its own.
func Encode(sent Packet) []byte {
	var encoder wire.Encoder
	sent.write(&encoder)
	return encoder.Bytes()
}

// FromPlayer decodes what a player has sent.
func FromPlayer(data []byte) (Packet, error) {
	kind, body := wire.Open(data)
	switch {
	case len(data) > MaxFromPlayer:
		return nil, fmt.Errorf("a packet has %d bytes, over the limit of %d", len(data), MaxFromPlayer)
	case kind == kindHello:
		return finish(&Hello{}, &body)
	case kind == kindReady:
		return finish(&Ready{}, &body)
	case kind == kindInput:
		return finish(&Input{}, &body)
	case kind == kindMessage:
		return finish(&Message{}, &body)
	default:
		return nil, wire.ErrMalformed
	}
}

// FromServer decodes what a server has sent.
func FromServer(data []byte) (Packet, error) {
	switch kind, body := wire.Open(data); kind {
	case kindOffer:
		return finish(&Offer{}, &body)
	case kindWelcome:
		return finish(&Welcome{}, &body)
	case kindUpdate:
		return finish(&Update{}, &body)
	case kindMessage:
		return finish(&Message{}, &body)
	case kindPace:
		return finish(&Pace{}, &body)
	case kindSnapshot:
		return finish(&Snapshot{}, &body)
	default:
		return nil, wire.ErrMalformed
	}
}

func finish(into Packet, body *wire.Decoder) (Packet, error) {
	body.Ration(maxDecoded)
	into.read(body)
	if err := body.Finish(); err != nil {
		return nil, err
	}
	return into, nil
}
