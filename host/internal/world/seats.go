package world

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// choosesSeat reports whether a row rides the frame that it lies in, and not its parent's.
// A node at the top does, and so does one that a plugin follows. But what hangs under a
// body goes with that body, and what is fixed to a frame's node goes with that node.
func (w *World) choosesSeat(index uint32) bool {
	above := w.table.Identity[index].Parent
	if above != 0 && !w.has(index, table.FlagWatched) {
		return false
	}
	for ; above != 0; above = w.table.Identity[above].Parent {
		if w.table.Seats[above].Leads != 0 {
			return w.rows[index].solvedTick != 0
		}
		if w.has(above, table.FlagBody) {
			return false
		}
	}
	return true
}

// takeSeat seats one row that lies at a point among the frames as they are shown.
func (w *World) takeSeat(index uint32, point geom.Vec3) {
	seat := &w.table.Seats[index]
	w.stir(index)
	if seat.Frame = seat.Leads; seat.Leads == 0 && w.choosesSeat(index) {
		seat.Frame = w.table.FrameAt(point)
	}
}

// seatShown seats a node whose position has just been given in the world as it is shown,
// between two ticks. The node is brought forward to where its frame has got to.
func (w *World) seatShown(index uint32) {
	if w.table.Frames.Count == 0 {
		return
	}
	parent := w.table.Identity[index].Parent
	w.takeSeat(index, w.table.World(index).Position.Sub(w.table.Lag(w.table.Carrier(parent))))
	local := &w.table.Local[index]
	if lag := w.table.LocalLag(index); lag != (geom.Vec3{}) && local.Position.Add(lag).Sane() {
		w.keepPast(index)
		local.Position = local.Position.Add(lag)
		w.table.Past[index].Position = local.Position.Sub(lag.Scale(1 / (1 - w.table.Blend)))
	}
	w.seatBelow(index)
}

// reseat is for a node that has been put somewhere as of the last tick. It keeps its velocity, in whichever frame that is.
func (w *World) reseat(index uint32) {
	if w.table.Frames.Count != 0 {
		w.takeSeat(index, w.table.World(index).Position.Sub(w.table.Lag(w.table.Carrier(index))))
		w.seatBelow(index)
	}
}

func (w *World) seatBelow(index uint32) {
	w.noteCarrier(index)
	if w.rows[index].watchedBelow == 0 {
		return
	}
	for child := w.table.Identity[index].FirstChild; child != 0; child = w.table.Identity[child].NextSibling {
		w.reseat(child)
	}
}

func (w *World) noteCarrier(index uint32) {
	if carrier := w.table.Carrier(index); w.has(index, table.FlagWatched) && carrier != w.rows[index].carrier {
		w.rows[index].carrier = carrier
		w.log(index, table.ChangeFrame)
	}
}

// cross hands a body that has travelled out of its frame to the one that it is now in.
func (w *World) cross(index uint32) {
	from, position := w.table.Carrier(index), w.table.World(index).Position
	if clearance := w.clearances[from]; position.Sub(w.table.Frames.List[from].Center).LengthSquared() < clearance*clearance {
		return
	}
	if w.rows[index].solvedTick == 0 || w.has(index, table.FlagRemote) || w.table.Motion[index].Flags&wire.BodyKeepsFrame != 0 || !w.choosesSeat(index) {
		return
	}
	w.takeSeat(index, position)
	if to := w.table.Carrier(index); to != from {
		w.boostBranch(index, w.table.Frames.List[from].Velocity.Sub(w.table.Frames.List[to].Velocity))
	}
}

func (w *World) boostBranch(index uint32, gain geom.Vec3) {
	w.noteCarrier(index)
	w.boost(index, gain)
	for child := w.table.Identity[index].FirstChild; child != 0; child = w.table.Identity[child].NextSibling {
		if w.table.Seats[child].Frame == 0 {
			w.boostBranch(child, gain)
		}
	}
}

// boost adds to the velocity of a body that the solver moves.
func (w *World) boost(index uint32, gain geom.Vec3) {
	if velocity := w.table.Motion[index].Velocity.Add(gain); w.rows[index].solvedTick != 0 && gain != (geom.Vec3{}) && velocity.Sane() {
		w.SetVelocity(w.table.Node(index), velocity)
	}
}
