package action

import (
	"maps"
	"slices"
	"time"
)

// A log forgets its oldest records past either limit, but never the newest.
const (
	MaxRecords = 256
	maxRows    = 250_000
)

// Log holds the recent records.
type Log struct {
	// OnPublish, if set, is given each record.
	OnPublish func(*Record)

	began    time.Time
	history  []*Record
	rows     int
	latest   map[Kind]*Record
	outcomes map[Outcome]int
	sequence uint64
}

// Observation is all that a log knows.
type Observation struct {
	// Last has the newest record of each kind, even if History has forgotten it.
	Last    map[Kind]*Record `json:"last"`
	History []*Record        `json:"history"`
	// Counts covers every record that was ever published.
	Counts map[Outcome]int `json:"counts"`
}

// NewLog returns an empty log.
func NewLog() *Log {
	return &Log{began: time.Now(), latest: map[Kind]*Record{}, outcomes: map[Outcome]int{}}
}

// Finish fills in a record's counts, outcome and times, for an action that began at a moment. It does not keep it.
func (l *Log) Finish(record *Record, began time.Time) *Record {
	record.tally()
	record.AtMs = time.Since(l.began).Seconds() * 1000
	record.DurationMs = time.Since(began).Seconds() * 1000
	return record
}

// Publish finishes a record, numbers it and keeps it.
func (l *Log) Publish(record *Record, began time.Time) *Record {
	l.sequence++
	l.Finish(record, began).Seq = l.sequence
	l.latest[record.Action] = record
	l.outcomes[record.Outcome]++
	l.history = append(l.history, record)
	l.rows += len(record.Entities)
	for len(l.history) > MaxRecords || l.rows > maxRows && len(l.history) > 1 {
		l.rows -= len(l.history[0].Entities)
		l.history = slices.Delete(l.history, 0, 1)
	}
	if l.OnPublish != nil {
		l.OnPublish(record)
	}
	return record
}

// Last returns the newest record of a kind, or of any for "". It is nil if there has been none.
func (l *Log) Last(kind Kind) *Record {
	if kind == "" && len(l.history) > 0 {
		return l.history[len(l.history)-1]
	}
	return l.latest[kind]
}

// History returns the records that are kept, oldest first.
func (l *Log) History() []*Record {
	return slices.Clone(l.history)
}

// Observe returns the whole log.
func (l *Log) Observe() Observation {
	return Observation{Last: maps.Clone(l.latest), History: l.History(), Counts: maps.Clone(l.outcomes)}
}
