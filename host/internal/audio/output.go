package audio

import (
	"bufio"
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/mix"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

// Program is the binary that plays sounds. Libraries in a folder `lib` beside it come before the system's.
const Program = "bulkhead-speaker"

const (
	// maxStarts is how often the speaker is started before the game is left silent.
	maxStarts = 4
	// provenCues is how many cues, a minute's at 60 frames a second, a speaker takes before earlier losses are forgotten.
	provenCues = 3600
	// stuckTime is how long a speaker may take no cue, while cuesAhead are waiting, before it is killed.
	stuckTime = 2 * time.Second
	// cuesAhead is how many cues may wait for a speaker that is slow. Later ones are dropped.
	cuesAhead = 64
	// closingTime is how long a speaker has to end before it is killed.
	closingTime = 500 * time.Millisecond
)

// Output is where cues go.
type Output interface {
	// Send never waits, and does not keep the cue. It reports whether the cue was taken.
	Send(cue *mix.Cue) bool
	// Loading reports whether a file that a cue asked for is still being decoded.
	Loading() bool
	Close()
}

// speaker is an Output that starts [Program] at the first cue, and again if it is lost.
type speaker struct {
	folder  string
	book    *logbook.Book
	starts  int
	process *process
}

type process struct {
	cues    chan []byte
	encoded bytes.Buffer
	encoder *gob.Encoder
	// taken counts the cues, and fullSince is zero unless the last one was dropped.
	taken     atomic.Int64
	fullSince time.Time
	loading   atomic.Int64
	kill      context.CancelFunc
	closing   atomic.Bool
	// hopeless says that another start would fare no better. It is set before ended is closed.
	hopeless bool
	ended    chan struct{}
}

// NewSpeaker returns the output for the sound device, for the project in a folder.
func NewSpeaker(folder string, book *logbook.Book) Output {
	return &speaker{folder: folder, book: book}
}

func (s *speaker) Send(cue *mix.Cue) bool {
	if s.process != nil && s.process.hasEnded() {
		if s.process.hopeless {
			s.starts = maxStarts
		}
		s.Close()
	}
	if s.process == nil && s.starts < maxStarts {
		s.start()
	}
	running := s.process
	if running == nil {
		return true
	}
	running.encoded.Reset()
	if running.isBehind() || running.encoder.Encode(cue) != nil {
		return false
	}
	if running.taken.Add(1) == provenCues {
		s.starts = 1
	}
	running.loading.Add(int64(len(cue.Preload)))
	running.cues <- bytes.Clone(running.encoded.Bytes())
	return true
}

func (s *speaker) Loading() bool {
	return s.process != nil && !s.process.hasEnded() && s.process.loading.Load() > 0
}

func (s *speaker) Close() {
	if running := s.process; running != nil {
		s.process = nil
		running.closing.Store(true)
		close(running.cues)
		defer time.AfterFunc(closingTime, running.kill).Stop()
		<-running.ended
	}
}

// isBehind reports whether there is no room for a cue, and kills a speaker that stays so.
func (p *process) isBehind() bool {
	switch {
	case len(p.cues) < cuesAhead:
		p.fullSince = time.Time{}
		return false
	case p.fullSince.IsZero():
		p.fullSince = time.Now()
	case time.Since(p.fullSince) > stuckTime:
		p.kill()
	}
	return true
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (s *speaker) start() {
	s.starts++
	ctx, kill := context.WithCancel(context.Background())
	started := &process{cues: make(chan []byte, cuesAhead), kill: kill, ended: make(chan struct{})}
	started.encoder = gob.NewEncoder(&started.encoded)
	s.process = started
	last := s.starts == maxStarts
	go func() {
		defer close(started.ended)
		defer kill()
		if err := s.run(ctx, started); err != nil && !started.closing.Load() {
			outcome := "sound was lost, and will be started again"
			if started.hopeless || last && started.taken.Load() < provenCues {
				outcome = "the game is silent"
			}
			s.log(zerolog.WarnLevel, fmt.Sprintf("%s: %v", outcome, err))
		}
	}()
}

// run lasts as long as the process.
func (s *speaker) run(ctx context.Context, running *process) error {
	const loaderFailed = 127 // the exit status when a shared library is missing
	running.hopeless = true
	binary, err := supervisor.Locate(Program)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, binary, s.folder)
	command.Env = append(os.Environ(), LibraryPath())
	var complaint lastLine
	command.Stderr, command.WaitDelay = &complaint, closingTime
	cues, cuesErr := command.StdinPipe()
	replies, repliesErr := command.StdoutPipe()
	if err := errors.Join(cuesErr, repliesErr, command.Start()); err != nil {
		return err
	}
	go func() {
		for cue := range running.cues {
			_, _ = cues.Write(cue) // A lost speaker is noticed by its exit.
		}
		_ = cues.Close()
	}()
	defer context.AfterFunc(ctx, func() { _ = replies.Close() })()
	noDevice := s.hear(replies, running)
	err = command.Wait()
	running.hopeless = noDevice || command.ProcessState.ExitCode() == loaderFailed
	if err != nil {
		return fmt.Errorf("%s ended with %w: %s", Program, err, complaint)
	}
	return nil
}

func (s *speaker) hear(replies io.Reader, running *process) (noDevice bool) {
	for lines := bufio.NewScanner(replies); lines.Scan(); {
		switch line := lines.Text(); {
		case line == string(mix.SaysLoaded):
			running.loading.Add(-1)
		case strings.HasPrefix(line, string(mix.SaysError)):
			s.log(zerolog.ErrorLevel, line[1:])
		case strings.HasPrefix(line, string(mix.SaysNoDevice)):
			noDevice = true
			s.log(zerolog.InfoLevel, "there is no sound device, so the game is silent")
		}
	}
	return noDevice
}

func (s *speaker) log(level zerolog.Level, message string) {
	s.book.Logf(level, "%s", message)
}

// lastLine keeps the start of the last line written to it.
type lastLine string

func (l *lastLine) Write(text []byte) (int, error) {
	if trimmed := bytes.TrimSpace(text); len(trimmed) > 0 {
		*l = lastLine(fmt.Sprintf("%.300s", trimmed[bytes.LastIndexByte(trimmed, '\n')+1:]))
	}
	return len(text), nil
}
