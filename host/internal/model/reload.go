package model

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/watch"
)

// Watch has a model decoded again whenever its file, or one that it names, is saved. Call it first.
func (l *Library) Watch() (err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.users = map[string][]*Entry{}
	l.watcher, err = watch.New(l.files.Dir)
	return err
}

// TakeReloaded returns the paths of the models of which a new version has been settled since the last call.
func (l *Library) TakeReloaded() (paths []string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	paths, l.reloaded = l.reloaded, nil
	return paths
}

// follow watches what a decoding read. It needs the mutex.
func (l *Library) follow(job *decoding) {
	if l.watcher == nil {
		return
	}
	for _, source := range job.sources {
		if !slices.Contains(l.users[source], job.entry) {
			l.users[source] = append(l.users[source], job.entry)
			_ = l.watcher.Follow(source) // A file that cannot be watched still plays.
		}
	}
}

// restartSaved needs the mutex.
func (l *Library) restartSaved() {
	if l.watcher == nil {
		return
	}
	var stale []*Entry
	for _, source := range l.watcher.Saved() {
		for _, entry := range l.users[source] {
			if !slices.Contains(stale, entry) {
				stale = append(stale, entry)
				l.start(entry)
			}
		}
	}
}
