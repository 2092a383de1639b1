package sdk

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

type (
	// Format names the way in which a plugin lays out its records, and its version from 1.
	Format = wire.Format
	// Record is one piece of a plugin's state, with the Format's version when it was put.
	Record = wire.Record
)

// Checkpointer is a plugin with state that the world does not hold. The host keeps
// that state as records under keys, and so carries it through a crash, a swap and
// a saved world.
//
// The host also repeats the calls that a lost process had answered since its last
// checkpoint, so a call must do the same thing when given the same state and world.
// View, read-only functions and calls that return an error must leave the state alone.
type Checkpointer interface {
	// CheckpointFormat is called once, before Start. A plugin is given only
	// records of its Format's name, and none of a later version.
	CheckpointFormat() Format
	// Checkpoint reports what has changed since the last Checkpoint or Restore. It is
	// called after each phase of a tick, and after each pass of scripts that made a call
	// which is not read-only. It must be quick when nothing has changed.
	Checkpoint(changes *Changes)
	// Restore hands a new process the records, in the order of their keys, if there are
	// any. It comes after Start and before all else, and must not read the world: a
	// [Watcher] hears of every node next, and should then drop what no longer fits.
	// The records may come from a file, so check them. They are the plugin's to keep.
	Restore(records []Record) error
}

// smallRecord is the most bytes that are remembered, so that the same are not sent twice.
const smallRecord = 1 << 10

// Changes gathers changes to a plugin's records. The host takes all those of one
// Checkpoint or none, and those after a phase together with what the phase proposed.
// The zero value is empty and ready.
type Changes struct {
	list  []wire.Change
	small map[string][]byte
}

// Put sets a record of at most 64 MB. The data is copied. A record of up to 1 KB
// that has not changed costs only a comparison, so a small state can be put every time.
func (c *Changes) Put(key string, data []byte) {
	if known, found := c.small[key]; found && bytes.Equal(known, data) {
		return
	}
	data = bytes.Clone(data)
	c.list = append(c.list, wire.Change{Kind: wire.ChangePut, Key: key, Data: data})
	if delete(c.small, key); len(data) <= smallRecord {
		if c.small == nil {
			c.small = map[string][]byte{}
		}
		c.small[key] = data
	}
}

// Delete removes a record, if there is one.
func (c *Changes) Delete(key string) {
	delete(c.small, key)
	c.list = append(c.list, wire.Change{Kind: wire.ChangeDelete, Key: key})
}

// DeletePrefix removes every record whose key begins with prefix. It looks at all the keys.
func (c *Changes) DeletePrefix(prefix string) {
	maps.DeleteFunc(c.small, func(key string, _ []byte) bool { return strings.HasPrefix(key, prefix) })
	c.list = append(c.list, wire.Change{Kind: wire.ChangeDeletePrefix, Key: prefix})
}

// checkpoint hands the host what has changed. The host must be waiting for an answer.
func (s *server) checkpoint() error {
	keeper, keeps := s.plugin.(Checkpointer)
	if !keeps {
		return nil
	}
	keeper.Checkpoint(&s.changes)
	for pending := s.changes.list; len(pending) > 0; {
		s.encoder.Begin(wire.KindKeep)
		for ; len(pending) > 0 && len(s.encoder.Bytes()) < wire.ModestMessage; pending = pending[1:] {
			s.encoder.Change(pending[0])
		}
		if _, err := s.links[0].RoundTrip(s.encoder.Bytes()); err != nil {
			return err
		}
	}
	clear(s.changes.list)
	s.changes.list = s.changes.list[:0]
	return nil
}

// restore carries out a KindRestore.
func (s *server) restore(body *wire.Decoder) error {
	more := body.Bool()
	s.records = append(s.records, body.Records()...)
	if err := body.Finish(); err != nil || more {
		return err
	}
	keeper, keeps := s.plugin.(Checkpointer)
	if !keeps {
		return errors.New("the plugin does not implement sdk.Checkpointer")
	}
	records := slices.Clip(s.records)
	s.records = nil
	return keeper.Restore(records)
}
