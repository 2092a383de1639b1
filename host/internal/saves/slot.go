package saves

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// format is the version of the file that this build writes, and the newest that it reads.
const format = 1

// The limits of one slot. Its bytes are those of its rows, as they are written.
const (
	maxDepth     = 16
	maxKeys      = 10_000
	maxSlotBytes = 4 << 20
	// maxFileBytes leaves room for the file to have been indented by hand.
	maxFileBytes = 4 * maxSlotBytes
)

var errSlotFull = fmt.Errorf("the slot would pass its limit of %d MB", maxSlotBytes>>20)

// slot is the contents of one file.
type slot struct {
	// rows holds each key's encoded row, which is never changed once made.
	rows  map[string][]byte
	bytes int
	// edits counts the changes, and written is the count that the file has.
	edits, written uint64
}

func newSlot() *slot {
	return &slot{rows: map[string][]byte{}}
}

func (s *slot) get(key string) (value.Value, error) {
	row, found := s.rows[key]
	if !found {
		return value.Value{}, nil
	}
	_, held, err := decodeRow(row)
	return held, err
}

// set stores a value, or removes the key for nil. After an error nothing has changed.
func (s *slot) set(key string, held value.Value) error {
	old, had := s.rows[key]
	if held.IsNil() {
		if had {
			delete(s.rows, key)
			s.bytes -= len(old)
			s.edits++
		}
		return nil
	}
	row, err := encodeRow(key, held)
	switch {
	case err != nil:
		return err
	case !had && len(s.rows) >= maxKeys:
		return fmt.Errorf("the slot already has its limit of %d keys", maxKeys)
	case s.bytes-len(old)+len(row) > maxSlotBytes:
		return errSlotFull
	case !slices.Equal(old, row):
		s.rows[key] = row
		s.bytes += len(row) - len(old)
		s.edits++
	}
	return nil
}

func (s *slot) clone() *slot {
	return &slot{rows: maps.Clone(s.rows), bytes: s.bytes, edits: s.edits}
}

// file returns the slot with one row on each line, in order of key.
func (s *slot) file() []byte {
	text := fmt.Appendf(make([]byte, 0, s.bytes+2*len(s.rows)+64), `{"format": %d, "values": [`, format)
	separator := "\n"
	for _, key := range slices.Sorted(maps.Keys(s.rows)) {
		text = append(append(text, separator...), s.rows[key]...)
		separator = ",\n"
	}
	return append(text, "\n]}\n"...)
}

func parseSlot(text []byte) (*slot, error) {
	// The version is read alone, since the rest of a newer file may have any shape.
	var header struct{ Format float64 }
	if err := json.Unmarshal(text, &header); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if err := project.CheckFormat(value.Number(header.Format), format); err != nil {
		return nil, err
	}
	var body struct{ Values []json.RawMessage }
	if err := json.Unmarshal(text, &body); err != nil || header.Format != format || body.Values == nil {
		return nil, errors.New("it is damaged: a save has a `format` of 1 and a list of `values`")
	}
	parsed := newSlot()
	for index, row := range body.Values {
		key, held, err := decodeRow(row)
		if err == nil {
			err = parsed.set(key, held)
		}
		if err != nil {
			return nil, fmt.Errorf("it is damaged at value %d: %w", index+1, err)
		}
	}
	parsed.written = parsed.edits
	return parsed, nil
}
