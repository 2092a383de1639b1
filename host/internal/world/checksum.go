package world

import (
	"hash/crc32"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// checksum is a sum of one term for each row's record and one for its pose, so only the rows that have changed are read again.
type checksum struct {
	cursor     table.Cursor
	polynomial *crc32.Table
	encoder    wire.Encoder
	rows       []rowSum
	moved      []uint32
	total      uint64
}

type rowSum struct {
	record, pose uint64
	moved        bool
}

// Checksum is a quick stand-in for [World.Hash], to compare two runs of a game at every tick.
// After the first call its cost follows what has changed since the last, and not the size of the world.
func (w *World) Checksum() uint64 {
	if w.checksum == nil {
		w.checksum = &checksum{polynomial: crc32.MakeTable(crc32.Castagnoli)}
	}
	sum := w.checksum
	entries, complete := sum.cursor.Read(w.table, table.ChangeStructure)
	if !complete {
		clear(sum.rows)
		sum.total, sum.moved = 0, sum.moved[:0]
		for node := range w.Subtree(Node{}) {
			w.sumRecord(node.Index)
		}
	}
	for _, entry := range entries {
		w.sumRecord(entry.Row)
	}
	for _, index := range sum.moved {
		w.sumPose(index)
	}
	sum.moved = sum.moved[:0]
	// The frames stand for the nodes that they carry.
	sum.encoder.Reset()
	wire.PutPlain(&sum.encoder, &w.table.Gravity)
	for _, frame := range w.frames() {
		wire.PutPlain(&sum.encoder, &frame.Center)
	}
	return sum.total + sum.term(0)
}

// stir notes that a row's pose or motion may have changed.
func (c *checksum) stir(index uint32) {
	if missing := int(index) + 1 - len(c.rows); missing > 0 {
		c.rows = append(c.rows, make([]rowSum, missing)...)
	}
	if !c.rows[index].moved {
		c.rows[index].moved, c.moved = true, append(c.moved, index)
	}
}

func (w *World) sumRecord(index uint32) {
	sum := w.checksum
	sum.stir(index)
	sum.encoder.Reset()
	if !w.table.Node(index).IsZero() {
		identity := &w.table.Identity[index]
		sum.encoder.Uint(uint64(identity.Parent))
		sum.encoder.Uint(uint64(identity.Flags & (table.FlagEnabled | table.FlagVisible | table.FlagPersistent)))
		w.rows[index].record.Encode(&sum.encoder)
	}
	sum.replace(&sum.rows[index].record, index)
}

func (w *World) sumPose(index uint32) {
	sum := w.checksum
	sum.encoder.Reset()
	if !w.table.Node(index).IsZero() {
		wire.PutPlain(&sum.encoder, &w.table.Local[index])
		if w.has(index, table.FlagBody) {
			wire.PutPlain(&sum.encoder, &w.table.Motion[index])
		}
	}
	sum.rows[index].moved = false
	sum.replace(&sum.rows[index].pose, index)
}

func (c *checksum) replace(held *uint64, index uint32) {
	term := c.term(index)
	c.total, *held = c.total+term-*held, term
}

// term digests the encoder's bytes for a row, and is 0 for none. The mixing keeps two rows' changes from cancelling.
func (c *checksum) term(index uint32) uint64 {
	if len(c.encoder.Bytes()) == 0 {
		return 0
	}
	mixed := (uint64(index)<<32 | uint64(crc32.Checksum(c.encoder.Bytes(), c.polynomial))) * 0x9e3779b97f4a7c15
	return (mixed ^ mixed>>32) * 0xbf58476d1ce4e5b9
}
