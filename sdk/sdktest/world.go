package sdktest

import (
	"errors"
	"os"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

const bodyComponent = "RigidBody"

// world writes the shared table. It favours being plain over being quick or thrifty.
type world struct {
	*table.Table
	segment *os.File
	memory  []byte
	watched map[string]bool
	// revision rises whenever something happens that a resting plugin must wake for.
	revision uint64
	// roster rises when a node that plugins follow appears or has its record changed.
	roster   uint64
	created  uint64
	heapUsed uint32
	freeRows []uint32
}

func newWorld() (*world, error) {
	segment, err := shm.NewSegment("world", table.Size)
	if err != nil {
		return nil, err
	}
	created := &world{segment: segment, watched: map[string]bool{}, revision: 1}
	if created.memory, err = shm.Claim(segment); err == nil {
		created.Table, err = table.Of(created.memory)
	}
	if err != nil {
		created.close()
		return nil, err
	}
	created.Used, created.Blend, created.Gravity = 1, 1, geom.V(0, -9.81, 0)
	created.Identity[0].Flags = table.FlagEnabled | table.FlagActive | table.FlagVisible
	created.Local[0] = geom.Identity()
	return created, nil
}

func (w *world) close() {
	shm.Unmap(w.memory)
	closeAll(w.segment)
}

func (w *world) has(row uint32, flag table.Flags) bool {
	return w.Identity[row].Flags&flag != 0
}

func (w *world) setFlag(row uint32, flag table.Flags, on bool) {
	w.Identity[row].Flags &^= flag
	if on {
		w.Identity[row].Flags |= flag
	}
}

func (w *world) log(row uint32, change table.Change) {
	if w.has(row, table.FlagWatched) {
		w.revision++
		if change&(table.ChangeCreated|table.ChangeRecord|table.ChangeFlags) != 0 {
			w.roster++
		}
	} else if change&table.ChangeStructure == 0 {
		return
	}
	head := w.LogHead.Load()
	w.Log[head%table.LogSize] = table.LogEntry{Row: row, Change: change}
	w.LogHead.Store(head + 1)
}

// logMove logs a change of pose for a row and what it carries, but for the branches that are spared.
func (w *world) logMove(row uint32, change table.Change, spared map[uint32]bool) {
	if !spared[row] {
		w.log(row, change)
	}
	for child := w.Identity[row].FirstChild; child != 0; child = w.Identity[child].NextSibling {
		if !spared[child] {
			w.logMove(child, change|table.ChangePosition, spared)
		}
	}
}

// create takes the row that was freed last, as the host does, so that a plugin which ignores generations is found out.
func (w *world) create(parent uint32, local geom.Transform, record *table.Record) (sdk.Node, error) {
	row := w.Used
	if last := len(w.freeRows) - 1; last >= 0 {
		row, w.freeRows = w.freeRows[last], w.freeRows[:last]
	} else if w.Used++; w.Used == table.Slots {
		return sdk.Node{}, errors.New("the world is full")
	}
	w.created++
	w.Identity[row] = table.Identity{Generation: w.Identity[row].Generation + 1, Flags: table.FlagLive | table.FlagVisible | table.FlagEnabled, Order: w.created}
	w.setFlag(row, table.FlagActive, w.has(parent, table.FlagActive))
	w.Local[row], w.Motion[row], w.Seats[row] = local, wire.Motion{}, table.Seat{}
	w.hang(row, parent)
	w.seat(row, false)
	return w.Node(row), w.store(row, record, table.ChangeCreated)
}

func (w *world) store(row uint32, record *table.Record, change table.Change) error {
	var encoder wire.Encoder
	record.Encode(&encoder)
	if int(w.heapUsed)+len(encoder.Bytes()) > table.HeapSize {
		return errors.New("the world's records are full")
	}
	identity := &w.Identity[row]
	identity.RecordOffset, identity.RecordLength = w.heapUsed, uint32(copy(w.Heap[w.heapUsed:], encoder.Bytes()))
	w.heapUsed += identity.RecordLength
	_, solid := record.Component(bodyComponent)
	if solid != w.has(row, table.FlagBody) {
		w.Motion[row] = wire.Motion{Up: geom.V(0, 1, 0)}
	}
	w.setFlag(row, table.FlagBody, solid)
	w.revision++
	w.setFlag(row, table.FlagWatched, slices.ContainsFunc(record.Components, func(held table.Component) bool { return w.watched[held.Name] }))
	w.log(row, change)
	return nil
}

func (w *world) destroy(row uint32) {
	for w.Identity[row].LastChild != 0 {
		w.destroy(w.Identity[row].LastChild)
	}
	w.log(row, table.ChangeDestroyed)
	w.unhang(row)
	w.Identity[row].Flags = 0
	w.freeRows = append(w.freeRows, row)
}

func (w *world) hang(row, parent uint32) {
	identity, above := &w.Identity[row], &w.Identity[parent]
	identity.Parent, identity.PreviousSibling, identity.NextSibling = parent, above.LastChild, 0
	if above.LastChild == 0 {
		above.FirstChild = row
	} else {
		w.Identity[above.LastChild].NextSibling = row
	}
	above.LastChild = row
}

func (w *world) unhang(row uint32) {
	identity := &w.Identity[row]
	above := &w.Identity[identity.Parent]
	if identity.PreviousSibling == 0 {
		above.FirstChild = identity.NextSibling
	} else {
		w.Identity[identity.PreviousSibling].NextSibling = identity.NextSibling
	}
	if identity.NextSibling == 0 {
		above.LastChild = identity.PreviousSibling
	} else {
		w.Identity[identity.NextSibling].PreviousSibling = identity.PreviousSibling
	}
}

func (w *world) setParent(row, parent uint32) error {
	for above := parent; above != 0; above = w.Identity[above].Parent {
		if above == row {
			return errors.New("a node cannot be put under itself")
		}
	}
	w.Local[row] = w.World(parent).Relative(w.World(row))
	w.unhang(row)
	w.hang(row, parent)
	w.Seats[row].Frame = w.Seats[row].Leads
	w.seat(row, false)
	w.logBoarding(row)
	w.log(row, table.ChangeParent)
	w.logMove(row, table.ChangePosition|table.ChangeRotation|table.ChangeScale, nil)
	w.refreshActive(row)
	return nil
}

func (w *world) refreshActive(row uint32) {
	active := w.has(row, table.FlagEnabled) && w.has(w.Identity[row].Parent, table.FlagActive)
	if active == w.has(row, table.FlagActive) {
		return
	}
	w.setFlag(row, table.FlagActive, active)
	w.log(row, table.ChangeFlags)
	for child := w.Identity[row].FirstChild; child != 0; child = w.Identity[child].NextSibling {
		w.refreshActive(child)
	}
}

// place and turn take a pose in world space, and log nothing.
func (w *world) place(row uint32, position geom.Vec3) {
	if parent := w.Identity[row].Parent; parent != 0 {
		position = w.World(parent).Unapply(position)
	}
	w.Local[row].Position = position
}

func (w *world) turn(row uint32, rotation geom.Quat) {
	if parent := w.Identity[row].Parent; parent != 0 {
		rotation = w.World(parent).Rotation.Inverse().Mul(rotation)
	}
	w.Local[row].Rotation = rotation
}

func (w *world) depth(row uint32) (depth int) {
	for ; row != 0; row = w.Identity[row].Parent {
		depth++
	}
	return depth
}
