package journal_test

import (
	"bytes"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/journal"
)

func TestAJournalFillsByCountOrByBytesAndKeepsItsOwnCopies(t *testing.T) {
	for size, want := range map[int]int{1: journal.MaxEntries, 1 << 20: journal.MaxBytes >> 20} {
		var kept journal.Journal
		message := make([]byte, size)
		for ; !kept.Full(); message[0]++ {
			kept.Add(journal.Entry{Message: message}, 0)
		}
		kept.Drop(0)
		if len(kept.Entries()) != want-1 {
			t.Fatalf("it took %d entries of %d bytes, want %d", len(kept.Entries())+1, size, want)
		}
		for index, entry := range kept.Entries() {
			if message[0] = byte(index + 1); !bytes.Equal(entry.Message, message) {
				t.Fatalf("entry %d has changed", index)
			}
		}
		if kept.Clear(); !kept.Empty() || kept.Full() {
			t.Error("it is not empty after Clear")
		}
	}
}
