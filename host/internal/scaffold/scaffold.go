// Package scaffold writes the Go module that a new plugin begins as.
package scaffold

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/bulkhead-engine/bulkhead/host/internal/starter"
	"github.com/bulkhead-engine/bulkhead/sdk"
)

// The engine's module is not published, so a plugin holds a copy of the SDK in engineFolder.
const (
	engineModule = "github.com/bulkhead-engine/bulkhead"
	engineFolder = "third_party/bulkhead"
)

//go:embed template
var templates embed.FS

// These are the lines of our go.mod and go.sum that the SDK needs. A test holds them to those files.
var (
	//go:embed requires.txt
	requires string
	//go:embed sums.txt
	sums []byte
)

var (
	wellFormed = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)
	// taken are the words that cannot name a Lua table.
	taken = strings.Fields(`and break do else elseif end false for function goto if in local nil not or repeat return then true until while`)
)

// names is what the templates are filled with.
type names struct {
	// Name is the slot and the Lua table.
	Name, Component                      string
	EngineModule, EngineFolder, Requires string
}

// Name returns the name that a plugin in a folder gets unless it is given another.
func Name(dir string) string {
	absolute, _ := filepath.Abs(dir) // With no working folder, writing fails and says so.
	return strings.ReplaceAll(strings.TrimPrefix(strings.ToLower(filepath.Base(absolute)), "bulkhead-"), "-", "_")
}

// Write makes a plugin's module in dir, which must be empty or not exist yet.
func Write(dir, name string) error {
	if err := write(dir, name); err != nil {
		return fmt.Errorf("cannot make a plugin in %q: %w", dir, err)
	}
	return nil
}

func write(dir, name string) error {
	if !wellFormed.MatchString(name) || slices.Contains(taken, name) {
		return fmt.Errorf("%q cannot name a Lua table; give --name a lower-case letter and up to 39 more letters, digits or underscores, and no keyword", name)
	}
	if err := starter.CheckEmpty(dir); err != nil {
		return err
	}
	files, err := fill(names{name, strings.ToUpper(name[:1]) + name[1:] + "Lift", engineModule, engineFolder, requires})
	if err != nil {
		return err
	}
	files["go.sum"] = sums
	if err := addSDK(files); err != nil {
		return err
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		target := filepath.Join(dir, file)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(target, files[file], 0o666); err != nil {
			return err
		}
	}
	return nil
}

func fill(filling names) (map[string][]byte, error) {
	parsed, err := template.ParseFS(templates, "template/*")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for file, source := range map[string]string{
		"main.go": "main.go.tmpl", "main_test.go": "main_test.go.tmpl", "README.md": "README.md.tmpl", ".gitignore": "gitignore.tmpl",
		"go.mod": "go.mod.tmpl", engineFolder + "/go.mod": "engine.mod.tmpl",
	} {
		var text bytes.Buffer
		if err := parsed.ExecuteTemplate(&text, source, filling); err != nil {
			return nil, err
		}
		if files[file] = text.Bytes(); path.Ext(file) == ".go" {
			if files[file], err = format.Source(text.Bytes()); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func addSDK(files map[string][]byte) error {
	return fs.WalkDir(sdk.Source(), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(file, "_test.go") {
			files[path.Join(engineFolder, "sdk", file)], err = fs.ReadFile(sdk.Source(), file)
		}
		return err
	})
}
