package model

import (
	"fmt"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Model is [Entry.Drawn] for the whole model.
func (e *Entry) Model() *Model {
	if shown := e.shown.Load(); shown != nil {
		return shown.model
	}
	return nil
}

// Await returns a path's entry with the model that it shows, and waits for the file if it shows none yet. An error has been reported.
func (l *Library) Await(path string) (*Entry, *Model, error) {
	job := l.request(source{path: path})
	if shown := job.entry.Model(); shown != nil {
		return job.entry, shown, nil
	}
	l.run(job)
	l.announce(job)
	return job.entry, job.model, job.err
}

// Surface waits for a model and returns its [Model.Surface]. An error has been reported.
func (l *Library) Surface(path string) (surface control.Mesh, err error) {
	job := l.request(source{path: path})
	l.run(job)
	l.announce(job)
	loaded := job.model
	if job.err != nil {
		earlier := job.entry.shown.Load()
		if earlier == nil {
			return surface, job.err
		}
		loaded = earlier.model
	}
	if surface = loaded.Surface(); len(surface.Indices) == 0 {
		err = fmt.Errorf("%s: none of its triangles has three different corners", job.entry.path)
		l.report(err)
	}
	return surface, err
}

// Finish returns an entry once it is settled, with the files that it names. It waits for no other file,
// and for no later version of one that has been settled before.
func (l *Library) Finish(entry *Entry) *Entry {
	for !entry.Settled() {
		l.mutex.Lock()
		job := entry.latest
		l.mutex.Unlock()
		l.await(job)
		l.settle(job)
	}
	for _, needed := range entry.Needs() {
		l.Finish(needed)
	}
	return entry
}

func (l *Library) await(job *decoding) {
	began := time.Now()
	l.run(job)
	if l.Waited != nil {
		l.Waited(job.entry.path, time.Since(began))
	}
}
