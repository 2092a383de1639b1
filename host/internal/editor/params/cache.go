package params

import (
	"io/fs"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// Cache reads each script again only when its file has changed.
type Cache struct {
	files *project.Project
	read  map[string]reading
}

type reading struct {
	file    fs.FileInfo
	params  []Param
	preface Preface
	err     error
}

// NewCache returns a cache of a project's scripts.
func NewCache(files *project.Project) *Cache {
	return &Cache{files: files, read: map[string]reading{}}
}

// Of returns the params of the script at a path. The caller must not change them.
func (c *Cache) Of(script string) ([]Param, error) {
	file, _ := fs.Stat(c.files.Tree(), script) // Reading says what is wrong with a file.
	known := c.read[script]
	if file != nil && known.file != nil && file.Size() == known.file.Size() && file.ModTime().Equal(known.file.ModTime()) {
		return known.params, known.err
	}
	source, err := c.files.ReadScript(script)
	known = reading{file: file, err: err}
	if err == nil {
		var chunk *syntax.Chunk
		if chunk, known.err = syntax.Parse(script, string(source)); known.err == nil {
			known.params, known.preface = paramsOf(chunk), prefaceOf(chunk)
		}
	}
	c.read[script] = known
	return known.params, known.err
}

// Preface returns what the script at a path says of itself, which is nothing if [Cache.Of] fails.
func (c *Cache) Preface(script string) Preface {
	_, _ = c.Of(script)
	return c.read[script].preface
}
