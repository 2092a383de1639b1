package model

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // One of the two formats that glTF allows.
	_ "image/png"  // The other.

	"github.com/qmuntal/gltf"
)

// densestImage is the most pixels that a byte can hold: a PNG of one bit a
// pixel at deflate's best ratio. The decoders allocate whatever a header claims.
const densestImage = 8 * 1032

// image returns nil for an image that does not load, and notes the flaw, so
// that a lost texture takes no collider with it.
func (d *decoder) image(index int) (*image.NRGBA, error) {
	return fetch(&d.images, "image", d.document.Images, index, func(entry *gltf.Image) (*image.NRGBA, error) {
		pixels, err := d.readImage(entry)
		if err != nil {
			d.flaws = append(d.flaws, fmt.Errorf("%s: image %d: %w", d.name, index, err))
		}
		return pixels, nil
	})
}

func (d *decoder) readImage(entry *gltf.Image) (*image.NRGBA, error) {
	var data []byte
	var err error
	sources := len(d.sources)
	switch {
	case entry.BufferView != nil:
		data, _, err = d.bufferView(*entry.BufferView)
	case entry.URI != "":
		data, err = d.readURI(entry.URI)
	default:
		err = errors.New("it has neither a uri nor a bufferView")
	}
	if err != nil {
		return nil, err
	}
	pixels, err := d.decodeImage(data)
	if err != nil && len(d.sources) > sources {
		err = fmt.Errorf("%q: %w", d.sources[sources], err)
	}
	return pixels, err
}

func (d *decoder) decodeImage(data []byte) (*image.NRGBA, error) {
	// Images can share their bytes, so reading them is paid for apart from holding them.
	if err := d.imageBytes.spend(len(data)); err != nil {
		return nil, err
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is neither a PNG nor a JPEG")
	case err != nil:
		return nil, err
	case min(header.Width, header.Height) < 1 || max(header.Width, header.Height) > maxImageSide:
		return nil, fmt.Errorf("it is %dx%d; each side must be from 1 to the limit of %d pixels", header.Width, header.Height, maxImageSide)
	case header.Width*header.Height > densestImage*len(data):
		return nil, fmt.Errorf("it is cut short: %d bytes cannot hold %dx%d pixels", len(data), header.Width, header.Height)
	}
	if err := d.pixels.spend(header.Width * header.Height); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return straighten(decoded), nil
}

// straighten returns an image as 8-bit colour that is not multiplied by its alpha.
func straighten(decoded image.Image) *image.NRGBA {
	if ready, is := decoded.(*image.NRGBA); is {
		return ready
	}
	pixels := image.NewNRGBA(decoded.Bounds())
	var canvas draw.Image = pixels
	// Without alpha the two layouts are the same bytes, and drawing into RGBA is many times faster.
	if solid, knows := decoded.(interface{ Opaque() bool }); knows && solid.Opaque() {
		canvas = (*image.RGBA)(pixels)
	}
	draw.Draw(canvas, pixels.Rect, decoded, pixels.Rect.Min, draw.Src)
	return pixels
}
