// Package watch reports which of a project's files have been saved. It watches
// the folders that hold them, so that a save by rename counts as one in place does.
package watch

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long a file must be left alone before it counts as saved, since one save is several writes.
const quiet = 60 * time.Millisecond

// Watcher follows files below one folder. Its methods are safe for concurrent use.
type Watcher struct {
	root   string
	notify *fsnotify.Watcher
	done   chan struct{}

	mutex sync.Mutex
	// followed holds, for each place on disk, the paths that lead to it.
	followed map[string][]string
	// stirred holds when each path was last written.
	stirred map[string]time.Time
}

// New returns a watcher that follows nothing yet.
func New(folder string) (*Watcher, error) {
	root, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return nil, err
	}
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	watcher := &Watcher{root: root, notify: notify, done: make(chan struct{}), followed: map[string][]string{}, stirred: map[string]time.Time{}}
	go watcher.listen()
	return watcher, nil
}

// Follow adds a file by its clean, slash-separated path. Neither it nor its folder need exist yet.
func (w *Watcher) Follow(path string) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	place := filepath.Join(w.root, filepath.FromSlash(path))
	if target, err := filepath.EvalSymlinks(place); err == nil && within(w.root, target) {
		place = target
	}
	if slices.Contains(w.followed[place], path) {
		return nil
	}
	w.followed[place] = append(w.followed[place], path)
	return w.watchAbove(place)
}

func within(folder, place string) bool {
	return strings.HasPrefix(place, folder+string(filepath.Separator))
}

// watchAbove watches every folder up to the root, any of which may be made or replaced.
func (w *Watcher) watchAbove(place string) error {
	for within(w.root, place) {
		place = filepath.Dir(place)
		err := w.notify.Add(place)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			return err
		}
	}
	return nil
}

func (w *Watcher) listen() {
	defer close(w.done)
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			if event.Has(fsnotify.Create | fsnotify.Write) {
				w.stir(event.Name, event.Has(fsnotify.Create))
			}
		case err := <-w.notify.Errors:
			if err == nil {
				return
			}
			// Events were lost, so any file may have changed.
			w.stir(w.root, true)
		}
	}
}

func (w *Watcher) stir(place string, mayBeFolder bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range w.followed[place] {
		w.stirred[path] = time.Now()
	}
	if !mayBeFolder {
		return
	}
	for below, paths := range w.followed {
		if within(place, below) && w.watchAbove(below) == nil {
			for _, path := range paths {
				w.stirred[path] = time.Now()
			}
		}
	}
}

// Saved returns, in order, the paths that may have been saved since the last call. It never waits.
func (w *Watcher) Saved() []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(w.stirred) == 0 {
		return nil
	}
	var saved []string
	for _, path := range slices.Sorted(maps.Keys(w.stirred)) {
		if time.Since(w.stirred[path]) >= quiet {
			saved = append(saved, path)
			delete(w.stirred, path)
		}
	}
	return saved
}

// Close stops watching.
func (w *Watcher) Close() error {
	err := w.notify.Close()
	<-w.done
	return err
}
