// Package drafts is the scripts that are open in the editor: their text, how it stands
// to their files, and the copy outside the project that outlasts a crash.
package drafts

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/watch"
)

// mostLinks ends a loop of symbolic links.
const mostLinks = 8

// ErrConflict is why a save is refused that would overwrite what another program wrote.
var ErrConflict = errors.New("it has changed on disk since it was opened")

// Set is the open files of one project. It belongs to one goroutine.
type Set struct {
	// Files are in the order opened.
	Files []*File

	project *project.Project
	// watcher is nil if the system has none to give. Saving still finds a conflict.
	watcher *watch.Watcher
	safety
}

// New returns a set with no file open, which keeps unsaved work in a folder unless that is "".
// The set works even if there is an error, but does not notice changes on disk.
func New(files *project.Project, autosaves string) (*Set, error) {
	watcher, err := watch.New(files.Dir)
	return &Set{project: files, watcher: watcher, safety: newSafety(autosaves)}, err
}

// Close keeps what is unsaved for the next run to offer.
func (s *Set) Close() error {
	if s.watcher != nil {
		_ = s.watcher.Close() // Nothing depends on it any more.
	}
	return s.closeSafety()
}

func (s *Set) read(name string) ([]byte, error) {
	disk, err := s.project.ReadFile(name, project.MaxScriptBytes)
	if err != nil {
		return nil, err
	}
	return disk, checkEncoding(name, disk)
}

// Find returns the open file of a clean path, or nil.
func (s *Set) Find(name string) *File {
	if index := slices.IndexFunc(s.Files, func(file *File) bool { return file.Path == name }); index >= 0 {
		return s.Files[index]
	}
	return nil
}

// Open returns a file, which it reads unless it is open already.
func (s *Set) Open(typed string) (*File, error) {
	name, err := project.CleanPath(typed)
	if err != nil {
		return nil, err
	}
	if file := s.Find(name); file != nil {
		return file, nil
	}
	disk, err := s.read(name)
	if err != nil {
		return nil, err
	}
	return s.add(name, disk), nil
}

func (s *Set) add(name string, disk []byte) *File {
	file := &File{}
	file.Buffer = text.New(file.settle(disk))
	s.Files = append(s.Files, file)
	s.Move(file, name)
	return file
}

// Move gives a file the path that it has been moved to.
func (s *Set) Move(file *File, to string) {
	if file.Path, file.Missing = to, false; s.watcher != nil {
		_ = s.watcher.Follow(to) // Saving still finds a conflict.
	}
}

// Drop closes a file, saved or not.
func (s *Set) Drop(file *File) {
	s.Files = slices.DeleteFunc(s.Files, func(open *File) bool { return open == file })
}

// Unsaved returns the text of each dirty file, by its path.
func (s *Set) Unsaved() map[string]string {
	unsaved := map[string]string{}
	for _, file := range s.Files {
		if file.Dirty() {
			unsaved[file.Path] = file.Source()
		}
	}
	return unsaved
}

// Save writes a file, unless it has changed on disk.
func (s *Set) Save(file *File) error {
	if s.project.Exists(file.Path) {
		if _, err := s.check(file); err != nil && !file.Conflict {
			return err
		}
		if file.Conflict {
			return fmt.Errorf("%q is not saved: %w", file.Path, ErrConflict)
		}
		if !file.Dirty() {
			return nil
		}
	}
	return s.Overwrite(file)
}

// Overwrite writes a file whatever is on disk. After an error that is as it was.
func (s *Set) Overwrite(file *File) error {
	disk, target := file.encoded(), file.Path
	if len(disk) > project.MaxScriptBytes {
		return fmt.Errorf("%q is not saved: it holds %d bytes, and a script may have %d", file.Path, len(disk), project.MaxScriptBytes)
	}
	for range mostLinks {
		link, err := s.project.Root().Readlink(target)
		if err != nil || path.IsAbs(link) {
			break
		}
		target = path.Join(path.Dir(target), link)
	}
	if err := s.project.Replace(target, disk); err != nil {
		return err
	}
	file.disk, file.saved, file.revision, file.Conflict, file.Missing = disk, file.Source(), 0, false, false
	file.Buffer.EndMerge()
	return nil
}

// Reload takes the text on disk, as a step that can be undone.
func (s *Set) Reload(file *File) error {
	disk, err := s.read(file.Path)
	if err == nil {
		file.Buffer.SetText(file.settle(disk))
	}
	return err
}

// KeepEdits ends a conflict in favour of the editor's text, which the next save writes.
func (s *Set) KeepEdits(file *File) {
	file.disk, _ = s.project.ReadFile(file.Path, project.MaxScriptBytes) // Then check cannot read it either.
	if checkEncoding(file.Path, file.disk) == nil {
		file.settle(file.disk)
	}
	file.Conflict = false
}

// check reloads a file that has changed on disk, or reports that a conflict has begun.
func (s *Set) check(file *File) (began bool, err error) {
	disk, err := s.project.ReadFile(file.Path, project.MaxScriptBytes)
	switch {
	case err != nil:
		return false, err
	case bytes.Equal(disk, file.disk):
		file.Conflict = false
	case bytes.Equal(disk, file.encoded()):
		file.settle(disk)
	case file.Dirty():
		began, file.Conflict = !file.Conflict, true
	default:
		err = s.Reload(file)
	}
	return began, err
}

// Poll reloads the files that have changed on disk, and returns those that it could not because they have unsaved edits.
func (s *Set) Poll() (conflicts []*File, err error) {
	var saved []string
	if s.watcher != nil {
		saved = s.watcher.Saved()
	}
	for _, file := range s.Files {
		wasMissing := file.Missing
		if file.Missing = !s.project.Exists(file.Path); file.Missing || !wasMissing && !slices.Contains(saved, file.Path) {
			continue
		}
		began, failure := s.check(file)
		if err = errors.Join(err, failure); began {
			conflicts = append(conflicts, file)
		}
	}
	return conflicts, err
}
