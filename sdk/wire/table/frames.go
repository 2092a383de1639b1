package table

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// FrameID is a frame's place in [Frames], counted from 1. With 0 it stands for none.
type FrameID uint32

// Frames holds the carried frames.
type Frames struct {
	// Tick is the last in which they were set. Their From counts only while it is the header's.
	Tick  uint64
	Count uint32
	_     uint32
	// List's first entry is always zero.
	List [1 + wire.MaxFrames]wire.Frame
}

// Seat says what carries a row.
type Seat struct {
	// Frame is the one that the row rides of its own. With none, it rides what its parent does.
	Frame FrameID
	// Leads is the frame whose node the row is.
	Leads FrameID
}

// Carrier returns the frame that a row rides.
func (t *Table) Carrier(row uint32) FrameID {
	if t.Frames.Count == 0 {
		return 0
	}
	for row != 0 && t.Seats[row].Frame == 0 {
		row = t.Identity[row].Parent
	}
	return t.Seats[row].Frame
}

// Lag returns how far the last tick took a frame past where it is shown.
func (t *Table) Lag(id FrameID) geom.Vec3 {
	frame := &t.Frames.List[id]
	if t.Blend == 1 || t.Frames.Tick != t.Tick || !frame.Carries() {
		return geom.Vec3{}
	}
	return frame.Center.Sub(frame.From.Lerp(frame.Center, t.Blend))
}

// LocalLag returns the part of a row's local position that comes of its frame's Lag.
func (t *Table) LocalLag(row uint32) geom.Vec3 {
	if t.Blend == 1 || t.Seats[row].Frame == 0 {
		return geom.Vec3{}
	}
	parent := t.Identity[row].Parent
	return t.Inward(parent, t.Lag(t.Seats[row].Frame).Sub(t.Lag(t.Carrier(parent))))
}

// Inward turns a displacement in the world into one in a row's own space.
func (t *Table) Inward(row uint32, shift geom.Vec3) geom.Vec3 {
	if row == 0 || shift == (geom.Vec3{}) {
		return shift
	}
	space := t.World(row)
	space.Position = geom.Vec3{}
	return space.Unapply(shift)
}

// FrameAt returns the frame that a point belongs to, with the frames where they are shown.
func (t *Table) FrameAt(point geom.Vec3) (best FrameID) {
	var nearest float64
	for id := FrameID(1); id <= FrameID(t.Frames.Count); id++ {
		reach, bestReach := t.Frames.List[id].Reach, t.Frames.List[best].Reach
		if best != 0 && reach > bestReach {
			continue
		}
		distance := point.Distance(t.Frames.List[id].Center.Sub(t.Lag(id)))
		if distance < reach && (best == 0 || reach < bestReach || distance < nearest) {
			best, nearest = id, distance
		}
	}
	return best
}
