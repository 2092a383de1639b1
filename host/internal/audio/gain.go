package audio

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// easedShare is the last part of the way from minDistance to maxDistance, over which a sound fades to nothing.
	easedShare = 0.2
	// headRadius, in metres, is the distance within which a sound moves to the centre, so that it cannot jump between ears.
	headRadius = 0.5
	// widestPan leaves a little of a spatial sound in the far ear.
	widestPan = 0.9
)

// track is a set of sounds that are turned up and down together. Every track passes through Master.
type track struct {
	decibels, pan float64
	muted, soloed bool
}

func (t *track) gain() float64 {
	switch {
	case t.muted:
		return 0
	case t.decibels == 0:
		return 1
	default:
		return geom.Pow(10, t.decibels/20)
	}
}

// reach is how a sound that has a place is heard from afar.
type reach struct {
	// fades and pans say whether distance and direction count.
	fades, pans              bool
	falloff                  string
	minDistance, maxDistance float64
}

func (r *reach) gainAt(distance float64) float64 {
	if distance <= r.minDistance {
		return 1
	}
	if distance >= r.maxDistance {
		return 0
	}
	left := (r.maxDistance - distance) / (r.maxDistance - r.minDistance)
	gain := r.minDistance / distance
	switch r.falloff {
	case "linear":
		gain = left
	case "exponential":
		gain *= gain
	}
	return gain * min(left/easedShare, 1)
}

// weigh sets a sound's gain in each ear.
func (s *System) weigh(playing *sound, ears *geom.Transform, soloing bool) {
	master, own := &s.tracks[project.TrackMaster], &s.tracks[playing.track]
	gain, pan := playing.volume*playing.fade*master.gain(), playing.pan+master.pan
	if own != master {
		gain *= own.gain()
		pan += own.pan
	}
	if soloing && !own.soloed && !master.soloed {
		gain = 0
	}
	if playing.track == project.TrackMusic {
		gain *= s.musicVolume
	} else {
		gain *= s.sfxVolume
	}
	playing.voice.Mono = playing.placed && playing.pans
	if playing.placed && playing.fades {
		offset := playing.position.Sub(ears.Position)
		distance := offset.Length()
		gain *= playing.gainAt(distance)
		if playing.pans {
			pan += widestPan * offset.Dot(ears.Rotation.Rotate(geom.V(1, 0, 0))) / max(distance, headRadius)
		}
	}
	playing.loudness = gain
	pan = min(max(pan, -1), 1)
	playing.voice.Gain = clip.Frame{float32(gain * farEar(pan)), float32(gain * farEar(-pan))}
}

// farEar is the gain of the left ear for a pan: full up to the centre, and then a quarter of a cosine.
func farEar(pan float64) float64 {
	return math.Sin((1 - max(pan, 0)) * math.Pi / 2)
}
