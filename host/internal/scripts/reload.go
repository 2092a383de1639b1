package scripts

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// follow has a file reloaded when it is saved.
func (d *Director) follow(path string) {
	if d.watcher == nil {
		return
	}
	if err := d.watcher.Follow(path); err != nil {
		d.Book.Add(logbook.Entry{Level: zerolog.WarnLevel, Script: path, Message: fmt.Sprintf("saving this file will not reload it: %v", err)})
	}
}

// reloadSaved restarts the scripts that were saved, or whose modules were, each once.
func (d *Director) reloadSaved() {
	stale := d.repeatSaves()
	if d.watcher != nil {
		for _, path := range d.watcher.Saved() {
			stale = append(stale, d.reread(path)...)
		}
	}
	var done []*source
	for ; len(stale) > 0; stale = stale[1:] {
		file := stale[0]
		if slices.Contains(done, file) {
			continue
		}
		done = append(done, file)
		file.group.reload(file)
		if file.Module {
			stale = append(stale, file.group.users[file.Path]...)
		}
	}
}

// reread takes in a saved file, and returns the sources that it puts out of date.
func (d *Director) reread(path string) []*source {
	text, err := d.Files.ReadScript(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		_, err = syntax.Parse(path, string(text))
	}
	if err != nil {
		d.refuseSave(path, err)
		return nil
	}
	return d.takeSave(path, text)
}

// copiesOf returns the sources that hold a file, and those that looked for it before it was there.
func (d *Director) copiesOf(path string) (copies, waiting []*source) {
	if script := d.sources[path]; script != nil {
		copies = append(copies, script)
	}
	for _, group := range d.groups {
		if module := group.modules[path]; module != nil {
			copies = append(copies, module)
		} else {
			waiting = append(waiting, group.users[path]...)
		}
	}
	return copies, waiting
}

func (d *Director) takeSave(path string, text []byte) []*source {
	copies, stale := d.copiesOf(path)
	d.noteSave(path, text, copies)
	for _, file := range copies {
		if file.Text != string(text) || file.Stopped {
			file.Text = string(text)
			stale = append(stale, file)
		}
	}
	return stale
}

func (d *Director) refuseSave(path string, cause error) {
	entry := logbook.Entry{Level: zerolog.ErrorLevel, Script: path, Message: cause.Error()}
	if fault, ok := errors.AsType[*syntax.Error](cause); ok {
		entry.Line = fault.Line
		entry.Message = fault.Message
	}
	entry.Message = cut(entry.Message, protocol.MaxLogBytes) + "; this save was not loaded, so the old version stays"
	d.Book.Add(entry)
}

// reload has the process drop what it has of a file, and start it anew.
func (g *group) reload(file *source) {
	file.Stopped = false
	file.kills = 0
	file.told = nil
	g.resend(file)
	g.startDue = true
	if !file.Module {
		// An edit may be the cure for whatever kept killing the process.
		for _, w := range g.workers {
			w.restartAt = min(w.restartAt, g.now)
		}
		g.retract(file.ID, protocol.Share{})
		g.report(zerolog.InfoLevel, protocol.Origin{Script: file.ID}, "reloaded", "")
	}
}
