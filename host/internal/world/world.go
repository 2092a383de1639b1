// Package world owns the nodes. It is the one writer of the shared table, and
// logs each change for the children that follow it.
//
// Methods take handles that the caller has found Alive and numbers that it has
// found sane, except those that apply a child's proposals, which check for themselves.
package world

import (
	"errors"
	"os"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Node names one node.
type Node = value.Node

// World is the scene that is being played. It is not safe for concurrent use.
type World struct {
	segment *os.File
	memory  []byte
	table   *table.Table

	rows      []row
	freeRows  []uint32
	count     int
	nextOrder uint64
	heap      heap
	encoder   wire.Encoder
	watched   map[string]bool
	cameras   cameras
	revision  uint64
	roster    uint64
	// nested is ApplyBodies' scratch list.
	nested []nestedBody
	// clearances is by frame, and perches by row.
	clearances []float64
	perches    []perch
	sharing    sharing
	// checksum is nil until one is asked for.
	checksum *checksum
	// history is nil unless one is being kept.
	history *History
}

// row is what the host alone knows about a node.
type row struct {
	record table.Record
	// watchedBelow counts the descendants with FlagWatched, so that moving a
	// node walks only the branches that some plugin cares about.
	watchedBelow uint32
	// solvedTick is the last tick in which the solver reported the node.
	solvedTick uint64
	// carrier is the frame that watchers were last told of.
	carrier table.FrameID
	// linked rises with each node that is put under a parent.
	linked uint64
}

// New returns an empty world.
func New() (*World, error) {
	segment, err := shm.NewSegment("world", table.Size)
	if err != nil {
		return nil, err
	}
	memory, err := shm.Claim(segment)
	if err != nil {
		return nil, errors.Join(err, segment.Close())
	}
	shared, err := table.Of(memory)
	if err != nil {
		return nil, errors.Join(err, segment.Close())
	}
	shared.Used = 1
	shared.Blend = 1
	shared.Identity[0].Flags = table.FlagEnabled | table.FlagActive | table.FlagVisible
	shared.Local[0] = geom.Identity()
	return &World{segment: segment, memory: memory, table: shared, rows: make([]row, 1), watched: map[string]bool{}}, nil
}

// Close releases the shared memory.
func (w *World) Close() {
	shm.Unmap(w.memory)
	_ = w.segment.Close() // A memfd has nothing to flush.
}

// Segment returns the descriptor that children map the world from.
func (w *World) Segment() *os.File {
	return w.segment
}

// Table returns the columns, for reading only.
func (w *World) Table() *table.Table {
	return w.table
}

// Watch names a component whose nodes some plugin follows. Call it before creating any.
func (w *World) Watch(component string) {
	w.watched[component] = true
}

// Alive reports whether a handle, which may be stale or made up, names a node.
func (w *World) Alive(node Node) bool {
	return w.table.Alive(node)
}

// Count returns the number of nodes.
func (w *World) Count() int {
	return w.count
}

// Record returns a node's name, tags, components and scripts, for reading only.
func (w *World) Record(node Node) *table.Record {
	return &w.rows[node.Index].record
}

// Revision rises whenever something happens that a resting plugin must wake for.
func (w *World) Revision() uint64 {
	return w.revision
}

// Roster rises whenever a node with a plugin's component appears, is enabled or has its record changed.
func (w *World) Roster() uint64 {
	return w.roster
}

// SetGravity sets the scene's gravity.
func (w *World) SetGravity(gravity geom.Vec3) {
	w.table.Gravity = gravity
	w.revision++
}

// BeginTick starts the next tick, in which everything is shown where it is.
func (w *World) BeginTick() {
	w.table.Tick++
	w.table.Blend = 1
}

// BeginFrame counts a frame.
func (w *World) BeginFrame() {
	w.table.Frame++
}

// SetBlend says how far the present frame lies between the last two ticks, from 0 to 1.
func (w *World) SetBlend(blend float64) {
	w.table.Blend = blend
}

func (w *World) has(index uint32, flag table.Flags) bool {
	return w.table.Identity[index].Flags&flag != 0
}

func (w *World) setFlag(index uint32, flag table.Flags, on bool) {
	w.keep(index)
	w.table.Identity[index].Flags &^= flag
	if on {
		w.table.Identity[index].Flags |= flag
	}
}

func (w *World) log(index uint32, change table.Change) {
	head := w.table.LogHead.Load()
	w.table.Log[head%table.LogSize] = table.LogEntry{Row: index, Change: change}
	w.table.LogHead.Store(head + 1)
	if w.has(index, table.FlagWatched) {
		w.revision++
		if change&(table.ChangeCreated|table.ChangeRecord|table.ChangeFlags) != 0 {
			w.roster++
		}
	}
}
