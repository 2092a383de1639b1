// Package logbook is the one log of a game: the host's own lines, the scripts'
// and the plugins'. It writes them through zerolog and keeps a bounded record
// for the report.
package logbook

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
)

// What the record holds for each level, so that chatter cannot push errors out.
// Later lines are still written and counted.
const (
	maxRows  = 20_000
	maxBytes = 8 << 20
)

// Entry is one message. Its text may come from a script or a child, and is never trusted.
type Entry struct {
	Level   zerolog.Level `json:"level"`
	Message string        `json:"message"`
	// Script and Line say where in Lua it came from, if it did.
	Script string `json:"script,omitempty"`
	Line   int    `json:"line,omitempty"`
	// Process is the slot or the script group that it is about, if any.
	Process string `json:"process,omitempty"`
	Trace   string `json:"trace,omitempty"`
	// Side says whose it is where several games share a log, as in "client 2".
	Side string `json:"side,omitempty"`
}

// Row is a message with how often it came.
type Row struct {
	Entry
	// Frame is the frame in which it first came.
	Frame uint64 `json:"frame"`
	Count int    `json:"count"`
}

// Summary is the record so far.
type Summary struct {
	Errors   int   `json:"errors"`
	Warnings int   `json:"warnings"`
	Log      []Row `json:"log"`
}

type usage struct {
	rows, bytes, omitted int
}

// Book is safe for concurrent use.
type Book struct {
	*pages

	frame atomic.Uint64
	// side is guarded by the pages' mutex.
	side string
}

// pages are what a book shares with its branches.
type pages struct {
	logger zerolog.Logger

	mutex   sync.Mutex
	summary Summary
	places  map[Entry]int
	used    map[zerolog.Level]usage
	tail    *Tail
}

// New returns a book that writes the lines from a level up to a console.
func New(console io.Writer, level zerolog.Level, color bool) *Book {
	writer := zerolog.ConsoleWriter{Out: console, NoColor: !color, TimeFormat: time.TimeOnly}
	return &Book{pages: &pages{
		logger: zerolog.New(writer).Level(level).With().Timestamp().Logger(),
		places: map[Entry]int{},
		used:   map[zerolog.Level]usage{},
	}}
}

// Branch returns a book that writes to the same log, with a side and a frame number of its own.
func (b *Book) Branch(side string) *Book {
	return &Book{pages: b.pages, side: side}
}

// SetSide sets the side that later entries carry.
func (b *Book) SetSide(side string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.side = side
}

// SetFrame sets the frame number that later entries carry.
func (b *Book) SetFrame(frame uint64) {
	b.frame.Store(frame)
}

// Add logs an entry. A warning or an error that keeps coming is written only
// at its 1st, 10th, 100th time and so on, since one that is raised every frame
// would bury everything else.
func (b *Book) Add(entry Entry) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	entry.Side = b.side
	switch {
	case entry.Level >= zerolog.ErrorLevel:
		b.summary.Errors++
	case entry.Level == zerolog.WarnLevel:
		b.summary.Warnings++
	}
	b.tail.add(entry, b.frame.Load())
	count := b.record(entry)
	if entry.Level < zerolog.WarnLevel {
		b.write(entry, 1)
	} else if strings.TrimRight(strconv.Itoa(count), "0") == "1" {
		b.write(entry, count)
	}
}

// Logf adds a line of the host's own.
func (b *Book) Logf(level zerolog.Level, format string, arguments ...any) {
	b.Add(Entry{Level: level, Message: fmt.Sprintf(format, arguments...)})
}

// record returns how many times the entry has now come.
func (b *Book) record(entry Entry) int {
	key := entry
	key.Trace = ""
	if place, found := b.places[key]; found {
		b.summary.Log[place].Count++
		return b.summary.Log[place].Count
	}
	used := b.used[entry.Level]
	if used.rows < maxRows && used.bytes < maxBytes {
		used.rows++
		used.bytes += len(entry.Message) + len(entry.Trace)
		b.places[key] = len(b.summary.Log)
		b.summary.Log = append(b.summary.Log, Row{Entry: entry, Frame: b.frame.Load(), Count: 1})
	} else {
		used.omitted++
	}
	b.used[entry.Level] = used
	return 1
}

func (b *Book) write(entry Entry, count int) {
	event := b.logger.WithLevel(entry.Level)
	if !event.Enabled() {
		return
	}
	text := entry.Message
	switch {
	case entry.Script != "":
		text = entry.Source() + ": " + text
	case entry.Process != "":
		text = "[" + entry.Process + "] " + text
	}
	if entry.Side != "" {
		text = "(" + entry.Side + ") " + text
	}
	if count > 1 {
		event.Int("times", count)
	} else if entry.Trace != "" {
		text += "\n" + entry.Trace
	}
	event.Msg(Printable(text))
}

// Summary returns a copy of the record, ending with a row for each level that outgrew it.
func (b *Book) Summary() Summary {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	summary := b.summary
	summary.Log = append([]Row{}, summary.Log...)
	for level := zerolog.TraceLevel; level <= zerolog.FatalLevel; level++ {
		if omitted := b.used[level].omitted; omitted > 0 {
			message := fmt.Sprintf("%d more lines at this level are left out of the report", omitted)
			summary.Log = append(summary.Log, Row{Entry: Entry{Level: level, Message: message}, Frame: b.frame.Load(), Count: 1})
		}
	}
	return summary
}
