// Package journal holds the requests that have changed a plugin since its last
// checkpoint, so that its successor can be given them again.
package journal

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// A journal that reaches either of these is full, and calls for a checkpoint.
const (
	MaxEntries = 4096
	MaxBytes   = 4 << 20
)

// Entry is one request that a plugin carried out.
type Entry struct {
	// Function is empty for the end of a script.
	Function string
	Tick     uint64
	// Message is the request as it was sent.
	Message []byte
	// Results are what it returned, such as the ids that it gave out.
	Results []value.Value
}

// Journal is a list of entries, oldest first. The zero Journal is empty.
type Journal struct {
	entries []Entry
	// messages backs every entry's, so that steady traffic allocates nothing.
	messages []byte
	// resultBytes is what the entries' results took on the wire.
	resultBytes int
}

// Add copies an entry's message and keeps its results, which took answerBytes to send.
func (j *Journal) Add(entry Entry, answerBytes int) {
	start := len(j.messages)
	j.messages = append(j.messages, entry.Message...)
	entry.Message = j.messages[start:]
	j.entries = append(j.entries, entry)
	j.resultBytes += answerBytes
}

// Entries returns the entries. They are valid until the journal changes.
func (j *Journal) Entries() []Entry {
	return j.entries
}

// Empty reports whether there is no entry.
func (j *Journal) Empty() bool {
	return len(j.entries) == 0
}

// Full reports whether the journal has reached a limit.
func (j *Journal) Full() bool {
	return len(j.entries) >= MaxEntries || len(j.messages)+j.resultBytes >= MaxBytes
}

// Drop removes one entry.
func (j *Journal) Drop(index int) {
	j.entries = slices.Delete(j.entries, index, index+1)
}

// Clear removes every entry.
func (j *Journal) Clear() {
	clear(j.entries)
	j.entries, j.messages, j.resultBytes = j.entries[:0], j.messages[:0], 0
	if cap(j.messages) > 2*MaxBytes {
		j.messages = nil
	}
}
