package mix

import (
	"errors"
	"io"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
)

// A stream decodes up to chunksAhead chunks of chunkFrames ahead of what is heard: over a second at 48 kHz.
const (
	chunkFrames = 4096
	chunksAhead = 16
)

// source gives a voice its frames, from memory or from a stream.
type source struct {
	library *library
	entry   *entry
	seconds float64
	loop    bool
	// begun says that the entry has loaded, and given that its frames have been handed over once.
	begun, given bool
	chunks       chan []clip.Frame
	stop         chan struct{}
}

func (s *source) ready() bool {
	if !s.begun && s.entry.isLoaded() {
		s.begun = true
		if s.entry.streamed {
			s.chunks, s.stop = make(chan []clip.Frame, chunksAhead), make(chan struct{})
			go func() {
				defer close(s.chunks)
				s.library.report(s.entry, s.stream())
			}()
		}
	}
	return s.begun
}

func (s *source) firstFrame() int64 {
	return int64(s.seconds * float64(s.entry.info.Rate))
}

// next returns the frames that follow, if any are decoded, and whether there may be more.
func (s *source) next() (frames []clip.Frame, more bool) {
	if s.chunks != nil {
		select {
		case frames, more = <-s.chunks:
			return frames, more
		default:
			return nil, true
		}
	}
	frames = s.entry.frames
	switch {
	case !s.given:
		s.given = true
		return frames[min(s.firstFrame(), int64(len(frames))):], true
	case s.loop:
		return frames, len(frames) > 0
	default:
		return nil, false
	}
}

func (s *source) stream() error {
	decoder, _, err := s.library.open(s.entry.file.Path)
	if err != nil {
		return err
	}
	defer decoder.Close()
	if first := s.firstFrame(); first > 0 {
		err = decoder.MoveTo(first)
	}
	for rewound := false; err == nil; {
		chunk := make([]clip.Frame, chunkFrames)
		var count int
		count, err = fill(decoder, chunk)
		if count > 0 {
			rewound = false
			select {
			case s.chunks <- chunk[:count]:
			case <-s.stop:
				return nil
			}
		}
		if errors.Is(err, io.EOF) && s.loop && !rewound {
			rewound, err = true, decoder.MoveTo(0)
		}
	}
	return err
}

func fill(decoder clip.Decoder, into []clip.Frame) (filled int, err error) {
	for filled < len(into) && err == nil {
		var count int
		count, err = decoder.Read(into[filled:])
		filled += count
	}
	return filled, err
}

func (s *source) close() {
	if s.stop != nil {
		close(s.stop)
	}
}
