package protocol

import (
	"fmt"
	"math"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Share is the part of a group's nodes that one process runs. The zero Share is that of a group with no `workers`.
type Share struct {
	// Worker counts from 0, and is less than Workers.
	Worker, Workers uint32
}

// Apart reports whether the group has `workers`, so that its instances see nothing of each other.
func (s Share) Apart() bool {
	return s.Workers > 0
}

// Holds reports whether the scripts of the node in a row run in this process. Fibonacci hashing
// deals the rows out evenly, even if only every second or third has a script.
func (s Share) Holds(row uint32) bool {
	return uint32(uint64(row*0x9E3779B9)*uint64(s.Workers)>>32) == s.Worker
}

// Turn is an instance's place in the order in which the workers' effects merge. All that
// has one Turn comes from one process, so the order does not depend on how many there are.
type Turn uint64

// scripted is set in the turns of scripts' own effects. The engine's come first, so a flood cannot crowd them out.
const scripted Turn = 1 << 63

// TurnOf returns the turn of a node's script, by the node's place in scene order and the script's on the node.
func TurnOf(order uint64, slot int) Turn {
	return scripted | Turn(order<<16) | Turn(uint16(slot))
}

// Upkeep returns the turn in which the engine speaks for the instance.
func (t Turn) Upkeep() Turn {
	return t &^ scripted
}

// Turns says whose each item of a worker's [Result] is. Each list ascends, and is as long as its namesake.
type Turns struct {
	Poses, Vectors, Commands, Lines []Turn
	// Unsent counts the commands that were left out, as they came after MaxCommands others.
	Unsent uint32
}

func (t *Turns) encode(e *wire.Encoder) {
	for _, list := range [...][]Turn{t.Poses, t.Vectors, t.Commands, t.Lines} {
		wire.PutAligned(e, list)
	}
	e.Uint(uint64(t.Unsent))
}

func (t *Turns) decode(d *wire.Decoder) {
	for _, list := range [...]*[]Turn{&t.Poses, &t.Vectors, &t.Commands, &t.Lines} {
		*list = wire.ViewAligned[Turn](d)
	}
	t.Unsent = d.Uint32()
}

// IsCanonical reports whether Canonical would return the angles as they are.
func IsCanonical(angles *geom.Angles) bool {
	return angles.Yaw > -math.Pi && angles.Yaw <= math.Pi && math.Abs(angles.Pitch) <= math.Pi/2 && angles.Roll > -math.Pi && angles.Roll <= math.Pi
}

// CommandCall calls the host's function Name, which [IsPostponed], with the list in Data.
const CommandCall CommandKind = 57

// IsPostponed reports whether a worker's call of one of the host's functions waits for the merge, and so has no result.
func IsPostponed(function string) bool {
	switch function {
	case "app.quit", "audio.play", "node:emitParticles", "node:clearParticles",
		"node:playAnimation", "node:stopAnimation", "node:pauseAnimation", "node:resumeAnimation",
		"node:setAnimationSpeed", "node:setAnimationLoop", "node:setAnimationTime", "node:setMorph",
		"node:enableAutoAnimation", "node:disableAutoAnimation", "node:updateAutoAnimation", "node:attachToBone", "node:detachFromBone":
		return true
	default:
		return false
	}
}

// OnlyReads reports whether a call of a function that is built into Lua, and that the host carries out, changes nothing that another script sees.
func OnlyReads(call *wire.Call) bool {
	switch call.Function {
	case CallRoom:
		if len(call.Arguments) == 0 {
			return false
		}
		name := call.Arguments[0].Text()
		return strings.HasPrefix(name, "get") || name == "isPrimary" || name == RoomNewcomers
	case "audio.duration", "audio.isPlayingAt", "audio.musicVolume", "audio.sfxVolume", "input.bindings", "input.actions",
		"node:getAnimationTime", "node:getCurrentAnimation", "node:isAnimationPlaying", "node:getAnimations",
		"node:getAnimationDuration", "node:getBones", "node:getMorphs", "node:getBonePose":
		return true
	default:
		return false
	}
}

// The reasons for a [WorkersRefusal].
const (
	BecauseCallsOnlyRead = "make only read-only calls"
	BecauseNoHandles     = "cannot reach each other, except with node:send"
	BecauseNoSharedInput = "share no input contexts and no memory of presses"
	BecauseNoControl     = "cannot be control scripts in a room"
)

// WorkersRefusal says that a group's `workers` rules something out.
func WorkersRefusal(group, because string) error {
	return fmt.Errorf("the script group %s has `workers`, so its scripts %s; move this one to a group without", group, because)
}
