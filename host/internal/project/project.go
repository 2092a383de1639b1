// Package project opens a game's folder. It owns project.toml and the rule that
// every file is read from inside the project.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ConfigName is the file that makes a folder a project.
const ConfigName = "project.toml"

// Project is an open project. Its methods are safe for concurrent use.
type Project struct {
	// Dir is the absolute path of the folder that holds the TOML file.
	Dir string
	// ConfigPath is the TOML file, spelled from the path given to [Open].
	ConfigPath string
	Config     Config

	root       *os.Root
	configText string
}

// Open reads the project at path, which is a folder that holds project.toml,
// or a TOML file. A fault in the file is a [*Refusal].
func Open(path string) (*Project, error) {
	configPath, err := findConfig(path)
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(filepath.Dir(configPath))
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	opened := &Project{Dir: dir, ConfigPath: configPath, root: root}
	if err := opened.loadConfig(); err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return opened, nil
}

// Close releases the folder. No file can be read afterwards.
func (p *Project) Close() error {
	return p.root.Close()
}

func findConfig(path string) (string, error) {
	const accepted = "a project is a folder that holds " + ConfigName + ", or a .toml file"
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot open the project %q: %w; %s", path, errors.Unwrap(err), accepted)
	case info.IsDir():
		return filepath.Join(path, ConfigName), nil
	case !strings.EqualFold(filepath.Ext(path), ".toml"):
		return "", fmt.Errorf("%q is not a project; %s", path, accepted)
	}
	return path, nil
}

func (p *Project) loadConfig() error {
	text, err := p.ReadText(filepath.Base(p.ConfigPath), MaxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%q is not a project: %w; `bulkhead new DIR` makes one", p.Dir, err)
	}
	if err != nil {
		return err
	}
	p.configText = string(text)
	p.Config, err = readConfig(&document{file: p.ConfigPath, text: p.configText})
	return err
}
