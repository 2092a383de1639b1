package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// firstLocalOrder puts the nodes that a player makes after all the server's in scene order.
const firstLocalOrder = 1 << 40

// sharing is a world's part in a room. The zero value is solo play.
type sharing struct {
	// local is how many of the first rows are for each player's own nodes, and mirrors says that this world is a player's.
	local   uint32
	mirrors bool
	links   uint64
	// stirred lists the rows that may have moved, which listed has by row. Only a server's world keeps them.
	stirred []uint32
	listed  []bool
}

// owns reports whether this side may put its own nodes in a row.
func (s *sharing) owns(index uint32) bool {
	return s.mirrors == (index <= s.local)
}

// Reserve makes an empty world a server's. It leaves its first rows to the players, and notes what moves.
func (w *World) Reserve(local uint32) {
	w.sharing.local, w.sharing.listed = local, make([]bool, table.Slots)
	w.growTo(local)
}

// Unreserve undoes Reserve. The rows come back into use at the next Restore.
func (w *World) Unreserve() {
	w.sharing = sharing{links: w.sharing.links}
}

// Mirror makes an empty world a player's. Create uses only its first rows, and [World.Admit] the rest.
func (w *World) Mirror(local uint32) {
	w.sharing.local, w.sharing.mirrors, w.nextOrder = local, true, firstLocalOrder
	w.growTo(local)
	for index := local; index > 0; index-- {
		w.freeRows = append(w.freeRows, index)
	}
}

func (w *World) growTo(index uint32) {
	if index >= w.table.Used {
		w.rows = append(w.rows, make([]row, index+1-w.table.Used)...)
		w.table.Used = index + 1
	}
}

func (w *World) othersEmptyRows() (empty []uint32) {
	for index := uint32(1); index < w.table.Used && w.sharing.local > 0; index++ {
		if !w.sharing.owns(index) && !w.has(index, table.FlagLive) {
			empty = append(empty, index)
		}
	}
	return empty
}

// Accepts returns an error if this world's part in a room keeps it from restoring an image.
func (w *World) Accepts(image *Image) error {
	if w.sharing.mirrors {
		return errors.New("in a room only the server can load a world")
	}
	if slices.ContainsFunc(image.Nodes, func(node NodeImage) bool { return !w.sharing.owns(node.Row) }) {
		return errors.New("the world was saved in solo play, and a room loads only those that a room has saved")
	}
	return nil
}

func (w *World) stir(index uint32) {
	if w.checksum != nil {
		w.checksum.stir(index)
	}
	if s := &w.sharing; s.listed != nil && !s.listed[index] {
		s.listed[index], s.stirred = true, append(s.stirred, index)
	}
}

// TakeStirred returns the rows of a server's world whose local pose or motion may have changed since the last
// call, other than by being carried. They may be empty by now. The slice is valid until the world changes.
func (w *World) TakeStirred() []uint32 {
	taken := w.sharing.stirred
	for _, index := range taken {
		w.sharing.listed[index] = false
	}
	w.sharing.stirred = taken[:0]
	return taken
}

// Rank returns a node's depth, and a number that is higher for one put under its parent later.
func (w *World) Rank(node Node) (depth int, linked uint64) {
	return w.depth(node.Index), w.rows[node.Index].linked
}

// Anchor returns the part of a row's local position that comes of where its frame is.
// The rest stays the same while the row is only carried.
func (w *World) Anchor(index uint32) geom.Vec3 {
	own, parent := w.table.Seats[index].Frame, w.table.Identity[index].Parent
	if own == 0 {
		return geom.Vec3{}
	}
	return w.table.Inward(parent, w.centre(own).Sub(w.centre(w.table.Carrier(parent))))
}

func (w *World) centre(id table.FrameID) geom.Vec3 {
	if frame := &w.table.Frames.List[id]; frame.Carries() {
		return frame.Center
	}
	return geom.Vec3{}
}

