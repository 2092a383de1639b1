package model

import (
	"fmt"
	"image"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/watch"
)

// maxEntries is how many paths a library takes on trust. Past it, it keeps
// only those of files, so that a script which makes up names cannot fill the host.
const maxEntries = 4096

// Library is the models, textures, materials and shaders of one game. It decodes each file once, in the
// background, and keeps it until the game ends. It is safe for concurrent use.
type Library struct {
	files  *project.Project
	report func(error)
	// workers holds a token for each decoding in progress.
	workers  chan struct{}
	closed   atomic.Bool
	revision atomic.Uint64
	// Waited, if set, is told of each file that Settle or Finish had to wait for.
	Waited func(path string, spent time.Duration)
	// refused stands for every missing file past maxEntries.
	refused *decoding

	mutex   sync.Mutex
	entries map[source]*Entry
	// pending are the decodings that Settle has not dealt with, in the order asked for.
	pending []*decoding
	// watcher is nil unless saved files are reloaded, and users holds the models made from each file.
	watcher *watch.Watcher
	users   map[string][]*Entry
	// reloaded holds the models that have had a new version since TakeReloaded.
	reloaded []string
}

// source is a file, and what it is read as.
type source struct {
	path string
	kind kind
}

// Entry is one path's place in a library.
type Entry struct {
	source
	// latest is guarded by the library's mutex.
	latest *decoding
	shown  atomic.Pointer[decoding]
	broken atomic.Bool
}

// decoding is one reading of a file. Its results are set when done closes.
type decoding struct {
	entry    *Entry
	done     chan struct{}
	model    *Model
	tile     *image.NRGBA
	material *material.Material
	shader   *view.Shader
	// again is set if the file has been saved since an earlier decoding began.
	again bool
	// needs is set when it is settled.
	needs   []*Entry
	sources []string
	err     error
	// Each of these is done once, by whoever needs it first.
	decoded, settled, reported sync.Once
}

// NewLibrary returns an empty library. Each fault of a file goes to report once.
func NewLibrary(files *project.Project, report func(error)) *Library {
	refused := &decoding{entry: &Entry{}, done: make(chan struct{})}
	refused.entry.broken.Store(true)
	refused.err = fmt.Errorf("a model or a texture is missing; names are not reported past the limit of %d files", maxEntries)
	refused.decoded.Do(func() { close(refused.done) })
	return &Library{refused: refused, files: files, report: report, workers: make(chan struct{}, runtime.GOMAXPROCS(0)), entries: map[source]*Entry{}}
}

// Drawn returns the last version of the model that loaded and has been settled, or nil.
func (e *Entry) Drawn() *view.Model {
	if shown := e.shown.Load(); shown != nil && shown.model != nil {
		return &shown.model.Rest
	}
	return nil
}

// Tile is Drawn for an entry from [Library.RequestTile].
func (e *Entry) Tile() *image.NRGBA {
	if shown := e.shown.Load(); shown != nil {
		return shown.tile
	}
	return nil
}

// Request returns a path's entry at once, and starts to decode the file if it is new.
func (l *Library) Request(path string) *Entry {
	return l.request(source{path: path}).entry
}

// RequestTile is Request for an image that ground repeats.
func (l *Library) RequestTile(path string) *Entry {
	return l.request(source{path: path, kind: tileKind}).entry
}

func (l *Library) request(wanted source) *decoding {
	if clean, err := project.CleanPath(wanted.path); err == nil {
		wanted.path = clean
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if known := l.entries[wanted]; known != nil {
		return known.latest
	}
	if len(l.entries) >= maxEntries && !l.files.Exists(wanted.path) {
		l.announce(l.refused)
		return l.refused
	}
	entry := &Entry{source: wanted}
	l.entries[wanted] = entry
	l.start(entry)
	return entry.latest
}

// start needs the mutex.
func (l *Library) start(entry *Entry) {
	job := &decoding{entry: entry, done: make(chan struct{}), again: entry.latest != nil}
	entry.latest = job
	l.pending = append(l.pending, job)
	go func() {
		l.workers <- struct{}{}
		defer func() { <-l.workers }()
		l.run(job)
	}()
}

// run returns once a decoding is done. If no worker has begun it, it does the work itself.
func (l *Library) run(job *decoding) {
	job.decoded.Do(func() {
		defer close(job.done)
		if l.closed.Load() {
			job.err = fmt.Errorf("%s: the game has ended", job.entry.path)
		} else {
			l.decode(job)
		}
	})
}

// announce reports the faults of a finished decoding. It is left to whoever
// takes the result, so that the log's order does not depend on which file was quicker.
func (l *Library) announce(job *decoding) {
	job.reported.Do(func() {
		switch {
		case l.closed.Load():
		case job.err != nil:
			l.report(job.err)
		case job.material != nil:
			for _, flaw := range job.material.Flaws {
				l.report(flaw)
			}
		case job.model != nil:
			for _, flaw := range job.model.Flaws {
				l.report(flaw)
			}
		}
	})
}

// Settle reports and shows what has been decoded, and starts again on files
// that have been saved. With wait, it first waits for everything requested.
func (l *Library) Settle(wait bool) {
	// A material brings requests of its own.
	for l.settleOnce(wait) && wait {
	}
}

// settleOnce reports whether anything was pending.
func (l *Library) settleOnce(wait bool) bool {
	l.mutex.Lock()
	l.restartSaved()
	jobs := l.pending
	l.pending = nil
	l.mutex.Unlock()

	var unfinished []*decoding
	for _, job := range jobs {
		if wait {
			l.await(job)
		}
		select {
		case <-job.done:
			l.settle(job)
		default:
			unfinished = append(unfinished, job)
		}
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.pending = append(unfinished, l.pending...)
	return len(jobs) > 0
}

func (l *Library) settle(job *decoding) {
	job.settled.Do(func() {
		l.requestNeeds(job)
		l.accept(job)
	})
}

func (l *Library) accept(job *decoding) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if job != job.entry.latest {
		return // The file has been saved again since.
	}
	l.announce(job)
	if job.err == nil {
		job.entry.shown.Store(job)
	}
	if job.again && job.err == nil && job.entry.kind == modelKind {
		l.reloaded = append(l.reloaded, job.entry.path)
	}
	job.entry.broken.Store(job.err != nil)
	l.revision.Add(1)
	l.follow(job)
}

// Close stops watching files, and drops the decodings that have not begun.
func (l *Library) Close() {
	l.closed.Store(true)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.watcher != nil {
		_ = l.watcher.Close() // Nothing is lost with it.
		l.watcher = nil
	}
}
