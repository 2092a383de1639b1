// Package wire is the protocol between the host and its plugins: the encoding
// and the messages of a frame. Its subpackages hold the shared memory (shm),
// the layout of the world (table) and the gRPC handshake (control).
//
// This package and those below it are not part of the offered API. They are exported
// only because the host shares them. The bytes are stable, as docs/protocol.md
// describes, but the Go names may change, except for the types that package sdk aliases.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"
)

// ErrMalformed is the error of a message that does not decode.
var ErrMalformed = errors.New("malformed message")

// RationError is the error of a message that passes its [Decoder.Ration]. It wraps [ErrMalformed].
type RationError struct {
	Bytes int
}

func (e *RationError) Error() string {
	return fmt.Sprintf("a message's lists and values would take more than the limit of %d MB of memory", e.Bytes>>20)
}

func (e *RationError) Unwrap() error {
	return ErrMalformed
}

// Encoder builds a message. Its buffer is reused, so steady traffic allocates nothing.
type Encoder struct {
	bytes []byte
}

// Begin starts a new message of one kind.
func (e *Encoder) Begin(kind Kind) *Encoder {
	e.bytes = append(e.bytes[:0], byte(kind))
	return e
}

// Reset empties the buffer, for data that is not a message and has no kind.
func (e *Encoder) Reset() {
	e.bytes = e.bytes[:0]
}

// Bytes returns what has been written. It is valid until the next Begin or Reset.
func (e *Encoder) Bytes() []byte {
	return e.bytes
}

// Uint writes a whole number as a varint.
func (e *Encoder) Uint(number uint64) {
	e.bytes = binary.AppendUvarint(e.bytes, number)
}

// Bool writes one byte.
func (e *Encoder) Bool(flag bool) {
	if flag {
		e.Uint(1)
	} else {
		e.Uint(0)
	}
}

// Float writes eight bytes.
func (e *Encoder) Float(number float64) {
	e.bytes = binary.LittleEndian.AppendUint64(e.bytes, math.Float64bits(number))
}

// String writes a length and the bytes.
func (e *Encoder) String(text string) {
	e.Uint(uint64(len(text)))
	e.bytes = append(e.bytes, text...)
}

// Decoder reads a message that may be hostile. After the first fault every
// read gives zero, so callers decode a whole message and then check Finish.
type Decoder struct {
	bytes  []byte
	failed bool
	// ration is the most memory that lists may take, unless it is 0, and spent what they have.
	ration, spent int
}

// Open returns a message's kind and a decoder for the rest of it.
func Open(message []byte) (Kind, Decoder) {
	if len(message) == 0 {
		return 0, Decoder{failed: true}
	}
	return Kind(message[0]), Decoder{bytes: message[1:]}
}

// NewDecoder reads data that has no kind.
func NewDecoder(data []byte) Decoder {
	return Decoder{bytes: data}
}

// Fail marks the message as malformed.
func (d *Decoder) Fail() {
	d.failed = true
	d.bytes = nil
}

// Finish returns [ErrMalformed] if a read failed or bytes are left over, or a [RationError].
func (d *Decoder) Finish() error {
	switch {
	case !d.failed && len(d.bytes) == 0:
		return nil
	case d.overdrawn():
		return &RationError{d.ration}
	default:
		return ErrMalformed
	}
}

// FinishKnown is Finish for a message that can grow: the bytes left over are a later release's fields.
func (d *Decoder) FinishKnown() error {
	d.bytes = nil
	return d.Finish()
}

// More reports whether any bytes are left. A field that an earlier release did not send is read only if so.
func (d *Decoder) More() bool {
	return len(d.bytes) > 0
}

func (d *Decoder) take(count int) []byte {
	if count > len(d.bytes) {
		d.Fail()
		return nil
	}
	taken := d.bytes[:count]
	d.bytes = d.bytes[count:]
	return taken
}

// Uint reads a varint.
func (d *Decoder) Uint() uint64 {
	if len(d.bytes) > 0 && d.bytes[0] < 0x80 {
		number := d.bytes[0]
		d.bytes = d.bytes[1:]
		return uint64(number)
	}
	number, size := binary.Uvarint(d.bytes)
	if size <= 0 {
		d.Fail()
		return 0
	}
	d.bytes = d.bytes[size:]
	return number
}

