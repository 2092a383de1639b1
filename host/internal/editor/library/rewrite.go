package library

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// Rewrite is a change of one file's whole content. Nil content is no file.
type Rewrite struct {
	Path          string
	Before, After []byte
}

// Deed returns the rewrite as one that is refused unless the file is exactly as it was left.
func (r Rewrite) Deed(files *project.Project) action.Deed {
	return action.Deed{
		Undo: func() error { return exchange(files, r.Path, r.After, r.Before) },
		Redo: func() error { return exchange(files, r.Path, r.Before, r.After) },
	}
}

func exchange(files *project.Project, name string, from, to []byte) error {
	found, err := files.ReadFile(name, scene.MaxBytes)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && from != nil:
		return fmt.Errorf("%s is gone", name)
	case err != nil && !missing:
		return err
	case !missing && from == nil:
		return fmt.Errorf("%s is in the way", name)
	case !bytes.Equal(found, from):
		return fmt.Errorf("%s has changed since", name)
	case to == nil:
		if err = files.Remove(name); err == nil {
			_ = files.Remove(name + project.SidecarExtension) // One that stays does no harm.
		}
		return err
	}
	return files.Replace(name, to)
}
