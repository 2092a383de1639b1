package world

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// A frame's node that is this many metres from its centre, and this share of the
// centre's distance, has been moved by someone and not by rounding.
const displacedBy, displacedShare = 1e-6, 1e-14

func (w *World) frames() []wire.Frame {
	return w.table.Frames.List[1 : 1+w.table.Frames.Count]
}

func (w *World) checkFrames(frames []wire.Frame) error {
	if len(frames) > wire.MaxFrames {
		return fmt.Errorf("it sent %d frames; the most is %d", len(frames), wire.MaxFrames)
	}
	for index := range frames {
		node := frames[index].Node
		if err := w.checkProposal("a frame", node, frames[index].Sane()); err != nil {
			return err
		}
		// Of two frames for one node at least one is not where the node's is now, so a steady list needs no search.
		if int(w.table.Seats[node.Index].Leads) != 1+index && wire.SharesNode(frames, index) {
			return fmt.Errorf("it sent two frames for %q; a node may have one", w.Record(node).Name)
		}
	}
	return nil
}

// SetFrames moves the frames, and their riders with them, over the present tick. They must have passed Check.
func (w *World) SetFrames(frames []wire.Frame) {
	alike := func(a, b wire.Frame) bool { return a.Node == b.Node && a.Reach == b.Reach && a.Flags == b.Flags }
	if !slices.EqualFunc(w.frames(), frames, alike) {
		w.replaceFrames(frames)
	}
	if len(frames) == 0 {
		return
	}
	w.recallLeaders()
	w.table.Frames.Tick = w.table.Tick
	moving := false
	for index, frame := range frames {
		held := &w.frames()[index]
		if frame.Mu != held.Mu || frame.Radius != held.Radius || !frame.Carries() && frame.Center != held.Center {
			w.revision++
		}
		frame.From = held.Center
		*held, moving = frame, moving || frame.From != frame.Center
	}
	w.measureClearances()
	if moving {
		w.carry()
	}
}

// replaceFrames installs other frames, each where the tick found it, and seats every node afresh.
func (w *World) replaceFrames(frames []wire.Frame) {
	former := slices.Clone(w.table.Frames.List[:1+w.table.Frames.Count])
	rode := make([]table.FrameID, w.table.Used)
	for index := range rode {
		rode[index] = w.table.Carrier(uint32(index))
	}
	fresh := make([]bool, 1+len(frames))
	for index, frame := range frames {
		led := w.table.Seats[frame.Node.Index].Leads
		if frame.Center, fresh[1+index] = former[led].Center, led == 0; led == 0 {
			frame.Center = frame.From
		}
		frame.From = frame.Center
		w.table.Frames.List[1+index] = frame
	}
	w.table.Frames.Count = uint32(len(frames))
	clear(w.table.Seats[:w.table.Used])
	for index, frame := range frames {
		w.table.Seats[frame.Node.Index] = table.Seat{Frame: table.FrameID(1 + index), Leads: table.FrameID(1 + index)}
	}
	w.recallLeaders()
	for node := range w.Subtree(Node{}) {
		w.takeSeat(node.Index, w.table.World(node.Index).Position)
		if !w.has(node.Index, table.FlagWatched) {
			continue
		}
		was, now := &former[rode[node.Index]], w.table.Carrier(node.Index)
		w.rows[node.Index].carrier = now
		w.log(node.Index, table.ChangeFrame)
		// What lies where a frame appears was put there to ride it.
		if carrier := &w.table.Frames.List[now]; !fresh[now] && carrier.Node != was.Node {
			w.boost(node.Index, was.Velocity.Sub(carrier.Velocity))
		}
	}
}

// recallLeaders puts the node of each carrying frame at its centre, if it is not there.
func (w *World) recallLeaders() {
	for _, frame := range w.frames() {
		index := frame.Node.Index
		if !frame.Carries() || w.table.World(index).Position.Distance(frame.Center) <= displacedBy+displacedShare*frame.Center.Length() {
			continue
		}
		if local := w.table.World(w.table.Identity[index].Parent).Unapply(frame.Center); local.Sane() {
			w.jump(index, local)
		}
	}
}

// measureClearances finds how near each frame's centre a point must be to belong to it for certain.
func (w *World) measureClearances() {
	frames := w.frames()
	w.clearances = append(w.clearances[:0], 0)
	for index := range frames {
		own := &frames[index]
		clearance := own.Reach
		for place := 0; place < len(frames) && clearance > 0; place++ {
			if other := &frames[place]; place != index && other.Reach > 0 && other.Reach <= own.Reach {
				clearance = min(clearance, own.Center.Distance(other.Center)-other.Reach)
			}
		}
		w.clearances = append(w.clearances, max(clearance, 0))
	}
}

// A perch is where a node at the top lies in its frame, for as long as it is still
// at the place that it was last carried to. Summing shifts would let it creep.
type perch struct {
	offset, carriedTo geom.Vec3
	frame             table.FrameID
}

// carry shifts each rider as far as its frame went.
func (w *World) carry() {
	if missing := int(w.table.Used) - len(w.perches); missing > 0 {
		w.perches = append(w.perches, make([]perch, missing)...)
	}
	for index, seat := range w.table.Seats[:w.table.Used] {
		if seat.Frame != 0 {
			w.carryRow(uint32(index), seat.Frame)
		}
	}
}

// HandOver ends a tick. It gives each body that has left its frame, or that another has come upon, to the one that it is now in.
func (w *World) HandOver() {
	if w.table.Frames.Count == 0 {
		return
	}
	for index, seat := range w.table.Seats[:w.table.Used] {
		if row := uint32(index); seat.Leads == 0 && w.has(row, table.FlagBody) {
			w.cross(row)
		}
	}
}

func (w *World) carryRow(index uint32, id table.FrameID) {
	frame, position := &w.table.Frames.List[id], w.table.Local[index].Position
	if parent := w.table.Identity[index].Parent; parent != 0 {
		position = position.Add(w.table.Inward(parent, w.shift(id).Sub(w.shift(w.table.Carrier(parent)))))
	} else if frame.Carries() {
		held := &w.perches[index]
		if held.carriedTo != position || held.frame != id {
			held.offset, held.frame = position.Sub(frame.From), id
		}
		position = frame.Center.Add(held.offset)
		held.carriedTo = position
	}
	if position != w.table.Local[index].Position && position.Sane() {
		w.keepPast(index)
		w.table.Local[index].Position = position
	}
}

// shift returns how far a frame took its riders in the tick in which the frames were last set.
func (w *World) shift(id table.FrameID) geom.Vec3 {
	if frame := &w.table.Frames.List[id]; frame.Carries() {
		return frame.Center.Sub(frame.From)
	}
	return geom.Vec3{}
}
