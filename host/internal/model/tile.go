package model

import (
	"fmt"
	"image"

	"golang.org/x/image/draw"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// loadImage decodes a PNG or JPEG file of the project.
func loadImage(files *project.Project, name string) (*image.NRGBA, error) {
	data, err := files.ReadFile(name, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("texture: %w", err)
	}
	pixels, err := newDecoder(files, name).decodeImage(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return pixels, nil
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
