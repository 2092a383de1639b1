package wire

import (
	"unsafe"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// MaxValues is the most values, counted at every depth, that one call of
// [Decoder.Value] or [Decoder.Values] accepts. A value takes one byte on the
// wire and 72 in memory, so the size of the message alone is no bound.
const MaxValues = 1 << 21

const valueBytes = int(unsafe.Sizeof(value.Value{}))

// Value writes a kind and its data.
func (e *Encoder) Value(held value.Value) {
	e.Uint(uint64(held.Kind()))
	switch held.Kind() {
	case value.KindNil:
	case value.KindBool:
		e.Bool(held.Bool())
	case value.KindNumber:
		e.Float(held.Number())
	case value.KindString:
		e.String(held.Text())
	case value.KindVector:
		vector := held.Vector()
		PutPlain(e, &vector)
	case value.KindNode:
		node := held.Node()
		PutPlain(e, &node)
	case value.KindFunction:
		e.Uint(uint64(held.Ticket()))
	case value.KindList:
		e.Values(held.Items())
	case value.KindTable:
		e.Uint(uint64(held.Len()))
		for key, item := range held.Entries() {
			e.Value(key)
			e.Value(item)
		}
	}
}

// Values writes a count and that many values.
func (e *Encoder) Values(items []value.Value) {
	e.Uint(uint64(len(items)))
	for index := range items {
		e.Value(items[index])
	}
}

// Value reads one value, nested at most [value.MaxDepth] deep.
func (d *Decoder) Value() value.Value {
	reader := valueReader{d, MaxValues}
	return reader.value(value.MaxDepth)
}

// Values reads what [Encoder.Values] wrote.
func (d *Decoder) Values() []value.Value {
	reader := valueReader{d, MaxValues}
	return reader.list(value.MaxDepth)
}

type valueReader struct {
	*Decoder
	allowance int
}

func (r *valueReader) value(depthLeft int) value.Value {
	switch value.Kind(r.Uint()) {
	case value.KindNil:
	case value.KindBool:
		return value.Bool(r.Bool())
	case value.KindNumber:
		return value.Number(r.Float())
	case value.KindString:
		return value.String(r.String())
	case value.KindVector:
		var vector geom.Vec3
		GetPlain(r.Decoder, &vector)
		return value.Vector(vector)
	case value.KindNode:
		var node value.Node
		GetPlain(r.Decoder, &node)
		return value.NodeRef(node)
	case value.KindFunction:
		return value.Function(r.Uint32())
	case value.KindList:
		return value.List(r.list(depthLeft - 1)...)
	case value.KindTable:
		return r.table(depthLeft - 1)
	default:
		r.Fail()
	}
	return value.Value{}
}

func (r *valueReader) reserve(valuesEach, depthLeft int) int {
	count := r.CountSized(valuesEach, valuesEach*valueBytes)
	r.allowance -= count * valuesEach
	if r.allowance < 0 || depthLeft < 0 {
		r.Fail()
		return 0
	}
	return count
}

func (r *valueReader) list(depthLeft int) []value.Value {
	items := make([]value.Value, r.reserve(1, depthLeft))
	for index := range items {
		items[index] = r.value(depthLeft)
	}
	return items
}

func (r *valueReader) table(depthLeft int) value.Value {
	items := make([]value.Value, 2*r.reserve(2, depthLeft))
	for index := 0; index < len(items); index += 2 {
		items[index] = r.value(0)
		items[index+1] = r.value(depthLeft)
		kind := items[index].Kind()
		if (kind != value.KindString && kind != value.KindNumber && kind != value.KindBool) || items[index+1].IsNil() {
			r.Fail()
			return value.Value{}
		}
	}
	return value.Pairs(items...)
}
