//go:build cgo

// Package speaker is the process that makes a game heard. It alone links OpenAL
// and libvorbis, so the host starts without them, and outlives a fault in them.
package speaker

import (
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
	"github.com/bulkhead-engine/bulkhead/host/internal/audio/mix"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

const (
	// pollGap is the rest between two looks at the device's queue.
	pollGap = 3 * time.Millisecond
	// closingTime is how long a device may take to close once the host has gone.
	closingTime = time.Second
)

// Serve plays the sounds of the project in a folder as the cues say, until they end.
func Serve(folder string, cues io.Reader, replies io.Writer) error {
	say := func(kind rune, text string) {
		_, _ = fmt.Fprintf(replies, "%c%s\n", kind, strings.ReplaceAll(text, "\n", " "))
	}
	files, err := project.OpenFolder(folder)
	if err != nil {
		return err
	}
	arrived := make(chan *mix.Cue, 256)
	go listen(cues, arrived)
	output, err := openDevice()
	if err != nil {
		say(mix.SaysNoDevice, err.Error())
		return nil
	}
	defer output.close()
	mixer := mix.New(
		func(path string) (clip.Decoder, clip.Info, error) { return openClip(files, path) },
		func(path string, err error) {
			say(mix.SaysError, fmt.Sprintf("the sound %q cannot be played: %v", path, err))
		},
		func() { say(mix.SaysLoaded, "") })
	for ticker := time.NewTicker(pollGap); ; {
		select {
		case cue, open := <-arrived:
			if !open {
				return nil
			}
			mixer.Follow(cue)
		case <-ticker.C:
			if err := output.feed(mixer); err != nil {
				return err
			}
		}
	}
}

func listen(cues io.Reader, arrived chan<- *mix.Cue) {
	for decoder := gob.NewDecoder(cues); ; {
		var cue mix.Cue
		if decoder.Decode(&cue) != nil {
			break
		}
		// Waiting here would hide the host's end from a speaker whose device is stuck.
		select {
		case arrived <- &cue:
		default:
		}
	}
	close(arrived)
	time.Sleep(closingTime)
	os.Exit(1)
}
