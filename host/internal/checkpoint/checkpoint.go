// Package checkpoint keeps the records in which a plugin has put its state. They
// belong to the host, so they outlast the process that wrote them.
package checkpoint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

const (
	// MaxRecordBytes bounds one record.
	MaxRecordBytes = 64 << 20
	// maxBytes bounds all those of a slot.
	maxBytes = 4 << 30
	// overhead stands for a record's place in the map, so that empty ones count too.
	overhead = 128
)

// State is all that one slot's plugin keeps beyond the world. It never changes once made.
type State struct {
	Slot string
	// Format is the name of the records' wire.Format.
	Format string
	// Records is in the order of their keys.
	Records []wire.Record
	// Callers are the scripts on whose behalf the plugin may keep things, in order.
	Callers []wire.Script
}

// Newest returns the latest version among records, or 0 if there are none.
func Newest(records []wire.Record) (version int) {
	for _, record := range records {
		version = max(version, record.Version)
	}
	return version
}

// Batch gathers the changes of one checkpoint until the plugin has finished it. The zero Batch is empty.
type Batch struct {
	changes []wire.Change
	bytes   int
}

// Add takes the body of a KindKeep. An error is the plugin's fault.
func (b *Batch) Add(body *wire.Decoder) (err error) {
	known := len(b.changes)
	if b.changes, err = wire.DecodeChanges(body, b.changes); err != nil {
		return err
	}
	for _, change := range b.changes[known:] {
		if len(change.Key)+len(change.Data) > MaxRecordBytes {
			return fmt.Errorf("its checkpoint's record %s is past the limit of %d MB", value.String(change.Key), MaxRecordBytes>>20)
		}
		if b.bytes += weigh(change.Key, change.Data); b.bytes > maxBytes {
			return errTooLarge
		}
	}
	return nil
}

// Empty reports whether the batch has no change.
func (b *Batch) Empty() bool {
	return len(b.changes) == 0
}

var errTooLarge = fmt.Errorf("its checkpoint is past the limit of %d MB", maxBytes>>20)

func weigh(key string, data []byte) int {
	return overhead + len(key) + len(data)
}

// Store is one slot's records. The zero Store is empty.
type Store struct {
	records map[string]wire.Record
	bytes   int
	// former holds what each key that has changed since Settle had then. A Version of 0 says nothing.
	former map[string]wire.Record
}

// Of returns a store that holds the records.
func Of(records []wire.Record) Store {
	var store Store
	for _, record := range records {
		store.write(record)
	}
	return store
}

// Commit applies a batch, whose records are of a version, and empties it. After an error the store is as at Settle.
func (s *Store) Commit(batch *Batch, version int) error {
	swept := s.swept(batch.changes)
	for key := range swept {
		s.change(wire.Record{Key: key})
	}
	for place, change := range batch.changes {
		switch {
		case change.Kind == wire.ChangePut && place >= swept[change.Key]:
			s.change(wire.Record{Key: change.Key, Version: version, Data: change.Data})
		case change.Kind == wire.ChangeDelete:
			s.change(wire.Record{Key: change.Key})
		}
	}
	clear(batch.changes)
	*batch = Batch{changes: batch.changes[:0]}
	if s.bytes > maxBytes {
		s.Undo()
		return errTooLarge
	}
	return nil
}

func (s *Store) change(record wire.Record) {
	if _, noted := s.former[record.Key]; !noted {
		if s.former == nil {
			s.former = map[string]wire.Record{}
		}
		before := s.records[record.Key]
		before.Key = record.Key
		s.former[record.Key] = before
	}
	s.write(record)
	// A key that has come and gone leaves nothing to undo, and no limit would count it.
	if record.Version == 0 && s.former[record.Key].Version == 0 {
		delete(s.former, record.Key)
	}
}

func (s *Store) write(record wire.Record) {
	if earlier, found := s.records[record.Key]; found {
		s.bytes -= weigh(earlier.Key, earlier.Data)
		delete(s.records, record.Key)
	}
	if record.Version == 0 {
		return
	}
	if s.records == nil {
		s.records = map[string]wire.Record{}
	}
	s.records[record.Key] = record
	s.bytes += weigh(record.Key, record.Data)
}

// Settle makes the records as they are now what Undo goes back to.
func (s *Store) Settle() {
	s.former = nil
}

// Undo takes back every commit since Settle.
func (s *Store) Undo() {
	for _, record := range s.former {
		s.write(record)
	}
	s.Settle()
}

// Bytes returns about how much memory the records take.
func (s *Store) Bytes() int {
	return s.bytes
}

// Records returns the records in the order of their keys. Their data is shared, and never changes.
func (s *Store) Records() []wire.Record {
	return slices.SortedFunc(maps.Values(s.records), func(a, b wire.Record) int { return strings.Compare(a.Key, b.Key) })
}
