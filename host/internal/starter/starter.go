// Package starter writes the small game that a new project begins as.
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

//go:embed all:game
var game embed.FS

// settings is project.toml after its first line, which gives the name.
//
//go:embed settings.toml
var settings string

// Write makes a playable project in dir, named after it. The folder must be
// empty or not exist yet, and no file is ever overwritten.
func Write(dir string) error {
	if err := write(dir); err != nil {
		return fmt.Errorf("cannot make a project in %q: %w", dir, err)
	}
	return nil
}

func write(dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := CheckEmpty(dir); err != nil {
		return err
	}
	files, err := fs.Sub(game, "game")
	if err != nil {
		return err
	}
	if err := os.CopyFS(absolute, files); err != nil {
		return err
	}
	// This comes last, so that a folder which was left half written is not a project.
	return writeConfig(absolute)
}

// CheckEmpty refuses anything but a folder that is empty or does not exist yet.
func CheckEmpty(dir string) error {
	const accepted = "name a folder that is new or empty"
	info, err := os.Stat(dir)
	switch {
	case dir == "":
		return errors.New("the folder's name is empty")
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.IsDir():
		return errors.New("it is a file; " + accepted)
	}
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("it already holds %q; %s", entries[0].Name(), accepted)
	}
	return err
}

func writeConfig(dir string) error {
	name, err := toml.Marshal(map[string]string{"name": strings.ToValidUTF8(filepath.Base(dir), "\uFFFD")})
	if err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(dir, project.ConfigName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.WriteString(file, string(name)+settings)
	return errors.Join(err, file.Close())
}
