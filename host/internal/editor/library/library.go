// Package library is the asset database. It gives each file of a project an id that outlasts moving it, and keeps
// the paths in scenes, materials, models and project.toml true when files move.
//
// One goroutine calls a [Library]'s methods, and only Wait, Close and a deed wait for the disk. The work is done
// in order on a goroutine of the library's, and each callback runs inside a later call of [Library.Poll].
package library

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/watch"
)

// Options say who hears from a library. Either may be nil.
type Options struct {
	// Moved is told of files that have moved, once the project's files name them by their new paths.
	Moved func(*Moves)
	// Report is told of what goes wrong outside any request, and of scripts that name a moved file.
	Report func(error)
}

// Library is the assets of one open project.
type Library struct {
	options Options
	index   *Index
	// pending counts the requests whose callbacks have yet to run.
	pending int

	stop           context.CancelFunc
	stopped        chan struct{}
	asked, replied chan struct{}

	mutex    sync.Mutex
	requests []request
	replies  []func()
}

// request works on the library's goroutine, and returns what is to run on the caller's.
type request func(*database) (reply func())

// Open starts the first reconciliation, and watches for changes from then on. The index is empty until that is done.
func Open(files *project.Project, options Options) *Library {
	closing, stop := context.WithCancel(context.Background())
	l := &Library{options: options, index: &Index{}, stop: stop, stopped: make(chan struct{}), asked: make(chan struct{}, 1), replied: make(chan struct{}, 1)}
	l.Refresh()
	go l.serve(newDatabase(closing, files))
	return l
}

// CatchUp follows what has moved since a library was last open, and waits for that. Call it before loading a scene.
// It updates the project's Config and returns the moves. A project with no sidecars yet is left for [Open]. No error stops it.
func CatchUp(ctx context.Context, files *project.Project) ([]*Moves, error) {
	d := newDatabase(ctx, files)
	if !d.hasSidecars() {
		return nil, nil
	}
	d.load()
	err := d.reconcile(nil)
	for _, moves := range d.moves {
		d.faults = append(d.faults, moves.Apply(&files.Config))
	}
	return d.moves, errors.Join(append(d.faults, err)...)
}

func (l *Library) serve(d *database) {
	defer close(l.stopped)
	var changed <-chan struct{}
	if watcher, err := watch.NewFolders(d.files.Dir); err != nil {
		d.follow = func(string) error { return err }
	} else {
		defer func() { _ = watcher.Close() }()
		d.follow, changed = watcher.Follow, watcher.Changed()
	}
	d.load()
	for {
		select {
		case <-d.closing.Done():
			return
		case <-changed:
			_ = d.reconcile(nil) // It fails only when the library is closing.
			l.reply(d, func() {})
		case <-l.asked:
			for _, work := range take(&l.mutex, &l.requests) {
				l.reply(d, work(d))
			}
		}
	}
}

func take[Item any](mutex *sync.Mutex, queue *[]Item) []Item {
	mutex.Lock()
	defer mutex.Unlock()
	items := *queue
	*queue = nil
	return items
}

func put[Item any](mutex *sync.Mutex, queue *[]Item, item Item, signal chan struct{}) {
	mutex.Lock()
	defer mutex.Unlock()
	*queue = append(*queue, item)
	select {
	case signal <- struct{}{}:
	default:
	}
}

// reply hands the database's news to the caller's goroutine.
func (l *Library) reply(d *database, then func()) {
	index, moves, faults := d.index, d.moves, d.faults
	d.moves, d.faults = nil, nil
	put(&l.mutex, &l.replies, func() {
		l.index = index
		for _, each := range moves {
			if l.options.Moved != nil {
				l.options.Moved(each)
			}
		}
		for _, fault := range faults {
			if l.options.Report != nil {
				l.options.Report(fmt.Errorf("assets: %w", fault))
			}
		}
		then()
	}, l.replied)
}

func (l *Library) ask(work request) {
	l.pending++
	put(&l.mutex, &l.requests, func(d *database) func() {
		then := work(d)
		return func() {
			l.pending--
			then()
		}
	}, l.asked)
}

