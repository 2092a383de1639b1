package packet

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Snapshot is one datagram of the poses that a player has yet to hear of.
type Snapshot struct {
	// Serial counts the snapshots sent to one player, from 1.
	Serial, Tick uint64
	// Command is the player's last that the server has simulated, and Own what that left its objects as.
	Command uint64
	Own     []Own
	Moves   []Move
}

// Own is the exact state of an object that the player predicts.
type Own struct {
	Node value.Node
	State
	// Readings are some of the variables of its control scripts. Most snapshots have none.
	Readings []protocol.Reading
}

// State is what prediction starts from. The pose is in the parent's space.
type State struct {
	Position               geom.Vec3
	Rotation               geom.Quat
	Velocity, Spin, Ground geom.Vec3
}

// Move is the parts of a node's pose that have changed since the last that the player acknowledged.
type Move struct {
	// Row and Placing name the node under one parent: see [Node].
	Row, Placing uint32
	Parts        Parts
	Pose         Pose
}

func (s *Snapshot) write(e *wire.Encoder) {
	e.Begin(kindSnapshot).Uint(s.Serial)
	e.Uint(s.Tick)
	e.Uint(s.Command)
	writeList(e, s.Own, func(own *Own, e *wire.Encoder) {
		writeNode(e, own.Node)
		own.write(e)
		writeList(e, own.Readings, func(reading *protocol.Reading, e *wire.Encoder) {
			if e.Uint(uint64(reading.Path)<<2 | uint64(reading.Kind&3)); reading.Kind == protocol.ReadingNumber {
				e.Float(reading.Number)
			}
		})
	})
	writeList(e, s.Moves, (*Move).write)
}

func (s *Snapshot) read(d *wire.Decoder) {
	s.Serial, s.Tick, s.Command = d.Uint(), d.Uint(), d.Uint()
	require(d, s.Tick < maxCount)
	s.Own = readList(d, 4, func(own *Own, d *wire.Decoder) {
		own.Node = readNode(d)
		own.read(d)
		require(d, own.Position.Sane() && isUnit(own.Rotation) && own.Velocity.Sane() && own.Spin.Sane() && own.Ground.Sane())
		own.Readings = readList(d, 1, func(reading *protocol.Reading, d *wire.Decoder) {
			packed := d.Uint()
			if *reading = (protocol.Reading{Node: own.Node, Path: uint32(packed >> 2), Kind: protocol.ReadingKind(packed & 3)}); reading.Kind == protocol.ReadingNumber {
				reading.Number = d.Float()
			}
			require(d, !math.IsNaN(reading.Number))
		})
	})
	s.Moves = readList(d, 3, (*Move).read)
}

func (s *State) numbers() [16]*float64 {
	return [...]*float64{
		&s.Position.X, &s.Position.Y, &s.Position.Z, &s.Rotation.X, &s.Rotation.Y, &s.Rotation.Z, &s.Rotation.W,
		&s.Velocity.X, &s.Velocity.Y, &s.Velocity.Z, &s.Spin.X, &s.Spin.Y, &s.Spin.Z, &s.Ground.X, &s.Ground.Y, &s.Ground.Z,
	}
}

// write leaves out the numbers that are zero, as half of a character's are.
func (s *State) write(e *wire.Encoder) {
	var present uint64
	for place, number := range s.numbers() {
		if *number != 0 {
			present |= 1 << place
		}
	}
	e.Uint(present)
	for _, number := range s.numbers() {
		if *number != 0 {
			e.Float(*number)
		}
	}
}

func (s *State) read(d *wire.Decoder) {
	present := d.Uint()
	for place, number := range s.numbers() {
		if *number = 0; present&(1<<place) != 0 {
			*number = d.Float()
		}
	}
}

func (m *Move) write(e *wire.Encoder) {
	e.Uint(uint64(m.Row))
	e.Uint(uint64(m.Placing)<<PartCount | uint64(m.Parts))
	m.Pose.write(e, m.Parts)
}

func (m *Move) read(d *wire.Decoder) {
	row, packed := d.Uint32(), d.Uint()
	m.Row, m.Placing, m.Parts = row, uint32(packed>>PartCount), Parts(packed)&AllParts
	require(d, row < table.Slots)
	m.Pose.read(d, m.Parts)
}

// Size returns the bytes that the move takes. It writes over the scratch encoder.
func (m *Move) Size(scratch *wire.Encoder) int {
	scratch.Reset()
	m.write(scratch)
	return len(scratch.Bytes())
}

// Size returns the bytes that a packet takes. It writes over the scratch encoder.
func Size(measured Packet, scratch *wire.Encoder) uint64 {
	measured.write(scratch)
	return uint64(len(scratch.Bytes()))
}

// OwnBytes returns how many of the snapshot's bytes are its Own. It writes over the scratch encoder.
func (s *Snapshot) OwnBytes(scratch *wire.Encoder) uint64 {
	return Size(&Snapshot{Own: s.Own}, scratch) - Size(&Snapshot{}, scratch)
}
