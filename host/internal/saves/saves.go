// Package saves keeps what scripts store with `save.set`: one file for each
// slot of each script group, under the project's save folder. Saved worlds lie beside them.
package saves

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Folder is where in a project the saves are.
const Folder = "save"

const (
	extension   = ".json"
	defaultSlot = "default"
	// maxSlots is for each group.
	maxSlots   = 100
	flushEvery = 3 * time.Second
)

// Fifty letters of four bytes each leave room in a file's name for a temporary one's digits.
var slotName = regexp.MustCompile(`^[\pL\pN_-][\pL\pM\pN _.-]{0,49}$`)

// Store is the saves of one game. Changes are made in memory, and a goroutine
// of its own writes them.
type Store struct {
	files  *project.Project
	report func(error)
	// current holds the slot of each group that has chosen one.
	current map[string]string

	// disk is held while files change, and is taken before memory.
	disk sync.Mutex
	// memory guards slots and what they hold. No write happens under it.
	memory sync.Mutex
	// slots holds, by path, those that have been read from a file or changed.
	slots map[string]*slot

	worlds Worlds

	flushSoon chan struct{}
	stop      func()
}

// Open touches no file until a script does. A write that fails is told to
// report, from any goroutine, and is tried again at the next flush.
func Open(files *project.Project, report func(error)) *Store {
	store := &Store{
		files:     files,
		report:    report,
		current:   map[string]string{},
		slots:     map[string]*slot{},
		worlds:    Worlds{files: files, report: report},
		flushSoon: make(chan struct{}, 1),
	}
	var writer sync.WaitGroup
	writer.Go(store.keepFlushing)
	store.stop = sync.OnceFunc(func() {
		close(store.flushSoon)
		writer.Wait()
	})
	return store
}

// Close returns once every change has been written or reported. It may be called again.
func (s *Store) Close() {
	s.worlds.writer.Wait()
	s.stop()
}

func (s *Store) keepFlushing() {
	ticker := time.NewTicker(flushEvery)
	defer ticker.Stop()
	for open := true; open; {
		select {
		case <-ticker.C:
		case _, open = <-s.flushSoon:
		}
		_ = s.flush(Folder) // Each failure has been reported.
	}
}

// flush writes the changed slots below a folder.
func (s *Store) flush(folder string) error {
	s.disk.Lock()
	defer s.disk.Unlock()
	changed := s.changed(folder)
	var failures []error
	for _, file := range slices.Sorted(maps.Keys(changed)) {
		if err := s.files.Replace(file, changed[file].file()); err != nil {
			err = fmt.Errorf("the game was not saved, and any earlier save is as it was: %w", err)
			s.report(err)
			failures = append(failures, err)
			continue
		}
		s.memory.Lock()
		s.slots[file].written = changed[file].edits
		s.memory.Unlock()
	}
	return errors.Join(failures...)
}

func (s *Store) changed(folder string) map[string]*slot {
	s.memory.Lock()
	defer s.memory.Unlock()
	copies := map[string]*slot{}
	for file, held := range s.slots {
		if held.edits != held.written && strings.HasPrefix(file, folder+"/") {
			copies[file] = held.clone()
		}
	}
	return copies
}

func fileOf(group, name string) (string, error) {
	if !slotName.MatchString(name) {
		return "", fmt.Errorf("the slot name %s is not accepted; it takes up to 50 letters, digits, spaces, dots, - and _, and no dot or space first",
			value.String(name))
	}
	return path.Join(Folder, group, name+extension), nil
}

// load returns a slot and its path. One that does not exist is returned empty,
// and is not kept. The caller holds memory.
func (s *Store) load(group, name string) (*slot, string, error) {
	file, err := fileOf(group, name)
	if known := s.slots[file]; known != nil || err != nil {
		return known, file, err
	}
	text, err := s.files.ReadText(file, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return newSlot(), file, nil
	}
	var loaded *slot
	if err == nil {
		loaded, err = parseSlot(text)
	}
	if err != nil {
		return nil, file, fmt.Errorf("the save %q cannot be used, and is left as it is: %w", file, err)
	}
	s.slots[file] = loaded
	return loaded, file, nil
}

// keep enters a slot, if the group has room for it. The caller holds memory.
func (s *Store) keep(group, file string, held *slot) error {
	if s.slots[file] == nil {
		// A folder that cannot be listed is reported when it is written to.
		if names, _ := s.names(group); len(names) >= maxSlots {
			return fmt.Errorf("the script group %s already has its limit of %d slots", group, maxSlots)
		}
	}
	s.slots[file] = held
	return nil
}

// names returns a group's slots in order, written or not. The caller holds memory.
func (s *Store) names(group string) ([]string, error) {
	folder := path.Join(Folder, group)
	entries, err := fs.ReadDir(s.files.Tree(), folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	found := map[string]bool{}
	for _, entry := range entries {
		if name, isSave := strings.CutSuffix(entry.Name(), extension); isSave && slotName.MatchString(name) {
			found[name] = true
		}
	}
	for file := range s.slots {
		if path.Dir(file) == folder {
			found[strings.TrimSuffix(path.Base(file), extension)] = true
		}
	}
	return slices.Sorted(maps.Keys(found)), err
}

func (s *Store) get(group, name, key string) (value.Value, error) {
	s.memory.Lock()
	defer s.memory.Unlock()
	held, _, err := s.load(group, name)
	if err != nil {
		return value.Value{}, err
	}
	return held.get(key)
}

func (s *Store) set(group, name, key string, to value.Value) error {
	s.memory.Lock()
	defer s.memory.Unlock()
	held, file, err := s.load(group, name)
	if err != nil {
		return err
	}
	if err := held.set(key, to); err != nil {
		return fmt.Errorf("%s cannot be saved: %w", value.String(key), err)
	}
	if held.edits == held.written {
		return nil
	}
	return s.keep(group, file, held)
}

// remove deletes a slot, and reports whether there was one.
func (s *Store) remove(group, name string) (bool, error) {
	s.disk.Lock()
	defer s.disk.Unlock()
	s.memory.Lock()
	defer s.memory.Unlock()
	_, file, err := s.load(group, name)
	if err != nil || s.slots[file] == nil {
		return false, err
	}
	if err := s.files.Remove(file); err != nil {
		return false, err
	}
	delete(s.slots, file)
	return true, nil
}

// duplicate replaces one slot with a copy of another, and reports whether that one exists.
func (s *Store) duplicate(group, from, to string) (bool, error) {
	s.memory.Lock()
	defer s.memory.Unlock()
	source, sourceFile, sourceErr := s.load(group, from)
	target, targetFile, targetErr := s.load(group, to)
	if err := errors.Join(sourceErr, targetErr); err != nil || s.slots[sourceFile] == nil {
		return false, err
	}
	copied := source.clone()
	copied.edits = target.edits + 1
	copied.written = target.written
	return true, s.keep(group, targetFile, copied)
}
