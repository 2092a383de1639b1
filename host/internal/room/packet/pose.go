package packet

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// The steps in which a Pose counts.
const (
	stepsPerMetre = 1024
	stepsPerUnit  = 16384
	stepsPerSpeed = 64
)

// Parts is a set of the parts of a Pose.
type Parts uint8

// PartCount is how many parts there are.
const PartCount = 6

// The parts.
const (
	PartPosition Parts = 1 << iota
	PartRotation
	PartScale
	PartVelocity
	PartSpin
	PartFlags
	AllParts Parts = 1<<iota - 1
)

type steps [3]int64

// Pose is a node's place in its parent's space and its motion, rounded as they are sent.
type Pose struct {
	position, velocity, spin steps
	rotation                 [4]int64
	scale                    geom.Vec3
	flags                    wire.BodyFlags
	// Jumps counts teleports, modulo JumpCycle. It and Frame go with PartFlags.
	Jumps uint8
	// Frame is the one from whose centre the position is measured, if any.
	Frame table.FrameID
}

// JumpCycle is where a Pose's Jumps begin again.
const JumpCycle = 32

// The flags, the jumps and the frame share one number, which is one byte when there is no frame.
const (
	sentFlags              = wire.BodyGrounded | wire.BodyAsleep
	jumpsShift, frameShift = 2, 7
)

// Round returns a pose as players will see it.
func Round(local *geom.Transform, motion *wire.Motion) Pose {
	turn := local.Rotation
	return Pose{
		position: count(local.Position, stepsPerMetre), velocity: count(motion.Velocity, stepsPerSpeed), spin: count(motion.AngularVelocity, stepsPerSpeed),
		rotation: [4]int64{whole(turn.X * stepsPerUnit), whole(turn.Y * stepsPerUnit), whole(turn.Z * stepsPerUnit), whole(turn.W * stepsPerUnit)},
		scale:    local.Scale, flags: motion.Flags & sentFlags,
	}
}

func whole(number float64) int64 {
	const largest = 1 << 62
	return int64(min(max(math.Round(number), -largest), largest))
}

func count(vector geom.Vec3, perUnit float64) steps {
	return steps{whole(vector.X * perUnit), whole(vector.Y * perUnit), whole(vector.Z * perUnit)}
}

func (s steps) measure(perUnit float64) geom.Vec3 {
	return geom.V(float64(s[0])/perUnit, float64(s[1])/perUnit, float64(s[2])/perUnit)
}

func (p *Pose) turn() geom.Quat {
	parts := &p.rotation
	return geom.Quat{X: float64(parts[0]) / stepsPerUnit, Y: float64(parts[1]) / stepsPerUnit, Z: float64(parts[2]) / stepsPerUnit, W: float64(parts[3]) / stepsPerUnit}
}

// Differs returns the parts in which two poses differ.
func (p *Pose) Differs(other *Pose) (parts Parts) {
	same := [...]bool{
		p.position == other.position, p.rotation == other.rotation, p.scale == other.scale,
		p.velocity == other.velocity, p.spin == other.spin, p.flags == other.flags && p.Jumps == other.Jumps && p.Frame == other.Frame,
	}
	for place, equal := range same {
		if !equal {
			parts |= 1 << place
		}
	}
	return parts
}

// Fill writes some of the pose's parts into a transform and a motion.
func (p *Pose) Fill(parts Parts, local *geom.Transform, motion *wire.Motion) {
	if parts&PartPosition != 0 {
		local.Position = p.position.measure(stepsPerMetre)
	}
	if parts&PartRotation != 0 {
		local.Rotation = p.turn().Normalized()
	}
	if parts&PartScale != 0 {
		local.Scale = p.scale
	}
	if parts&PartVelocity != 0 {
		motion.Velocity = p.velocity.measure(stepsPerSpeed)
	}
	if parts&PartSpin != 0 {
		motion.AngularVelocity = p.spin.measure(stepsPerSpeed)
	}
	if parts&PartFlags != 0 {
		motion.Flags = p.flags
	}
}

// Take copies some parts of another pose.
func (p *Pose) Take(parts Parts, other *Pose) {
	for part := PartPosition; part < AllParts; part <<= 1 {
		copy(p.counts(parts&part), other.counts(parts&part))
	}
	if parts&PartScale != 0 {
		p.scale = other.scale
	}
	if parts&PartFlags != 0 {
		p.flags, p.Jumps, p.Frame = other.flags, other.Jumps, other.Frame
	}
}

// counts returns the whole numbers of a part, or nil if it has none.
func (p *Pose) counts(part Parts) []int64 {
	switch part {
	case PartPosition:
		return p.position[:]
	case PartRotation:
		return p.rotation[:]
	case PartVelocity:
		return p.velocity[:]
	case PartSpin:
		return p.spin[:]
	default:
		return nil
	}
}

func (p *Pose) write(e *wire.Encoder, parts Parts) {
	for part := PartPosition; part < AllParts; part <<= 1 {
		for _, number := range p.counts(parts & part) {
			writeSigned(e, number)
		}
	}
	if parts&PartScale != 0 {
		wire.PutPlain(e, &p.scale)
	}
	if parts&PartFlags != 0 {
		e.Uint(uint64(p.flags) | uint64(p.Jumps%JumpCycle)<<jumpsShift | uint64(p.Frame)<<frameShift)
	}
}

func (p *Pose) read(d *wire.Decoder, parts Parts) {
	for part := PartPosition; part < AllParts; part <<= 1 {
		numbers := p.counts(parts & part)
		for place := range numbers {
			numbers[place] = readSigned(d)
		}
	}
	if parts&PartScale != 0 {
		p.scale = readVector(d)
	}
	if parts&PartFlags != 0 {
		packed := d.Uint()
		p.flags, p.Jumps, p.Frame = wire.BodyFlags(packed)&sentFlags, uint8(packed>>jumpsShift)%JumpCycle, table.FrameID(packed>>frameShift)
		require(d, packed>>frameShift <= wire.MaxFrames)
	}
	require(d, p.position.measure(stepsPerMetre).Sane() && p.velocity.measure(stepsPerSpeed).Sane() && p.spin.measure(stepsPerSpeed).Sane())
	require(d, parts&PartRotation == 0 || isUnit(p.turn()))
}

func isUnit(turn geom.Quat) bool {
	return math.Abs(turn.Dot(turn)-1) < 0.1
}
