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
