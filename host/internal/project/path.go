package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"syscall"
	"unicode"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// ErrOutside is the rule that an absolute path, a `..` that leaves the project
// or a link out of it breaks.
var ErrOutside = errors.New("paths are relative to the project and cannot leave it")

// longestPath is in bytes, and is Linux's own limit.
const longestPath = 4096

var absolute = regexp.MustCompile(`^(/|[A-Za-z]:/)`)

// CleanPath turns a path as a user typed it into the one spelling that the
// engine uses: slash-separated, with no `.` or `..`. The project itself is ".".
func CleanPath(typed string) (string, error) {
	slashed := strings.ReplaceAll(typed, `\`, "/")
	clean := path.Clean(slashed)
	switch {
	case typed == "":
		return "", errors.New("the path is empty")
	case len(typed) > longestPath:
		return "", fmt.Errorf("the path %s is longer than the limit of %d bytes", value.String(typed), longestPath)
	case strings.ContainsFunc(typed, unicode.IsControl):
		return "", fmt.Errorf("the path %q holds a control character; %s", typed, BackslashAdvice)
	case absolute.MatchString(slashed):
		return "", fmt.Errorf("%q is an absolute path; %w", typed, ErrOutside)
	case clean == ".." || strings.HasPrefix(clean, "../"):
		return "", fmt.Errorf("%q is outside the project; %w", typed, ErrOutside)
	}
	return clean, nil
}

// explain rewords a failure of the file system on a clean path. The result
// names no folder outside the project, because scripts get to read it.
func (p *Project) explain(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return fmt.Errorf("%q: %w%s", name, fs.ErrNotExist, p.nearName(name))
	case err.Error() == "path escapes from parent": // Package os does not export this error.
		return fmt.Errorf("%q goes through a link that is absolute or leads outside the project; %w", name, ErrOutside)
	}
	return fmt.Errorf("cannot read %q: %w", name, err)
}

// nearName suggests a neighbour for the first part of a path that is missing.
func (p *Project) nearName(name string) string {
	folder := "."
	for part := range strings.SplitSeq(name, "/") {
		next := path.Join(folder, part)
		if _, err := p.root.Lstat(next); err == nil {
			folder = next
			continue
		}
		if info, err := p.root.Stat(folder); err != nil || !info.IsDir() {
			return ""
		}
		entries, _ := fs.ReadDir(p.root.FS(), folder) // A folder that cannot be listed gives no hint.
		names := make([]string, len(entries))
		for index, entry := range entries {
			names[index] = entry.Name()
		}
		return printable(decl.DidYouMean(part, names))
	}
	return ""
}
