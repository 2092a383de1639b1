package model

import (
	"fmt"
	"image"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// RequestPicture is Request for an image that is shown as it is. [Entry.Tile] returns it.
func (l *Library) RequestPicture(path string) *Entry {
	return l.request(source{path: path, picture: true}).entry
}

// loadPicture decodes a PNG or JPEG file of the project. It also returns the path that it tried to read, even after an error.
func loadPicture(files *project.Project, typed string) (*image.NRGBA, []string, error) {
	name, err := project.CleanPath(typed)
	if err != nil {
		return nil, nil, fmt.Errorf("image: %w", err)
	}
	sources := []string{name}
	data, err := files.ReadFile(name, maxBytes)
	if err != nil {
		return nil, sources, fmt.Errorf("image: %w", err)
	}
	pixels, err := newDecoder(files, name).decodeImage(data)
	if err != nil {
		return nil, sources, fmt.Errorf("%s: %w", name, err)
	}
	return pixels, sources, nil
}
