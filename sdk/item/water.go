package item

import (
	"errors"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Water is a sea or a pool. Its methods are the one definition of where the
// surface lies, for the eye as for whatever floats. Their points are in the
// node's frame, and their time is in ticks, so waves move with nothing
// republished: it is the world's tick for a pose as of the latest tick, and
// that less one, plus the frame's blend, for a pose as it is shown.
type Water struct {
	Node value.Node
	// Radius is positive for a sea, which is a ball about the node, and zero for a pool.
	Radius float64
	// HalfExtents is a pool's box about the node. The top face is its surface.
	HalfExtents geom.Vec3
	// Tint is the water's colour, in the terms of a Mesh's color.
	Tint Point
	// Visibility is how many metres an eye sees under the surface.
	Visibility float64
	// Frozen water is flat, and has no underwater look.
	Frozen bool
	Waves  Waves
}

// Waves describes the swell on a [Water]. The zero value is a flat calm.
type Waves struct {
	// Height is the most that there can be from a trough to a crest, in metres.
	Height float64
	// Length is the longest swell's, from crest to crest.
	Length float64
	// Heading is the yaw towards which the longest swell runs.
	Heading float64
	// TickSeconds is how far the waves' clock goes on in a tick.
	TickSeconds float64
}

// SwellCount is how many swells add up to the waves.
const SwellCount = 4

// Swell is one train of waves at one moment. At an offset from the origin that it
// was made for, it raises the surface by Amplitude × sin(Vector · offset + Phase).
type Swell struct {
	Amplitude float64
	// Vector points the way it runs, and is 2π over its wavelength long.
	Vector geom.Vec3
	// Phase is within ±π, and falls by Frequency radians each second of the waves' clock.
	Phase, Frequency float64
}

// Swells is all the waves of a [Water] at one moment.
type Swells [SwellCount]Swell

// spectrum has lengths in no simple ratio, so that no pattern shows. On a sea the
// swells also climb, so that no place on it lies square to all of them.
var spectrum = [SwellCount]struct{ share, length, turn, climb, phase float64 }{
	{0.44, 1, 0, 0, 0},
	{0.28, 0.61, 0.7, 0.6, 1.7},
	{0.17, 0.37, -0.9, -0.8, 4.1},
	{0.11, 0.23, 2.1, 0.3, 2.6},
}

// swellGravity sets a swell's pace from its length, as deep water does on Earth.
const swellGravity = 9.81

// IsSea reports whether the water is a sea and not a pool.
func (w *Water) IsSea() bool {
	return w.Radius > 0
}

// Wavy reports whether the surface moves.
func (w *Water) Wavy() bool {
	return w.Waves.Height > 0 && !w.Frozen
}

// Swells returns the waves at a time, as measured from an origin. With an
// origin near the eye, a shader can sum them in single precision.
func (w *Water) Swells(origin geom.Vec3, ticks float64) Swells {
	var swells Swells
	if !w.Wavy() {
		return swells
	}
	for index, train := range spectrum {
		sin, cos := geom.Sincos(w.Waves.Heading + train.turn)
		direction := geom.V(-sin, 0, -cos)
		if w.IsSea() {
			direction = geom.V(-sin, train.climb, -cos).Normalized()
		}
		number := 2 * math.Pi / (w.Waves.Length * train.length)
		swell := Swell{Amplitude: w.Waves.Height / 2 * train.share, Vector: direction.Scale(number), Frequency: math.Sqrt(swellGravity * number)}
		swell.Phase = geom.WrapAngle(swell.Vector.Dot(origin) + train.phase - swell.Frequency*ticks*w.Waves.TickSeconds)
		swells[index] = swell
	}
	return swells
}

// Rise returns how far the waves lift a point of the calm surface along its up,
// and the gradient of that. The point is given as an offset from the swells' origin.
func (s *Swells) Rise(offset geom.Vec3) (rise float64, gradient geom.Vec3) {
	for index := range s {
		if swell := &s[index]; swell.Amplitude > 0 {
			sin, cos := geom.Sincos(swell.Vector.Dot(offset) + swell.Phase)
			rise += swell.Amplitude * sin
			gradient = gradient.Add(swell.Vector.Scale(swell.Amplitude * cos))
		}
	}
	return rise, gradient
}

// Calm returns the point of the calm surface that lies over or under a point, and the way up there.
func (w *Water) Calm(point geom.Vec3) (surface, up geom.Vec3) {
	up = geom.V(0, 1, 0)
	if !w.IsSea() {
		return geom.V(point.X, w.HalfExtents.Y, point.Z), up
	}
	if distance := point.Length(); distance > 0 {
		up = point.Scale(1 / distance)
	}
	return up.Scale(w.Radius), up
}

// Depth returns how far a point lies under the surface, frozen or not, and
// whether it is in the water at all. The swells must have the zero origin.
func (w *Water) Depth(point geom.Vec3, swells *Swells) (depth float64, inside bool) {
	half := w.HalfExtents
	if !w.IsSea() && (math.Abs(point.X) > half.X || math.Abs(point.Z) > half.Z || point.Y < -half.Y) {
		return 0, false
	}
	surface, up := w.Calm(point)
	rise, _ := swells.Rise(surface)
	depth = surface.Sub(point).Dot(up) + rise
	return max(depth, 0), depth > 0
}

// Volume returns the water's size in m³. Where two overlap, the smaller is the one that counts.
func (w *Water) Volume() float64 {
	if w.IsSea() {
		return 4 * math.Pi / 3 * w.Radius * w.Radius * w.Radius
	}
	return 8 * w.HalfExtents.X * w.HalfExtents.Y * w.HalfExtents.Z
}

func (w *Water) kind() kind {
	return kindWater
}

func (w *Water) encode(e *wire.Encoder) {
	wire.PutPlain(e, &w.Node)
	e.Float(w.Radius)
	wire.PutPlain(e, &w.HalfExtents)
	wire.PutPlain(e, &w.Tint)
	e.Float(w.Visibility)
	e.Bool(w.Frozen)
	wire.PutPlain(e, &w.Waves)
}

func (w *Water) decode(d *wire.Decoder) {
	wire.GetPlain(d, &w.Node)
	w.Radius = d.Float()
	wire.GetPlain(d, &w.HalfExtents)
	wire.GetPlain(d, &w.Tint)
	w.Visibility = d.Float()
	w.Frozen = d.Bool()
	wire.GetPlain(d, &w.Waves)
}

func (w *Water) check() error {
	// A shorter swell would run its phase out of the range of a number.
	const shortestSwell = 1e-3
	half, waves := w.HalfExtents, w.Waves
	pool := w.Radius == 0 && min(half.X, half.Y, half.Z) > 0
	if !half.Sane() || !pool && !positive(w.Radius) {
		return errors.New("water needs a positive radius, or no radius and positive half extents")
	}
	if !w.Tint.Vec3().Sane() || !positive(w.Visibility) {
		return errors.New("water needs a finite tint and a positive visibility")
	}
	finite := geom.V(waves.Height, waves.Length, waves.Heading).Sane() && geom.Sane(waves.TickSeconds)
	if !finite || waves.Height < 0 || waves.Height > 0 && waves.Length < shortestSwell {
		return errors.New("waves need finite numbers, a height that is not negative and a length of at least a millimetre")
	}
	return nil
}
