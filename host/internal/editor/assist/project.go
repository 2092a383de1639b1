package assist

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// mostMatches is where a search stops.
const mostMatches = 5000

// Search returns the first match on each line of every script that has the text, and whether it stopped short of the
// end. The error names the scripts that could not be read; the others are searched all the same.
func (s *Service) Search(ctx context.Context, text string, matchCase bool) (found []Location, more bool, err error) {
	if text == "" {
		return nil, false, nil
	}
	pattern := regexp.QuoteMeta(text)
	if !matchCase {
		pattern = "(?i)" + pattern
	}
	matcher, err := regexp.Compile(pattern)
	if err != nil {
		return nil, false, fmt.Errorf("cannot search for that text: %w", err)
	}
	paths, err := s.scriptPaths()
	for _, file := range paths {
		if ctx.Err() != nil {
			return found, true, ctx.Err()
		}
		source, failure := s.sourceOf(file)
		err = errors.Join(err, failure)
		for number, line := range strings.Split(source, "\n") {
			if match := matcher.FindStringIndex(line); match != nil {
				if len(found) == mostMatches {
					return found, true, err
				}
				found = append(found, Location{file, Range{Position{number, match[0]}, Position{number, match[1]}}, line})
			}
		}
	}
	return found, false, err
}

func (s *Service) scriptPaths() (paths []string, err error) {
	if s.options.Files == nil {
		return nil, nil
	}
	for file, failure := range s.options.Files.Walk(".") {
		if failure != nil {
			err = errors.Join(err, failure)
		} else if strings.EqualFold(path.Ext(file), ".lua") {
			paths = append(paths, file)
		}
	}
	return paths, err
}

func (s *Service) sourceOf(file string) (string, error) {
	if s.options.Unsaved != nil {
		if source, isOpen := s.options.Unsaved(file); isOpen {
			return source, nil
		}
	}
	if s.options.Files == nil {
		return "", fs.ErrNotExist
	}
	data, err := s.options.Files.ReadScript(file)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), syntax.ByteOrderMark)), err
}

func (q *inquiry) allPaths() []string {
	if q.paths == nil {
		q.paths, _ = q.service.scriptPaths() // A folder that cannot be read holds nothing to go to.
	}
	return q.paths
}

// script returns nil for a file that cannot be read.
func (q *inquiry) script(file string) *script {
	read, tried := q.scripts[file]
	if !tried {
		if source, err := q.service.sourceOf(file); err == nil {
			read = q.service.read(file, source)
		}
		q.scripts[file] = read
	}
	return read
}

// module returns the script that `require` finds for a name, or nil.
func (q *inquiry) module(name string) *script {
	paths, _ := scripts.ModulePaths(name) // A name that is refused has none.
	for _, file := range paths {
		if found := q.script(file); found != nil {
			return found
		}
	}
	return nil
}

// scriptOfKind returns the first script whose file has a stem, or nil.
func (q *inquiry) scriptOfKind(kind string) *script {
	for _, file := range q.allPaths() {
		if strings.TrimSuffix(path.Base(file), path.Ext(file)) == kind {
			return q.script(file)
		}
	}
	return nil
}
