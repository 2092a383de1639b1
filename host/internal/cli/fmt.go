package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/google/renameio/v2"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax/format"
)

type fmtCommand struct {
	Check bool     `help:"Change nothing: list the files that would change, and exit with 1 if there are any."`
	Paths []string `arg:"" name:"path" help:"Lua files, or folders to search for them."`
}

// Run formats each file and prints the paths of those that change. One that fails does not stop the others.
func (f *fmtCommand) Run(c *console, line *kong.Context) error {
	var paths []string
	for _, given := range f.Paths {
		found, err := luaFiles(given)
		if err != nil {
			return err
		}
		paths = append(paths, found...)
	}
	fine := true
	for _, path := range paths {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		changed, err := f.formatFile(path)
		if err != nil {
			_, _ = fmt.Fprintln(line.Stderr, logbook.Printable(err.Error()))
		} else if changed {
			c.printf("%s\n", logbook.Printable(path))
		}
		fine = fine && err == nil && (!changed || !f.Check)
	}
	return failedUnless(fine)
}

// luaFiles is given itself, or the scripts below it. A search leaves out hidden names, and links, which may lead anywhere.
func luaFiles(given string) ([]string, error) {
	info, err := os.Stat(given)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot format %q: %w", given, errors.Unwrap(err))
	case info.Mode().IsRegular() && isLua(given):
		return []string{given}, nil
	case !info.IsDir():
		return nil, fmt.Errorf("cannot format %q: it takes .lua files and folders", given)
	}
	var paths []string
	err = fs.WalkDir(os.DirFS(given), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("cannot search %q: %w", given, err)
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && entry.Type().IsRegular() && isLua(name) {
			paths = append(paths, filepath.Join(given, name))
		}
		return nil
	})
	return paths, err
}

func (f *fmtCommand) formatFile(path string) (changed bool, err error) {
	// Replacing what a link points to keeps the link.
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false, err
	}
	info, err := os.Stat(target)
	if err != nil {
		return false, err
	}
	if info.Size() > syntax.MaxSourceBytes {
		return false, fmt.Errorf("%q holds %d bytes, over the limit of %d MB", path, info.Size(), syntax.MaxSourceBytes>>20)
	}
	source, err := os.ReadFile(target)
	if err != nil {
		return false, err
	}
	formatted, err := format.Source(path, string(source))
	if err != nil || formatted == string(source) {
		return false, err
	}
	if f.Check {
		return true, nil
	}
	if info.Mode().Perm()&0o222 == 0 {
		return false, fmt.Errorf("%q needs formatting, but is read-only", path)
	}
	if err := renameio.WriteFile(target, []byte(formatted), info.Mode().Perm(), renameio.WithTempDir(filepath.Dir(target))); err != nil {
		return false, fmt.Errorf("cannot write %q: %w", path, err)
	}
	return true, nil
}
