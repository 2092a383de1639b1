package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/google/renameio/v2"
)

// Replace writes a file whole, making its folders. If it fails, or the power
// does, the old file is as it was.
func (p *Project) Replace(typed string, data []byte) error {
	name, err := CleanPath(typed)
	if err != nil {
		return err
	}
	return explainChange("write", name, p.replace(name, data))
}

func (p *Project) replace(name string, data []byte) error {
	if err := p.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	// renameio puts its temporary file at the top of the root that it is given.
	folder, err := p.root.OpenRoot(path.Dir(name))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	return renameio.WriteFile(path.Base(name), data, 0o666, renameio.WithRoot(folder))
}

// Remove deletes a file. One that does not exist is no error.
func (p *Project) Remove(typed string) error {
	name, err := CleanPath(typed)
	if err != nil {
		return err
	}
	if err := p.root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return explainChange("delete", name, err)
	}
	return nil
}

// Tree returns the folder as a file system that no path or link leads out of.
func (p *Project) Tree() fs.FS {
	return p.root.FS()
}

// Root returns the folder for changes that no path or link leads out of. It stays the project's to close.
func (p *Project) Root() *os.Root {
	return p.root
}

// explainChange names no folder outside the project, because scripts get to read it.
func explainChange(verb, name string, err error) error {
	if err == nil {
		return nil
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	if err.Error() == "path escapes from parent" { // Package os does not export this error.
		return fmt.Errorf("cannot %s %q, which is behind a link; %w", verb, name, ErrOutside)
	}
	if errors.Is(err, os.ErrExist) {
		return fmt.Errorf("cannot %s %q: a file is where a folder should be, or a folder where a file should", verb, name)
	}
	return fmt.Errorf("cannot %s %q: %w", verb, name, err)
}
