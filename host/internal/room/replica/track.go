package replica

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// mostSamples is more than the view is ever behind. It bounds a track while the player's side does not tick.
const mostSamples = 32

// track is what the server has said of one node.
type track struct {
	node    world.Node
	flags   table.Flags
	record  *table.Record
	placing uint32
	// presented says that the node is this side's own, and predicted that this side moves it for now.
	presented, predicted bool

	// serial is that of the snapshot with the latest move.
	serial uint64
	// shown is as of the view, and ahead has those after it, in order.
	shown  sample
	ahead  []sample
	listed bool
}

type sample struct {
	world.Sighting
	tick  float64
	jumps uint8
}

func (s *sample) take(parts packet.Parts, pose *packet.Pose) {
	pose.Fill(parts, &s.Local, &s.Motion)
	if parts&packet.PartFlags != 0 {
		s.jumps, s.Frame = pose.Jumps, pose.Frame
	}
}

// leadsTo reports whether the node travels from one sample to another, and does not appear there.
func (s *sample) leadsTo(next *sample) bool {
	return s.jumps == next.jumps && s.Frame == next.Frame
}

// begin starts the track at a new place. The node waits there until the view has reached the tick.
func (t *track) begin(place *packet.Place, tick uint64) {
	t.placing, t.serial, t.ahead = place.Placing, 0, t.ahead[:0]
	t.shown = sample{Sighting: world.Sighting{Local: place.Local}, tick: float64(tick)}
	t.shown.Local.Rotation = place.Local.Rotation.Normalized()
	t.shown.take(packet.PartVelocity|packet.PartSpin|packet.PartFlags, &place.Pose)
}

// add takes a move unless a later one has come. That had all of this one's parts, since the server had no word of this one.
func (t *track) add(move *packet.Move, serial, tick uint64) {
	if serial <= t.serial {
		return
	}
	next := t.shown
	if last := len(t.ahead) - 1; last >= 0 {
		next = t.ahead[last]
	}
	next.take(move.Parts, &move.Pose)
	next.tick, t.serial = max(next.tick, float64(tick)), serial
	if len(t.ahead) == mostSamples {
		t.ahead = slices.Delete(t.ahead, 0, 1)
	}
	t.ahead = append(t.ahead, next)
}

// advance takes shown from one view to the next, and reports whether it travelled there. It heads for
// the next sample from wherever it is, so a late or lost one changes its speed and never its place.
func (t *track) advance(from, to float64) (glides bool) {
	t.shown.tick, glides = max(t.shown.tick, from), true
	for len(t.ahead) > 0 && t.ahead[0].tick <= to {
		glides = glides && t.shown.leadsTo(&t.ahead[0])
		t.shown = t.ahead[0]
		t.ahead = slices.Delete(t.ahead, 0, 1)
	}
	if len(t.ahead) == 0 || to <= t.shown.tick || !t.shown.leadsTo(&t.ahead[0]) {
		return glides
	}
	shown, next := &t.shown, &t.ahead[0]
	share := (to - shown.tick) / (next.tick - shown.tick)
	shown.tick = to
	if shown.Local.Position != next.Local.Position {
		shown.Local.Position = shown.Local.Position.Lerp(next.Local.Position, share)
	}
	if shown.Local.Rotation != next.Local.Rotation {
		shown.Local.Rotation = shown.Local.Rotation.Lerp(next.Local.Rotation, share)
	}
	if shown.Local.Scale != next.Local.Scale {
		shown.Local.Scale = shown.Local.Scale.Lerp(next.Local.Scale, share)
	}
	shown.Motion.Velocity = shown.Motion.Velocity.Lerp(next.Motion.Velocity, share)
	shown.Motion.AngularVelocity = shown.Motion.AngularVelocity.Lerp(next.Motion.AngularVelocity, share)
	return glides
}
