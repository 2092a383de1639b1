// Package board keeps the items that plugins have published. They belong to the
// host, so the ground stays under a body and on the screen while its plugin restarts.
package board

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

const (
	// maxBytes is how much one slot may have published at a time.
	maxBytes = 1 << 30
	// maxNewsBytes is how much subscribers may have yet to hear from one slot. News holds on to items that
	// have been replaced since, so maxBytes does not bound it.
	maxNewsBytes = 2 * maxBytes
	// entryBytes stands for an entry's overhead, so that tiny items count too.
	entryBytes = 256
)

// Entry is one published item. It never changes: publishing its key again makes
// another, so a reader can keep what it derives under the entry's address.
type Entry struct {
	Slot, Key string
	Item      item.Item

	// data is kept only for items that are passed on.
	data  []byte
	bytes int
	// place is the entry's index in its list.
	place int
	// orphan is set when the process that published it is gone.
	orphan bool
	// resumable marks an orphan whose publisher's successor carries on from the same state.
	resumable bool
}

type name struct {
	slot, key string
}

// Board holds the items of all slots. The zero Board is empty.
type Board struct {
	entries       map[name]*Entry
	drawn, shared []*Entry
	bytes         map[string]int
	news          []wire.Notice
	newsBytes     map[string]int
	revision      uint64
}

// Drawn returns what the renderer is to draw, in an order that is the same on
// every run. It is valid until the board changes.
func (b *Board) Drawn() []*Entry {
	return b.drawn
}

// Revision changes whenever Drawn does.
func (b *Board) Revision() uint64 {
	return b.revision
}

// Find returns what a slot publishes under a key, or nil.
func (b *Board) Find(slot, key string) *Entry {
	return b.entries[name{slot, key}]
}

// Post checks and applies a plugin's notices. An error is the plugin's fault.
func (b *Board) Post(slot string, notices []wire.Notice) error {
	if b.entries == nil {
		b.entries, b.bytes, b.newsBytes = map[name]*Entry{}, map[string]int{}, map[string]int{}
	}
	for _, notice := range notices {
		err := b.post(slot, notice)
		if err == nil && b.newsBytes[slot] > maxNewsBytes {
			err = fmt.Errorf("that takes what it has published for other plugins in one request past the limit of %d MB", maxNewsBytes>>20)
		}
		if err != nil {
			return fmt.Errorf("it published %s: %w", value.String(notice.Key), err)
		}
	}
	return nil
}

func (b *Board) post(slot string, notice wire.Notice) error {
	earlier := b.Find(slot, notice.Key)
	if len(notice.Data) == 0 {
		b.withdraw(earlier)
		return nil
	}
	if len(notice.Data) > wire.MaxItemBytes {
		return fmt.Errorf("it is past the limit of %d MB for an item", wire.MaxItemBytes>>20)
	}
	if earlier != nil && earlier.resumable && bytes.Equal(earlier.data, notice.Data) {
		// Subscribers need not hear, so nothing that sleeps on the ground wakes.
		earlier.orphan, earlier.resumable = false, false
		return nil
	}
	published, err := item.Decode(notice.Data)
	if errors.Is(err, item.ErrUnknown) {
		return errors.New("that kind of item needs a later release of Bulkhead")
	}
	if err != nil {
		return err
	}
	entry := &Entry{Slot: slot, Key: notice.Key, Item: published, bytes: weigh(notice)}
	if earlier != nil && item.Drawn(earlier.Item) != item.Drawn(published) {
		b.withdraw(earlier)
	} else {
		b.remove(earlier)
	}
	if !item.Drawn(published) {
		entry.data = notice.Data
	}
	b.add(entry)
	if b.bytes[slot] > maxBytes {
		b.withdraw(entry)
		return fmt.Errorf("that takes its items past the limit of %d MB", maxBytes>>20)
	}
	return nil
}

func (b *Board) list(entry *Entry) *[]*Entry {
	if item.Drawn(entry.Item) {
		b.revision++
		return &b.drawn
	}
	return &b.shared
}

func (b *Board) add(entry *Entry) {
	list := b.list(entry)
	entry.place = len(*list)
	*list = append(*list, entry)
	b.entries[name{entry.Slot, entry.Key}] = entry
	b.bytes[entry.Slot] += entry.bytes
	if entry.data != nil {
		b.announce(entry.notice())
	}
}

func (b *Board) remove(entry *Entry) {
	if entry == nil {
		return
	}
	list := b.list(entry)
	last := len(*list) - 1
	(*list)[entry.place] = (*list)[last]
	(*list)[entry.place].place = entry.place
	*list = slices.Delete(*list, last, last+1)
	delete(b.entries, name{entry.Slot, entry.Key})
	b.bytes[entry.Slot] -= entry.bytes
}

func (b *Board) withdraw(entry *Entry) {
	b.remove(entry)
	if entry != nil && entry.data != nil {
		b.announce(wire.Notice{Slot: entry.Slot, Key: entry.Key})
	}
}

func (b *Board) announce(notice wire.Notice) {
	b.news = append(b.news, notice)
	b.newsBytes[notice.Slot] += weigh(notice)
}

func weigh(notice wire.Notice) int {
	return entryBytes + len(notice.Key) + len(notice.Data)
}

func (e *Entry) notice() wire.Notice {
	return wire.Notice{Slot: e.Slot, Key: e.Key, Data: e.data}
}

// TakeNews returns what subscribers have yet to hear.
func (b *Board) TakeNews() []wire.Notice {
	news := b.news
	b.news = nil
	clear(b.newsBytes)
	return news
}

// Everything returns what a new subscriber must hear.
func (b *Board) Everything() []wire.Notice {
	notices := make([]wire.Notice, len(b.shared))
	for index, entry := range b.shared {
		notices[index] = entry.notice()
	}
	return notices
}

// Orphan marks a slot's items as those of a process that is gone. If the next resumes
// its state, an item that it publishes again unchanged is no news.
func (b *Board) Orphan(slot string, resumed bool) {
	for _, entry := range slices.Concat(b.drawn, b.shared) {
		if entry.Slot == slot {
			entry.orphan, entry.resumable = true, resumed && (entry.resumable || !entry.orphan)
		}
	}
}

// Reset readies the board for new processes in every slot. It tells nobody.
func (b *Board) Reset(keepDrawn bool) {
	for _, entry := range slices.Concat(b.drawn, b.shared) {
		if !keepDrawn || !item.Drawn(entry.Item) {
			b.remove(entry)
		}
	}
	b.TakeNews()
}

// DropOrphans withdraws the orphans of a slot that are drawn, or those that are not.
func (b *Board) DropOrphans(slot string, drawn bool) {
	list := b.shared
	if drawn {
		list = b.drawn
	}
	for _, entry := range slices.Clone(list) {
		if entry.orphan && entry.Slot == slot {
			b.withdraw(entry)
		}
	}
}
