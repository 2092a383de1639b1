package slots

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

// programPrefix starts the name of every plugin that may be found by name
// alone, so that a project cannot have just any program on PATH run.
const programPrefix = "bulkhead-"

// ErrNotAllowed is how Consent.Permit says no.
var ErrNotAllowed = errors.New("you have not allowed it")

// Consent is what the user has said about plugins on the command line.
type Consent struct {
	// Overrides are --plugin's SLOT=PLUGIN pairs. Naming a plugin allows it.
	Overrides []string
	// AllowPaths lets the project run the programs that it names by path.
	AllowPaths bool
	// EverySlot starts the slots that are otherwise on only where a script mentions them.
	EverySlot bool
	// Permit, if set, is asked about each other such program, by its absolute path. An error stops the project from loading.
	Permit func(slot, path string) error
}

// Choose finds the program for each slot that is on.
func Choose(files *project.Project, consent Consent) ([]Choice, error) {
	configs := slices.Concat(files.Config.Slots, files.DemandedSlots(consent.EverySlot))
	named := map[string]bool{}
	for _, override := range consent.Overrides {
		name, use, _ := strings.Cut(override, "=")
		if name == "" || use == "" {
			return nil, fmt.Errorf("--plugin %q is not accepted; it takes SLOT=PLUGIN, such as physics=bulkhead-physics", override)
		}
		index := slices.IndexFunc(configs, func(config project.Slot) bool { return config.Name == name })
		if index < 0 {
			index = len(configs)
			configs = append(configs, project.DefaultSlot(name))
		}
		configs[index].Use = use
		configs[index].Enabled = true
		named[name] = true
	}
	var choices []Choice
	for _, config := range configs {
		if !config.Enabled {
			continue
		}
		folder, allowed := files.Dir, consent.AllowPaths
		if named[config.Name] {
			folder, allowed = ".", true
		}
		binary, err := FindProgram(config.Use, folder)
		if err == nil && !allowed && NamesPath(config.Use) {
			err = consent.permit(&config, binary)
		}
		if err != nil {
			return nil, fmt.Errorf("the plugin in the slot %s: %w", config.Name, err)
		}
		choices = append(choices, Choice{config, binary})
	}
	return choices, nil
}

func (c *Consent) permit(config *project.Slot, binary string) error {
	err := ErrNotAllowed
	if c.Permit != nil {
		err = c.Permit(config.Name, binary)
	}
	if errors.Is(err, ErrNotAllowed) {
		return fmt.Errorf("the project wants to run %q, which is native code with all your rights, and %w; if you trust it, pass --allow-plugins or answer the prompt in a terminal", config.Use, err)
	}
	return err
}

// NamesPath reports whether a slot's `use` is a path, and not the name of an installed program.
func NamesPath(use string) bool {
	return strings.Contains(use, "/")
}

// FindProgram returns the file that a slot's `use` stands for. A path is taken from a folder.
func FindProgram(use, folder string) (string, error) {
	if !NamesPath(use) {
		if !strings.HasPrefix(use, programPrefix) {
			return "", fmt.Errorf("%q is neither a program named %s* nor a path, such as %q", use, programPrefix, "./"+use)
		}
		return supervisor.Locate(use)
	}
	if !filepath.IsAbs(use) {
		use = filepath.Join(folder, use)
	}
	return filepath.Abs(use)
}
