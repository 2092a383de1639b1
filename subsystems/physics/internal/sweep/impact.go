package sweep

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

const (
	// maxTurnPerPiece, in radians, is the most turning between two poses that are
	// compared. A tip can dip by 1% of its reach between them and not be noticed.
	maxTurnPerPiece = 0.28
	// maxPieces covers two bodies that each make half a turn.
	maxPieces = 24
	// maxPlanes bounds the parting planes tried in one piece, and maxGuesses the
	// search for when one is reached.
	maxPlanes, maxGuesses = 24, 40
)

// Motion is how a shape moved between times 0 and 1: its body's centre in a straight
// line, and the body at a steady rate about that centre.
type Motion struct {
	End         linear.Pose
	Pivot       geom.Vec3 // where the centre ended
	Shift, Turn geom.Vec3
}

// At returns the pose at a time.
func (m *Motion) At(time float64) linear.Pose {
	shift := m.Shift.Scale(time - 1)
	if m.Turn == (geom.Vec3{}) || time == 1 {
		return linear.Pose{Position: m.End.Position.Add(shift), Basis: m.End.Basis}
	}
	back := linear.Rotation(linear.Turn(m.Turn.Scale(time - 1)))
	return linear.Pose{
		Position: m.Pivot.Add(shift).Add(back.Apply(m.End.Position.Sub(m.Pivot))),
		Basis:    back.Mul(&m.End.Basis),
	}
}

// Encounter is the motions of two shapes. Their positions should be taken from
// somewhere near, or the gaps between them are lost to rounding.
type Encounter struct {
	First, Second Motion
}

// At returns the pose of the first shape in the space of the second.
func (e *Encounter) At(time float64) linear.Pose {
	first, second := e.First.At(time), e.Second.At(time)
	return second.Relative(&first)
}

// Pieces returns into how many equal spans of time the encounter must be cut, for
// the motion in each to be nearly straight.
func (e *Encounter) Pieces() int {
	turn := e.First.Turn.Length() + e.Second.Turn.Length()
	return int(min(math.Floor(turn/maxTurnPerPiece)+1, maxPieces))
}

// impact returns the first time between begin and end at which two solids come
// within tolerance. The span should be no longer than one of the Pieces.
//
// The plane that parts them is fixed to the second solid. If the first is still
// clear of it at the end, they do not meet. Otherwise time moves on to when the
// plane is reached, and a new one is found.
func (e *Encounter) impact(a, b *shape.Convex, begin, end, tolerance float64) (time float64, found bool) {
	time = begin
	last := e.At(end)
	for range maxPlanes {
		pose := e.At(time)
		gap := shape.Distance(a, &pose, b)
		if gap.Distance < tolerance {
			break
		}
		atEnd := shape.GapAlong(a, &last, b, gap.Normal)
		if atEnd >= tolerance/2 {
			return 0, false
		}
		time = e.reachPlane(a, b, gap.Normal, sample{time, gap.Distance}, sample{end, atEnd}, tolerance)
	}
	return time, true
}

type sample struct {
	time, gap float64
}

// reachPlane returns a time at which the gap along a normal is half the tolerance,
// or nearly. Secants find it at once if nothing turns, and halving makes sure.
func (e *Encounter) reachPlane(a, b *shape.Convex, normal geom.Vec3, before, after sample, tolerance float64) float64 {
	for guess := range maxGuesses {
		share := 0.5
		if guess%2 == 0 {
			share = (before.gap - tolerance/2) / (before.gap - after.gap)
		}
		next := sample{time: before.time + share*(after.time-before.time)}
		pose := e.At(next.time)
		switch next.gap = shape.GapAlong(a, &pose, b, normal); {
		case next.gap > tolerance*3/4:
			before = next
		case next.gap < tolerance/4:
			after = next
		default:
			return next.time
		}
	}
	return before.time
}
