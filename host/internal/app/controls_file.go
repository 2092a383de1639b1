package app

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/assets"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	bindingsName     = "bindings.json"
	bindingsFormat   = 1
	maxBindingsBytes = 1 << 20
)

// bindingsFile holds only the lists that differ from the project's, so the rest follow a game's updates.
type bindingsFile struct {
	Format  int                         `json:"format"`
	Actions map[string]project.Bindings `json:"actions"`
}

// Load applies the bindings that the player has kept. What cannot be read stays as the project has it.
func (c *Controls) Load() error {
	dir, err := assets.PlayerFolder(c.files)
	if err != nil {
		return nil //nolint:nilerr // With no such folder, nothing can have been kept.
	}
	if err := c.load(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the key bindings in %s were not all applied: %w", filepath.Join(dir, bindingsName), err)
	}
	return nil
}

func (c *Controls) load(dir string) error {
	folder, err := project.OpenFolder(dir)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	text, err := folder.ReadText(bindingsName, maxBindingsBytes)
	if err != nil {
		return err
	}
	return c.apply(text)
}

// checkFormat refuses a newer file, whatever shape the rest of it has.
func checkFormat(text []byte) error {
	var header struct{ Format float64 }
	_ = json.Unmarshal(text, &header) // What is not JSON is not newer.
	return project.CheckFormat(value.Number(header.Format), bindingsFormat)
}

func (c *Controls) apply(text []byte) error {
	var kept bindingsFile
	if err := cmp.Or(checkFormat(text), json.Unmarshal(text, &kept)); err != nil {
		return err
	}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(kept.Actions)) {
		index := protocol.FindAction(c.Actions, name)
		if index < 0 {
			continue // An update of the game has dropped it.
		}
		if rebound, err := project.Rebind(c.Actions[index], kept.Actions[name]); err == nil {
			c.Actions[index] = rebound
		} else {
			faults = append(faults, err)
		}
	}
	return errors.Join(faults...)
}

func (c *Controls) save() error {
	kept := bindingsFile{Format: bindingsFormat, Actions: map[string]project.Bindings{}}
	for index := range c.Actions {
		lists, original := project.AllBindingsOf(&c.Actions[index]), project.AllBindingsOf(&c.files.Config.Actions[index])
		maps.DeleteFunc(lists, func(name string, keys []string) bool { return slices.Equal(keys, original[name]) })
		if len(lists) > 0 {
			kept.Actions[c.Actions[index].Name] = lists
		}
	}
	text, err := json.MarshalIndent(kept, "", "  ")
	if err != nil {
		return err
	}
	dir, err := assets.PlayerFolder(c.files)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	var folder *project.Project
	if err == nil {
		folder, err = project.OpenFolder(dir)
	}
	if err != nil {
		// Unwrapping drops the folder's path, which is not the script's to know.
		return fmt.Errorf("the player's folder cannot be opened: %w", cmp.Or(errors.Unwrap(err), err))
	}
	defer func() { _ = folder.Close() }()
	former, _ := folder.ReadText(bindingsName, maxBindingsBytes) // One that cannot be read is replaced.
	if err := checkFormat(former); err != nil {
		return fmt.Errorf("%s is left as it is: %w", bindingsName, err)
	}
	return folder.Replace(bindingsName, append(text, '\n'))
}
