package cli

import (
	"fmt"
	"io"
	"time"
)

// progressEvery is how often a long run says how far it has come.
const progressEvery = 5 * time.Second

// progress follows a run of so many frames.
type progress struct {
	to          io.Writer
	frames      int
	began, told time.Time
}

func (p *progress) reached(frame int, now time.Time) {
	if now.Sub(p.told) < progressEvery || frame == p.frames {
		return
	}
	p.told = now
	left := now.Sub(p.began).Seconds() * float64(p.frames-frame) / float64(frame)
	const year = 365 * 24 * time.Hour
	_, _ = fmt.Fprintf(p.to, "frame %d of %d (%d%%), about %v left\n", frame, p.frames, 100*frame/p.frames, time.Duration(min(left, year.Seconds())+0.5)*time.Second)
}
