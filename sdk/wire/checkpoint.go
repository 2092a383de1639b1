package wire

import (
	"slices"
	"unsafe"
)

// Format names the way in which a plugin lays out its records.
type Format struct {
	// Name is the same for plugins that can read each other's records.
	Name string `json:"name"`
	// Version counts from 1, and rises whenever the layout changes.
	Version int `json:"version"`
}

// Record is one piece of a plugin's state.
type Record struct {
	Key string
	// Version is that of the [Format] of the plugin which put it.
	Version int
	Data    []byte
}

// ChangeKind says what a [Change] does.
type ChangeKind uint8

// The changes.
const (
	// ChangePut gives Key the Data.
	ChangePut ChangeKind = iota
	// ChangeDelete removes Key, and ChangeDeletePrefix every key that begins with it.
	ChangeDelete
	ChangeDeletePrefix
)

// Change is one change to a plugin's records.
type Change struct {
	Kind ChangeKind
	Key  string
	Data []byte
}

// Change appends one to a KindKeep, whose body is any number of them.
func (e *Encoder) Change(change Change) {
	e.Uint(uint64(change.Kind))
	e.String(change.Key)
	PutSlice(e, change.Data)
}

// DecodeChanges appends the body of a KindKeep to a list. Each change has memory of its own.
func DecodeChanges(d *Decoder, changes []Change) ([]Change, error) {
	d.Ration(maxBulkListBytes)
	changes = slices.Grow(changes, d.afford(countChanges(*d), int(unsafe.Sizeof(Change{}))))
	for d.More() {
		kind := d.Uint()
		if kind > uint64(ChangeDeletePrefix) {
			d.Fail()
		}
		changes = append(changes, Change{ChangeKind(kind), d.String(), GetSlice[byte](d, nil)})
	}
	return changes, d.Finish()
}

// countChanges reads ahead on a copy of a decoder, since a KindKeep begins with no count.
func countChanges(ahead Decoder) (count int) {
	for ; ahead.More(); count++ {
		ahead.Uint()
		ahead.take(ahead.Count(1))
		ahead.take(ahead.Count(1))
	}
	return count
}

// EncodeRestore writes a KindRestore of a modest size with records from the
// front, and returns the rest. The message says whether there are more.
func EncodeRestore(e *Encoder, records []Record) (message []byte, rest []Record) {
	count := 0
	for size := 0; count < len(records) && size < ModestMessage; count++ {
		size += len(records[count].Key) + len(records[count].Data)
	}
	e.Begin(KindRestore).Bool(count < len(records))
	e.Records(records[:count])
	return e.Bytes(), records[count:]
}

// Records writes a count and that many records.
func (e *Encoder) Records(records []Record) {
	e.Uint(uint64(len(records)))
	for _, record := range records {
		e.String(record.Key)
		e.Uint(uint64(record.Version))
		PutSlice(e, record.Data)
	}
}

// Records reads what [Encoder.Records] wrote, into memory of its own.
func (d *Decoder) Records() []Record {
	records := make([]Record, d.CountSized(3, int(unsafe.Sizeof(Record{}))))
	for index := range records {
		records[index] = Record{d.String(), int(d.Uint32()), GetSlice[byte](d, nil)}
	}
	return records
}
