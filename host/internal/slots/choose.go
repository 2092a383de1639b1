package slots

import (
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

// Consent is what the user has said about plugins on the command line.
type Consent struct {
	// Overrides are --plugin's SLOT=PLUGIN pairs. Naming a plugin allows it.
	Overrides []string
	// AllowPaths lets the project run the programs that it names by path.
	AllowPaths bool
}

// Choose finds the program for each slot that is on.
func Choose(files *project.Project, consent Consent) ([]Choice, error) {
	configs := slices.Clone(files.Config.Slots)
	named := map[string]bool{}
	for _, override := range consent.Overrides {
		name, use, _ := strings.Cut(override, "=")
		if name == "" || use == "" {
			return nil, fmt.Errorf("--plugin %q is not accepted; it takes SLOT=PLUGIN, such as physics=bulkhead-physics", override)
		}
		index := slices.IndexFunc(configs, func(config project.Slot) bool { return config.Name == name })
		if index < 0 {
			index = len(configs)
			configs = append(configs, project.Slot{Name: name})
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
		binary, err := findProgram(config.Use, folder, allowed)
		if err != nil {
			return nil, fmt.Errorf("the plugin in the slot %s: %w", config.Name, err)
		}
		choices = append(choices, Choice{config, binary})
	}
	return choices, nil
}

func findProgram(use, folder string, pathsAllowed bool) (string, error) {
	if !strings.Contains(use, "/") {
		if !strings.HasPrefix(use, programPrefix) {
			return "", fmt.Errorf("%q is neither a program named %s* nor a path, such as %q", use, programPrefix, "./"+use)
		}
		return supervisor.Locate(use)
	}
	if !pathsAllowed {
		return "", fmt.Errorf("the project wants to run %q, which is native code with all your rights; if you trust it, pass --allow-plugins", use)
	}
	if !filepath.IsAbs(use) {
		use = filepath.Join(folder, use)
	}
	return filepath.Abs(use)
}
