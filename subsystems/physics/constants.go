package physics

import "math"

// The limits of what a world accepts. Inside them nothing overflows the
// solver's float32 numbers.
const (
	// The mass of a part, in kg.
	MinMass = 1e-6
	MaxMass = 1e12
	// A half extent or a radius, in metres.
	MinSize = 1e-4
	MaxSize = 1e7
	// MaxCoefficient bounds friction and damping.
	MaxCoefficient = 1e6
	// MaxSpeed is the speed, in m/s, at which a body stops gaining more.
	MaxSpeed = 1e6
	// MaxSlopeLimit is 89°, in radians.
	MaxSlopeLimit = 89 * math.Pi / 180
	// MaxThreads bounds Options.Threads.
	MaxThreads = 256
	// The duration of a step, in seconds.
	MinStep = 1e-6
	MaxStep = 10
)

// Tuning. Lengths are in metres, and times in seconds.
const (
	// speculativeDistance is the gap at which contact begins. With less, resting
	// contacts come and go; with more, bodies catch on edges that they would miss.
	speculativeDistance = 0.02
	// maxLookahead is how far along its velocity a body looks for contacts. More
	// finds faster impacts in time, and makes more pairs.
	maxLookahead = 1
	// boundsMargin and boundsLead, in steps of travel, are the room that a moving
	// collider has in the tree. Less means more reinsertion, more means more pairs.
	boundsMargin, boundsLead = 0.05, 3
	// reuseDistance is how far a pair may shift before its manifolds are built
	// again, and reuseShare the same as a share of the thinner shape. Anchors are
	// out by up to this much.
	reuseDistance, reuseShare = 0.004, 0.02
	// deepOverlap is the overlap that wakes a sleeper when something is put on it.
	deepOverlap = 0.03

	// An island sleeps once no point of it has passed sleepSpeed, in m/s, for
	// sleepDelay. Raising the speed freezes slow motion that can be seen.
	sleepSpeed, sleepDelay = 0.05, 0.5
	// sleepInterval is the number of steps between searches for such islands.
	sleepInterval = 4
	// restingAcceleration, in m/s², is the most that counts as forces in balance.
	restingAcceleration = 1e-3

	// maxTurnPerStep, in radians, limits a dynamic body's spin. Past it, the
	// direction of a step's rotation could not be told from its ends.
	maxTurnPerStep = 0.99 * math.Pi
	// maxCarrySpeed, in m/s, is the fastest that a kinematic body travels to a
	// target. It jumps to one that is farther, rather than hurl what it touches.
	maxCarrySpeed = 1000
	// groundCos is the cosine of the usual slope limit, 60°. A surface that overhangs by as much is no wall.
	groundCos = 0.5
	// liftOffSpeed, in m/s, is the slowest that a character leaves the ground. With
	// less, the curve of a small planet would read as a jump.
	liftOffSpeed = 0.25
	// maxSnap is the farthest that a walking character is drawn down to the ground in a step.
	maxSnap = 1
	// headroom is the gap that a character leaves under what keeps it from standing up.
	headroom = 0.01
	// leastTilt, in radians, is the least change of gravity that turns an upright body.
	leastTilt = 1e-6

	// The least work worth handing to another thread.
	bodiesPerBlock, contactsPerBlock, queriesPerBlock = 64, 64, 16
)
