package world

import (
	"slices"
	"unsafe"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

const (
	keptRowBytes    = int(unsafe.Sizeof(keptRow{}))
	keptRecordBytes = int(unsafe.Sizeof(keptRecord{}))
	// decodedBytes is a guess at the memory that a record holds on to for each byte of its encoding.
	decodedBytes = 8
)

// History keeps what a world's latest ticks wrote over, so that a copy of the world can be taken back
// through them. It never writes to the world. A nil History keeps nothing and reaches nowhere.
type History struct {
	world                *World
	mostTicks, mostBytes int

	// strides has one for each tick, oldest first, and bytes is their size. open is what has changed since.
	strides []stride
	bytes   int
	open    stride
	// epoch counts the strides, and stamps says by row in which of them it was last kept.
	epoch  uint32
	stamps []stamp
	// broken says that the open stride is not whole, so that nothing before it can be reached.
	broken bool
	// back is how many of the strides are undone in a copy.
	back int
}

type stamp struct {
	row, record uint32
}

// stride is the parts of the world that changed between two marks, as they were at the first.
type stride struct {
	summary     summary
	rows        []keptRow
	records     []keptRecord
	recordBytes int
}

// summary is what belongs to no row.
type summary struct {
	tick    uint64
	gravity geom.Vec3
	camera  Node
	count   int
}

type keptRow struct {
	index    uint32
	identity table.Identity
	local    geom.Transform
	angles   geom.Angles
	motion   wire.Motion
}

type keptRecord struct {
	index  uint32
	record table.Record
}

func (s *stride) size() int {
	return cap(s.rows)*keptRowBytes + s.recordBytes
}

func (w *World) summary() summary {
	return summary{tick: w.table.Tick, gravity: w.table.Gravity, camera: w.table.Camera, count: w.count}
}

// KeepHistory begins a history of at most so many ticks and bytes. The tick in progress may take as many bytes again.
func (w *World) KeepHistory(ticks, bytes int) *History {
	w.history = &History{world: w, mostTicks: ticks, mostBytes: bytes, epoch: 1, open: stride{summary: w.summary()}}
	return w.history
}

// DropHistory ends what KeepHistory began.
func (w *World) DropHistory() {
	w.history = nil
}

// keep must come before any write to a row's identity, pose or motion.
func (w *World) keep(index uint32) {
	if w.history != nil {
		w.history.keepRow(index)
	}
}

// keepLinks is keep for a row that joins or leaves a parent between two siblings.
func (w *World) keepLinks(index, parent, previous, next uint32) {
	for _, each := range [...]uint32{index, parent, previous, next} {
		w.keep(each)
	}
}

func (h *History) keepRow(index uint32) {
	if missing := int(index) + 1 - len(h.stamps); missing > 0 {
		h.stamps = append(h.stamps, make([]stamp, missing)...)
	}
	if h.broken || h.stamps[index].row == h.epoch {
		return
	}
	h.stamps[index].row = h.epoch
	shared := h.world.table
	h.open.rows = append(h.open.rows, keptRow{index, shared.Identity[index], shared.Local[index], shared.Angles[index], shared.Motion[index]})
	h.broken = h.open.size() > h.mostBytes
}

// keepRecord must come before a row's record is replaced. It keeps the rest of the row too.
func (h *History) keepRecord(index uint32) {
	if h == nil {
		return
	}
	if h.keepRow(index); h.broken || h.stamps[index].record == h.epoch {
		return
	}
	h.stamps[index].record = h.epoch
	h.open.records = append(h.open.records, keptRecord{index, h.world.rows[index].record})
	h.open.recordBytes += keptRecordBytes + decodedBytes*int(h.world.table.Identity[index].RecordLength)
	h.broken = h.open.size() > h.mostBytes
}

// forget puts all that has happened so far out of reach.
func (h *History) forget() {
	if h != nil {
		h.broken = true
	}
}

// Mark takes the world as it is for the picture of the latest tick, unless that has one.
// It must come between any two ticks, and not while a copy is in the past.
func (h *History) Mark() {
	if h != nil && (h.broken || h.open.summary.tick != h.world.table.Tick) {
		h.closeStride()
	}
}

func (h *History) closeStride() {
	expected := len(h.open.rows)
	if h.broken {
		h.strides, h.bytes, h.broken, expected = nil, 0, false, 0
	} else {
		h.strides, h.bytes = append(h.strides, h.open), h.bytes+h.open.size()
	}
	var spare []keptRow
	for len(h.strides) > h.mostTicks || h.bytes > h.mostBytes {
		spare, h.bytes = h.strides[0].rows[:0], h.bytes-h.strides[0].size()
		h.strides = slices.Delete(h.strides, 0, 1)
	}
	// A tick is most often like the one before it.
	if cap(spare) < expected || cap(spare) > 2*expected {
		spare = make([]keptRow, 0, expected)
	}
	h.open = stride{summary: h.world.summary(), rows: spare}
	h.epoch++
}

// Reach returns how many ticks back from the present the oldest one kept is.
func (h *History) Reach() int {
	if h == nil || h.broken {
		return 0
	}
	return len(h.strides)
}
