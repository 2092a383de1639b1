package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// ownFlags are those that do not follow from anything else.
const ownFlags = table.FlagEnabled | table.FlagVisible | table.FlagPersistent | table.FlagAngles

// Image is a copy of a world. Every handle means in a restored world what it did in
// the original, and the nodes made next get the handles that they would have.
type Image struct {
	Tick    uint64
	Gravity geom.Vec3
	// Made counts the nodes ever created.
	Made uint64
	// Generations has one for each row, and Free lists the empty rows, the next to be used last.
	Generations, Free []uint32
	// Nodes has parents before their children, and siblings in order.
	Nodes  []NodeImage
	Frames []wire.Frame
}

// NodeImage is one node of an Image.
type NodeImage struct {
	Row, Parent uint32
	Order       uint64
	Flags       table.Flags
	Local       geom.Transform
	Angles      geom.Angles
	Motion      wire.Motion
	Seat        table.Seat
	// Solved says that the solver has moved it.
	Solved bool
	Record table.Record
}

// Image copies the world. The copy shares only what never changes.
func (w *World) Image() Image {
	image := Image{
		Tick: w.table.Tick, Gravity: w.table.Gravity, Made: w.nextOrder, Free: append(w.othersEmptyRows(), w.freeRows...), Frames: slices.Clone(w.frames()),
		Generations: make([]uint32, w.table.Used), Nodes: make([]NodeImage, 0, w.count),
	}
	for index := range image.Generations {
		image.Generations[index] = w.table.Identity[index].Generation
	}
	for node := range w.Subtree(Node{}) {
		index := node.Index
		identity := &w.table.Identity[index]
		copied := NodeImage{
			Row: index, Parent: identity.Parent, Order: identity.Order, Flags: identity.Flags & ownFlags,
			Local: w.table.Local[index], Angles: w.table.Angles[index], Seat: w.table.Seats[index],
			Solved: w.rows[index].solvedTick != 0, Record: w.rows[index].record,
		}
		if w.has(index, table.FlagBody) {
			copied.Motion = w.table.Motion[index]
		}
		image.Nodes = append(image.Nodes, copied)
	}
	return image
}

// Check returns an error unless the image is one that a world could have given.
func (i *Image) Check() error {
	rows := len(i.Generations)
	if rows > table.Slots || rows != 1+len(i.Nodes)+len(i.Free) || !i.Gravity.Sane() || len(i.Frames) > wire.MaxFrames {
		return errors.New("its counts or its gravity are out of range")
	}
	// depths holds each row's depth plus one, once it has been seen.
	depths := make([]int, rows)
	depths[0] = 1
	var encoder wire.Encoder
	stored := 0
	for index := range i.Nodes {
		node := &i.Nodes[index]
		if int(max(node.Row, node.Parent)) >= rows || depths[node.Row] != 0 || depths[node.Parent] == 0 || depths[node.Parent] > MaxDepth || i.Generations[node.Row] == 0 {
			return fmt.Errorf("the node %q has no place in the tree", node.Record.Name)
		}
		depths[node.Row] = depths[node.Parent] + 1
		if !node.sane() || int(max(node.Seat.Frame, node.Seat.Leads)) > len(i.Frames) {
			return fmt.Errorf("the node %q has a number that is not finite or is out of range", node.Record.Name)
		}
		encoder.Reset()
		node.Record.Encode(&encoder)
		if stored += 1 << classOf(len(encoder.Bytes())); stored > table.HeapSize {
			return fmt.Errorf("its nodes take more than %d MB", table.HeapSize>>20)
		}
	}
	for _, row := range i.Free {
		if int(row) >= rows || depths[row] != 0 {
			return errors.New("a row is both free and in use")
		}
		depths[row] = 1
	}
	for index := range i.Frames {
		if frame := &i.Frames[index]; int(frame.Node.Index) >= rows || !frame.Sane() {
			return errors.New("a frame has a number that is not finite or is out of range")
		}
		if wire.SharesNode(i.Frames, index) {
			return errors.New("a node has two frames")
		}
	}
	return nil
}

func (n *NodeImage) sane() bool {
	turn := n.Local.Rotation
	unit := math.Abs(turn.X*turn.X+turn.Y*turn.Y+turn.Z*turn.Z+turn.W*turn.W-1) < 0.1
	return n.Local.Sane() && unit && n.Angles.Sane() && n.Motion.Sane()
}

// Restore puts an image, which has passed Check, in place of all that the world holds.
// Every reader of the log then has to rescan.
func (w *World) Restore(image *Image) {
	used := max(int(w.table.Used), len(image.Generations))
	root := table.Identity{Flags: w.table.Identity[0].Flags}
	clear(w.table.Identity[:used])
	clear(w.table.Seats[:used])
	w.table.Identity[0], w.table.Used = root, uint32(used)
	w.rows, w.heap, w.cameras, w.perches = make([]row, used), heap{}, cameras{stale: true}, nil
	// The table never shrinks. Rows that the image lacks are used last and in order, as new ones would be.
	w.freeRows = w.freeRows[:0]
	for index := used - 1; index >= len(image.Generations); index-- {
		w.freeRows = append(w.freeRows, uint32(index))
	}
	w.freeRows = append(w.freeRows, image.Free...)
	w.freeRows = slices.DeleteFunc(w.freeRows, func(index uint32) bool { return !w.sharing.owns(index) })
	for index := 1; index < len(image.Generations); index++ {
		w.table.Identity[index].Generation = image.Generations[index]
	}
	w.count, w.nextOrder = len(image.Nodes), image.Made
	w.table.Tick, w.table.Gravity, w.table.Blend = image.Tick, image.Gravity, 1
	w.table.Frames.Tick, w.table.Frames.Count = image.Tick, uint32(copy(w.table.Frames.List[1:], image.Frames))
	for index := range w.frames() {
		w.frames()[index].From = w.frames()[index].Center
	}
	w.measureClearances()
	for index := range image.Nodes {
		w.restoreNode(&image.Nodes[index])
	}
	w.ElectCamera()
	w.BeginScene()
	w.table.LogHead.Add(table.LogSize + 1)
}

func (w *World) restoreNode(node *NodeImage) {
	index := node.Row
	identity := &w.table.Identity[index]
	identity.Flags, identity.Order = table.FlagLive|node.Flags&ownFlags, node.Order
	w.setFlag(index, table.FlagActive, w.has(index, table.FlagEnabled) && w.has(node.Parent, table.FlagActive))
	w.table.Local[index], w.table.Angles[index], w.table.Seats[index] = node.Local, node.Angles, node.Seat
	w.table.Past[index] = table.Past{Position: node.Local.Position, Rotation: node.Local.Rotation}
	w.link(index, node.Parent)
	stored, _ := w.store(&node.Record) // Check has found room for them all.
	w.adopt(index, &node.Record, stored)
	w.table.Motion[index], w.rows[index].carrier = node.Motion, w.table.Carrier(index)
	if node.Solved {
		w.rows[index].solvedTick = max(w.table.Tick, 1)
	}
}

// Rewatch marks the nodes that have a component which Watch named after they were made.
func (w *World) Rewatch() {
	for node := range w.Subtree(Node{}) {
		record := w.Record(node)
		watched := func(held table.Component) bool { return w.watched[held.Name] }
		if !w.has(node.Index, table.FlagWatched) && slices.ContainsFunc(record.Components, watched) {
			_ = w.SetRecord(node, *record) // It fails only when the heap is full, and the node then stays unwatched.
		}
	}
}
