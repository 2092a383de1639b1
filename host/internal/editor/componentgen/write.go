package componentgen

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scaffold"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Write puts a component in the plugin in dir, which it makes if the folder is missing or empty. It returns the names
// of the files that it wrote, and replaces only those that are still as it generated them. Taken are the game's components.
func Write(dir string, spec *Spec, taken []decl.Component) (written []string, err error) {
	files, err := spec.Preview()
	if err != nil {
		return nil, err
	}
	plugin, err := prepare(dir, spec, taken)
	if err != nil {
		return nil, err
	}
	if !plugin.lacksWork(spec) {
		files = files[:1]
	}
	names := []string{spec.Name}
	for _, form := range plugin.Generated {
		names = append(names, form.Name)
	}
	slices.Sort(names)
	list, err := listSource(plugin.receiver, slices.Compact(names))
	if err != nil {
		return nil, err
	}
	folder, err := project.OpenFolder(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	for _, file := range append(files, File{listFile, list}) {
		if err := folder.Replace(file.Name, []byte(file.Source)); err != nil {
			return written, err
		}
		written = append(written, file.Name)
	}
	return written, nil
}

// prepare returns the plugin in dir, made if need be, once it is known to accept the component.
func prepare(dir string, spec *Spec, taken []decl.Component) (*Plugin, error) {
	plugin, err := Inspect(dir)
	if err != nil {
		return nil, err
	}
	if err := plugin.Accepts(spec, taken); err != nil || !plugin.IsNew {
		return plugin, err
	}
	if err := scaffold.Write(dir, scaffold.Name(dir)); err != nil {
		return nil, err
	}
	return prepare(dir, spec, taken)
}

// Folder returns the folder that a path from the project, or an absolute one, names.
func Folder(files *project.Project, typed string) string {
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	dir, _ := filepath.Abs(filepath.Join(files.Dir, typed)) // With no working folder, reading it fails and says so.
	return dir
}

// Folders returns the Go modules near the top of a project and those that hold its plugins' programs, as paths for [Folder].
func Folders(files *project.Project) []string {
	var folders []string
	for _, pattern := range []string{"*/go.mod", "*/*/go.mod"} {
		modules, _ := fs.Glob(files.Tree(), pattern) // The patterns are well formed.
		for _, module := range modules {
			folders = append(folders, path.Dir(module))
		}
	}
	for _, slot := range files.Config.Slots {
		if _, err := os.Stat(filepath.Join(Folder(files, path.Dir(slot.Use)), "go.mod")); err == nil && strings.Contains(slot.Use, "/") {
			folders = append(folders, path.Dir(slot.Use))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// Build runs `go build` in a plugin's folder, and returns the program's name. The error holds what the compiler said.
func Build(ctx context.Context, dir string) (program string, err error) {
	const mostOutputBytes = 4000
	run := func(arguments ...string) (string, error) {
		command := exec.CommandContext(ctx, "go", arguments...)
		command.Dir, command.WaitDelay = dir, time.Second
		output, err := command.Output()
		if failure := (*exec.ExitError)(nil); errors.As(err, &failure) {
			return "", fmt.Errorf("the plugin does not build:\n%s", failure.Stderr[:min(len(failure.Stderr), mostOutputBytes)])
		} else if err != nil {
			return "", fmt.Errorf("building a plugin needs Go: %w", err)
		}
		return strings.TrimSpace(string(output)), nil
	}
	if _, err := run("build", "-buildvcs=false"); err != nil {
		return "", err
	}
	imported, err := run("list", "-buildvcs=false")
	return path.Base(imported), err
}

// Enlist gives the program in a folder a slot in project.toml, unless a slot uses that folder already, and returns the slot's name.
func Enlist(files *project.Project, typed, program string) (slot string, err error) {
	dir, draft := Folder(files, typed), files.Draft()
	if err := draft.Refresh(); err != nil {
		return "", err
	}
	for name, table := range draft.Get("plugins").Entries() {
		if use := table.Get("use").Text(); strings.Contains(use, "/") && Folder(files, path.Dir(use)) == dir {
			if table.Get("enabled").Equal(value.Bool(false)) {
				return "", fmt.Errorf("the plugin's slot %s is switched off in %s", name, project.ConfigName)
			}
			return name.Text(), nil
		}
	}
	slot = scaffold.Name(dir)
	if !draft.Get("plugins", slot).IsNil() || slices.Contains(project.ShippedSlots(), slot) {
		return "", fmt.Errorf("the slot %q is taken; give the plugin another in %s", slot, project.ConfigName)
	}
	use := path.Join(filepath.ToSlash(typed), program)
	if filepath.IsLocal(use) {
		use = "./" + use
	}
	draft.Set(value.String(use), "plugins", slot, "use")
	return slot, draft.Save()
}
