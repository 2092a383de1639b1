package hosting

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2/maybe"
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
)

// Autosave keeps a room's world in one file. It belongs to the game's goroutine.
type Autosave struct {
	host  *server.Server
	file  string
	every time.Duration
	due   time.Time
	// written is nil unless a save is being written, and then gets the result.
	written chan error
}

// StartAutosave resumes a room that has just begun from a file, if that is there, and then saves to it at intervals.
// A file that cannot be resumed from is an error, and is left as it is.
func StartAutosave(host *server.Server, file string, every time.Duration) (*Autosave, error) {
	saver := &Autosave{host: host, file: file, every: every, due: time.Now().Add(every)}
	if err := saver.resume(); err != nil {
		return nil, fmt.Errorf("the room cannot resume from %s, which is left as it is: %w", file, err)
	}
	// A place that cannot be written is better found now than when there is a game to lose.
	if err := saver.write(host.Game.Snapshot()); err != nil {
		return nil, err
	}
	host.Game.BetweenFrames(saver.attend)
	return saver, nil
}

func (a *Autosave) resume() error {
	info, err := os.Stat(a.file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular() || info.Size() > snapshot.MaxBytes:
		return fmt.Errorf("it is not a plain file of up to %d MB", snapshot.MaxBytes>>20)
	}
	data, err := os.ReadFile(a.file)
	if err != nil {
		return err
	}
	saved, err := snapshot.Decode(data)
	if err != nil {
		return err
	}
	if err := a.host.Game.Restore(saved); err != nil {
		return err
	}
	a.host.Logf(zerolog.InfoLevel, "resumed from %s, %.0f s into the game", a.file, saved.Time)
	return nil
}

// attend only copies the world. It is encoded and written meanwhile, and a slow disk puts the next save off.
func (a *Autosave) attend() {
	select {
	case err := <-a.written:
		a.written = nil
		a.succeeded(err)
	default:
	}
	if a.written != nil || time.Now().Before(a.due) {
		return
	}
	taken, written := a.host.Game.Snapshot(), make(chan error, 1)
	a.written, a.due = written, time.Now().Add(a.every)
	go func() { written <- a.write(taken) }()
}

func (a *Autosave) write(taken *snapshot.Snapshot) error {
	data, err := taken.Encode()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(a.file), 0o755)
	}
	if err == nil {
		err = maybe.WriteFile(a.file, data, 0o600)
	}
	if err != nil {
		return fmt.Errorf("the world was not saved to %s, and any earlier save is as it was: %w", a.file, err)
	}
	return nil
}

// Finish saves for the last time, and waits for that. Call it after the last frame. A failure is logged as an error.
func (a *Autosave) Finish() {
	if a.written != nil {
		a.succeeded(<-a.written)
	}
	if a.succeeded(a.write(a.host.Game.Snapshot())) {
		a.host.Logf(zerolog.InfoLevel, "the world is saved in %s", a.file)
	}
}

// succeeded logs the failure of a save, if it had one.
func (a *Autosave) succeeded(failure error) bool {
	if failure != nil {
		a.host.Logf(zerolog.ErrorLevel, "%v", failure)
	}
	return failure == nil
}
