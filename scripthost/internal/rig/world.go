package rig

import (
	"errors"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// World writes a table as the host would. Tests may also write its columns directly.
type World struct {
	Table *table.Table

	free     []uint32
	created  uint64
	heapUsed int
}

// NewWorld returns an empty world, outside Go's heap so that it does not sway the collector.
func NewWorld(test testing.TB) *World {
	test.Helper()
	segment, err := shm.NewSegment("rig", table.Size)
	if err != nil {
		test.Fatal(err)
	}
	memory, err := shm.Claim(segment)
	if err = errors.Join(err, segment.Close()); err != nil {
		test.Fatal(err)
	}
	test.Cleanup(func() { shm.Unmap(memory) })
	world, err := table.Of(memory)
	if err != nil {
		test.Fatal(err)
	}
	world.Used = 1
	world.Blend = 1
	return &World{Table: world}
}

// Add makes a node at the origin, with the scripts at those paths. It reuses the last row freed.
func (w *World) Add(name string, paths ...string) value.Node {
	row := w.Table.Used
	if last := len(w.free) - 1; last >= 0 {
		row = w.free[last]
		w.free = slices.Delete(w.free, last, last+1)
	} else {
		w.Table.Used++
	}
	w.created++
	w.Table.Identity[row] = table.Identity{
		Generation: w.Table.Identity[row].Generation + 1,
		Flags:      table.FlagLive | table.FlagEnabled | table.FlagActive | table.FlagVisible,
		Order:      w.created,
	}
	w.Table.Local[row] = geom.Identity()
	node := w.Table.Node(row)
	w.Note(node, table.ChangeCreated)
	record := table.Record{Name: name}
	for _, path := range paths {
		record.Scripts = append(record.Scripts, table.Script{Path: path})
	}
	w.SetRecord(node, &record)
	return node
}

// SetRecord replaces a node's name, tags, components and scripts.
func (w *World) SetRecord(node value.Node, record *table.Record) {
	var encoder wire.Encoder
	record.Encode(&encoder)
	length := copy(w.Table.Heap[w.heapUsed:], encoder.Bytes())
	w.Table.Identity[node.Index].RecordOffset = uint32(w.heapUsed)
	w.Table.Identity[node.Index].RecordLength = uint32(length)
	w.heapUsed += length
	w.Note(node, table.ChangeRecord)
}

// SetParams gives a node's first script its params.
func (w *World) SetParams(node value.Node, params ...value.Entry) {
	record := w.Table.Record(node.Index)
	record.Scripts[0].Params = value.Table(params...)
	w.SetRecord(node, &record)
}

// SetFlag sets or clears flags of one node.
func (w *World) SetFlag(node value.Node, flag table.Flags, on bool) {
	w.Table.Identity[node.Index].Flags &^= flag
	if on {
		w.Table.Identity[node.Index].Flags |= flag
	}
	w.Note(node, table.ChangeFlags)
}

// Remove destroys one node.
func (w *World) Remove(node value.Node) {
	w.Table.Identity[node.Index].Flags = 0
	w.free = append(w.free, node.Index)
	w.Note(node, table.ChangeDestroyed)
}

// Note adds to the change log.
func (w *World) Note(node value.Node, change table.Change) {
	w.Table.Log[w.Table.LogHead.Load()%table.LogSize] = table.LogEntry{Row: node.Index, Change: change}
	w.Table.LogHead.Add(1)
}

func (w *World) apply(result *protocol.Result) {
	for index := range result.Poses {
		write := &result.Poses[index]
		row := write.Node.Index
		if write.Parts&protocol.PartPosition != 0 {
			w.Table.Local[row].Position = write.Position
		}
		if write.Parts&protocol.PartAngles != 0 {
			w.Table.Local[row].Rotation = write.Angles.Quat()
			w.Table.Angles[row] = write.Angles.Canonical()
			w.Table.Identity[row].Flags |= table.FlagAngles
		}
	}
	for _, write := range result.Vectors {
		motion := &w.Table.Motion[write.Node.Index]
		switch write.Property {
		case protocol.PropertyScale:
			w.Table.Local[write.Node.Index].Scale = write.Vector
		case protocol.PropertyVelocity:
			motion.Velocity = write.Vector
		case protocol.PropertyAngularVelocity:
			motion.AngularVelocity = write.Vector
		case protocol.PropertyAsleep:
			motion.Flags &^= wire.BodyAsleep
			if write.Vector.X != 0 {
				motion.Flags |= wire.BodyAsleep
			}
		}
	}
}
