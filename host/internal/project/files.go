package project

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strings"
)

// Limits on the size of files, in bytes.
const (
	MaxConfigBytes = 64 << 10
	MaxScriptBytes = 8 << 20
)

// SidecarExtension is added to a file's name for the file in which the editor keeps its id.
const SidecarExtension = ".bhid"

// Find returns the clean path of a regular file of the project. The error for
// a missing one wraps [fs.ErrNotExist] and suggests a near name.
func (p *Project) Find(path string) (string, error) {
	name, err := CleanPath(path)
	if err != nil {
		return "", err
	}
	info, err := p.root.Stat(name)
	switch {
	case err != nil:
		return "", p.explain(name, err)
	case info.IsDir():
		return "", fmt.Errorf("%q is a folder, not a file", name)
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%q is a pipe, socket or device, not a regular file", name)
	}
	return name, nil
}

// Exists reports whether path names a regular file of the project.
func (p *Project) Exists(path string) bool {
	name, err := CleanPath(path)
	if err != nil {
		return false
	}
	info, err := p.root.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// ReadFile returns a file's bytes. One of more than limit bytes is refused unread.
func (p *Project) ReadFile(path string, limit int64) ([]byte, error) {
	file, name, err := p.open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, p.explain(name, err)
	}
	if info.Size() > limit {
		return nil, fmt.Errorf("%q holds %d bytes, over the limit of %s", name, info.Size(), spellSize(limit))
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, p.explain(name, err)
	}
	return data, nil
}

func spellSize(size int64) string {
	if size < 1<<20 {
		return fmt.Sprintf("%g KB", float64(size)/(1<<10))
	}
	return fmt.Sprintf("%g MB", float64(size)/(1<<20))
}

// ReadText is [Project.ReadFile] for UTF-8 text. It drops a byte-order mark
// and refuses UTF-16. Line ends stay as they are.
func (p *Project) ReadText(path string, limit int64) ([]byte, error) {
	data, err := p.ReadFile(path, limit)
	if err != nil {
		return nil, err
	}
	if len(data) >= 2 && (string(data[:2]) == "\xff\xfe" || string(data[:2]) == "\xfe\xff" || (data[0] == 0) != (data[1] == 0)) {
		return nil, fmt.Errorf("%q is saved as UTF-16; save it as UTF-8", path)
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF")), nil
}

// ReadScript returns a Lua source of at most [MaxScriptBytes], as [Project.ReadText] does.
func (p *Project) ReadScript(path string) ([]byte, error) {
	return p.ReadText(path, MaxScriptBytes)
}

// Walk yields the clean path of each regular file below a folder, in order of
// name at each level; "." is the whole project. It leaves out names that start
// with a dot, sidecars, exported games, links to folders and links that lead out. An error ends the walk.
func (p *Project) Walk(folder string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		start, err := CleanPath(folder)
		if err != nil {
			yield("", err)
			return
		}
		err = fs.WalkDir(p.root.FS(), start, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return p.explain(name, err)
			}
			hidden := name != start && strings.HasPrefix(entry.Name(), ".")
			if entry.IsDir() && (hidden || name != start && p.IsExport(name)) {
				return fs.SkipDir
			}
			hidden = hidden || strings.HasSuffix(name, SidecarExtension)
			if !hidden && (entry.Type().IsRegular() || p.Exists(name)) && !yield(name, nil) {
				return fs.SkipAll
			}
			return nil
		})
		if err != nil {
			yield("", err)
		}
	}
}
