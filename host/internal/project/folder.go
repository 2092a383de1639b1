package project

import "os"

// OpenFolder opens a folder that has no project.toml, to read it under the
// same rules as a project. Its Config is empty.
func OpenFolder(dir string) (*Project, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Project{Dir: dir, root: root}, nil
}

// ExportManifest is the file that makes a folder an exported game.
const ExportManifest = "bulkhead-export.json"

// IsExport reports whether a folder of the project is an exported game, and so no part of the project.
func (p *Project) IsExport(folder string) bool {
	_, err := p.root.Lstat(folder + "/" + ExportManifest)
	return err == nil
}
