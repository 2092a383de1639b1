// Package preferences keeps what one user has chosen in the editor, outside any project.
package preferences

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// format is the version of the file.
const format = 1

type stored struct {
	Format   int                        `json:"format"`
	Settings map[string]json.RawMessage `json:"settings"`
}

// File is the settings of every part of the editor, each under a key of its own.
type File struct {
	// path is "" if nothing is to be written.
	path    string
	read    map[string]json.RawMessage
	kept    map[string]any
	written []byte
}

// Open reads the user's file. The File is of use even with an error: it then
// holds nothing, and if a newer editor wrote the file, it leaves that alone.
func Open() (*File, error) {
	file := &File{kept: map[string]any{}}
	home, err := os.UserConfigDir()
	if err != nil {
		return file, fmt.Errorf("the editor's layout will not be remembered: %w", err)
	}
	path := filepath.Join(home, "bulkhead", "editor.json")
	var content stored
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &content)
	}
	if content.Format > format {
		return file, fmt.Errorf("%s has format %d, from a newer editor; this one reads format %d, and uses the default layout", path, content.Format, format)
	}
	file.path, file.read = path, content.Settings
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file, fmt.Errorf("%s cannot be read, so the layout is the default: %w", path, err)
	}
	return file, nil
}

// Keep fills what settings points to from the file, as far as that fits it, and has every Save write it.
func (f *File) Keep(key string, settings any) {
	_ = json.Unmarshal(f.read[key], settings) // What is missing or of another type keeps its default.
	f.kept[key] = settings
}

// Save writes the file if anything has changed. Keys that nothing has asked for stay as they were.
func (f *File) Save() error {
	content := stored{Format: format, Settings: map[string]json.RawMessage{}}
	maps.Copy(content.Settings, f.read)
	for key, settings := range f.kept {
		if text, err := json.Marshal(settings); err == nil {
			content.Settings[key] = text
		}
	}
	text, err := json.MarshalIndent(content, "", "  ")
	if err != nil || f.path == "" || bytes.Equal(text, f.written) {
		return err
	}
	f.written = text // Even if the write fails, so that the failure is reported once.
	if err = os.MkdirAll(filepath.Dir(f.path), 0o700); err == nil {
		err = renameio.WriteFile(f.path, text, 0o600)
	}
	if err != nil {
		return fmt.Errorf("the editor's layout was not remembered: %w", err)
	}
	return nil
}
