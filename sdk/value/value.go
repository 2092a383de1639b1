// Package value holds the plain data that crosses between scripts, scenes,
// plugins and the host: component fields, call arguments and results.
package value

import (
	"iter"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// MaxDepth is how deeply lists and tables may nest in a value that is sent or stored.
const MaxDepth = 32

// Node names one node of the world. A slot is reused after its node is
// destroyed, but under a new generation, so a stale Node never names another.
// The zero Node names nothing.
type Node struct {
	Index      uint32
	Generation uint32
}

// IsZero reports whether the handle names nothing.
func (n Node) IsZero() bool {
	return n == Node{}
}

// Kind says what a Value holds.
type Kind uint8

// The kinds of value. Their numbers are part of the wire protocol.
const (
	KindNil Kind = iota
	KindBool
	KindNumber
	KindString
	KindVector
	KindNode
	KindList
	KindTable
	// KindFunction is found only among the arguments of a call.
	KindFunction
)

// Value is one piece of plain data. The zero Value is nil. Values are never
// changed once made, so they can be shared freely.
//
// Each accessor returns the zero of its type when the value is of another kind.
type Value struct {
	kind Kind
	// numbers holds a vector, a number or flag in X, or a node in X and Y.
	numbers geom.Vec3
	text    string
	// items holds a list's items, or a table's keys and values in turn.
	items []Value
}

// Entry is one row of a table. A key is a string, a number or a boolean.
type Entry struct {
	Key, Value Value
}

// Named returns an entry with a string key.
func Named(name string, value Value) Entry {
	return Entry{String(name), value}
}

// Bool returns a boolean value.
func Bool(flag bool) Value {
	if flag {
		return Value{kind: KindBool, numbers: geom.Vec3{X: 1}}
	}
	return Value{kind: KindBool}
}

// Number returns a number value.
func Number(number float64) Value {
	return Value{kind: KindNumber, numbers: geom.Vec3{X: number}}
}

// String returns a string value. It may hold any bytes.
func String(text string) Value {
	return Value{kind: KindString, text: text}
}

// Vector returns a value that Lua sees as a vec3.
func Vector(vector geom.Vec3) Value {
	return Value{kind: KindVector, numbers: vector}
}

// NodeRef returns a value that Lua sees as a node handle. The zero Node gives nil.
func NodeRef(node Node) Value {
	if node.IsZero() {
		return Value{}
	}
	return Value{kind: KindNode, numbers: geom.Vec3{X: float64(node.Index), Y: float64(node.Generation)}}
}

// Function returns the stand-in for a Lua function, which stays in its script's
// process under a ticket.
func Function(ticket uint32) Value {
	return Value{kind: KindFunction, numbers: geom.Vec3{X: float64(ticket)}}
}

// List returns a list. It keeps the slice, which the caller must not change afterwards.
func List(items ...Value) Value {
	return Value{kind: KindList, items: items}
}

// Table returns a table that keeps its entries in the order given, leaving out
// those whose value is nil. Keys must differ.
func Table(entries ...Entry) Value {
	items := make([]Value, 0, 2*len(entries))
	for index := range entries {
		if entry := &entries[index]; !entry.Value.IsNil() {
			items = append(items, entry.Key, entry.Value)
		}
	}
	return Value{kind: KindTable, items: items}
}

// Pairs returns a table from its keys and values in turn. Like [Table] it leaves out
// nil values. Unlike it, it takes the slice, which the caller must not use afterwards.
func Pairs(keysAndValues ...Value) Value {
	items := keysAndValues[:len(keysAndValues)&^1]
	for index := len(items) - 1; index > 0; index -= 2 {
		if items[index].IsNil() {
			items = slices.Delete(items, index-1, index+1)
		}
	}
	return Value{kind: KindTable, items: items}
}

// Kind says what the value holds.
func (v Value) Kind() Kind {
	return v.kind
}

// IsNil reports whether the value is nil.
func (v Value) IsNil() bool {
	return v.kind == KindNil
}

// Bool reports whether the value is the boolean true.
func (v Value) Bool() bool {
	return v.kind == KindBool && v.numbers.X != 0
}

// Number returns the number held.
func (v Value) Number() float64 {
	if v.kind != KindNumber {
		return 0
	}
	return v.numbers.X
}

// Int returns the number held, without its fraction.
func (v Value) Int() int {
	return int(v.Number())
}

// Text returns the string held.
func (v Value) Text() string {
	return v.text
}

// Vector returns the vector held.
func (v Value) Vector() geom.Vec3 {
	if v.kind != KindVector {
		return geom.Vec3{}
	}
	return v.numbers
}

// Node returns the node held.
func (v Value) Node() Node {
	if v.kind != KindNode {
		return Node{}
	}
	return Node{uint32(v.numbers.X), uint32(v.numbers.Y)}
}

// Ticket returns the ticket of the function held.
func (v Value) Ticket() uint32 {
	if v.kind != KindFunction {
		return 0
	}
	return uint32(v.numbers.X)
}

// Items returns a list's items, which the caller must not change.
func (v Value) Items() []Value {
	if v.kind != KindList {
		return nil
	}
	return v.items
}

// Len returns the number of items in a list or of entries in a table.
func (v Value) Len() int {
	if v.kind == KindTable {
		return len(v.items) / 2
	}
	return len(v.items)
}

// Entries yields a table's keys and values in order.
func (v Value) Entries() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		if v.kind != KindTable {
			return
		}
		for index := 0; index < len(v.items); index += 2 {
			if !yield(v.items[index], v.items[index+1]) {
				return
			}
		}
	}
}

// Get returns a table's value under a string key, or nil. It scans the table.
func (v Value) Get(name string) Value {
	if index := v.find(name); index >= 0 {
		return v.items[index+1]
	}
	return Value{}
}

// With returns a copy of a table with one string key set, or removed if to is
// nil. A value that is not a table counts as an empty one.
func (v Value) With(name string, to Value) Value {
	entries := make([]Entry, 0, v.Len()+1)
	for key, held := range v.Entries() {
		entries = append(entries, Entry{key, held})
	}
	if index := v.find(name); index >= 0 {
		entries[index/2].Value = to
		return Table(entries...)
	}
	return Table(append(entries, Named(name, to))...)
}

func (v Value) find(name string) int {
	if v.kind != KindTable {
		return -1
	}
	for index := 0; index < len(v.items); index += 2 {
		if key := &v.items[index]; key.text == name && key.kind == KindString {
			return index
		}
	}
	return -1
}

// Map returns a copy in which change has replaced every value that is neither a
// list nor a table, at any depth. Keys stay as they are.
func (v Value) Map(change func(leaf Value) Value) Value {
	switch v.kind {
	case KindList:
		items := make([]Value, len(v.items))
		for index := range items {
			items[index] = v.items[index].Map(change)
		}
		return List(items...)
	case KindTable:
		entries := make([]Entry, 0, v.Len())
		for key, held := range v.Entries() {
			entries = append(entries, Entry{key, held.Map(change)})
		}
		return Table(entries...)
	default:
		return change(v)
	}
}

// Equal reports whether two values hold the same data, with tables in the same order.
func (v Value) Equal(other Value) bool {
	if v.kind != other.kind || v.numbers != other.numbers || v.text != other.text || len(v.items) != len(other.items) {
		return false
	}
	for index := range v.items {
		if !v.items[index].Equal(other.items[index]) {
			return false
		}
	}
	return true
}
