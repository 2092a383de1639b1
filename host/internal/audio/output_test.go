package audio

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/mix"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

// standIn returns a speaker whose program is a line of shell.
func standIn(t *testing.T, line string) *speaker {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, Program), []byte("#!/bin/sh\n"+line), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
	output := &speaker{folder: folder, book: logbook.New(io.Discard, zerolog.InfoLevel, false)}
	t.Cleanup(output.Close)
	return output
}

func sendUntil(t *testing.T, output *speaker, what string, reached func() bool) {
	t.Helper()
	cue := mix.Cue{Voices: make([]mix.Voice, 64)}
	for deadline := time.Now().Add(time.Minute); !reached(); {
		if time.Now().After(deadline) {
			t.Fatalf("%s never came", what)
		}
		if !output.Send(&cue) {
			time.Sleep(time.Millisecond)
		}
	}
}

func TestASpeakerThatTakesNoCuesIsReplaced(t *testing.T) {
	output := standIn(t, "exec sleep 600")
	sendUntil(t, output, "a second speaker", func() bool { return output.starts == 2 })
}

func TestLossesFarApartNeverSilenceTheGame(t *testing.T) {
	output := standIn(t, "exec cat 3>&1 >/dev/null")
	for range maxStarts + 1 {
		lost := output.process
		sendUntil(t, output, "a speaker that lasts", func() bool {
			return output.process != nil && output.process != lost && output.process.taken.Load() > provenCues
		})
		output.process.kill()
	}
}
