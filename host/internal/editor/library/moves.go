package library

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// Moves is files that have moved at the same time. It never changes.
type Moves struct {
	// Files holds the new path for each old one.
	Files map[string]string
	// folders is the same for folders that have gone, for the sake of globs.
	folders map[string]string
}

func newMoves(origins map[string]string, found *survey) *Moves {
	moves := &Moves{Files: map[string]string{}, folders: map[string]string{}}
	remains := map[string]bool{".": true}
	for _, folder := range found.folders {
		remains[folder] = true
	}
	for _, to := range slices.Sorted(maps.Keys(origins)) {
		from := origins[to]
		// A new file in the old place has replaced the asset, and inherits its users.
		if found.records[from] != nil && origins[from] == "" {
			continue
		}
		moves.Files[from] = to
		for path.Base(from) == path.Base(to) && !remains[path.Dir(from)] && path.Dir(from) != from {
			from, to = path.Dir(from), path.Dir(to)
			moves.folders[from] = to
		}
	}
	return moves
}

// Rewrite returns the new path of a file that has moved, and any other text as it is.
func (m *Moves) Rewrite(typed string) string {
	to, moved := m.Files[cleanReference(typed)]
	if !moved {
		return typed
	}
	// A plugin's `use` is a path only while it has a slash.
	if strings.HasPrefix(typed, "./") || !strings.ContainsAny(to, "./") {
		return "./" + to
	}
	return to
}

// Apply makes settings that are in memory follow the moves, as the file has.
// The error names each script that has thereby come into another group, with other rights.
func (m *Moves) Apply(config *project.Config) error {
	before := *config
	config.EntryScene, config.Groups = m.Rewrite(config.EntryScene), slices.Clone(config.Groups)
	for index := range config.Groups {
		group := &config.Groups[index]
		group.Scripts = slices.Clone(group.Scripts)
		for place, glob := range group.Scripts {
			group.Scripts[place] = m.rewriteGlob(glob)
		}
	}
	var faults []error
	for _, from := range slices.Sorted(maps.Keys(m.Files)) {
		to := m.Files[from]
		if old, now := before.GroupOf(from), config.GroupOf(to); KindOf(to) == Script && old != now {
			faults = append(faults, fmt.Errorf("%s now runs in the script group %q, and no longer in %q", to, config.Groups[now].Name, config.Groups[old].Name))
		}
	}
	return errors.Join(faults...)
}

// rewriteGlob is Rewrite for the patterns of script groups too.
func (m *Moves) rewriteGlob(typed string) string {
	base, pattern := doublestar.SplitPattern(cleanReference(typed))
	if to, moved := m.folders[base]; moved && strings.ContainsAny(pattern, "*?[{") {
		return path.Join(to, pattern)
	}
	return m.Rewrite(typed)
}

// cleanReference returns the path that a text may stand for, or "". A bare word is taken for none.
func cleanReference(typed string) string {
	if !strings.ContainsAny(typed, `./\`) {
		return ""
	}
	clean, _ := project.CleanPath(typed) // What is no path gives "".
	return clean
}
