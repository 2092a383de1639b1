package mix

import "github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"

// player resamples one voice into the mix.
type player struct {
	Voice

	source source
	wanted bool
	// gain is what the last block ended on.
	gain clip.Frame
	// recent is the last four frames taken, and phase the place between the middle two.
	recent [4]clip.Frame
	phase  float64
	unread []clip.Frame
	// past counts the frames of silence taken since the clip's end.
	past int
}

func newPlayer(voice Voice, clips *library) *player {
	playing := &player{Voice: voice, wanted: true, phase: 3, source: source{library: clips, entry: clips.load(voice.File), seconds: voice.Seconds, loop: voice.Loop}}
	// From its start a clip keeps its attack. From anywhere else it fades in, or it would click.
	if voice.Seconds == 0 {
		playing.gain = voice.Gain
	}
	return playing
}

func (p *player) finished() bool {
	return p.past >= len(p.recent)
}

func (p *player) addTo(block []clip.Frame) {
	if p.finished() || !p.source.ready() {
		return
	}
	var target clip.Frame
	if p.wanted {
		target = p.Gain
	}
	glide := clip.Frame{(target[0] - p.gain[0]) / float32(len(block)), (target[1] - p.gain[1]) / float32(len(block))}
	step := p.Pitch * float64(p.source.entry.info.Rate) / Rate
	for index := range block {
		for ; p.phase >= 1; p.phase-- {
			if !p.take() {
				return
			}
		}
		left, right := p.between(0), p.between(1)
		if p.Mono {
			left = (left + right) / 2
			right = left
		}
		p.gain[0] += glide[0]
		p.gain[1] += glide[1]
		block[index][0] += left * p.gain[0]
		block[index][1] += right * p.gain[1]
		p.phase += step
	}
	p.gain = target
}

// take moves on by one frame of the clip. It reports false if that has yet to be decoded.
func (p *player) take() bool {
	more := true
	if len(p.unread) == 0 {
		p.unread, more = p.source.next()
	}
	var frame clip.Frame
	switch {
	case len(p.unread) > 0:
		frame, p.unread = p.unread[0], p.unread[1:]
	case more:
		return false
	default:
		p.past++
	}
	p.recent = [4]clip.Frame{p.recent[1], p.recent[2], p.recent[3], frame}
	return true
}

// between is a Catmull-Rom spline through one channel of the recent frames.
func (p *player) between(channel int) float32 {
	before, from, to, after := p.recent[0][channel], p.recent[1][channel], p.recent[2][channel], p.recent[3][channel]
	phase := float32(p.phase)
	return from + phase/2*(to-before+phase*(2*before-5*from+4*to-after+phase*(3*(from-to)+after-before)))
}