// Uint32 reads a varint that must fit 32 bits.
func (d *Decoder) Uint32() uint32 {
	number := d.Uint()
	if number > math.MaxUint32 {
		d.Fail()
		return 0
	}
	return uint32(number)
}

// Count reads how many items follow. It fails if that many, at leastBytes
// each, cannot fit in the rest of the message, so it is safe to allocate by.
func (d *Decoder) Count(leastBytes int) int {
	count := d.Uint()
	if count > uint64(len(d.bytes)/leastBytes) {
		d.Fail()
		return 0
	}
	return int(count)
}

// Ration has the decoder fail once the lists that it reads would take more than so many bytes of memory
// in all. An item may be far larger in memory than on the wire.
func (d *Decoder) Ration(bytes int) {
	d.ration = bytes
}

// CountSized is Count for items that each take memoryBytes once they are read. See [Decoder.Ration].
func (d *Decoder) CountSized(leastBytes, memoryBytes int) int {
	return d.afford(d.Count(leastBytes), memoryBytes)
}

// afford returns count if the ration covers that many items. Otherwise it fails, and returns 0.
func (d *Decoder) afford(count, memoryBytes int) int {
	if d.spent += count * memoryBytes; d.overdrawn() {
		d.Fail()
		return 0
	}
	return count
}

func (d *Decoder) overdrawn() bool {
	return d.ration > 0 && d.spent > d.ration
}

// Bool reads one byte.
func (d *Decoder) Bool() bool {
	return d.Uint() != 0
}

// Float reads eight bytes. The number may be NaN or infinite.
func (d *Decoder) Float() float64 {
	bytes := d.take(8)
	if bytes == nil {
		return 0
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(bytes))
}

// String reads a string into memory of its own.
func (d *Decoder) String() string {
	return string(d.take(d.Count(1)))
}

// The four functions below copy a struct as it lies in memory. T must hold
// only numbers: no pointer, string, slice or bool, and no padding.

// PutPlain writes one struct of numbers.
func PutPlain[T any](e *Encoder, item *T) {
	e.bytes = append(e.bytes, bytesOf(unsafe.Slice(item, 1))...)
}

// GetPlain reads what PutPlain wrote.
func GetPlain[T any](d *Decoder, item *T) {
	into := bytesOf(unsafe.Slice(item, 1))
	copy(into, d.take(len(into)))
}

// PutSlice writes a count and that many structs of numbers.
func PutSlice[T any](e *Encoder, items []T) {
	e.Uint(uint64(len(items)))
	e.bytes = append(e.bytes, bytesOf(items)...)
}

// GetSlice reads what PutSlice wrote, into the memory of reuse if it is large enough.
func GetSlice[T any](d *Decoder, reuse []T) []T {
	var item T
	count := d.Count(int(unsafe.Sizeof(item)))
	items := slices.Grow(reuse[:0], count)[:count]
	into := bytesOf(items)
	copy(into, d.take(len(into)))
	return items
}

// alignment suits every plain item.
const alignment = 8

// PutAligned is PutSlice for a list that [ViewAligned] reads.
func PutAligned[T any](e *Encoder, items []T) {
	if e.Uint(uint64(len(items))); len(items) == 0 {
		return
	}
	padding := -(len(e.bytes) + 1) & (alignment - 1)
	e.Uint(uint64(padding))
	e.bytes = append(append(e.bytes, make([]byte, padding)...), bytesOf(items)...)
}

// ViewAligned reads what PutAligned wrote without copying it, so the list lasts only as long as the message's bytes.
func ViewAligned[T any](d *Decoder) []T {
	var item T
	count := d.Count(int(unsafe.Sizeof(item)))
	if count == 0 {
		return nil
	}
	d.take(d.Count(1))
	bytes := d.take(count * int(unsafe.Sizeof(item)))
	if bytes == nil {
		return nil
	}
	if start := unsafe.Pointer(unsafe.SliceData(bytes)); uintptr(start)%alignment == 0 {
		return unsafe.Slice((*T)(start), count)
	}
	items := make([]T, count)
	copy(bytesOf(items), bytes)
	return items
}

func bytesOf[T any](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}
