// Package table is the layout of the world in shared memory: a column for each
// kind of per-node data, a heap of records, and a log of what changed.
//
// The host alone writes it, and only between passes. A child maps it read-only
// and reads it while it is serving a request.
package table

import (
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// The sizes of the table. Untouched pages cost no memory.
const (
	// Slots is the number of rows. Row 0 is the root, whose children are the
	// nodes with no parent.
	Slots = 1 << 20
	// LogSize is how many changes a reader may fall behind before it must rescan.
	LogSize = 1 << 18
	// HeapSize bounds the records of all nodes together.
	HeapSize = 1 << 30
	// Size is the size of the whole segment.
	Size = int(unsafe.Sizeof(Table{}))
)

// Table is the segment. Later releases add columns only at its end, and use
// only spare fields, so that older plugins keep reading it correctly.
type Table struct {
	Header
	Identity [Slots]Identity
	// Local is each node's pose in its parent's space, as of the last tick.
	Local [Slots]geom.Transform
	// Angles is Local's rotation as it was written, for nodes with FlagAngles.
	Angles [Slots]geom.Angles
	Past   [Slots]Past
	// Motion is meaningful for nodes with FlagBody.
	Motion [Slots]wire.Motion
	// Log is a ring: change number n is at n % LogSize.
	Log  [LogSize]LogEntry
	Heap [HeapSize]byte
	// Seats says which of the Frames each row rides.
	Seats  [Slots]Seat
	Frames Frames
}

// Header holds what belongs to the whole world.
type Header struct {
	// LogHead counts every change so far.
	LogHead atomic.Uint64
	// Tick counts the ticks begun so far.
	Tick uint64
	// Blend is how far the present frame lies from the tick before last (0) to the last (1).
	Blend   float64
	Gravity geom.Vec3
	// Camera is the active camera, if there is one.
	Camera value.Node
	// Used is one more than the highest row ever used.
	Used uint32
	// Scene counts the times that the whole scene was replaced.
	Scene uint32
	// Frame counts the frames begun so far.
	Frame uint64
	_     [4096 - 72]byte
}

// Flags are the yes-or-no facts about a node.
type Flags uint32

// The flags of a node.
const (
	// FlagLive marks a row that holds a node.
	FlagLive Flags = 1 << iota
	// FlagEnabled is the node's own switch.
	FlagEnabled
	// FlagActive is set when the node and all its ancestors are enabled.
	FlagActive
	// FlagVisible is cleared to hide the node and its descendants.
	FlagVisible
	// FlagPersistent keeps the node and its descendants when the scene is replaced.
	FlagPersistent
	// FlagBody marks a node with a RigidBody.
	FlagBody
	// FlagAngles says that the Angles column agrees with Local.
	FlagAngles
	// FlagWatched marks a node with a component that some plugin declares or watches.
	FlagWatched
	// FlagListens marks a node whose scripts want to hear of its contacts.
	FlagListens
	// FlagRemote marks, on a player's side of a room, a node that the server moves.
	FlagRemote
)

// Identity says which node a row holds and where it hangs. Links are row
// numbers, with 0 for none.
type Identity struct {
	Generation uint32
	Flags      Flags
	// Order rises with each node created, and so gives scene order.
	Order                        uint64
	Parent                       uint32
	FirstChild, LastChild        uint32
	NextSibling, PreviousSibling uint32
	// RecordOffset and RecordLength locate the node's encoded Record in the heap.
	RecordOffset, RecordLength uint32
	_                          uint32
}

// Past is a node's local pose before a tick moved it. It counts only while
// Tick is the header's.
type Past struct {
	Position geom.Vec3
	Rotation geom.Quat
	Tick     uint64
}

// Of lays the table over a mapped segment.
func Of(memory []byte) (*Table, error) {
	if len(memory) < Size {
		return nil, fmt.Errorf("the world's segment has %d bytes, and this build needs %d", len(memory), Size)
	}
	return (*Table)(unsafe.Pointer(unsafe.SliceData(memory))), nil
}

// Alive reports whether a handle, which may be stale or made up, names a node.
func (t *Table) Alive(node value.Node) bool {
	if node.Index >= t.Used {
		return false
	}
	identity := &t.Identity[node.Index]
	return identity.Generation == node.Generation && identity.Flags&FlagLive != 0
}

// Node returns the handle of the node in a row, or the zero Node if it holds none.
func (t *Table) Node(row uint32) value.Node {
	if identity := &t.Identity[row]; identity.Flags&FlagLive != 0 {
		return value.Node{Index: row, Generation: identity.Generation}
	}
	return value.Node{}
}

// Shown returns a row's local pose for the present frame, between two ticks.
func (t *Table) Shown(row uint32) geom.Transform {
	local := t.Local[row]
	if t.Blend == 1 {
		return local
	}
	if past := &t.Past[row]; past.Tick == t.Tick {
		local.Position = past.Position.Lerp(local.Position, t.Blend)
		if past.Rotation != local.Rotation {
			local.Rotation = past.Rotation.Lerp(local.Rotation, t.Blend)
		}
	}
	return local
}

// World returns a row's pose in world space, as of the last tick.
func (t *Table) World(row uint32) geom.Transform {
	if parent := t.Identity[row].Parent; parent != 0 {
		return t.World(parent).Compose(t.Local[row])
	}
	return t.Local[row]
}

// ShownWorld returns a row's pose in world space for the present frame.
func (t *Table) ShownWorld(row uint32) geom.Transform {
	if parent := t.Identity[row].Parent; parent != 0 {
		return t.ShownWorld(parent).Compose(t.Shown(row))
	}
	return t.Shown(row)
}
