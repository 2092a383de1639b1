package audio

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/mix"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// endSlack is the rounding, in seconds, by which a sum of frames may miss a clip's end.
const endSlack = 1e-9

// sound is one playing of a clip.
type sound struct {
	id    uint64
	voice mix.Voice
	group *project.ScriptGroup
	// owner is the node of the script that played a loop, which ends with it.
	owner world.Node
	// starter is the script that played a loop as it started, in the frame born.
	starter string
	born    uint64

	seconds, length float64
	// paused is the script's doing, and held the paused game's.
	paused, held, stopped, ended bool
	destroys                     bool

	volume, pan, priority float64
	track                 int
	// fade runs from 0 to 1, and changes by fadeRate in a second. Fading to 0 stops the sound.
	fade, fadeRate float64
	loudness       float64

	placed   bool
	position geom.Vec3
	node     world.Node
	reach
}

func (s *sound) running() bool {
	return !s.paused && !s.held && !s.stopped
}

// follow moves the sound with its node. When that has gone, a loop stops and any other sound plays out where it is.
func (s *sound) follow(nodes *world.World) {
	if nodes.Alive(s.node) {
		s.position = nodes.Table().ShownWorld(s.node.Index).Position
	} else if !s.node.IsZero() && s.voice.Loop {
		s.stopped = true
	}
	if !s.owner.IsZero() && !nodes.Alive(s.owner) {
		s.stopped = true
	}
}

func (s *sound) advance(seconds float64) {
	s.voice.Seconds = s.seconds
	s.seconds += seconds * s.voice.Pitch
	if s.voice.Loop {
		s.seconds = math.Mod(s.seconds, s.length)
	} else if s.seconds >= s.length-endSlack {
		s.ended, s.voice.Ending = true, true
	}
	s.fade = min(s.fade+s.fadeRate*seconds, 1)
	s.stopped = s.fadeRate < 0 && s.fade <= 0
}

func (s *sound) fadeIn(seconds float64) {
	if seconds > 0 {
		s.fade, s.fadeRate = 0, 1/max(seconds, endSlack)
	}
}

func (s *sound) fadeOut(seconds float64) {
	s.stopped = s.stopped || seconds == 0 || !s.running()
	s.fadeRate = -1 / max(seconds, endSlack)
}