func (l *Library) do(work func(*database) error, done func(error)) {
	l.ask(func(d *database) func() {
		err := work(d)
		return func() { done(err) }
	})
}

// change hands over what some work has done, which is nil if that is nothing.
func (l *Library) change(work func(*database, *Change) error, done func(*Change, error)) {
	made := &Change{}
	l.do(func(d *database) error { return work(d, made) }, func(err error) { done(made.orNil(), err) })
}

// Deed returns a change as one that can be undone. Its functions [Library.Wait].
func (l *Library) Deed(change *Change) action.Deed {
	travel := func(undoing bool) (err error) {
		l.do(func(d *database) error { return d.travel(change, undoing) }, func(result error) { err = result })
		l.Wait()
		return err
	}
	return action.Deed{Undo: func() error { return travel(true) }, Redo: func() error { return travel(false) }}
}

// Poll takes up the newest index and runs the callbacks that are due. Call it once in each frame.
func (l *Library) Poll() {
	for _, reply := range take(&l.mutex, &l.replies) {
		reply()
	}
}

// Busy reports whether a request is under way.
func (l *Library) Busy() bool {
	return l.pending > 0
}

// Wait polls until no request is under way.
func (l *Library) Wait() {
	for l.Poll(); l.Busy(); l.Poll() {
		<-l.replied
	}
}

// Index returns the files as of the last Poll. It is the same pointer until they change.
func (l *Library) Index() *Index {
	return l.index
}

// Refresh reconciles now.
func (l *Library) Refresh() {
	l.do(func(d *database) error { return d.reconcile(nil) }, func(error) {})
}

// Move moves or renames files and folders, and never onto another. One that is refused does not stop the rest.
// With inScripts, it rewrites the [Library.Literals] too.
func (l *Library) Move(moves []Move, inScripts bool, done func(*Change, error)) {
	l.change(func(d *database, change *Change) error { return d.move(change, moves, inScripts) }, done)
}

// Literals finds the strings in scripts that some moves would break.
func (l *Library) Literals(moves []Move, done func([]Literal)) {
	l.ask(func(d *database) func() {
		found := d.literals(moves)
		return func() { done(found) }
	})
}

// Mend rewrites a scene again, in case it was saved between some moves and the news of them.
func (l *Library) Mend(file string, moves *Moves) {
	l.do(func(d *database) error {
		d.mend(file, moves)
		return nil
	}, func(error) {})
}

// MakeFolder makes an empty folder.
func (l *Library) MakeFolder(folder string, done func(*Change, error)) {
	l.change(func(d *database, change *Change) error { return d.makeFolder(change, folder) }, done)
}

// Delete moves files and folders into [TrashFolder].
func (l *Library) Delete(paths []string, done func(*Change, error)) {
	l.change(func(d *database, change *Change) error { return d.discard(change, paths) }, done)
}

// Reimport checks that files load, and clears the flags of those that do.
func (l *Library) Reimport(paths []string, done func(error)) {
	l.do(func(d *database) error { return d.reimport(paths) }, done)
}

// Import copies files and folders from anywhere into a folder of the project, or with "" each file into its kind's
// [Kind.Home]. A model brings its buffers and images. What does not load is left out, and nothing is overwritten.
func (l *Library) Import(sources []string, folder string, done func(imported []string, made *Change, err error)) {
	var imported []string
	l.change(func(d *database, change *Change) (err error) {
		imported, err = d.importAll(change, sources, folder)
		return err
	}, func(made *Change, err error) { done(imported, made, err) })
}

// Users finds the other files that name any of some files, or anything in some folders.
func (l *Library) Users(paths []string, done func(users []string)) {
	l.ask(func(d *database) func() {
		users := d.users(paths)
		return func() { done(users) }
	})
}

// Close abandons a scan, but lets a move finish. No callback runs afterwards.
func (l *Library) Close() {
	l.stop()
	<-l.stopped
}
