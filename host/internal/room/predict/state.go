package predict

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// How far a prediction may be from the server's word and still stand. The two sides round a little
// differently, so tighter costs replays that change nothing. An error that grows is caught when it passes these.
const (
	positionTolerance = 0.002 // m
	speedTolerance    = 0.02  // m/s and rad/s
	turnTolerance     = 0.002 // rad
)

// A node has been teleported if it is farther from where it was predicted than teleportGap, plus what the
// difference in velocity covers in unheardTime, which is about the longest that snapshots go missing.
const (
	teleportGap = 1.5  // m
	unheardTime = 0.25 // s
)

func stateOf(nodes *world.World, node world.Node) packet.State {
	local, motion := &nodes.Table().Local[node.Index], &nodes.Table().Motion[node.Index]
	return packet.State{
		Position: local.Position.Sub(nodes.Anchor(node.Index)), Rotation: local.Rotation,
		Velocity: motion.Velocity, Spin: motion.AngularVelocity, Ground: motion.GroundNormal,
	}
}

// restore puts a node in a state. What a state leaves out is as it was predicted.
func restore(nodes *world.World, node world.Node, state *packet.State, wall geom.Vec3) {
	motion := nodes.Table().Motion[node.Index]
	motion.Velocity, motion.AngularVelocity, motion.GroundNormal, motion.WallNormal = state.Velocity, state.Spin, state.Ground, wall
	if motion.Flags &^= wire.BodyGrounded | wire.BodyAsleep; isGrounded(state) {
		motion.Flags |= wire.BodyGrounded
	}
	nodes.Rewind(node, state.Position.Add(nodes.Anchor(node.Index)), state.Rotation.Normalized(), &motion)
}

func isGrounded(state *packet.State) bool {
	return state.Ground != geom.Vec3{}
}

func agree(a, b *packet.State) bool {
	return a.Position.Distance(b.Position) <= positionTolerance && angleBetween(a.Rotation, b.Rotation) <= turnTolerance &&
		a.Velocity.Distance(b.Velocity) <= speedTolerance && a.Spin.Distance(b.Spin) <= speedTolerance && isGrounded(a) == isGrounded(b)
}

func teleported(predicted, actual *packet.State) bool {
	return predicted.Position.Distance(actual.Position) > teleportGap+unheardTime*predicted.Velocity.Distance(actual.Velocity)
}

func angleBetween(a, b geom.Quat) float64 {
	turn := a.Mul(b.Inverse())
	return 2 * geom.Atan2(geom.V(turn.X, turn.Y, turn.Z).Length(), math.Abs(turn.W))
}
