package watch

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settling is how long folders must be left alone before a change is announced. It spans a save by rename.
	settling = 250 * time.Millisecond
	// patience is the longest that a file which is written without pause can hold back the news.
	patience = 5 * time.Second
)

// Folders tells when anything in a set of folders has been made, written, moved or removed.
// Names that start with a dot do not count.
type Folders struct {
	root    string
	notify  *fsnotify.Watcher
	changed chan struct{}
	done    chan struct{}
}

// NewFolders returns a watcher of no folder yet.
func NewFolders(root string) (*Folders, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	folders := &Folders{root: root, notify: notify, changed: make(chan struct{}, 1), done: make(chan struct{})}
	go folders.listen()
	return folders, nil
}

// Follow adds a folder by its clean path, but not those below it. One that has moved must be added again.
func (f *Folders) Follow(folder string) error {
	if err := f.notify.Add(filepath.Join(f.root, filepath.FromSlash(folder))); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Changed receives once for each burst of changes.
func (f *Folders) Changed() <-chan struct{} {
	return f.changed
}

func (f *Folders) listen() {
	defer close(f.done)
	var settled, overdue <-chan time.Time
	for {
		stirred := false
		select {
		case event, open := <-f.notify.Events:
			if !open {
				return
			}
			if strings.HasPrefix(filepath.Base(event.Name), ".") {
				continue
			}
			stirred = true
		case _, open := <-f.notify.Errors:
			if !open {
				return
			}
			stirred = true // Events were lost.
		case <-settled:
		case <-overdue:
		}
		if stirred {
			if settled = time.After(settling); overdue == nil {
				overdue = time.After(patience)
			}
			continue
		}
		settled, overdue = nil, nil
		select {
		case f.changed <- struct{}{}:
		default:
		}
	}
}

// Close stops watching.
func (f *Folders) Close() error {
	err := f.notify.Close()
	<-f.done
	return err
}
