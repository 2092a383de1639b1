// Package assets is how scripts reach files: they read the project's, and read
// and write their own group's under user://.
package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/saves"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	maxListed    = 20_000
	maxReadBytes = 64 << 20
	// A file may take this share of a group's memory, so that reading it cannot end the process.
	memoryShare = 4
)

// Library is the files of one game.
type Library struct {
	// Loader must be filled in before a script runs.
	Loader Loader
	files  *project.Project
	// userFolders holds each group's user://, once it has been opened.
	userFolders map[string]*project.Project
}

// Open touches no file until a script does.
func Open(files *project.Project) *Library {
	return &Library{files: files, userFolders: map[string]*project.Project{}}
}

// Close releases the user folders.
func (l *Library) Close() {
	for _, folder := range l.userFolders {
		_ = folder.Close() // Every write has already been synced.
	}
	clear(l.userFolders)
}

// place is a path that has passed the rules.
type place struct {
	folder *project.Project
	// scheme is "user://", or "" in the project.
	scheme string
	name   string
}

func (l *Library) locate(group, typed string) (place, error) {
	if rest, isUser := strings.CutPrefix(typed, userScheme); isUser {
		name, err := cleanUserPath(rest)
		if err != nil {
			return place{}, err
		}
		folder, err := l.userFolder(group, false)
		return place{folder, userScheme, name}, err
	}
	name, err := project.CleanPath(typed)
	if err == nil && isSave(name) {
		err = fmt.Errorf("%q is in the folder of saves, which each script group reads only through `save`", typed)
	}
	return place{l.files, "", name}, err
}

func isSave(name string) bool {
	return strings.HasPrefix(name+"/", saves.Folder+"/")
}

// warnIfRefused logs the rule that a path broke. A file that is merely missing breaks none.
func warnIfRefused(call *service.Call, err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		call.Warnf("%v", err)
	}
}

func (l *Library) getFile(call *service.Call) ([]value.Value, error) {
	at, err := l.locate(call.Group.Name, call.Arguments.Get("path").Text())
	if err == nil {
		_, err = at.folder.Find(at.name)
	}
	if err != nil {
		warnIfRefused(call, err)
		return nil, nil
	}
	return []value.Value{value.String(at.scheme + at.name)}, nil
}

func (l *Library) getContents(call *service.Call) ([]value.Value, error) {
	typed := call.Arguments.Get("folder").Text()
	if typed == "" {
		typed = "."
	}
	at, err := l.locate(call.Group.Name, typed)
	var paths []value.Value
	if err == nil {
		paths, err = list(at)
	}
	warnIfRefused(call, err)
	return []value.Value{value.List(paths...)}, nil
}

// list returns what it has found even after an error.
func list(at place) ([]value.Value, error) {
	var paths []value.Value
	for name, err := range at.folder.Walk(at.name) {
		switch {
		case err != nil:
			return paths, err
		case at.scheme == "" && isSave(name):
		case len(paths) == maxListed:
			return paths, fmt.Errorf("%q holds more than the limit of %d files; the rest are left out", at.scheme+at.name, maxListed)
		default:
			paths = append(paths, value.String(at.scheme+name))
		}
	}
	return paths, nil
}

// decoder reads a file of at most limit bytes.
type decoder func(at place, limit int64) (value.Value, error)

func (l *Library) reader(decode decoder) func(*service.Call) ([]value.Value, error) {
	return func(call *service.Call) ([]value.Value, error) {
		at, err := l.locate(call.Group.Name, call.Arguments.Get("path").Text())
		var contents value.Value
		if err == nil {
			contents, err = decode(at, min(maxReadBytes, int64(call.Group.MemoryMB)<<20/memoryShare))
		}
		if errors.Is(err, project.ErrOutside) {
			call.Warnf("%v", err)
		}
		if err != nil {
			return []value.Value{{}, value.String(err.Error())}, nil
		}
		return []value.Value{contents}, nil
	}
}

func readBytes(at place, limit int64) (value.Value, error) {
	data, err := at.folder.ReadFile(at.name, limit)
	return value.String(string(data)), err
}

func readText(at place, limit int64) (value.Value, error) {
	text, err := at.folder.ReadText(at.name, limit)
	return value.String(strings.ReplaceAll(string(text), "\r\n", "\n")), err
}

func (l *Library) writer(encode func(value.Value) ([]byte, error)) func(*service.Call) ([]value.Value, error) {
	return func(call *service.Call) ([]value.Value, error) {
		data, err := encode(call.Arguments.Get("contents"))
		if err == nil {
			err = l.write(call.Group.Name, call.Arguments.Get("path").Text(), data)
		}
		// Few scripts test what a write returns, and a lost file should not go unseen.
		if err != nil {
			call.Warnf("%v", err)
		}
		return service.Outcome(err), nil
	}
}

func encodeString(text value.Value) ([]byte, error) {
	return []byte(text.Text()), nil
}
