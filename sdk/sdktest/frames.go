package sdktest

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Frames returns the frames as the last tick left them.
func (g *Game) Frames() []sdk.Frame {
	return slices.Clone(g.world.Frames.List[1 : 1+g.world.Frames.Count])
}

// setFrames moves the frames and their riders over the present tick.
func (w *world) setFrames(frames []sdk.Frame) {
	alike := func(a, b sdk.Frame) bool { return a.Node == b.Node && a.Reach == b.Reach && a.Flags == b.Flags }
	if !slices.EqualFunc(w.Frames.List[1:1+w.Frames.Count], frames, alike) {
		w.replaceFrames(frames)
	}
	w.Frames.Tick = w.Tick
	for index, frame := range frames {
		held := &w.Frames.List[1+index]
		if frame.Mu != held.Mu || frame.Radius != held.Radius {
			w.revision++
		}
		frame.From = held.Center
		*held = frame
	}
	for row := w.Identity[0].FirstChild; row != 0; row = w.Identity[row].NextSibling {
		w.carry(row, geom.Vec3{})
		w.seat(row, true)
	}
}

// replaceFrames installs other frames, each where the tick found it, and seats every node afresh.
func (w *world) replaceFrames(frames []sdk.Frame) {
	former := slices.Clone(w.Frames.List[:1+w.Frames.Count])
	for index, frame := range frames {
		frame.Center = frame.From
		if led := w.Seats[frame.Node.Index].Leads; led != 0 {
			frame.Center = former[led].Center
		}
		if w.Frames.List[1+index] = frame; frame.Carries() {
			w.place(frame.Node.Index, frame.Center)
			w.logMove(frame.Node.Index, table.ChangePosition, nil)
		}
	}
	w.Frames.Count = uint32(len(frames))
	clear(w.Seats[:w.Used])
	for index, frame := range frames {
		w.Seats[frame.Node.Index] = table.Seat{Frame: table.FrameID(1 + index), Leads: table.FrameID(1 + index)}
	}
	for row := w.Identity[0].FirstChild; row != 0; row = w.Identity[row].NextSibling {
		w.seat(row, false)
		w.logBoarding(row)
	}
}

// carry shifts a branch with its frames. Its parent has already taken it some of the way.
func (w *world) carry(row uint32, done geom.Vec3) {
	if seat := w.Seats[row]; seat.Frame != 0 {
		var shift geom.Vec3
		if frame := &w.Frames.List[seat.Frame]; frame.Carries() {
			shift = frame.Center.Sub(frame.From)
		}
		w.place(row, w.World(row).Position.Add(shift.Sub(done)))
		done = shift
	}
	for child := w.Identity[row].FirstChild; child != 0; child = w.Identity[child].NextSibling {
		w.carry(child, done)
	}
}

// seat has a node at the top ride the frame that it lies in. A body that has travelled there keeps its velocity in the world.
func (w *world) seat(row uint32, travelled bool) {
	seat, motion := &w.Seats[row], &w.Motion[row]
	if seat.Leads != 0 || w.Identity[row].Parent != 0 || travelled && (!w.has(row, table.FlagBody) || motion.Flags&sdk.BodyKeepsFrame != 0) {
		return
	}
	from := seat.Frame
	if seat.Frame = w.FrameAt(w.Local[row].Position); seat.Frame == from {
		return
	}
	w.logBoarding(row)
	if travelled {
		motion.Velocity = motion.Velocity.Add(w.Frames.List[from].Velocity.Sub(w.Frames.List[seat.Frame].Velocity))
		w.log(row, table.ChangeVelocity)
	}
}

func (w *world) logBoarding(row uint32) {
	w.log(row, table.ChangeFrame)
	for child := w.Identity[row].FirstChild; child != 0; child = w.Identity[child].NextSibling {
		w.logBoarding(child)
	}
}
