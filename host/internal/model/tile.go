package model

import (
	"fmt"
	"image"

	"golang.org/x/image/draw"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// loadTile decodes a PNG or JPEG file of the project, and makes it the size that ground needs.
// It also returns the path that it tried to read, even after an error.
func loadTile(files *project.Project, typed string) (*image.NRGBA, []string, error) {
	name, err := project.CleanPath(typed)
	if err != nil {
		return nil, nil, fmt.Errorf("texture: %w", err)
	}
	sources := []string{name}
	data, err := files.ReadFile(name, maxBytes)
	if err != nil {
		return nil, sources, fmt.Errorf("texture: %w", err)
	}
	pixels, err := newDecoder(files, name).decodeImage(data)
	if err != nil {
		return nil, sources, fmt.Errorf("%s: %w", name, err)
	}
	return fitTile(pixels), sources, nil
}

// fitTile treats the four channels alike. Ground ignores alpha, and RGBA is the layout that scales quickly.
func fitTile(pixels *image.NRGBA) *image.NRGBA {
	square := image.Rect(0, 0, view.TileSide, view.TileSide)
	source := (*image.RGBA)(pixels)
	// The scaler reads two texels each way, so it would skip some if it did more than halve.
	for source.Rect != square {
		size := source.Rect.Size()
		smaller := image.NewRGBA(image.Rect(0, 0, max(size.X/2, view.TileSide), max(size.Y/2, view.TileSide)))
		draw.ApproxBiLinear.Scale(smaller, smaller.Rect, source, source.Rect, draw.Src, nil)
		source = smaller
	}
	return (*image.NRGBA)(source)
}
