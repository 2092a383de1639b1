package packet

import (
	"reflect"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// writeSigned gives small numbers of either sign few bytes.
func writeSigned(e *wire.Encoder, number int64) {
	e.Uint(uint64(number<<1) ^ uint64(number>>63))
}

func readSigned(d *wire.Decoder) int64 {
	folded := d.Uint()
	return int64(folded>>1) ^ -int64(folded&1)
}

func writeNode(e *wire.Encoder, node value.Node) {
	e.Uint(uint64(node.Index))
	e.Uint(uint64(node.Generation))
}

func readNode(d *wire.Decoder) value.Node {
	node := value.Node{Index: d.Uint32(), Generation: d.Uint32()}
	require(d, node.Index < table.Slots && (node.Index == 0) == (node.Generation == 0))
	return node
}

func readVector(d *wire.Decoder) (vector geom.Vec3) {
	wire.GetPlain(d, &vector)
	require(d, vector.Sane())
	return vector
}

func require(d *wire.Decoder, holds bool) {
	if !holds {
		d.Fail()
	}
}

func writeList[Item any](e *wire.Encoder, items []Item, write func(*Item, *wire.Encoder)) {
	e.Uint(uint64(len(items)))
	for index := range items {
		write(&items[index], e)
	}
}

// readList reads items of which none is shorter than leastBytes.
func readList[Item any](d *wire.Decoder, leastBytes int, read func(*Item, *wire.Decoder)) []Item {
	count := d.CountSized(leastBytes, int(reflect.TypeFor[Item]().Size()))
	if count == 0 {
		return nil
	}
	items := make([]Item, count)
	for index := range items {
		read(&items[index], d)
	}
	return items
}
