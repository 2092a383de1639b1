package mix

import (
	"errors"
	"io"
	"sync"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
)

const (
	// longestKept is the frames past which a clip is streamed: about 11 s at 48 kHz, or 4 MB.
	longestKept = 1 << 19
	// mostKept is the frames, 128 MB of them, past which the clips unused for longest are dropped.
	mostKept = 1 << 24
	// decoders is how many clips are decoded at once.
	decoders = 2
)

// entry is one file. Its info, frames and streamed may be read once it has loaded.
type entry struct {
	file     File
	loaded   chan struct{}
	info     clip.Info
	frames   []clip.Frame
	streamed bool
	used     uint64
	reported sync.Once
}

func (e *entry) isLoaded() bool {
	select {
	case <-e.loaded:
		return true
	default:
		return false
	}
}

// library keeps short clips decoded.
type library struct {
	open    Opener
	failed  func(path string, err error)
	loaded  func()
	entries map[string]*entry
	uses    uint64
	turns   chan struct{}
}

func newLibrary(open Opener, failed func(string, error), loaded func()) *library {
	return &library{open: open, failed: failed, loaded: loaded, entries: map[string]*entry{}, turns: make(chan struct{}, decoders)}
}

func (l *library) load(file File) *entry {
	held := l.entries[file.Path]
	if held == nil || held.file != file {
		l.trim()
		held = &entry{file: file, loaded: make(chan struct{})}
		l.entries[file.Path] = held
		go func() {
			l.turns <- struct{}{}
			l.report(held, l.decode(held))
			<-l.turns
			close(held.loaded)
		}()
	}
	l.uses++
	held.used = l.uses
	return held
}

func (l *library) preload(file File) {
	held := l.load(file)
	go func() {
		<-held.loaded
		l.loaded()
	}()
}

func (l *library) decode(held *entry) error {
	decoder, info, err := l.open(held.file.Path)
	if err != nil {
		return err
	}
	defer decoder.Close()
	held.info, held.streamed = info, info.Frames > longestKept
	if held.streamed {
		return nil
	}
	frames := make([]clip.Frame, info.Frames)
	count, err := fill(decoder, frames)
	held.frames = frames[:count]
	return err
}

// report tells of a file's first fault.
func (l *library) report(held *entry, err error) {
	if err != nil && !errors.Is(err, io.EOF) {
		held.reported.Do(func() { l.failed(held.file.Path, err) })
	}
}

func (l *library) trim() {
	for {
		var oldest *entry
		kept := 0
		for _, held := range l.entries {
			if held.isLoaded() {
				kept += len(held.frames)
				if oldest == nil || held.used < oldest.used {
					oldest = held
				}
			}
		}
		if kept <= mostKept {
			return
		}
		delete(l.entries, oldest.file.Path)
	}
}
