package wire

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// MaxFrames is how many frames a world can have.
const MaxFrames = 1024

// FrameFlags are the yes-or-no facts about a [Frame].
type FrameFlags uint64

// FrameCarries marks a frame that moves its node, and all that rides it. One
// without the flag only pulls, and its riders share the world's own coordinates.
const FrameCarries FrameFlags = 1

// Frame is a ball of space that travels without turning, such as a planet's sphere of influence.
type Frame struct {
	Node value.Node
	// Center is where the tick leaves it, and From where the tick found it, in world space.
	Center, From geom.Vec3
	// Velocity is what must be added to a rider's to give that in the world.
	Velocity geom.Vec3
	// Reach is its radius. A point belongs to the smallest frame that holds it, and among equals to the nearest.
	Reach float64
	// Mu and Radius give its riders' gravity: Mu/r² toward the centre, and Mu·r/Radius³ within Radius.
	Mu, Radius float64
	Flags      FrameFlags
}

// Carries reports whether the frame has [FrameCarries].
func (f *Frame) Carries() bool {
	return f.Flags&FrameCarries != 0
}

// Origin returns the point from which a solver measures the frame's riders, so that they lie still while it moves.
func (f *Frame) Origin() geom.Vec3 {
	if !f.Carries() {
		return geom.Vec3{}
	}
	return f.Center
}

// Sane reports whether every number is sane, and no size is negative.
func (f *Frame) Sane() bool {
	sizes := geom.V(f.Reach, f.Mu, f.Radius)
	return f.Center.Sane() && f.From.Sane() && f.Velocity.Sane() && sizes.Sane() && sizes == sizes.Abs()
}

// SharesNode reports whether the frame at an index has the same row of the world as another in the list.
func SharesNode(frames []Frame, index int) bool {
	same := func(other Frame) bool { return other.Node.Index == frames[index].Node.Index }
	return slices.ContainsFunc(frames[:index], same) || slices.ContainsFunc(frames[index+1:], same)
}
