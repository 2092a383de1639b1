package sdk

import (
	"iter"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Frame is a ball of space that carries what is in it, as a planet's sphere of influence does.
//
// One plugin says where the frames are, with [FieldsStep.SetFrames]. The host then moves their
// riders along with them, awake or asleep, and no [Watcher] hears of it. A rider's
// velocity is measured in its frame. When a tick takes a body into another frame the host
// changes that velocity, so that the one in the world stays the same, and reports [Boarded].
//
// A solver keeps each body at its world position less its frame's Origin, gives it the frame's
// gravity, and lets it meet only those with the same Origin. It adds the Origin back in what it
// reports, and that of [World.ShownFrame] in what it answers to queries.
type Frame = wire.Frame

const (
	// FrameCarries marks a frame that moves its node and its riders.
	FrameCarries = wire.FrameCarries
	// MaxFrames is how many frames a world can have.
	MaxFrames = wire.MaxFrames
	// BodyKeepsFrame is the flag of a [Motion] that keeps a body in its frame wherever
	// it goes, as a solver must until all that is joined to it can cross too.
	BodyKeepsFrame = wire.BodyKeepsFrame
	// Boarded is the [Change] that says that [World.Carrier] may have changed.
	Boarded = table.ChangeFrame
)

// ArrangePhase is a plugin that puts nodes in their places when a scene has
// loaded, before its scripts start. The step takes no time.
type ArrangePhase interface {
	Arrange(step *FieldsStep)
}

// SetFrames replaces all the world's frames, before the step's placements are
// applied. A frame's From is read only when the frame is new: its node is put there, and
// it takes up what lies there. Each node may have one frame.
func (s *FieldsStep) SetFrames(frames []Frame) {
	s.outcome.Frames, s.outcome.SetsFrames = append(s.outcome.Frames[:0], frames...), true
}

// Carrier returns the frame that a node rides, as of the latest tick, or the zero Frame.
func (w *World) Carrier(node Node) Frame {
	if !w.Alive(node) {
		return Frame{}
	}
	return w.table.Frames.List[w.table.Carrier(node.Index)]
}

// ShownFrame returns a node's own frame with its Center where scripts see it, or the zero Frame.
func (w *World) ShownFrame(node Node) Frame {
	if !w.Alive(node) {
		return Frame{}
	}
	return w.shownFrame(w.table.Seats[node.Index].Leads)
}

// FrameAt returns the shown frame that a point belongs to, or the zero Frame.
func (w *World) FrameAt(point geom.Vec3) Frame {
	return w.shownFrame(w.table.FrameAt(point))
}

// ShownFrames yields every frame as it is shown, in the order in which they were set.
func (w *World) ShownFrames() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for id := range table.FrameID(w.table.Frames.Count) {
			if !yield(w.shownFrame(id + 1)) {
				return
			}
		}
	}
}

func (w *World) shownFrame(id table.FrameID) Frame {
	frame := w.table.Frames.List[id]
	frame.Center = frame.Center.Sub(w.table.Lag(id))
	return frame
}
