package world

import (
	"fmt"
	"math/bits"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// smallestBlock is the size class that the shortest records share.
const smallestBlock = 32

// span is where a record lies in the table's heap. The zero span is nowhere.
type span struct {
	offset, length uint32
}

// heap hands out blocks whose sizes are powers of two, and reuses freed ones
// for records of the same class.
type heap struct {
	used int
	free [bits.UintSize][]uint32
}

func classOf(length int) int {
	return bits.Len(uint(max(length, smallestBlock) - 1))
}

func (h *heap) allocate(length int) (span, bool) {
	class := classOf(length)
	if last := len(h.free[class]) - 1; last >= 0 {
		offset := h.free[class][last]
		h.free[class] = h.free[class][:last]
		return span{offset, uint32(length)}, true
	}
	if h.used+1<<class > table.HeapSize {
		return span{}, false
	}
	block := span{uint32(h.used), uint32(length)}
	h.used += 1 << class
	return block, true
}

func (h *heap) release(block span) {
	if block.length > 0 {
		class := classOf(int(block.length))
		h.free[class] = append(h.free[class], block.offset)
	}
}

// store encodes a record into the heap.
func (w *World) store(record *table.Record) (span, error) {
	w.encoder.Reset()
	record.Encode(&w.encoder)
	block, found := w.heap.allocate(len(w.encoder.Bytes()))
	if !found {
		return span{}, fmt.Errorf("the names, components and params of all nodes together take at most %d MB", table.HeapSize>>20)
	}
	copy(w.table.Heap[block.offset:], w.encoder.Bytes())
	return block, nil
}
