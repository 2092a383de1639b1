package export

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/saves"
	"github.com/bulkhead-engine/bulkhead/host/internal/shipping"
)

// addFiles copies the project. It walks for itself since, unlike [project.Project.Walk], it must keep links to folders.
func (p *packing) addFiles(ctx context.Context) error {
	return fs.WalkDir(p.Files.Tree(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch err = cmp.Or(ctx.Err(), err); {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (private(name) || p.Files.IsExport(name) || p.isCopyOfTheSDK(name)):
			return fs.SkipDir
		case entry.IsDir() || private(name) || p.isPluginSource(name):
			return nil
		}
		return p.addFile(name)
	})
}

// private reports whether a file or a folder is the author's own: saves, recordings, the editor's records, and version control.
func private(name string) bool {
	return name == saves.Folder || strings.HasPrefix(path.Base(name), ".") ||
		slices.Contains([]string{project.SidecarExtension, replay.Extension}, path.Ext(name)) || slices.Contains([]string{"CVS", "_darcs"}, path.Base(name))
}

func (p *packing) isCopyOfTheSDK(folder string) bool {
	return p.Files.Exists(path.Join(folder, "go.mod")) && p.Files.Exists(path.Join(folder, "sdk/serve.go"))
}

// isPluginSource takes for that all Go code, and whatever the engine cannot load in the folder of a Go module below the project's.
func (p *packing) isPluginSource(name string) bool {
	if path.Ext(name) == ".go" || slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum"}, path.Base(name)) {
		return true
	}
	if library.KindOf(name) != library.Other {
		return false
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if p.Files.Exists(path.Join(folder, "go.mod")) {
			return true
		}
	}
	return false
}

func (p *packing) addFile(name string) error {
	target := filepath.Join(p.dir, gameFolder, name)
	if _, err := os.Lstat(target); err == nil {
		return nil // It is a plugin's program.
	}
	info, err := p.Files.Root().Stat(name)
	switch {
	case err == nil && info.IsDir():
		link, err := p.Files.Root().Readlink(name)
		return cmp.Or(err, os.MkdirAll(filepath.Dir(target), 0o777), os.Symlink(link, target))
	case err != nil || !info.Mode().IsRegular():
		p.warn("%q is left out, since it is neither a file nor a link to one in the project", name)
		return nil
	}
	file, err := p.Files.OpenFile(name)
	if err != nil {
		return err
	}
	return shipping.CopyAndClose(file, target)
}
