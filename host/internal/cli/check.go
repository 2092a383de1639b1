package cli

import (
	"errors"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
)

type checkCommand struct {
	projectFlags
}

// Run loads each scene, prefab, script, graph, material and shader, and reports every one that fails.
func (k *checkCommand) Run(c *console) error {
	return k.open(c, game.Options{}, func(opened *game.Game) error { return checkFiles(c, opened) })
}

func checkFiles(c *console, opened *game.Game) error {
	files := opened.Files()
	paths := []string{files.Config.EntryScene}
	for path, err := range files.Walk(".") {
		if err != nil {
			return err
		}
		if path != paths[0] && (strings.HasSuffix(path, scene.Extension) || isLua(path) || graph.IsNamed(path) || isMaterial(path) || material.IsShader(path)) {
			paths = append(paths, path)
		}
	}
	var faults []error
	for _, path := range paths {
		faults = append(faults, checkFile(files, path, opened.Catalog()))
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	c.printf("The project and its %s load.\n", plural(len(paths), "file"))
	return nil
}

func isMaterial(path string) bool {
	return strings.HasPrefix(path, "materials/") && material.IsNamed(path)
}

func checkFile(files *project.Project, path string, catalog *component.Catalog) error {
	var err error
	switch {
	case isLua(path):
		err = scripts.Check(files, path)
	case graph.IsNamed(path):
		err = graph.CheckFile(files, path)
	case isMaterial(path):
		var read *material.Material
		if read, err = material.Load(files, path); err == nil {
			err = errors.Join(read.Flaws...)
		}
	case material.IsShader(path):
		_, err = material.LoadShader(files, path)
	case strings.HasPrefix(path, "prefabs/"):
		_, err = scene.LoadPrefab(files, path, catalog)
	default:
		_, err = scene.Load(files, path, catalog)
	}
	return err
}
