package assets

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

const userScheme = "user://"

// The quota of one group's user://. Folders count as entries.
const (
	maxUserBytes   = 64 << 20
	maxUserEntries = 1000
)

var notPlain = regexp.MustCompile(`[^A-Za-z0-9]+`)

// GameFolder turns any project name into a folder's, and different names into different ones.
func GameFolder(name string) string {
	hash := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%.40s_%x", notPlain.ReplaceAllString(name, "_"), hash[:4])
}

// PlayerFolder returns where a game keeps this player's files. It may not exist yet.
func PlayerFolder(files *project.Project) (string, error) {
	home, err := os.UserConfigDir()
	return filepath.Join(home, "bulkhead", "games", GameFolder(files.Config.Name)), err
}

// userFolder opens a group's user://. It lies outside the project, so that
// nothing a script writes can be loaded as another group's script or scene.
func (l *Library) userFolder(group string, create bool) (*project.Project, error) {
	if folder := l.userFolders[group]; folder != nil {
		return folder, nil
	}
	home, err := PlayerFolder(l.files)
	dir := filepath.Join(home, group)
	if err == nil && create {
		err = os.MkdirAll(dir, 0o700)
	}
	var folder *project.Project
	if err == nil {
		folder, err = project.OpenFolder(dir)
	}
	if err != nil {
		// Unwrapping drops the folder's path, which is not the script's to know.
		return nil, fmt.Errorf("%s cannot be opened: %w", userScheme, cmp.Or(errors.Unwrap(err), err))
	}
	l.userFolders[group] = folder
	return folder, nil
}

// IsPlayers reports whether a path, as a script types it, is in the player's own folder and not in the project.
func IsPlayers(typed string) bool {
	return strings.HasPrefix(typed, userScheme)
}

func cleanUserPath(rest string) (string, error) {
	name, err := project.CleanPath(cmp.Or(rest, "."))
	if errors.Is(err, project.ErrOutside) {
		return "", fmt.Errorf("%q is outside %s; as in the project, %w", userScheme+rest, userScheme, project.ErrOutside)
	}
	return name, err
}

func (l *Library) write(group, typed string, data []byte) error {
	rest, isUser := strings.CutPrefix(typed, userScheme)
	if !isUser {
		return fmt.Errorf("%.200q cannot be written; scripts write only to paths that start with %s", typed, userScheme)
	}
	name, err := cleanUserPath(rest)
	if err != nil {
		return err
	}
	folder, err := l.userFolder(group, true)
	if err != nil {
		return err
	}
	if err := checkQuota(folder.Tree(), name, int64(len(data))); err != nil {
		return fmt.Errorf("%q cannot be written: %w", typed, err)
	}
	return folder.Replace(name, data)
}

// checkQuota tests what the folder would hold with one file added or replaced.
func checkQuota(tree fs.FS, name string, size int64) error {
	entries := strings.Count(name, "/") + 1
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." || strings.HasPrefix(name+"/", path+"/") {
			return err
		}
		entries++
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			size += info.Size()
		}
		return nil
	})
	switch {
	case entries > maxUserEntries:
		return fmt.Errorf("a script group's quota is %d files and folders", maxUserEntries)
	case size > maxUserBytes:
		return fmt.Errorf("%s would hold %d bytes, and a script group's quota is %d MB", userScheme, size, maxUserBytes>>20)
	}
	return err
}
