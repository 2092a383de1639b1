package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// format is the version of the manifest that this build writes, and the newest that it reads.
	format           = 1
	maxManifestBytes = 1 << 20
	// stamp ends the file of a launcher, which is otherwise the host. Only a program that has it reads
	// a manifest, so no file that comes with a project can make the user's own host trust it.
	stamp = "\nThis copy of Bulkhead launches the game beside it.\n"
)

type manifest struct {
	Format int `json:"format"`
	// Engine is the version that made the export, for the sake of bug reports.
	Engine string `json:"engine"`
	// Project is the TOML file, and Plugins each slot's program, as paths from the manifest's folder.
	Project string            `json:"project"`
	Plugins map[string]string `json:"plugins"`
	// Libraries gives the folder of shared libraries for each of those programs that has one.
	Libraries map[string]string `json:"libraries,omitempty"`
}

// Game is an exported game, where it is installed.
type Game struct {
	// Project is the path of its TOML file.
	Project string
	// Plugins are SLOT=PATH, for every slot that is on.
	Plugins []string
	// Environments holds the variable with which a plugin finds its shared libraries, by its program's path.
	Environments map[string]string
}

// Launched returns the game that the running program is the launcher of, or nil if it is an ordinary host.
func Launched() (*Game, error) {
	self, err := os.Executable()
	if err != nil || !stamped(self) {
		return nil, nil //nolint:nilerr // A program that cannot find its own file has no game beside it.
	}
	return Open(filepath.Dir(self))
}

func stamped(program string) bool {
	file, err := os.Open(program)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	ending := make([]byte, len(stamp))
	info, err := file.Stat()
	if err == nil {
		_, err = file.ReadAt(ending, info.Size()-int64(len(stamp)))
	}
	return err == nil && string(ending) == stamp
}

// Open reads the manifest in an exported game's folder.
func Open(dir string) (*Game, error) {
	read, err := readManifest(dir)
	if err != nil {
		return nil, fmt.Errorf("the game's %s cannot be used: %w; the launcher must stay in its folder, so start it from elsewhere through a link",
			filepath.Join(dir, project.ExportManifest), err)
	}
	game := &Game{Project: filepath.Join(dir, read.Project), Environments: map[string]string{}}
	for _, slot := range slices.Sorted(maps.Keys(read.Plugins)) {
		game.Plugins = append(game.Plugins, slot+"="+filepath.Join(dir, read.Plugins[slot]))
	}
	for program, libraries := range read.Libraries {
		game.Environments[filepath.Join(dir, program)] = libraryPath(program, libraries)
	}
	return game, nil
}

// libraryPath leads from the loader's $ORIGIN, since the names of the folders above the game may hold the list's separators.
func libraryPath(program, libraries string) string {
	way, _ := filepath.Rel(filepath.Dir(program), libraries) // Both are inside the game's folder.
	folders := append([]string{"$ORIGIN/" + way}, filepath.SplitList(os.Getenv("LD_LIBRARY_PATH"))...)
	return "LD_LIBRARY_PATH=" + strings.Join(folders, string(filepath.ListSeparator))
}

func readManifest(dir string) (read manifest, _ error) {
	folder, err := project.OpenFolder(dir)
	if err != nil {
		return read, err
	}
	defer func() { _ = folder.Close() }()
	text, err := folder.ReadText(project.ExportManifest, maxManifestBytes)
	if err != nil {
		return read, err
	}
	return parseManifest(text)
}

func parseManifest(text []byte) (read manifest, _ error) {
	// The format is read even if the rest has a shape that is unknown here.
	err := json.Unmarshal(text, &read)
	if newer := project.CheckFormat(value.Number(float64(read.Format)), format); newer != nil {
		return read, newer
	}
	paths := slices.AppendSeq([]string{read.Project}, maps.Values(read.Plugins))
	for program, libraries := range read.Libraries {
		if paths = append(paths, program, libraries); strings.ContainsAny(libraries, ":;$") {
			err = fmt.Errorf("%q cannot name a folder of libraries", libraries)
		}
	}
	for _, path := range paths {
		if err == nil && !filepath.IsLocal(path) {
			err = fmt.Errorf("%q is not a path inside the game's folder", path)
		}
	}
	return read, err
}

func (m *manifest) write(dir string) error {
	text, err := json.MarshalIndent(m, "", "  ")
	return errors.Join(err, os.WriteFile(filepath.Join(dir, project.ExportManifest), append(text, '\n'), 0o666))
}

func addStamp(launcher string) error {
	file, err := os.OpenFile(launcher, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(stamp)
	return errors.Join(err, file.Close())
}
