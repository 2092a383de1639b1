package model

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/watch"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// maxEntries is how many paths a library takes on trust. Past it, it keeps
// only those of files, so that a script which makes up names cannot fill the host.
const maxEntries = 4096

// Library is the models of one game. It decodes each file once, in the
// background, and keeps it until the game ends. It is safe for concurrent use.
type Library struct {
	files  *project.Project
	report func(error)
	// workers holds a token for each decoding in progress.
	workers chan struct{}
	closed  atomic.Bool

	mutex   sync.Mutex
	entries map[string]*Entry
	// pending are the decodings that Settle has not dealt with, in the order asked for.
	pending []*decoding
	// watcher is nil unless saved files are reloaded, and users holds the models made from each file.
	watcher *watch.Watcher
	users   map[string][]*Entry
}

// Entry is one path's place in a library.
type Entry struct {
	path string
	// latest is guarded by the library's mutex.
	latest *decoding
	shown  atomic.Pointer[Model]
}

// decoding is one reading of a file. Its results are set when done closes.
type decoding struct {
	entry    *Entry
	done     chan struct{}
	model    *Model
	sources  []string
	err      error
	reported sync.Once
}

// NewLibrary returns an empty library. Each fault of a file goes to report once.
func NewLibrary(files *project.Project, report func(error)) *Library {
	return &Library{files: files, report: report, workers: make(chan struct{}, runtime.GOMAXPROCS(0)), entries: map[string]*Entry{}}
}

// Drawn returns the last version of the model that loaded and has been settled, or nil.
func (e *Entry) Drawn() *view.Model {
	if shown := e.shown.Load(); shown != nil {
		return &shown.Rest
	}
	return nil
}

// Request returns a path's entry at once, and starts to decode the file if it is new.
func (l *Library) Request(path string) *Entry {
	return l.request(path).entry
}

func (l *Library) request(path string) *decoding {
	if clean, err := project.CleanPath(path); err == nil {
		path = clean
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if known := l.entries[path]; known != nil {
		return known.latest
	}
	entry := &Entry{path: path}
	if len(l.entries) >= maxEntries && !l.files.Exists(path) {
		refused := &decoding{entry: entry, done: make(chan struct{})}
		refused.err = fmt.Errorf("a model is missing; names are not reported past the limit of %d models", maxEntries)
		close(refused.done)
		l.announce(refused)
		return refused
	}
	l.entries[path] = entry
	l.start(entry)
	return entry.latest
}

// start needs the mutex.
func (l *Library) start(entry *Entry) {
	job := &decoding{entry: entry, done: make(chan struct{})}
	entry.latest = job
	l.pending = append(l.pending, job)
	go func() {
		defer close(job.done)
		l.workers <- struct{}{}
		defer func() { <-l.workers }()
		if l.closed.Load() {
			job.err = fmt.Errorf("%s: the game has ended", entry.path)
			return
		}
		job.model, job.sources, job.err = load(l.files, entry.path)
	}()
}

// announce reports the faults of a finished decoding. It is left to whoever
// takes the result, so that the log's order does not depend on which file was quicker.
func (l *Library) announce(job *decoding) {
	job.reported.Do(func() {
		switch {
		case l.closed.Load():
		case job.err != nil:
			l.report(job.err)
		default:
			for _, flaw := range job.model.Flaws {
				l.report(flaw)
			}
		}
	})
}

// Settle reports and shows what has been decoded, and starts again on files
// that have been saved. With wait, it first waits for everything requested.
func (l *Library) Settle(wait bool) {
	l.mutex.Lock()
	l.restartSaved()
	jobs := l.pending
	l.pending = nil
	l.mutex.Unlock()

	var unfinished []*decoding
	for _, job := range jobs {
		if wait {
			<-job.done
		}
		select {
		case <-job.done:
			l.accept(job)
		default:
			unfinished = append(unfinished, job)
		}
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.pending = append(unfinished, l.pending...)
}

func (l *Library) accept(job *decoding) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if job != job.entry.latest {
		return // The file has been saved again since.
	}
	l.announce(job)
	if job.err == nil {
		job.entry.shown.Store(job.model)
	}
	l.follow(job)
}

// Surface waits for a model and returns its [Model.Surface]. An error has been reported.
func (l *Library) Surface(path string) (positions []geom.Vec3, indices []uint32, err error) {
	job := l.request(path)
	<-job.done
	l.announce(job)
	loaded := job.model
	if job.err != nil {
		if loaded = job.entry.shown.Load(); loaded == nil {
			return nil, nil, job.err
		}
	}
	if positions, indices = loaded.Surface(); len(indices) == 0 {
		err = fmt.Errorf("%s: none of its triangles has three different corners", job.entry.path)
		l.report(err)
	}
	return positions, indices, err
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
