// Package browse is what a file dialog knows: one folder's entries, and what a typed name means there.
package browse

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Entry is a file or a folder.
type Entry struct {
	Name   string
	Folder bool
}

// Outcome is what a name turned out to be.
type Outcome int

// The outcomes.
const (
	// Entered is a folder, which the browser is now in.
	Entered Outcome = iota
	Existing
	Fresh
)

// Browser is a place in a tree of files. Its paths are relative to the top of that.
type Browser struct {
	Tree fs.FS
	// Suffixes are the endings of the files that count, in lower case, or nil for all.
	Suffixes []string
	// New accepts the name of a file that does not exist.
	New bool

	Folder string
	// Entries has the folders first, and nothing that is hidden.
	Entries []Entry
}

// Start enters a folder, or the nearest above it that can be read. For a new file, the folder may be new too.
func (b *Browser) Start(folder string) {
	folder = path.Clean("./" + folder)
	if _, err := fs.Stat(b.Tree, folder); b.New && errors.Is(err, fs.ErrNotExist) {
		b.Folder, b.Entries = folder, nil
		return
	}
	for b.enter(folder) != nil && folder != "." {
		folder = path.Dir(folder)
	}
}

func (b *Browser) enter(folder string) error {
	listed, err := fs.ReadDir(b.Tree, folder)
	if err != nil {
		return err
	}
	var folders, files []Entry
	for _, each := range listed {
		isFolder := each.IsDir()
		if each.Type() == fs.ModeSymlink {
			target, err := fs.Stat(b.Tree, path.Join(folder, each.Name()))
			isFolder = err == nil && target.IsDir()
		}
		switch {
		case strings.HasPrefix(each.Name(), "."):
		case isFolder:
			folders = append(folders, Entry{each.Name(), true})
		case b.counts(each.Name()):
			files = append(files, Entry{each.Name(), false})
		}
	}
	byName := func(a, b Entry) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) }
	slices.SortStableFunc(folders, byName)
	slices.SortStableFunc(files, byName)
	b.Folder, b.Entries = folder, append(folders, files...)
	return nil
}

func (b *Browser) counts(name string) bool {
	return len(b.Suffixes) == 0 || slices.ContainsFunc(b.Suffixes, func(suffix string) bool { return strings.HasSuffix(strings.ToLower(name), suffix) })
}

// Pick takes a name or a path from the present folder, or from the top if it begins with a slash.
// A file's name that has none of the suffixes gets the first.
func (b *Browser) Pick(typed string) (file string, outcome Outcome, err error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return "", 0, errors.New("choose a file, or type a name")
	}
	if file = path.Join(b.Folder, typed); path.IsAbs(typed) {
		file = path.Clean("." + typed)
	}
	if !fs.ValidPath(file) {
		return "", 0, fmt.Errorf("%s is outside the folders that can be used here", typed)
	}
	if found, err := fs.Stat(b.Tree, file); err == nil && found.IsDir() {
		return file, Entered, b.enter(file)
	}
	if !b.counts(file) {
		file += b.Suffixes[0]
	}
	switch _, err := fs.Stat(b.Tree, file); {
	case err == nil:
		return file, Existing, nil
	case !errors.Is(err, fs.ErrNotExist):
		return "", 0, err
	case !b.New || strings.HasSuffix(typed, "/"):
		return "", 0, fmt.Errorf("there is no %s here", typed)
	}
	return file, Fresh, nil
}
