package mirror

import (
	"cmp"
	"iter"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// blockSize is the most members that one change to an index moves in memory.
const blockSize = 512

// member is a node's place in scene order and its row in one number, which sorts in scene order.
type member uint64

func memberOf(order uint64, row uint32) member {
	return member(order*table.Slots + uint64(row))
}

func (m member) row() uint32 {
	return uint32(m % table.Slots)
}

// index holds the members of each key in scene order, cut into blocks, none of them empty.
type index[Key comparable] map[Key][][]member

// blockOf returns the block in which a member belongs.
func blockOf(blocks [][]member, sought member) int {
	place, _ := slices.BinarySearchFunc(blocks, sought, func(block []member, sought member) int {
		return cmp.Compare(block[len(block)-1], sought)
	})
	return min(place, len(blocks)-1)
}

func (x index[Key]) add(key Key, added member) {
	blocks := x[key]
	if len(blocks) == 0 {
		x[key] = [][]member{{added}}
		return
	}
	at := blockOf(blocks, added)
	place, found := slices.BinarySearch(blocks[at], added)
	if found {
		return
	}
	block := slices.Insert(blocks[at], place, added)
	blocks[at] = block
	if len(block) > blockSize {
		blocks[at] = slices.Clone(block[:blockSize/2])
		x[key] = slices.Insert(blocks, at+1, slices.Delete(block, 0, blockSize/2))
	}
}

func (x index[Key]) remove(key Key, removed member) {
	blocks := x[key]
	if len(blocks) == 0 {
		return
	}
	at := blockOf(blocks, removed)
	place, found := slices.BinarySearch(blocks[at], removed)
	switch {
	case !found:
	case len(blocks[at]) > 1:
		blocks[at] = slices.Delete(blocks[at], place, place+1)
	case len(blocks) > 1:
		x[key] = slices.Delete(blocks, at, at+1)
	default:
		delete(x, key)
	}
}

func (x index[Key]) set(key Key, changed member, present bool) {
	if present {
		x.add(key, changed)
	} else {
		x.remove(key, changed)
	}
}

// first returns a key's first member, or 0.
func (x index[Key]) first(key Key) member {
	if blocks := x[key]; len(blocks) > 0 {
		return blocks[0][0]
	}
	return 0
}

func (x index[Key]) all(key Key) iter.Seq[member] {
	return func(yield func(member) bool) {
		for _, block := range x[key] {
			for _, held := range block {
				if !yield(held) {
					return
				}
			}
		}
	}
}
