package project

import (
	"os"
	"syscall"
)

// OpenFile opens a regular file of the project for reading in pieces. The caller closes it.
func (p *Project) OpenFile(path string) (*os.File, error) {
	file, _, err := p.open(path)
	return file, err
}

// open also returns the name that [Project.Find] gives the file.
func (p *Project) open(path string) (*os.File, string, error) {
	name, err := p.Find(path)
	if err != nil {
		return nil, "", err
	}
	// O_NONBLOCK covers a file that was replaced with a pipe since Find saw it.
	file, err := p.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, "", p.explain(name, err)
	}
	return file, name, nil
}