// Admit adds one of the server's nodes to a player's world, under the server's handle.
func (w *World) Admit(node Node, order uint64, blueprint *Blueprint) error {
	if w.sharing.owns(node.Index) || node.Index >= table.Slots || w.has(node.Index, table.FlagLive) {
		return fmt.Errorf("row %d is not free for it", node.Index)
	}
	stored, err := w.makeRoom(blueprint)
	if err == nil {
		w.growTo(node.Index)
		w.fill(node, order, blueprint, stored)
	}
	return err
}

// SetRemote says whether the server alone moves a node of a player's world.
func (w *World) SetRemote(node Node, remote bool) {
	if w.has(node.Index, table.FlagRemote) != remote {
		w.setFlag(node.Index, table.FlagRemote, remote)
		w.log(node.Index, table.ChangeRecord|table.ChangeFlags)
	}
}

// Sighting is where the server has a node, and how it moves.
type Sighting struct {
	// Local is in the parent's space, less the Anchor that it has in Frame.
	Local  geom.Transform
	Frame  table.FrameID
	Motion wire.Motion
}

// Show takes a node of a player's world to a sighting: over the present tick if it glides, and otherwise at once.
func (w *World) Show(node Node, seen *Sighting, glides bool) {
	index := node.Index
	if seat := &w.table.Seats[index]; seat.Leads == 0 && uint32(seen.Frame) <= w.table.Frames.Count && seat.Frame != seen.Frame {
		seat.Frame = seen.Frame
		w.seatBelow(index)
	}
	local, to := &w.table.Local[index], seen.Local
	if to.Position = to.Position.Add(w.Anchor(index)); !to.Sane() {
		return
	}
	w.keepPast(index)
	own, below := differences(local, &to)
	if own&table.ChangeRotation != 0 {
		w.setFlag(index, table.FlagAngles, false)
	}
	if *local = to; !glides {
		w.table.Past[index].Position, w.table.Past[index].Rotation = to.Position, to.Rotation
	}
	if own != 0 {
		w.logMove(index, own, below)
	}
	motion := &w.table.Motion[index]
	motion.Velocity, motion.AngularVelocity, motion.Flags = seen.Motion.Velocity, seen.Motion.AngularVelocity, seen.Motion.Flags
	if motion.GroundNormal = (geom.Vec3{}); motion.Flags&wire.BodyGrounded != 0 {
		motion.GroundNormal = motion.Up
	}
}

func differences(from, to *geom.Transform) (own, below table.Change) {
	if from.Position != to.Position {
		own, below = own|table.ChangePosition, below|belowPosition
	}
	if from.Rotation != to.Rotation {
		own, below = own|table.ChangeRotation, below|belowRotation
	}
	if from.Scale != to.Scale {
		own, below = own|table.ChangeScale, below|belowScale
	}
	return own, below
}

// Stance is a node's pose in the world.
type Stance struct {
	Node Node
	Pose geom.Transform
}

// Pretend runs a function while some nodes stand elsewhere. No watcher hears of it, and the function must not change the world.
func (w *World) Pretend(stances []Stance, work func()) {
	blend := w.table.Blend
	defer func() { w.table.Blend = blend }()
	w.table.Blend = 1
	for _, stance := range stances {
		if !w.Alive(stance.Node) {
			continue
		}
		index, pose := stance.Node.Index, stance.Pose
		if parent := w.table.Identity[index].Parent; parent != 0 {
			pose = w.table.World(parent).Relative(pose)
		}
		if actual := w.table.Local[index]; pose.Sane() {
			defer func() { w.table.Local[index] = actual }()
			w.table.Local[index] = pose
		}
	}
	work()
}

// SetScene gives a player's world the server's count of scenes.
func (w *World) SetScene(count uint32) {
	if w.table.Scene != count {
		w.table.Scene = count
		w.revision++
	}
}

// SkipTo brings a player's count of ticks forward to the server's.
func (w *World) SkipTo(tick uint64) {
	w.table.Tick = max(w.table.Tick, tick)
}
